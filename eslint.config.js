const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const ts = require("typescript-eslint");

/** Forbids, in `files`, any import whose path matches `regex`. */
const forbid = (files, regex, message) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
});

/** Forbids a folder of tools/ to import from the folders above it. */
const layer = (folder, above) =>
  forbid(
    [`tools/${folder}/**/*.ts`],
    `\\.\\./(${above.join("|")})(/|$)`,
    "Imports point one way: cli → grader → analysis, formats → game → root files.",
  );

module.exports = defineConfig(
  { ignores: ["dist", "coverage"] },
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: "readonly" } },
  },
  {
    files: ["*.ts", "tools/**/*.ts", "bench/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["*.ts"],
    rules: { "max-lines-per-function": ["error", 20] },
  },
  forbid(["*.ts"], "^(?!node:|\\./\\w+$)", "Root files import only each other and node: modules."),
  layer("game", ["formats", "analysis", "grader", "cli"]),
  layer("formats", ["analysis", "grader", "cli"]),
  layer("analysis", ["formats", "grader", "cli"]),
  layer("grader", ["cli"]),
);
