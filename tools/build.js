// Builds dist/: the library, and the `snakes` command as one file, because loading it file by file
// takes longer than starting Node itself.

const { execFileSync } = require("node:child_process");
const { readdirSync, statSync } = require("node:fs");
const process = require("node:process");
const { dependencies } = require("../package.json");

const COMMAND = "dist/tools/snakes.js";
/** The packages that every game needs. The others are loaded if and when a command uses them. */
const BUNDLED = ["commander", "pure-rand"];

function isUpToDate() {
  const changed = (path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const sources = [
    ...readdirSync(".").filter((name) => /\.(ts|json)$/.test(name)),
    ...["internal", "tools"].flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`),
    ),
  ];
  const built = statSync(COMMAND, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return sources.every((path) => changed(path) < built);
}

process.chdir(`${__dirname}/..`);

// In a checkout, every `npx snakes` runs this first.
if (!isUpToDate()) {
  const tsc = [require.resolve("typescript/bin/tsc"), "-p", "tools/tsconfig.build.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  require("esbuild").buildSync({
    entryPoints: ["tools/cli/main.ts"],
    outfile: COMMAND,
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  });
}
