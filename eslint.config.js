const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const ts = require("typescript-eslint");

/** Forbids, in `files`, any import whose path matches `regex`. */
const forbid = (files, regex, message) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
});

/** The folders of tools/, from the top. Each may import only from the rows below its own. */
const LAYERS = [
  ["cli"],
  ["review"],
  ["course"],
  ["starter", "lms"],
  ["marker", "judge"],
  ["engine"],
];
const ONE_WAY = `Imports point one way: ${LAYERS.map((row) => row.join(", ")).join(" → ")} → root files → internal.`;

const layers = LAYERS.flatMap((row, depth) =>
  row.map((folder) => {
    const barred = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((other) => other !== folder);
    const index = "^(\\.\\./)+(index|tools)?$";
    return forbid(
      [`tools/${folder}/**/*.ts`],
      `${index}|\\.\\./(tools/)?(${barred.join("|") || "index"})(/|$)`,
      ONE_WAY,
    );
  }),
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
      // Plain beats short.
      "no-nested-ternary": "error",
      "no-multi-assign": "error",
      "no-return-assign": ["error", "always"],
      "no-cond-assign": ["error", "always"],
      "no-sequences": ["error", { allowInParentheses: false }],
    },
  },
  {
    files: ["*.ts"],
    rules: { "max-lines-per-function": ["error", 20] },
  },
  ...layers,
  forbid(
    ["*.ts"],
    "^(?!node:|\\./(internal/)?\\w+$)",
    "Root files import only each other, internal/ and node: modules.",
  ),
  forbid(
    ["internal/*.ts"],
    "^(?!node:|\\./\\w+$)",
    "internal/ imports only itself and node: modules.",
  ),
  forbid(
    ["tools/marker/run/{child,sandbox}/*.ts"],
    "^(?!node:|events/|\\./\\w+$|\\.\\./(sandbox/|report$))",
    "What runs beside a student's code imports nothing of the marker.",
  ),
);
