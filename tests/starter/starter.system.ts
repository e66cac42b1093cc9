// The starter, as a student uses it, and the autograder.

import { spawnSync } from "node:child_process";
import {
  chmodSync,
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
import { handoutFiles } from "../../tools/starter/handout";
import { courseOf, OTHER, STYLE, WIDE_BOARD } from "../course/courses";
import { B, MODEL } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, folderOf, ROOT, unixTest } from "../support/helpers";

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
      /\nNext: Die.ts:6: Write Die.throw\(\): .*1 to 6\.\n$/,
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

  test("passes with the model answer, and agrees with the instructor's run", async () => {
    starter.write(MODEL());
    expect(starter.npm("test")).toMatchObject({
      stderr:
        "Passed: step1-Die, step2-Player, step3-setup, step4-turn, step5-game, step6-comments, SLBoard\n",
      status: 0,
    });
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
    expect(starter.npm("test", "step4")).toMatchObject({
      stderr: expect.stringMatching(
        /^SLGame.ts:15: .*getFaceup is not a function.*\n +player.setPosition.*\n.*Did you mean 'getFaceUp'.*\n\nFailed: step4-turn\n$/,
      ),
      status: 1,
    });
  });

  test("installs prompt-sync, so that it can be imported", () => {
    expect(JSON.parse(starter.given["package.json"]).devDependencies).toMatchObject({
      "prompt-sync": expect.any(String),
      "@types/prompt-sync": expect.any(String),
    });
    starter.write(MODEL("SLGame.ts", /$/, 'import promptSync from "prompt-sync"; promptSync();'));
    expect(starter.npm("start").stdout).toContain("WINNER");
  });

  test("runs an endless die once at the limit, and its game at a fifth of that", () => {
    starter.write(MODEL("Die.ts", "    return this.faceUp;", "while (this.faces) {} $&"));
    expect(starter.npm("mark", ". --timeout 1").stdout).toMatch(
      /Die did not finish within the time limit of 1 s.*\nplayer +2\/2[^]*limit of 0.2 s/,
    );
  });

  test("runs an edit, and not what tsc has written before it", () => {
    starter.write({ ...MODEL(), "Player.js": 'throw new Error("stale");' });
    expect(
      spawnSync(process.execPath, [require.resolve("typescript/bin/tsc")], { cwd: starter.folder })
        .status,
    ).toBe(0);
    expect(readdirSync(starter.folder)).not.toContain("Die.js");
    expect(starter.npm("start").stdout).toContain("WINNER");
  });

  test("shows a failure of the student's own test, and what it prints", () => {
    const own =
      'import { Player } from "../Player";\ntest("mine", () => (console.log("seen"), expect(new Player().getPosition()).toBe(9)));';
    starter.write({ "tests/mine.test.ts": own });
    expect(starter.npm("test", "mine")).toMatchObject({
      stdout: expect.stringContaining("seen"),
      stderr: expect.stringMatching(/Expected: .*9[^]*Failed: mine\n$/),
      status: 1,
    });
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
    /turn +2\/4[^]*Total: 16 of 18 \(your instructor's tests add up to 2 more\)\nNext: .*snake.*\n$/,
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
  expect(npm("test", "Die").stderr).toMatch(/^Die.ts:24: .* never showed 7/);
});

test("with selfCheck off, the starter checks only the classes", async () => {
  const { given, write, npm } = await starterOf("--course", courseOf({ selfCheck: false }));
  expect(holding(given, /npm run mark|"mark"|npm test step[3-6]/)).toEqual([]);
  write(MODEL("Die.ts", "export class", "export default class", "SLGame.ts", "{ Die }", "Die"));
  expect(npm("test").stderr).toBe("Passed: step1-Die, step2-Player, SLBoard\n");
});

unixTest(
  "a course's autograder runs in Gradescope's folder layout, with the packages that its setup installs",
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
    const install = /^npm (.*)/m.exec(read(cwd, "source/setup.sh"))[1].replace("/autograder/", "");
    expect(spawnSync("npm", install.split(" "), { cwd }).status).toBe(0);
    // As root, it runs the marker as nobody, who must be able to reach the folder.
    for (const folder of [cwd, join(cwd, "..")]) chmodSync(folder, 0o755);
    copyFileSync(join(cwd, "source/run_autograder"), join(cwd, "run_autograder"));
    const run = () => (
      spawnSync(join(cwd, "run_autograder")),
      JSON.parse(read(cwd, "results/results.json"))
    );

    const { score, output, tests } = run();
    expect([score, output.split(".")[0]]).toEqual([
      13,
      "The autograder marks die, player, game and tests",
    ]);
    expect(tests.map((test) => `${test.name} ${test.score} ${test.status}`)).toEqual([
      "die 2 passed",
      "player 4 passed",
      "game 5 passed",
      "methods (suggested: 3 of 3) undefined passed",
      "turn (suggested: 3 of 6) undefined failed",
      "tests 2 passed",
      "style (a person gives up to 2) undefined undefined",
    ]);

    expect(tests.filter(({ visibility }) => visibility !== "visible")).toMatchObject([
      { name: "tests", visibility: "after_published" },
    ]);

    const marker = join(cwd, "source/snakes/dist/tools/bundledMarker.js");
    writeFileSync(
      marker,
      'require("fs").writeFileSync(process.argv.at(-1), `${process.getuid()}`)',
    );
    expect(run()).toBeGreaterThan(0);
    writeFileSync(marker, "process.exit(9)");
    expect(run().output).toContain("this 0 is not your mark");
  },
);
