// Runs the real program through ts-node.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import {
  fileOf,
  fixture,
  fixturePath,
  folderOf,
  intoHead,
  ROOT,
  throwsOf,
  unixTest,
} from "./support/helpers";

const TS_NODE = require.resolve("ts-node/dist/bin.js");
const GAME = join(ROOT, "SLGame.ts");
const node = (args, cwd) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

test("SLGame.ts prints the assignment's example, byte for byte", () => {
  const numbers = [16.5 / 26, 0, ...throwsOf("classroom").map((face) => (face - 0.5) / 6)];
  const script = fileOf(`const n = [${numbers}]; Math.random = () => n.shift();`, "script.js");
  const run = node([TS_NODE, "-r", script, GAME, fixturePath("classroom.txt")], ROOT);
  expect([run.stdout, run.status]).toEqual([fixture("classroom.out"), 0]);
});

test("it plays nothing when it is imported", () => {
  const run = node([TS_NODE, "-e", `require(${JSON.stringify(GAME)})`], ROOT);
  expect(run).toMatchObject({ stdout: "", stderr: "", status: 0 });
});

test("a user's own program may have default imports, and its classes stay classes", () => {
  const code =
    'import path from "node:path"; class A { #a = 1 } console.log(typeof path.join, `${A}`.includes("#a"));';
  expect(node([TS_NODE, "-P", "tsconfig.json", fileOf(code, "own.ts")], ROOT).stdout).toBe(
    "function true\n",
  );
});

test("it uses boardConfig.txt in the current folder, else the one beside it", () => {
  expect(node([TS_NODE, GAME], folderOf({ "boardConfig.txt": "2" })).stdout).toContain("\n4\t3\n");
  expect(node([TS_NODE, GAME], folderOf()).stdout).toMatch(/\nWINNER (Aaron|Quinn) [a-z]\n$/);
});

test("it refuses a bad file with one line and status 2", () => {
  expect(node([TS_NODE, GAME, "none.txt"], folderOf())).toMatchObject({
    stdout: "",
    stderr: "none.txt: there is no such file\n",
    status: 2,
  });
});

unixTest("it ends quietly when piped into head", () => {
  const run = intoHead([TS_NODE, GAME, fileOf("300")]);
  expect(run).toMatchObject({ stdout: "SNAKES AND LADDERS\n", stderr: "", status: 0 });
});
