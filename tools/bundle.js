// Bundles the `snakes` command. Loading it file by file takes longer than starting Node itself.

const { buildSync } = require("esbuild");
const { dependencies } = require("../package.json");

/** The packages that every game needs. The others are loaded if and when a command uses them. */
const BUNDLED = ["commander", "pure-rand"];

buildSync({
  absWorkingDir: `${__dirname}/..`,
  entryPoints: ["tools/cli/main.ts"],
  outfile: "dist/tools/snakes.js",
  bundle: true,
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
});
