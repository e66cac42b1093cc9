// The starter, as a student uses it, and the autograder.

import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { B, MODEL } from "../grader/solutions";
import { expectRefusal, folderOf, ROOT, snakes, unixTest } from "../helpers";
import { courseOf, jestIn, OTHER, WIDE_BOARD } from "./courses";

const read = (...path) => readFileSync(join(...path), "utf8");
const SECRET = {
  "tests/secret.test.ts":
    'import { Die } from "../Die";\ntest("a hidden test", () => expect(new Die().throw).toBeDefined());',
};
const NAMED = B(
  "SLGame.ts",
  '"Aaron"',
  '"Mary Lou"',
  '"Quinn"',
  '"O\'Neil"',
  /if \(this.board.isSnake.*/,
  "",
);

function starterOf(...flags) {
  const folder = join(folderOf(), "starter");
  expect(snakes(["handout", folder, ...flags]).status).toBe(0);
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  const given = Object.fromEntries(paths.map((path) => [path, read(folder, path)]));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const write = (files) =>
    Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  const npm = (script) =>
    spawnSync(`npm run -s ${script}`, { cwd: folder, shell: true, encoding: "utf8" });
  return { folder, given, write, npm };
}

const holding = (given, pattern) => Object.keys(given).filter((path) => pattern.test(given[path]));

describe("the usual starter", () => {
  let starter;
  beforeAll(() => (starter = starterOf()));

  test("has no type error, earns nothing, and says what to write", () => {
    expect(starter.npm("typecheck")).toMatchObject({ stdout: "", status: 0 });
    const [result] = JSON.parse(
      snakes(["grade", starter.folder, "--json", "--no-gate"]).stdout,
    ).submissions;
    expect(result).toMatchObject({
      status: "marked",
      total: 0,
      notes: ["the three files are still the starter's skeletons"],
    });
    expect(jestIn(starter.folder, ["Die"]).stderr).toContain("Write Die.throw()");
  });

  test("holds nothing of the model answer", () => {
    expect(
      holding(
        starter.given,
        /faceUp\b|\.random\(\) ?\*\s?(this\.faces|LETTERS)|playToWinner|setPosition\(board/,
      ),
    ).toEqual([]);
  });

  test("passes with the model answer, classes first, and agrees with the instructor's run", () => {
    starter.write(MODEL());
    const { stderr, status } = jestIn(starter.folder, ["--runInBand", "--verbose"]);
    expect([status, stderr.match(/(?<=^PASS tests.)\w+/gm)]).toEqual([
      0,
      ["Die", "Player", "SLBoard", "rubric"],
    ]);
    expect(starter.npm("mark").stdout).toBe(
      `${snakes(["grade", starter.folder]).stdout}\nTotal: 10 of 10\n`,
    );
    expect(starter.npm("start").stdout).toMatch(/\nWINNER \w+ [a-z]\n$/);
  });

  test("shows a type error in place of a game", () => {
    starter.write(MODEL("SLGame.ts", "getFaceUp", "getFaceup"));
    expect(starter.npm("start")).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("Did you mean 'getFaceUp'?"),
      status: 1,
    });
  });

  test("stops a class test that is in an endless loop", () => {
    starter.write(MODEL("Die.ts", /throw\(\).*\{/, "$& for (;;);"));
    expect(jestIn(starter.folder, ["Die", "--testTimeout", "300"]).stderr).toMatch(
      /did not finish in 0.3 s. Look for an endless loop[^]*Tests: +1 failed, 8 skipped/,
    );
  });

  test.each([
    [
      "a mistyped method",
      "getFaceUp",
      "getFaceup",
      /SLGame.ts:15: .*getFaceup is not a function.*\s+.*Did you mean 'getFaceUp'/,
    ],
    ["a default import", "{ Die }", "Die", /Put braces in the import: import \{ Die \}/],
    [
      "> at the win",
      "=== board",
      "> board",
      /play went on.*wins by being on that square, and never passes it/,
    ],
    [
      "a hard-coded 36",
      "board.getLength()",
      "36",
      /right on 36 squares. If that number is in your code, use board.getLength/,
    ],
    ["missing brackets", "getFaceUp()", "getFaceUp", /SLGame.ts:15: .*put \(\) after its name/],
    ["no call of main", /if \(require.main.*/, "", /Is the function that plays it ever called/],
  ])("fails on %s", (_, from, to, message) => {
    starter.write(MODEL("SLGame.ts", from, to));
    expect(jestIn(starter.folder, ["rubric"])).toMatchObject({
      stderr: expect.stringMatching(message),
      status: 1,
    });
  });
});

test("another course's starter has only its own names, totals and policies, and none of its tests", () => {
  const course = courseOf(
    { ...OTHER, marks: { ...OTHER.marks, turn: 4, tests: 2 } },
    { "boardConfig.txt": WIDE_BOARD, ...SECRET },
  );
  const { given, write, npm } = starterOf("--course", course);
  expect(holding(given, /Aaron|Quinn|a hidden test/)).toEqual([]);
  expect(given["boardConfig.txt"]).toBe(WIDE_BOARD);
  expect(given["README.md"]).toMatch(
    /^# Assignment: Lab 4\n\n\*\*Due: 1 March\*\*[^]*There are 20 marks[^]*`game`: 5 marks[^]*text after the WINNER line/,
  );
  expect(given["README.md"]).not.toMatch(/{{|undefined|`move\(|`docs`/);
  write(NAMED);
  expect(npm("mark").stdout).toContain("SLGame.ts does not export takeTurn");
  expect(npm("mark").stdout).toMatch(
    /turn +0\/4[^]*Total: 14 of 18 \(your instructor's tests add up to 2 more\)\n$/,
  );
});

test("with selfCheck off, the starter has no marker", () => {
  const { given } = starterOf("--course", courseOf({ selfCheck: false }));
  expect(Object.keys(given).filter((path) => /marker|rubric/.test(path))).toEqual([]);
  expect(holding(given, /\.marker|npm run mark|"mark"/)).toEqual([]);
});

test("handout and autograder never overwrite a file", () => {
  const folder = folderOf({ "Player.ts": "mine" });
  expectRefusal(snakes(["handout", folder]), "Player.ts: it already exists");
  expectRefusal(snakes(["autograder", join(folder, "Player.ts")]), "it already exists");
  expect([readdirSync(folder), read(folder, "Player.ts")]).toEqual([["Player.ts"], "mine"]);
});

unixTest(
  "a course's autograder runs in Gradescope's folder layout, with only what is in its zip",
  () => {
    const course = courseOf(
      { ...OTHER, marks: { ...OTHER.marks, tests: 2 } },
      { "boardConfig.txt": WIDE_BOARD, ...SECRET },
    );
    const cwd = folderOf(
      Object.fromEntries(Object.entries(NAMED).map(([name, text]) => [`submission/${name}`, text])),
    );
    expect(snakes(["autograder", "a.zip", "--course", course], { cwd }).stdout).toContain(
      "13 points",
    );
    expect(spawnSync("unzip", ["-q", "a.zip", "-d", "source"], { cwd }).status).toBe(0);
    expect(
      spawnSync("grep", ["-rlE", "Aaron|Quinn", "--exclude-dir=node_modules", "source"], { cwd })
        .status,
    ).toBe(1);
    copyFileSync(join(cwd, "source/run_autograder"), join(cwd, "run_autograder"));
    const run = () => (
      spawnSync(join(cwd, "run_autograder")),
      JSON.parse(read(cwd, "results/results.json"))
    );

    const { score, output, tests } = run();
    expect([score, output.split(".")[0]]).toEqual([
      13,
      "This score is for die, player, game and tests",
    ]);
    expect(tests.map((test) => `${test.name} ${test.score} ${test.status}`)).toEqual([
      "die 2 passed",
      "player 4 passed",
      "game 5 passed",
      "methods (suggested: 3 of 3) undefined passed",
      "turn (suggested: 0 of 6) undefined failed",
      "tests 2 passed",
    ]);

    writeFileSync(join(cwd, "source/snakes/dist/tools/kit.js"), "process.exit(9)");
    expect(run().output).toContain("this 0 is not your mark");
  },
);
