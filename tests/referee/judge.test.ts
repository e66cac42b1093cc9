import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pLimit from "p-limit";
import { main } from "../../SLGame";
import { parseGame, readGame } from "../../tools";
import { firstGame } from "../../tools/referee/boards";
import * as candidate from "../../tools/referee/candidate";
import { evidenceOf } from "../../tools/referee/evidence";
import { otherShapes } from "../../tools/referee/inputs";
import { judge } from "../../tools/referee/judge";
import { command } from "../support/command";
import { countedFile, printed, RULE_MIXES } from "../support/games";
import {
  expectRefusal,
  fileOf,
  fixture,
  folderOf,
  ROOT,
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

/** Runs `snakes judge` with a candidate that starts no process. */
function judgeCommand(program, ...flags) {
  jest.spyOn(candidate, "programOf").mockReturnValue(program);
  return command(["judge", ...flags, "--", "candidate"]);
}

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

test.each(["own-board", "own-board no-six", "own-board clamps size-first"])(
  "%s is not judged, and no rule is blamed",
  async (switches) => {
    const judgement = await judge({}, programFor({ switches }));
    expect([judgement.verdict, withStatus(judgement, "failed")]).toEqual(["unjudged", ""]);
  },
);

test("nor is one whose first game happens to make no leap", async () => {
  const [plain, own] = ["no-jumps", "own-board"].map((switches) => programFor({ switches }));
  let runs = 0;
  const judgement = await judge({}, (input) => (runs++ === 0 ? plain : own)(input));
  expect([judgement.verdict, withStatus(judgement, "failed")]).toEqual(["unjudged", ""]);
});

test("a program with its own board is told so, and one that reads the board but takes no jump is blamed", async () => {
  const { notes } = await judge({}, programFor({ switches: "own-board" }));
  expect(notes[0]).toMatch(/^The program did not play the board that it was given.*--board-file/);
  expect(withStatus(await judge({}, programFor({ switches: "no-jumps" })), "failed")).toBe(
    "snakes,ladders",
  );
});

test.each([
  ["for-places", "win", "--until last"],
  ["clamps", "overshoot", "--overshoot clamp"],
  ["bounces for-places", "overshoot,win", "--overshoot bounce --until last"],
  ["dice-added", "die", "--dice 2"],
  ["six-again", "turns", undefined],
  ["one-jump clamps", "chains,overshoot", undefined],
])("%s breaks %s, and would pass with %s", async (switches, broken, flags) => {
  const judgement = await judge({}, programFor({ switches }));
  expect(withStatus(judgement, "failed")).toBe(broken);
  expect(judgement.notes).toEqual(flags ? [`It passes with ${flags}.`] : []);
});

test("a rule that stays untested is in the verdict's line, which does not say Right", async () => {
  const { stdout, status } = await judgeCommand(programFor({ switches: "seeded" }));
  expect([stdout.split("\n").at(-2), status]).toEqual([
    "No rule is broken, but die stayed untested.",
    0,
  ]);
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

test("the command gives the smallest evidence, and says what is only wording", async () => {
  const { stdout, status } = await judgeCommand(programFor({ switches: "clamps champion seeded" }));
  expect(stdout).toMatch(
    /^overshoot +failed: line \d+ says "\w+ rolled a \d and moved from (9\d) to 100", but .* should be ".* from \1 to \1"\.\n +The board.*: 1 \| \d+ \d+ \| 1 \|/m,
  );
  expect(stdout).toMatch(
    /Wording.*\n.*Well played[^]*repeats the same throws[^]*Wrong: it breaks overshoot.\n$/,
  );
  expect(status).toBe(1);
});

unixTest("a program can open /dev/stdin", async () => {
  const run = await programOf(["cat", "/dev/stdin"], { seconds: 100 })("a board\n");
  expect(run).toEqual({ stdout: "a board\n", stderr: "" });
});

test("a chain that is cut short is shown on a board of four jumps", async () => {
  const { rules } = await judge({}, programFor({ switches: "one-jump" }));
  expect(rules.find(({ id }) => id === "chains").evidence.match(/^\d+ \d+$/gm)).toHaveLength(4);
});

test("the evidence on a jump that is told later says where the player went", async () => {
  const { rules } = await judge({}, programFor({ switches: "one-jump jump-later" }));
  expect(rules.find(({ id }) => id === "chains").evidence).toMatch(
    /to (\d+)", but \w+ then plays on from (\d+), while the jumps lead \1 to \2 to \d+/,
  );
});

test("a classroom program that is judged as an interview's gets a hint", async () => {
  const run = { stdout: fixture("classroom.out"), stderr: "" };
  expect((await judge({}, async () => run)).notes[0]).toContain("add --layout classroom");
});

test("snakes play passes its own judge", async () => {
  const flags = ["--overshoot", "bounce", "--on-max", "again"];
  const oneAtATime = pLimit(1);
  const play = (input) => oneAtATime(command, ["play", fileOf(input), "--seed", "1", ...flags]);
  const options = { layout: "extended", overshoot: "bounce", onMax: "again" };
  expect(await judge(options, play)).toMatchObject({ verdict: "passed" });
});

test("SLGame.ts passes as classroom", async () => {
  const game = async (input) => {
    let stdout = "";
    jest.spyOn(console, "log").mockImplementation((text) => (stdout += `${text}\n`));
    main(fileOf(input));
    return { stdout, stderr: "" };
  };
  const judgement = await judge({ layout: "classroom" }, game);
  expect([judgement.verdict, withStatus(judgement, "passed")]).toEqual([
    "passed",
    "turns,moves,snakes,ladders,overshoot,win,die",
  ]);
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
      /^The program crashed, with status 3, and printed no move. Lines such as "Ann rolled.*"\\u0007Hello".\n +The board/,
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

describe("check", () => {
  const BOARD = countedFile(10);
  const GAME =
    "Ann rolled a 6 and moved from 0 to 6\nBob rolled a 2 and moved from 0 to 2\nAnn rolled a 4 and moved from 6 to 10\n";
  const check = (input, ...flags) => snakes(["check", fileOf(BOARD), "-", ...flags], { input });

  test.each([
    `How many snakes?\n${GAME}Ann wins the game\nThanks`,
    `${GAME}Ann is the champion`,
    `${GAME.replace(/from \d+/g, "some squares").replaceAll("to ", "to square ")}Sorry Bob, Ann wins`,
  ])("%j differs only in its wording", (text) => {
    expect(check(text)).toMatchObject({
      stdout: expect.stringContaining("Only the wording differs"),
      status: 1,
    });
    expect(check(text, "--lenient")).toMatchObject({
      stdout: expect.stringMatching(/^Legal: 3 turns, won by Ann.\nWording: /),
      status: 0,
    });
  });

  test.each([
    [`${GAME}Bob is the champion`, 'line 4 says "Bob is the champion"'],
    [`${GAME}The winner is Bob. Better luck next time, Ann`, 'it should be "Ann wins the game"'],
    [
      `${GAME}Bob rolled a 1 and moved from 2 to 3\nAnn wins the game`,
      "the game ended when Ann reached",
    ],
    [GAME, "no line follows to name the winner"],
    [GAME.replace("6 to 10", "6 to 9"), "lands exactly on the last square"],
  ])("%j breaks a rule", (text, message) => {
    expect(check(text).stdout).not.toContain("Only the wording");
    expect(check(text, "--lenient")).toMatchObject({
      stdout: expect.stringContaining(message),
      status: 1,
    });
  });

  test("a player who is stuck need not drop out", () => {
    const moves = [
      ["Ann", 9, 0, 9],
      ["Bob", 4, 0, 4],
      ["Ann", 5, 9, 9],
      ["Bob", 6, 4, 10],
    ].map(([name, roll, from, to]) => `${name} rolled a ${roll} and moved from ${from} to ${to}\n`);
    expect(check(`${moves.join("")}Bob wins the game`, "--dice", "2").stdout).toBe(
      "Legal: 4 turns, won by Bob.\n",
    );
  });

  test("a first turn that is cancelled is not taken for an introduction", () => {
    const game = parseGame("2", { onMax: "add" });
    const text = printed(game, { throws: [6, 6, 6, 3], seed: 1 }).join("\n");
    expect(evidenceOf(game, text)).toMatchObject({ faults: [], turns: 2, winner: "Quinn" });
  });

  test("classroom output is read under npm's banner", () => {
    const text = `\n> snakes-and-ladders@1.0.0 start\n> ts-node SLGame.ts\n\n${fixture("classroom.out")}`;
    expect(evidenceOf(readGame(join(ROOT, "boardConfig.txt")), text)).toMatchObject({
      faults: [],
      unfinished: undefined,
      turns: 14,
      winner: "Quinn",
    });
  });
});
