// The starter, as a student uses it, and the autograder.

import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { readCourse } from "../../tools/course/settings";
import { handoutFiles } from "../../tools/course/starter/handout";
import { CLASS_ZIP, zipEntries } from "../../tools/grader/collect/entries";
import { describeResult } from "../../tools/grader/report/jest";
import { B, markEach, MODEL } from "../grader/solutions";
import { command } from "../support/command";
import { expectRefusal, folderOf, ROOT, unixTest } from "../support/helpers";
import { courseOf, jestIn, OTHER, STYLE, WIDE_BOARD } from "./courses";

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

async function starterOf(...flags) {
  const folder = join(folderOf(), "starter");
  expect((await command(["handout", folder, ...flags])).status).toBe(0);
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  const given = Object.fromEntries(paths.map((path) => [path, read(folder, path)]));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const write = (files) =>
    Object.entries(files).forEach(([name, text]) => writeFileSync(join(folder, name), text));
  // As npm would run it, without the time that npm takes to start.
  const { scripts } = JSON.parse(given["package.json"]);
  const PATH = join(folder, "node_modules/.bin") + delimiter + process.env.PATH;
  const options = { cwd: folder, env: { ...process.env, PATH }, shell: true, encoding: "utf8" };
  const npm = (script, words = "") => spawnSync(`${scripts[script]} ${words}`, options);
  return { folder, given, write, npm };
}

/** Runs the tests that the starter's jest makes of a result, and returns the messages of those that fail. */
function failuresInJest(result) {
  const messages = [];
  const runNow = (_, body) => {
    try {
      body();
    } catch (error) {
      messages.push(error.message);
    }
  };
  const real = { describe, test, afterAll };
  const ignore = () => {};
  Object.assign(globalThis, {
    describe: runNow,
    test: Object.assign(runNow, { skip: ignore }),
    afterAll: ignore,
  });
  describeResult(result);
  Object.assign(globalThis, real);
  return messages;
}

const holding = (given, pattern) => Object.keys(given).filter((path) => pattern.test(given[path]));

describe("the usual starter", () => {
  let starter;
  beforeAll(async () => (starter = await starterOf()));

  test("has no type error, earns nothing, and says what to write", async () => {
    expect(starter.npm("typecheck")).toMatchObject({ stdout: "", status: 0 });
    const [result] = JSON.parse(
      (await command(["grade", starter.folder, "--json", "--no-gate"])).stdout,
    ).submissions;
    expect(result).toMatchObject({
      status: "marked",
      total: 0,
      notes: ["the three files are still the starter's skeletons"],
    });
    expect(starter.npm("mark").stdout).toMatch(
      /\nNext: write Die.throw\(\) in Die.ts, in place of line 6: .*1 to 6\.\n$/,
    );
  });

  test("has a README of at most 140 lines, and a first npm test that fits a screen", () => {
    expect(starter.given["README.md"].split("\n").length).toBeLessThanOrEqual(140);
    const { stdout, stderr, status } = starter.npm("test");
    expect([status, stderr.match(/Write \S+/g)]).toEqual([1, ["Write Die.throw():"]]);
    expect((stdout + stderr).split("\n").length).toBeLessThan(20);
  });

  test("holds nothing of the model answer", () => {
    expect(
      holding(
        starter.given,
        /faceUp\b|\.random\(\) ?\*\s?(this\.faces|LETTERS)|playToWinner|setPosition\(board/,
      ),
    ).toEqual([]);
  });

  test("passes with the model answer, classes first, and agrees with the instructor's run", async () => {
    starter.write(MODEL());
    const { stderr, status } = jestIn(starter.folder, ["--runInBand", "--verbose"]);
    expect([status, stderr.match(/(?<=^PASS tests.)\w+/gm)]).toEqual([
      0,
      ["Die", "Player", "SLBoard", "rubric"],
    ]);
    const [instructors] = (await command(["grade", starter.folder])).stdout.split("\nNotes\n");
    expect(starter.npm("mark").stdout).toBe(
      `${instructors}\nTotal: 10 of 10\nNext: hand in Die.ts, Player.ts and SLGame.ts, with any other file that you wrote.\n`,
    );
    starter.write(MODEL("SLGame.ts", '"./Die"', '"./Die.js"'));
    const game = starter.npm("start");
    expect(game.stdout).toMatch(/\nWINNER \w+ [a-z]\n$/);
    expect(game.stderr).not.toContain("Warning");
  });

  test("shows a type error in place of a game", () => {
    starter.write(MODEL("SLGame.ts", "getFaceUp", "getFaceup"));
    expect(starter.npm("start")).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("Did you mean 'getFaceUp'?"),
      status: 1,
    });
    expect(starter.npm("mark").stdout).toMatch(
      /\nNext: fix the fault listed under "game", in SLGame.ts, line 15\..*\n$/,
    );
  });

  test("stops a class test that is in an endless loop", () => {
    starter.write(MODEL("Die.ts", /throw\(\).*\{/, "$& for (;;);"));
    expect(jestIn(starter.folder, ["Die", "--testTimeout", "300"]).stderr).toMatch(
      /did not finish in 0.3 s. Look for an endless loop[^]*Tests: +1 failed, 3 skipped/,
    );
  });

  test("fails on a mistyped method", () => {
    starter.write(MODEL("SLGame.ts", "getFaceUp", "getFaceup"));
    expect(jestIn(starter.folder, ["rubric"])).toMatchObject({
      stderr: expect.stringMatching(
        /SLGame.ts:15: .*getFaceup is not a function.*\s+.*Did you mean 'getFaceUp'/,
      ),
      status: 1,
    });
  });

  test.each([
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
  ])("fails on %s", async (_, from, to, message) => {
    const [result] = await markEach([MODEL("SLGame.ts", from, to)]);
    expect(failuresInJest(result)).toContainEqual(expect.stringMatching(message));
  });
});

