// Builds dist/: the library, the `snakes` command, and the programs that the marker starts.
// Each is bundled, because loading it file by file takes longer than starting Node itself.

const { execFileSync } = require("node:child_process");
const { readdirSync, readFileSync, rmSync, statSync, writeFileSync } = require("node:fs");
const process = require("node:process");
const { dependencies } = require("../package.json");

const COMMAND = "dist/tools/snakes.js";
/** The packages that every game or marking needs. The others are loaded if and when a command uses them. */
const BUNDLED = ["commander", "pure-rand", "sanitize-filename", "atomically"];
const COMMAND_NAME = /(?<=addCommand\(\s*program,\s*")\w+/g;
const RUN = "tools/marker/run";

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

function bundle(entry, outfile, external = [], inlined = BUNDLED) {
  require("esbuild").buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    supported: { "dynamic-import": false }, // require is quicker.
    external: [...external, ...Object.keys(dependencies).filter((name) => !inlined.includes(name))],
  });
}

/** Lists what a starter's `npm install` brings. An editor may import any of it without being asked. */
function starterPackages() {
  const { packages } = require("../package-lock.json");
  const names = new Set(require("./starter/templates/packages.json"));
  for (const name of names) {
    const needed = packages[`node_modules/${name}`]?.dependencies ?? {};
    for (const other of Object.keys(needed)) names.add(other);
  }
  return [...names];
}

function build() {
  rmSync("dist", { recursive: true, force: true });
  const tsc = [require.resolve("typescript/bin/tsc"), "-p", "tools/tsconfig.build.json"];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  bundle(`${RUN}/child/main.ts`, "dist/marker/child.cjs");
  bundle(`${RUN}/compiler/main.ts`, "dist/marker/compiler.cjs");
  bundle(`${RUN}/watchdog.ts`, "dist/marker/watchdog.cjs");
  bundle(`${RUN}/meter.ts`, "dist/marker/meter.cjs");
  bundle(`${RUN}/jest/main.ts`, "dist/marker/jest.cjs");
  bundle(
    "tools/cli/bundledMarker.ts",
    "dist/tools/bundledMarker.js",
    [],
    [...BUNDLED, "p-limit", "yauzl"],
  );
  writeFileSync("dist/marker/packages.json", JSON.stringify(starterPackages()));
  bundle("SLBoard.ts", "dist/marker/SLBoard.cjs");
  bundle("boardData.ts", "dist/marker/boardData.cjs", ["./SLBoard"]);
  // A file for each command, so that none waits for another's code to load.
  const commands = readFileSync("tools/cli/commands.ts", "utf8").match(COMMAND_NAME);
  for (const name of commands) bundle(`tools/cli/${name}.ts`, `dist/tools/${name}.js`);
  bundle("tools/cli/main.ts", COMMAND);
}

process.chdir(`${__dirname}/..`);
// In a checkout, every `npx snakes` runs this first.
if (!isUpToDate()) build();
