import { readFileSync } from "node:fs";
import { join } from "node:path";
import { main } from "../../SLGame";
import { parseGame, readGame } from "../../tools";
import * as candidate from "../../tools/judge/candidate";
import { evidenceOf } from "../../tools/judge/evidence";
import { AS_SET } from "../../tools/judge/inputs";
import { judge } from "../../tools/judge/judge";
import { command } from "../support/command";
import { countedFile, printed } from "../support/games";
import { fileOf, fixture, ROOT } from "../support/helpers";
import { HABITS, programFor, WORDINGS } from "./candidates";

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

test.each([
  ["start-on-1", "turns"],
  ["one-further", "moves"],
  ["no-snakes", "snakes"],
  ["ladders-down", "ladders"],
  ["two-jumps", "chains"],
  ["bounces", "overshoot"],
  ["wrong-winner", "win"],
  ["no-six", "die"],
  ["", ""],
])("the candidate %j breaks %j and nothing else", async (switches, rule) => {
  expect(withStatus(await judge({}, programFor({ switches })), "failed")).toBe(rule);
});

test.each([
  ...WORDINGS.map((switches) => [switches, {}]),
  ...HABITS.filter(([, rule, , input]) => !rule && !input).map(([switches, , options = {}]) => [
    switches,
    options,
  ]),
])("a game in the wording %j is read as legal", async (switches, options) => {
  const game = parseGame(readFileSync(join(ROOT, "examples/interview.txt"), "utf8"), options);
  const { stdout } = await programFor({ switches })(AS_SET.write(game));
  const { faults, unfinished, turns, winner } = evidenceOf(game, stdout);
  expect([faults, unfinished, turns > 10, !!winner]).toEqual([[], undefined, true, true]);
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

test.each([
  "python3: can't open file '/a/nowhere.py': [Errno 2] No such file or directory",
  "Error: Could not find or load main class Main\nCaused by: java.lang.ClassNotFoundException: Main",
])("a program that fails with %j gets its error back whole, and no advice", async (stderr) => {
  const failure = { kind: "crash", words: "crashed" };
  const [note] = (await judge({}, async () => ({ stdout: "", stderr, failure }))).notes;
  expect(note.split("\nThe board:")[0]).toBe(
    `The program crashed, and printed no move. Its last output was nothing.\nOn stderr:\n${stderr.replace(/^/gm, "    > ")}`,
  );
});

test("a program with names of its own is told that", async () => {
  const stdout = "P1 rolled a 3 and moved from 95 to 98\n";
  expect((await judge({}, async () => ({ stdout, stderr: "" }))).notes[0]).toMatch(
    /^The program did not use the names that it was given, Ann and Bob\./,
  );
});

test("a classroom program that is judged as an interview's gets a hint", async () => {
  const run = { stdout: fixture("classroom.out"), stderr: "" };
  expect((await judge({}, async () => run)).notes[0]).toContain("add --layout classroom");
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

describe("check", () => {
  const BOARD = countedFile(10);
  const GAME =
    "Ann rolled a 6 and moved from 0 to 6\nBob rolled a 2 and moved from 0 to 2\nAnn rolled a 4 and moved from 6 to 10\n";
  const check = (input, ...flags) => command(["check", fileOf(BOARD), fileOf(input), ...flags]);

  test.each([
    `How many snakes?\n${GAME}Ann wins the game\nThanks`,
    `${GAME}Ann is the champion`,
    `${GAME.replace(/from \d+/g, "some squares").replaceAll("to ", "to square ")}Sorry Bob, Ann wins`,
  ])("%j differs only in its wording", async (text) => {
    expect(await check(text)).toMatchObject({
      stdout: expect.stringContaining("Only the wording differs"),
      status: 1,
    });
    expect(await check(text, "--lenient")).toMatchObject({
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
  ])("%j breaks a rule", async (text, message) => {
    expect((await check(text)).stdout).not.toContain("Only the wording");
    expect(await check(text, "--lenient")).toMatchObject({
      stdout: expect.stringContaining(message),
      status: 1,
    });
  });

  test("a player who is stuck need not drop out", async () => {
    const moves = [
      ["Ann", 9, 0, 9],
      ["Bob", 4, 0, 4],
      ["Ann", 5, 9, 9],
      ["Bob", 6, 4, 10],
    ].map(([name, roll, from, to]) => `${name} rolled a ${roll} and moved from ${from} to ${to}\n`);
    expect((await check(`${moves.join("")}Bob wins the game`, "--dice", "2")).stdout).toBe(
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
