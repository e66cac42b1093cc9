import { spawnSync } from "node:child_process";
import { openSync } from "node:fs";
import { command } from "../support/command";
import { countedFile } from "../support/games";
import {
  expectRefusal,
  fileOf,
  fixture,
  fixturePath,
  folderOf,
  ROOT,
  SNAKES,
  snakes,
  throwsOf,
} from "../support/helpers";

const BASIC = fixturePath("basic.txt");
const THROWS = ["--throws", throwsOf("basic").join()];

test("play reads a file, - or redirected input", () => {
  const expected = { stdout: fixture("basic.out"), stderr: "", status: 0 };
  const input = fixture("basic.txt");
  expect(snakes(["play", BASIC, ...THROWS])).toEqual(expected);
  expect(snakes(["play", "-", ...THROWS], { input })).toEqual(expected);
  const stdio = [openSync(BASIC, "r"), "pipe", "pipe"];
  expect(`${spawnSync(process.execPath, [SNAKES, "play", ...THROWS], { stdio }).stdout}`).toBe(
    expected.stdout,
  );
});

test("with no input, play finds boardConfig.txt here, else in the package", () => {
  expect(snakes(["play"], { cwd: folderOf({ "boardConfig.txt": "2" }) }).stdout).toContain(
    "\n4\t3\n",
  );
  expect(snakes(["play"], { cwd: folderOf() })).toMatchObject({
    stdout: expect.stringContaining("\nWINNER "),
    stderr: expect.stringMatching(/^(Note: .*\n){2}$/),
  });
});

test("every rule flag reaches the game", async () => {
  const flags = "--faces 2 --dice 2 --overshoot bounce --on-max again --until last --players A,B,C";
  const run = await command([
    "play",
    fileOf(countedFile(6)),
    ...flags.split(" "),
    "--throws",
    "2,2,2,1,2,2,1,1,2,1,1,1",
  ]);
  expect(run.stdout.replace(/ rolled a | and moved from | to /g, " ")).toBe(
    "A 4 0 4\nA 3 4 5\nB 4 0 4\nB 2 4 6\nB wins the game\nC 3 0 3\nA 2 5 5\n",
  );
  expect(run).toMatchObject({ stderr: expect.stringContaining("ran out after 12"), status: 2 });
});

test("the turn limit gives status 1", async () => {
  expect(await command(["play", BASIC, ...THROWS, "--max-turns", "1"])).toEqual({
    stdout: "Ann rolled a 2 and moved from 0 to 12\n",
    stderr: expect.stringContaining("stopped after 1 turns"),
    status: 1,
  });
});

test.each([
  [["play", "none.txt"], "none.txt: there is no such file"],
  [["play", "--throws", "1,7"], "scripted throw 2 is 7; it must be a whole number from 1 to 6"],
  [["play", "--seed", "1.5"], "'1.5' is invalid. Use a whole number"],
  [["play", "--overshoot", "\x1b[2J"], "'\\u001b[2J' is invalid. Allowed choices are clamp"],
  [["play", "--sede", "1"], "(Did you mean --seed?)"],
  [["play", "--interactive"], "needs a terminal"],
  [["play", BASIC, "--layout", "extended"], "basic.txt: line "],
  [["check", "-", "-"], "only one of"],
  [["check", BASIC, "-"], "standard input: it is empty"],
])("%j is refused", (args, message) => {
  expectRefusal(snakes(args), message);
});

test("a title that may have meant a size gets a note", async () => {
  expect((await command(["draw", fileOf("Our board of 50\n0\n0\n1\nAnn")])).stderr).toContain(
    "so the board has 100 squares",
  );
});

test("check exits 0 for a legal game and 1 for an illegal one", () => {
  expect(snakes(["check", BASIC, "-"], { input: fixture("basic.out") })).toEqual({
    stdout: "Legal: 7 turns, won by Ann.\n",
    stderr: "",
    status: 0,
  });
  const args = ["check", "-", fixturePath("basic.out"), "--overshoot", "clamp"];
  expect(snakes(args, { input: fixture("basic.txt") })).toMatchObject({
    stdout: expect.stringMatching(/line 5 says .* a roll of 6 gives ".* from 15 to 20"/),
    status: 1,
  });
});

test("every command's help has an example, and --version gives the package's", async () => {
  const commands = [
    ...(await command(["--help"])).stdout.matchAll(/^ {2}(\w+)\S* (?:\[options\]|<)/gm),
  ];
  expect(commands.length).toBeGreaterThan(1);
  for (const [, name] of commands) {
    expect((await command([name, "--help"])).stdout).toContain(`Example:\n  snakes ${name} `);
  }
  expect((await command(["--version"])).stdout).toBe(
    `${jest.requireActual("../../package.json").version}\n`,
  );
});

test("the package exports its API and prints nothing", () => {
  const script = 'console.log(Object.keys(require("snakes-and-ladders")).sort().join(" "))';
  expect(
    spawnSync(process.execPath, ["-e", script], { cwd: ROOT, encoding: "utf8" }),
  ).toMatchObject({
    stdout: "Die Player SLBoard boardData checkTranscript formatEvent parseGame play readGame\n",
    stderr: "",
  });
});