test("another course's starter has only its own names, totals and policies, and none of its tests", async () => {
  const course = courseOf(
    { ...OTHER, marks: { ...OTHER.marks, turn: 4, tests: 2 } },
    { "boardConfig.txt": WIDE_BOARD, ...SECRET },
  );
  const { given, write, npm } = await starterOf("--course", course);
  expect(holding(given, /Aaron|Quinn|a hidden test/)).toEqual([]);
  expect(given["boardConfig.txt"]).toBe(WIDE_BOARD);
  expect(given["README.md"] + given["MARKING.md"]).toMatch(
    /^# Assignment: Lab 4\n\n\*\*Due: 1 March\*\*[^]*There are 20 marks[^]*`game`: 5 marks[^]*text after the WINNER line/,
  );
  expect(given["README.md"] + given["MARKING.md"]).not.toMatch(/{{|undefined|`move\(|`docs`/);
  write(NAMED);
  const report = npm("mark").stdout;
  expect(report).toContain("SLGame.ts does not export takeTurn");
  expect(report).toMatch(
    /turn +0\/4[^]*Total: 14 of 18 \(your instructor's tests add up to 2 more\)\nNext: .*"turn".*\n$/,
  );
});

test("a starter that has lost its hidden folder says so in one line", async () => {
  const { folder, npm } = await starterOf();
  rmSync(join(folder, ".marker"), { recursive: true });
  for (const script of ["mark", "test"]) {
    const { stdout, stderr, status } = npm(script);
    expectRefusal({ stdout, stderr, status }, "The hidden folder .marker is missing");
  }
});

test("under other rules, the starter's words and tests follow, and --answer passes them all", async () => {
  const rules = { faces: 12, dice: 2, overshoot: "bounce", onMax: "again" };
  const course = courseOf({ rules, typeErrors: "detail", items: [STYLE] });
  const skeleton = handoutFiles(readCourse(course));
  expect(skeleton.get("README.md")).toMatch(
    /sum of 2 dice, each with 12 faces[^]*bounces back[^]*third roll of 24/,
  );
  expect(skeleton.get("MARKING.md")).toMatch(
    /There are 12 marks[^]*all 12 faces[^]*Follows STYLE.md/,
  );
  expect(holding(Object.fromEntries(skeleton), /1 to 6\b|HIGHEST_ROLL|endOfMove/)).toEqual([]);
  const { npm, write } = await starterOf("--course", course, "--answer");
  expect(npm("test").status).toBe(0);
  expect(npm("mark").stdout).toMatch(
    /Total: 10 of 10 \(a person adds up to 2 more for style\)\nNext: check style/,
  );
  write(MODEL());
  expect(npm("test", "Die").stderr).toContain("shows every whole number from 1 to 12");
});

describe("the instructor's own words and files", () => {
  const filesOf = (files) => handoutFiles(readCourse(courseOf({ due: "1 March" }, files)));

  test.each([
    [
      "\ufeffWelcome, {{first}}. $&\r\n",
      "# Assignment: Snakes and Ladders\n\n**Due: 1 March**\n\nWelcome, {{first}}. $&\n\nWrite",
    ],
    ["# Week 3\n\nWelcome.", "# Week 3\n\nWelcome.\n\n**Due: 1 March**\n\nWrite"],
  ])("intro.md opens the README: %j", (intro, opening) => {
    expect(filesOf({ "intro.md": intro }).get("README.md").slice(0, opening.length)).toBe(opening);
  });

  test.each([
    ["handout/readme.md", "the starter has its own README.md; put your words in intro.md"],
    ["handout/Die.ts", "the starter has its own Die.ts"],
    ["handout/tests", "the starter has its own tests/"],
    ["handout/Die.ts/a", "the starter has its own Die.ts"],
    ["handout/aux.txt", "Windows cannot hold this file"],
    ["handout", "it is a file"],
  ])("%s is refused", (path, message) => {
    expect(() => filesOf({ [path]: "mine" })).toThrow(message);
  });

  test("a name in handout/ may start as one of the starter's does, but not differ only in case", () => {
    expect(filesOf({ "handout/Die.ts.md": "" }).has("Die.ts.md")).toBe(true);
    const twins = { "handout/a.md": "", "handout/A.md": "" };
    if (process.platform === "linux") expect(() => filesOf(twins)).toThrow("Windows cannot hold");
  });

  test("a zip has the same files as a folder, with those of handout/ byte for byte", async () => {
    const picture = Buffer.from([0x89, 0, 0xff, 13, 10]);
    const course = courseOf({}, { "handout/img/logo.png": picture, "handout/.DS_Store": "" });
    const zip = join(folderOf(), "starter.zip");
    expect((await command(["handout", zip, "--course", course])).status).toBe(0);
    const entries = await zipEntries(zip, CLASS_ZIP);
    const usual = filesOf({});
    const added = entries.filter(({ path }) => !usual.has(path.join("/")));
    expect(added.map(({ path }) => path)).toEqual([["img", "logo.png"]]);
    expect(await added[0].read()).toEqual(picture);
    expectRefusal(await command(["handout", zip]), "starter.zip: it already exists");
  });
});

test("with selfCheck off, the starter has no marker", async () => {
  const { given } = await starterOf("--course", courseOf({ selfCheck: false }));
  expect(Object.keys(given).filter((path) => /marker|rubric/.test(path))).toEqual([]);
  expect(holding(given, /\.marker|npm run mark|"mark"/)).toEqual([]);
});

test("handout and autograder never overwrite a file", async () => {
  const folder = folderOf({ "Player.ts": "mine" });
  expectRefusal(await command(["handout", folder]), "Player.ts: it already exists");
  expectRefusal(await command(["autograder", join(folder, "Player.ts")]), "it already exists");
  expect([readdirSync(folder), read(folder, "Player.ts")]).toEqual([["Player.ts"], "mine"]);
});

unixTest(
  "a course's autograder runs in Gradescope's folder layout, with only what is in its zip",
  async () => {
    const course = courseOf(
      { ...OTHER, marks: { ...OTHER.marks, tests: 2 }, items: [STYLE] },
      { "boardConfig.txt": WIDE_BOARD, ...SECRET },
    );
    const cwd = folderOf(
      Object.fromEntries(Object.entries(NAMED).map(([name, text]) => [`submission/${name}`, text])),
    );
    expect((await command(["autograder", "a.zip", "--course", course], { cwd })).stdout).toContain(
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
      "style (a person gives up to 2) undefined undefined",
    ]);

    writeFileSync(join(cwd, "source/snakes/dist/tools/bundledMarker.js"), "process.exit(9)");
    expect(run().output).toContain("this 0 is not your mark");
  },
);
