// Does what npm start would do with many submissions, in the starter that is the working folder.
// It uses that folder's own ts-node and settings, and nothing of the marker.
// Its input is a list of { files, shouldRun }, and its output a list of { compiles, stdout, status }.
/* global process */

const { spawnSync } = require("node:child_process");
const { readdirSync, readFileSync, writeFileSync } = require("node:fs");
const { resolve } = require("node:path");

const compiler = require("ts-node").create({ project: "tsconfig.json" });

function compile(files) {
  const errors = Object.entries(files).flatMap(([name, text]) => {
    try {
      writeFileSync(name.replace(/ts$/, "js"), compiler.compile(text, resolve(name)));
      return [];
    } catch (error) {
      return error;
    }
  });
  return errors.length === 0;
}

function start({ files, shouldRun }) {
  for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
  // The first pass only shows the compiler every new file, which is how it would find them on disk.
  compile(files);
  const compiles = compile(files);
  if (!compiles || !shouldRun) return { compiles };
  const options = { encoding: "utf8", timeout: 20_000 };
  const { stdout, status } = spawnSync(process.execPath, ["-r", "./seed.js", "SLGame.js"], options);
  return { compiles, stdout, status };
}

// A game with a broken die may never end, so it is stopped once it has printed 5,000 lines.
const SEED = `let seed = 1, lines = 0;
  const log = console.log;
  console.log = (...args) => (++lines > 5000 ? process.exit(1) : log(...args));
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  require("crypto").randomInt = (low, high) => low + Math.floor(Math.random() * (high - low));`;
writeFileSync("seed.js", SEED);
const internal = readdirSync("internal").map((name) => `internal/${name}`);
const provided = ["SLBoard.ts", "boardData.ts", ...internal.filter((name) => name.endsWith(".ts"))];
compile(Object.fromEntries(provided.map((name) => [name, readFileSync(name, "utf8")])));
process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(start)));
