import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { A, B, within } from "../grader/solutions";
import { expectRefusal, folderOf, ROOT, snakes, unixTest } from "../helpers";

const NO_SNAKES = B("SLGame.ts", /if \(this.board.isSnake.*/, "");
const read = (...path) => readFileSync(join(...path), "utf8");
const jestIn = (cwd, args = [], env = {}) =>
  spawnSync(process.execPath, [require.resolve("jest/bin/jest"), "--no-color", ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: "0", ...env },
    encoding: "utf8",
  });

test("a class gets a table, a CSV and feedback, and the same JSON every time", () => {
  const cwd = folderOf({
    ...within("class/=1+1_7_assignsubmission_file", A()),
    ...within("class/Bo Ng_8_assignsubmission_file", NO_SNAKES),
    ...within(
      "class/Zoë_9_assignsubmission_file",
      B(
        "SLGame.ts",
        "const game =",
        'throw new Error("\\x1b[2J" + __filename + Math.random() + Date.now()); $&',
      ),
    ),
  });
  const reports = ["--csv", "marks.csv", "--feedback", "class/feedback"];
  const table = snakes(["grade", "class", ...reports], { cwd });
  expect(table.status).toBe(0);
  expect(table.stdout).toMatch(/^ +1 +2 +2 +2 +0 +1 +8 {2}Bo Ng$/m);
  expect(table.stdout).toMatch(/Commonest mistakes.*\n +1 {2}turn: each turn is one throw/);
  expect(read(cwd, "marks.csv").split("\n")).toEqual([
    "\ufeffid,lms_id,status,die,player,game,machine_total,suggested_methods,suggested_turn,suggested_docs,total,first_fault,notes",
    "'=1+1,7,marked,1,2,2,5,2,2,1,10,,",
    expect.stringMatching(/^Bo Ng,8,marked,1,2,2,5,2,0,1,8,"Turn \d+: /),
    expect.stringMatching(/^Zoë,9,marked,1,2,0,3,,,,3,.*Error: \\u001b\[2JSLGame.ts0\./),
    "",
  ]);
  expect(readdirSync(join(cwd, "class/feedback"))).toHaveLength(3);
  expect(read(cwd, "class/feedback/Bo Ng.txt")).toMatch(
    /^Marks for Bo Ng: 8 of 10[^]*SLGame.ts:\d+: Turn/,
  );

  const [first, second] = [1, 2].map(
    () => snakes(["grade", "class", "--json", ...reports], { cwd }).stdout,
  );
  expect(second).toBe(first);
  const { submissions } = JSON.parse(first);
  expect(submissions).toHaveLength(3);
  expect(submissions[1].items[4]).toEqual({
    id: "turn",
    max: 2,
    marks: 0,
    decidedBy: "person",
    findings: [
      {
        message: expect.stringContaining("snake's head"),
        file: "SLGame.ts",
        line: expect.any(Number),
      },
    ],
  });
});

test.each([
  [["nowhere"], "nowhere: there is no such file or folder"],
  [["mine.csv"], "mine.csv: it is not a folder or a readable zip"],
  [["class", "--csv", "mine.csv"], "mine.csv: it exists and is not a report of this marker"],
  [["class", "--feedback", "mine.csv"], "mine.csv: it is a file, where a folder is needed"],
  [["class", "--feedback", "class/ann"], "class: ann holds a student's work"],
  [["class", "--gradescope", "results.json"], "--gradescope is for one submission"],
  [["class", "--timeout", "0"], "Use a number above 0"],
])("grade %j is refused", (args, message) => {
  const cwd = folderOf({
    ...within("class/ann", A()),
    ...within("class/bob", A()),
    "mine.csv": "a,b",
  });
  expectRefusal(snakes(["grade", ...args], { cwd }), message);
  expect(read(cwd, "mine.csv")).toBe("a,b");
});

test("--gradescope leaves alone JSON that only mentions tests", () => {
  const mine = '{ "name": "course", "files": ["tests"], "marks": { "score": 3 } }';
  const cwd = folderOf({ ...within("ann", A()), "package.json": mine });
  expectRefusal(snakes(["grade", "ann", "--gradescope", "package.json"], { cwd }), "not a report");
  expect(read(cwd, "package.json")).toBe(mine);
});

test("the jest grading suite gives the root files 10, and shows a student's failed check", () => {
  const suite = ["--config", "tools/grader/report/suite/jest.config.js"];
  expect(jestIn(ROOT, suite, { SUBMISSION: "" })).toMatchObject({
    stderr: expect.stringContaining("Total: 10 of 10"),
    status: 0,
  });
  expect(jestIn(ROOT, suite, { SUBMISSION: folderOf(NO_SNAKES) })).toMatchObject({
    stderr: expect.stringMatching(/Total: 8 of 10[^]*snake's head/),
    status: 1,
  });
});

test("the handout fails helpfully, earns nothing, and passes with the model answer", () => {
  const folder = join(folderOf(), "starter");
  expect(snakes(["handout", folder]).status).toBe(0);
  expect(read(folder, "README.md")).toMatch(/\nWINNER \w+ [a-z]\n[^]*`docs`: 1 mark/);
  const [result] = JSON.parse(snakes(["grade", folder, "--json", "--no-gate"]).stdout).submissions;
  expect(result).toMatchObject({ status: "marked", total: 0, notes: [] });

  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  expect(jestIn(folder)).toMatchObject({
    stderr: expect.stringContaining("Write Die.throw()"),
    status: 1,
  });
  for (const [name, text] of Object.entries(A())) writeFileSync(join(folder, name), text);
  expect(jestIn(folder).status).toBe(0);
});

test("handout and autograder never overwrite a file", () => {
  const folder = folderOf({ "Player.ts": "mine" });
  expectRefusal(snakes(["handout", folder]), "Player.ts: it already exists");
  expectRefusal(snakes(["autograder", join(folder, "Player.ts")]), "it already exists");
  expect([readdirSync(folder), read(folder, "Player.ts")]).toEqual([["Player.ts"], "mine"]);
});

unixTest("the autograder runs in Gradescope's folder layout, with only what is in its zip", () => {
  const cwd = folderOf(within("submission", NO_SNAKES));
  snakes(["autograder", "autograder.zip"], { cwd });
  expect(spawnSync("unzip", ["-q", "autograder.zip", "-d", "source"], { cwd }).status).toBe(0);
  expect(existsSync(join(cwd, "source/setup.sh"))).toBe(true);
  copyFileSync(join(cwd, "source/run_autograder"), join(cwd, "run_autograder"));
  const run = () => (
    spawnSync(join(cwd, "run_autograder")),
    JSON.parse(read(cwd, "results/results.json"))
  );

  const { score, output_format, tests } = run();
  expect([score, output_format]).toEqual([5, "text"]);
  expect(tests.map((test) => `${test.name} ${test.score} ${test.status}`)).toEqual([
    "die 1 passed",
    "player 2 passed",
    "game 2 passed",
    "methods (suggested: 2 of 2) undefined passed",
    "turn (suggested: 0 of 2) undefined failed",
    "docs (suggested: 1 of 1) undefined passed",
  ]);

  writeFileSync(join(cwd, "source/snakes/dist/tools/snakes.js"), "process.exit(9)");
  expect(run().output).toContain("this 0 is not your mark");
});
