import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { A, mapFiles, within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, fixture, folderOf, zipOf } from "../support/helpers";

const read = (...path) => readFileSync(join(...path), "utf8");

test("work that cannot be opened has no total, and the summary says who needs attention", async () => {
  const deflate64 = await zipOf(A());
  for (let at = 0; (at = deflate64.indexOf("PK\x01\x02", at + 1)) > 0;)
    deflate64.writeUInt16LE(9, at + 10);
  const cwd = folderOf({
    ...mapFiles(A(), (name, text) => [`class/ann_LATE_1_10_${name}`, text]),
    "class/bo_2_text.html": "",
    "class/cy_3_30_work.rar": "",
    "class/di_4_40_work.zip": deflate64,
    "class/ed_5_50_Die.py": "",
    "class/fay_6_60_hw.zip": await zipOf({
      ...within("a", A()),
      ...within("b", A("Die.ts", /$/, " ")),
    }),
    "class/Player.ts": "",
  });
  const { stdout, stderr, status } = await command(["grade", "class", "--csv", "marks.csv"], {
    cwd,
  });
  expect([stderr, status]).toEqual([
    "Note: Player.ts was not marked: it is not named as Canvas names an upload.\n",
    0,
  ]);
  expect(stdout.slice(stdout.indexOf("Needs")).split("\n")).toEqual([
    "Needs a person's attention (7)",
    "    ann: the download labels this as late",
    "    bo (no total): handed in a text entry; see bo_2_text.html",
    "    cy (no total): skipped work.rar: it is not a zip; unpack it into a folder of its own name, and mark again",
    expect.stringMatching(/^ {4}di \(no total\): skipped work.zip\/.*packed by a method/),
    "    ed: found no Die.ts, Player.ts or SLGame.ts; did not use Die.py; only Die.ts, Player.ts, SLGame.ts and the .ts files that they import are marked; the gate is closed; without it the total would be 0, plus a person's marks for methods and turn",
    "    fay (no total): there are differing copies of the work: hw.zip/a and hw.zip/b; keep only the one that is meant or, if they are different students', give this folder as a path of its own",
    "    Player.ts was not marked: it is not named as Canvas names an upload",
    "The gate held back 1 of 6.",
    "",
  ]);
  expect(read(cwd, "marks.csv")).toMatch(
    /^bo,2,error,,,,,,,,,,.*\n.*\n.*\ned,5,marked,0,0,0,0,,,,0,/m,
  );
});

test("students whose names differ only in case or punctuation each get a report", async () => {
  const names = ["Al&_1", "al%_2", "AL!_3"].map((name) => [
    `class/${name}_assignsubmission_file/a.pdf`,
    "",
  ]);
  const cwd = folderOf(Object.fromEntries(names));
  await command(["grade", "class", "--feedback", "out"], { cwd });
  const firstLines = readdirSync(join(cwd, "out")).map(
    (name) => read(cwd, "out", name).split(":")[0],
  );
  expect(firstLines.sort()).toEqual(["Marks for AL!", "Marks for Al&", "Marks for al%"]);
  expect(new Set(readdirSync(join(cwd, "out")).map((name) => name.toLowerCase())).size).toBe(3);
});

test("a report with someone's edits is kept as a backup, and an unchanged one is not", async () => {
  const cwd = folderOf(within("ann", A()));
  const grade = async () =>
    (await command(["grade", "ann", "--csv", "out/m.csv", "--feedback", "out"], { cwd })).stderr;
  expect([await grade(), await grade()]).toEqual(["", ""]);
  for (const [edit, backup] of [
    ["one", "bak"],
    ["two", "2.bak"],
  ]) {
    for (const name of ["m.csv", "ann.txt"]) appendFileSync(join(cwd, "out", name), edit);
    expect(await grade()).toContain(`the old one is kept as out/m.csv.${backup}`);
    expect(read(cwd, `out/m.csv.${backup}`)).toBe(read(cwd, "out/m.csv") + edit);
    expect(read(cwd, `out.bak/ann.txt.${backup}`)).toBe(read(cwd, "out/ann.txt") + edit);
  }
});

(existsSync("/dev/full") ? test : test.skip)(
  "if a report cannot be written, the marks are still printed",
  async () => {
    const cwd = folderOf(within("ann", A()));
    expect(
      await command(["grade", "ann", "--csv", "/dev/full", "--feedback", "out"], { cwd }),
    ).toEqual({
      stdout: read(cwd, "out/ann.txt"),
      stderr: expect.stringMatching(/^\/dev\/full: it could not be written: .*\n$/),
      status: 2,
    });
  },
);

test.each([
  [["nowhere"], "nowhere: there is no such file or folder"],
  [["mine.csv"], "mine.csv: it is not a folder or a readable zip"],
  [["class", "--csv", "mine.csv"], "mine.csv: it exists and is not a report of this marker"],
  [["class", "--feedback", "mine.csv"], "mine.csv: it is a file, where a folder is needed"],
  [["class", "--feedback", "class/ann"], "class: ann holds a student's work"],
  [["class", "--gradescope", "results.json"], "--gradescope is for one submission"],
  [["class", "--timeout", "0"], "Use a number above 0"],
])("grade %j is refused", async (args, message) => {
  const cwd = folderOf({
    ...within("class/ann", A()),
    ...within("class/bob", A()),
    "mine.csv": "a,b",
  });
  expectRefusal(await command(["grade", ...args], { cwd }), message);
  expect(read(cwd, "mine.csv")).toBe("a,b");
});

test("the reports that 634a565 wrote are known as the marker's own", async () => {
  const old = (name) => [name, fixture(`reports-1/${name}`)];
  const reports = Object.fromEntries(["marks.csv", "results.json"].map(old));
  const cwd = folderOf({ ...within("ann", A()), ...reports });
  const flags = ["--csv", "marks.csv", "--gradescope", "results.json"];
  expect((await command(["grade", "ann", ...flags], { cwd })).status).toBe(0);
  expect(read(cwd, "marks.csv.bak")).toBe(reports["marks.csv"]);
  expect(JSON.parse(read(cwd, "results.json")).score).toBe(5);
});

test("--gradescope leaves alone JSON that only mentions tests", async () => {
  const mine = '{ "name": "course", "files": ["tests"], "marks": { "score": 3 } }';
  const cwd = folderOf({ ...within("ann", A()), "package.json": mine });
  expectRefusal(
    await command(["grade", "ann", "--gradescope", "package.json"], { cwd }),
    "not a report",
  );
  expect(read(cwd, "package.json")).toBe(mine);
});
