import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import { parseGame } from "../../tools";
import { firstGame } from "../../tools/judge/boards";
import * as candidate from "../../tools/judge/candidate";
import { otherShapes } from "../../tools/judge/inputs";
import { judge } from "../../tools/judge/judge";
import { command } from "../support/command";
import { printed, RULE_MIXES } from "../support/games";
import {
  expectRefusal,
  fileOf,
  fixture,
  fixturePath,
  folderOf,
  snakes,
  unixTest,
} from "../support/helpers";
import { CANDIDATES, HABITS, programFor } from "./candidates";

const { programOf } = candidate;
const withStatus = ({ rules }, wanted) =>
  rules
    .filter(({ status }) => status === wanted)
    .map(({ id }) => id)
    .join();

unixTest.each(CANDIDATES)(
  "$language $layout $switches: fails '$rule' and nothing else",
  async ({ language, layout, switches, rule }) => {
    const judgement = await judge({ layout }, programFor({ language, layout, switches }));
    expect([withStatus(judgement, "failed"), judgement.verdict]).toEqual([
      rule,
      rule ? "failed" : "passed",
    ]);
    if (rule || switches === "seeded") return;
    expect(withStatus(judgement, "untested")).toBe(layout === "classroom" ? "chains" : "");
    expect(judgement.wording.length > 0).toBe(switches !== "");
  },
);

describe.each(HABITS)("the habit %s", (...[switches, rule, options = {}, input]) => {
  const judgeWith = (bug) => judge(options, programFor({ switches: `${switches} ${bug}` }));

  test(rule ? `breaks ${rule}` : "is right", async () => {
    const judgement = await judgeWith("");
    expect([withStatus(judgement, "failed"), withStatus(judgement, "untested")]).toEqual([
      rule,
      "",
    ]);
    expect(judgement.notes).toEqual(
      input ? [`It wanted other input, which is no fault: ${input}.`] : [],
    );
  });

  test.each([
    ["no-snakes", "snakes"],
    ["one-jump", "chains"],
    ["no-six", "die"],
  ])("with the bug %s adds only %s", async (bug, broken) => {
    // With an unfair die, too few high rolls show nothing about overshoots.
    const expected = new Set([broken, broken === "die" ? "" : rule].filter(Boolean));
    expect(new Set(withStatus(await judgeWith(bug), "failed").split(","))).toEqual(expected);
  });
});

test("a program that opens a fixed file is judged with --board-file, which is suggested", () => {
  const cwd = folderOf({ "game.js": fixture("candidates/game.js") });
  const run = (...flags) =>
    snakes(["judge", ...flags, "--", process.execPath, "game.js", "data/in.txt", "clamps"], {
      cwd,
    });
  expect(run()).toMatchObject({
    stdout: expect.stringContaining("try --board-file data/in.txt."),
    status: 2,
  });
  expect(run("--board-file", "data/in.txt").stdout).toMatch(/Wrong: it breaks overshoot.\n$/);
  expect(readdirSync(cwd)).toEqual(["game.js"]);
  for (const name of ["../in.txt", "/in.txt", "C:\\in.txt", "data/"])
    expectRefusal(run("--board-file", name), "give a file's path inside the working folder");
});

test("a board may be given as arguments", async () => {
  const program = programOf([process.execPath, "-p", "process.argv.slice(1).join()", "--"], {
    seconds: 100,
  });
  const shape = otherShapes(firstGame({})).find(({ isArguments }) => isArguments);
  const { stdout } = await program(shape.write(parseGame("1\n9 4\n1\n2 7\n1\nAl Lee")), shape);
  expect(stdout).toBe("--snakes,9:4,--ladders,2:7,--players,Al Lee\n");
});

