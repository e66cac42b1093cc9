import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseGame, readGame } from "../../tools";
import { audit } from "../../tools/referee/audit";
import { gamesToJudge } from "../../tools/referee/boards";
import { inputOf, runCandidate } from "../../tools/referee/candidate";
import { judge } from "../../tools/referee/judge";
import { countedFile, printed, RULE_MIXES } from "../games";
import {
  expectRefusal,
  fileOf,
  fixture,
  fixturePath,
  ROOT,
  SNAKES,
  snakes,
  unixTest,
} from "../helpers";
import { CANDIDATES, outputsOf } from "./candidates";

const JS = fixturePath("candidates/game.js");
const withStatus = ({ rules }, wanted) =>
  rules
    .filter(({ status }) => status === wanted)
    .map(({ id }) => id)
    .join();
const judged = (...args) => {
  const { stdout, status } = snakes(["judge", "--json", ...args]);
  return { ...JSON.parse(stdout), status };
};

unixTest.each(CANDIDATES)(
  "$language $layout $switches: fails '$rule' and nothing else",
  async (candidate) => {
    const games = gamesToJudge({ layout: candidate.layout });
    const outputs = outputsOf(candidate, games.map(inputOf), 1);
    const judgement = await judge(games, async (game) => outputs[games.indexOf(game)]);
    expect([withStatus(judgement, "failed"), judgement.verdict]).toEqual([
      candidate.rule,
      candidate.rule ? "failed" : "passed",
    ]);
    if (candidate.rule || candidate.switches === "seeded") return;
    expect(withStatus(judgement, "untested")).toBe(
      candidate.layout === "classroom" ? "chains" : "",
    );
    expect(judgement.wording.length > 0).toBe(candidate.switches !== "");
  },
);

describe.each(["basic", "extended", "classroom"])("in %s, the engine passes", (layout) => {
  test.each(RULE_MIXES)("under %j", async (rules) => {
    for (const dice of [1, 2]) {
      let seed = 0;
      const games = gamesToJudge({ ...rules, layout, dice }).slice(0, 10);
      const judgement = await judge(games, async (game) => ({
        stdout: printed(game, { seed: seed++ }).join("\n"),
        stderr: "",
      }));
      expect(judgement).toMatchObject({ verdict: "passed", notes: [] });
    }
  });
});

test("the command gives the smallest evidence, and says what is only wording", () => {
  const { stdout, status } = snakes([
    "judge",
    "--",
    process.execPath,
    JS,
    "{board}",
    "clamps",
    "champion",
    "seeded",
  ]);
  expect(stdout).toMatch(
    /^overshoot +failed: line \d+ says "\w+ rolled a \d and moved from (9\d) to 100", but .* should be ".* from \1 to \1"\.\n +The board.*: 1 \| \d+ \d+ \| 1 \|/m,
  );
  expect(stdout).toMatch(
    /Wording.*\n.*Well played[^]*repeats the same throws[^]*Wrong: it breaks overshoot.\n$/,
  );
  expect(status).toBe(1);
});

unixTest("a program can open /dev/stdin", async () => {
  const [game] = gamesToJudge({});
  expect(await runCandidate(["cat", "/dev/stdin"], game, 100)).toEqual({
    stdout: "1\n30 21\n1\n8 19\n2\nAnn\nBob\n",
    stderr: "",
  });
});

test("a chain that is cut short is shown on a board of four jumps", async () => {
  const games = gamesToJudge({});
  const outputs = outputsOf({ language: "js", switches: "one-jump" }, games.map(inputOf), 1);
  const { rules } = await judge(games, async (game) => outputs[games.indexOf(game)]);
  expect(rules.find(({ id }) => id === "chains").evidence.match(/^\d+ \d+$/gm)).toHaveLength(4);
});

test("the evidence on a jump that is told later says where the player went", async () => {
  const games = gamesToJudge({});
  const outputs = outputsOf(
    { language: "js", switches: "one-jump jump-later" },
    games.map(inputOf),
    1,
  );
  const { rules } = await judge(games, async (game) => outputs[games.indexOf(game)]);
  expect(rules.find(({ id }) => id === "chains").evidence).toMatch(
    /to (\d+)", but \w+ then plays on from (\d+), while the jumps lead \1 to \2 to \d+/,
  );
});

test("a classroom program that is judged as an interview's gets a hint", async () => {
  const run = { stdout: fixture("classroom.out"), stderr: "" };
  expect((await judge(gamesToJudge({}), async () => run)).notes[0]).toContain(
    "add --layout classroom",
  );
});

test("snakes play passes its own judge, and SLGame.ts passes as classroom", () => {
  const flags = ["--overshoot", "bounce", "--on-max", "again"];
  expect(
    judged(
      "--layout",
      "extended",
      ...flags,
      "--",
      process.execPath,
      SNAKES,
      "play",
      "--seed",
      "1",
      ...flags,
    ),
  ).toMatchObject({ verdict: "passed", status: 0 });
  const seeded = [
    "-r",
    fileOf(
      "let n = 1; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647;",
      "seed.js",
    ),
  ];
  const game = judged(
    "--layout",
    "classroom",
    "--",
    "node_modules/.bin/ts-node",
    ...seeded,
    "SLGame.ts",
  );
  expect([game.status, withStatus(game, "passed")]).toEqual([
    0,
    "turns,moves,snakes,ladders,overshoot,win",
  ]);
});

test("a program that cannot be read or run is not judged", () => {
  const { stdout, status } = snakes([
    "judge",
    "--",
    process.execPath,
    "-e",
    'console.log("\\x07Hello"); process.exit(3)',
  ]);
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
  const { verdict, notes } = await judge(gamesToJudge({}), (game) =>
    runCandidate(["sh", "-c", script], game, 0.3),
  );
  expect([verdict, notes[0]]).toEqual([
    "unjudged",
    expect.stringMatching(/did not end within 0.3 s[^]*The board:\n1\n/),
  ]);
  while (/^sleep 987/m.test(`${spawnSync("ps", ["-Ao", "args"]).stdout}`)) await setTimeout(20);
});

(process.platform === "linux" ? test : test.skip)(
  "a process that has left the program's group is ended too",
  async () => {
    const script = "(setsid sh -c 'echo $$; exec sleep 986' 2> /dev/null &) | head -1";
    const { stdout } = await runCandidate(["sh", "-c", script], gamesToJudge({})[0], 100);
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
    expect(audit(game, text)).toMatchObject({ faults: [], turns: 2, winner: "Quinn" });
  });

  test("classroom output is read under npm's banner", () => {
    const text = `\n> snakes-and-ladders@1.0.0 start\n> ts-node SLGame.ts\n\n${fixture("classroom.out")}`;
    expect(audit(readGame(join(ROOT, "boardConfig.txt")), text)).toMatchObject({
      faults: [],
      unfinished: undefined,
      turns: 14,
      winner: "Quinn",
    });
  });
});