describe.each(["basic", "extended", "classroom"])("in %s, the engine passes", (layout) => {
  test.each(RULE_MIXES)("under %j", async (rules) => {
    for (const dice of [1, 2]) {
      let seed = 0;
      const options = { ...rules, layout, dice };
      const judgement = await judge(options, async (input) => ({
        stdout: printed(parseGame(input, options), { seed: seed++ }).join("\n"),
        stderr: "",
      }));
      expect(judgement).toMatchObject({ verdict: "passed", notes: [] });
    }
  });
});

unixTest("a program can open /dev/stdin", async () => {
  const run = await programOf(["cat", "/dev/stdin"], { seconds: 100 })("a board\n");
  expect(run).toEqual({ stdout: "a board\n", stderr: "" });
});

test("snakes play passes its own judge", async () => {
  const flags = ["--overshoot", "bounce", "--on-max", "again"];
  const oneAtATime = pLimit(1);
  const play = (input) => oneAtATime(command, ["play", fileOf(input), "--seed", "1", ...flags]);
  const options = { layout: "extended", overshoot: "bounce", onMax: "again" };
  expect(await judge(options, play)).toMatchObject({ verdict: "passed" });
});

test("as classroom, a program runs beside boardConfig.txt and still finds its own files", async () => {
  const runs = [];
  jest.spyOn(candidate, "programOf").mockImplementation((...args) => async () => {
    runs.push(await programOf(...args)("2\n"));
    return { stdout: "", stderr: "" };
  });
  await command(["judge", "--layout", "classroom", "--", "node_modules/.bin/ts-node", "SLGame.ts"]);
  expect(runs).toEqual([{ stdout: expect.stringMatching(/\n4\t3\n[^]*\nWINNER /), stderr: "" }]);
});

unixTest("a program that cannot be read or run is not judged", async () => {
  const script = 'printf "\\007Hello\\n"; exit 3';
  const { stdout, status } = await command(["judge", "--", "sh", "-c", script]);
  expect([stdout, status]).toEqual([
    expect.stringMatching(
      /^The program crashed, with status 3, and printed no move. Its last output was "\\u0007Hello".\n +The board/,
    ),
    2,
  ]);
  expectRefusal(snakes(["judge", "--", "no-such-program"]), "no-such-program: it cannot be run");
});

unixTest("a hang is reported with its board, and everything that it started is ended", async () => {
  const script = 'echo "Ann rolled a 1 and moved from 0 to 1"; sleep 987 & sleep 987';
  const { verdict, notes } = await judge({}, programOf(["sh", "-c", script], { seconds: 0.3 }));
  expect([verdict, notes[0]]).toEqual([
    "unjudged",
    expect.stringMatching(/did not end within 0.3 s[^]*The board:\n6\n/),
  ]);
  while (/^sleep 987/m.test(`${spawnSync("ps", ["-Ao", "args"]).stdout}`)) await setTimeout(20);
});

(process.platform === "linux" ? test : test.skip)(
  "a process that has left the program's group is ended too",
  async () => {
    const script = "(setsid sh -c 'echo $$; exec sleep 986' 2> /dev/null &) | head -1";
    const { stdout } = await programOf(["sh", "-c", script], { seconds: 100 })("");
    expect(stdout).toMatch(/^\d+\n$/);
    while (`${spawnSync("ps", ["-o", "args=", "-p", stdout.trim()]).stdout}`.includes("sleep 986"))
      await setTimeout(20);
  },
);

describe("a right Python program", () => {
  const judged = (flags, switches) =>
    command([
      "judge",
      ...flags,
      "--",
      "python3",
      fixturePath("candidates/game.py"),
      "basic",
      switches,
    ]);

  unixTest("whose names keep their line breaks has that listed under wording", async () => {
    expect((await judged([], "readline")).stdout).toMatch(
      /Wording, which breaks no rule\n +Each name is followed by a line break.*\n\nRight: no rule/,
    );
  });

  unixTest("for the extended layout is pointed to the flag", async () => {
    expect(await judged([], "extended")).toMatchObject({
      stdout: expect.stringContaining("Add --layout extended."),
      status: 2,
    });
  });
});
