// The text of marks.csv and of the feedback, and how an export is written.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { feedbackOf } from "../../../tools/course/export/feedback";
import { saveExport } from "../../../tools/course/export/save";
import { standingOf } from "../../../tools/course/marks";
import { within } from "../../marker/solutions";
import { command } from "../../support/command";
import { expectRefusal, folderOf } from "../../support/helpers";
import { courseOf, studentIn, STYLE } from "../courses";
import { exported, grade, handIn, settle, sheet, three } from "../quick";

const feedbackFor = async (course, name) =>
  (await exported(course)).files.get(join("feedback", `${name}.txt`));

test("feedback has the final marks, what was overruled, the adjustment and the comment", async () => {
  const course = courseOf({ items: [STYLE] });
  await handIn(course, { ann: "turn.move docs.any", bo: "player.even" });
  const marks = { turn: 1.5, methods: 2, style: 1 };
  await settle(course, "ann", { marks, adjust: 0.5, comment: "One.\nTwo.\x07" });
  await settle(course, "bo", { adjust: -1 });
  expect(await feedbackFor(course, "ann")).toBe(`Snakes and Ladders: 10 of 12 for ann

die      1/1
player   2/2
game     2/2
methods  2/2
turn     1.5/2  set by your instructor, in place of 0
    SLGame.ts: turn.move fails
docs     0/1
    SLGame.ts: docs.any fails
style    1/2  Follows STYLE.md
adjusted by +0.5

Comment
    One.
    Two.\\u0007

Total: 10 of 12
`);
  expect(await feedbackFor(course, "bo")).toBe(`Snakes and Ladders: 2 of 12 for bo

die      1/1
player   0/2
    Player.ts: player.even fails
game     2/2
methods  0/2  not inspected, because player earned 0
turn     0/2  not inspected, because player earned 0
docs     0/1  not inspected, because player earned 0
style    0/2  not inspected, because player earned 0
adjusted by -1

Total: 2 of 12
`);
});

test("feedback quotes the line of a finding, cut to 200 characters, and holds no control code", async () => {
  const course = courseOf();
  await handIn(course, { ann: `turn.move\r\n\t\x1b${"x".repeat(300)}\rthird` });
  const student = { ...studentIn(course, "ann"), realName: "A\x1bnn" };
  student.result.items[4].checks.flatMap(({ findings }) => findings)[0].line = 2;
  const lines = feedbackOf("Lab\x07", student, standingOf(student)).split("\n");
  expect(lines[0]).toBe("Lab\\u0007: 8 of 10 for A\\u001bnn");
  expect(lines).toContain(`        \\u001b${"x".repeat(199)}`);
});

test("the sheet starts with a BOM, and gives no mark for a student who is not settled", async () => {
  const course = courseOf({}, { "roster.csv": "name,login\nAnn Lee,ann\nBo Ng,bo\n" });
  await handIn(course, { ann: "player.even", bo: "" });
  await settle(course, "ann", { adjust: -1 });
  await settle(course, "bo", { marks: { turn: 1 }, adjust: 1, comment: "Hm.", reopen: true });
  expect((await exported(course)).files.get("marks.csv").split("\n")).toEqual([
    "\ufeffid,lms_id,state,late,die,player,game,methods,turn,docs,adjust,total,comment,name",
    "ann,,settled,,1,0,2,0,0,0,-1,2,,Ann Lee",
    "bo,,to do,,,,,,,,,,Hm.,Bo Ng",
    "",
  ]);
});

test.each([..."=+-@"])("text that starts with %s is no formula in the sheet", async (sign) => {
  const course = courseOf({}, { "roster.csv": `name,login\n${sign}A1\x07,${sign}b1\x07\n` });
  await grade(course, within(`${sign}b1\x07`, three("")));
  await settle(course, `${sign}b1\x07`, { comment: `${sign}C1${sign}` });
  expect(await sheet(course)).toMatchObject([
    { id: `'${sign}b1\\u0007`, name: `'${sign}A1\\u0007`, comment: `'${sign}C1${sign}` },
  ]);
});

test("two students whose names are one file on Windows each get their own feedback", async () => {
  const course = courseOf();
  await handIn(course, { "Ann?": "die.range", "ann*": "player.even" });
  const { files } = await exported(course, { acceptSuggestions: true });
  const feedback = [...files].filter(([name]) => name.startsWith("feedback"));
  expect(new Set(feedback.map(([name]) => name.toLowerCase())).size).toBe(2);
});

describe("writing an export", () => {
  const OLD = {
    "gradebook.csv": "old",
    "feedback.zip": "old",
    "marks.csv": "\ufeffid,lms_id,state,late\n",
    "feedback/ann.txt": "Lab: 8.5 of 10 for ann\n",
  };
  const listOf = (out) =>
    readdirSync(out, { recursive: true })
      .map((name) => name.replace("\\", "/"))
      .filter((name) => name !== "feedback")
      .sort();

  test("keeps what it replaces, unless that is the same", () => {
    const out = folderOf(OLD);
    const files = new Map(Object.entries(OLD).map(([name, text]) => [join(name), text]));
    files.set("gradebook.csv", "new");
    const path = join(out, "gradebook.csv");
    expect([...saveExport(out, files, undefined)]).toEqual([`${path}.bak`]);
    expect([path, `${path}.bak`].map((one) => readFileSync(one, "utf8"))).toEqual(["new", "old"]);
  });

  test("renames all that an earlier export wrote", () => {
    const out = folderOf(OLD);
    expect([...saveExport(out, new Map(), undefined)]).toHaveLength(4);
    expect(listOf(out)).toEqual([
      "feedback.bak",
      "feedback.bak/ann.txt.bak",
      "feedback.zip.bak",
      "gradebook.csv.bak",
      "marks.csv.bak",
    ]);
  });

  test("leaves a person's own files, the marker's report and the gradebook that it read", () => {
    const own = {
      "feedback/ann.md": OLD["feedback/ann.txt"],
      "feedback/notes.txt": `Mine\n${OLD["feedback/ann.txt"]}`,
      "gradebook.csv": "read",
      "marks.csv": "id,lms_id,status,die\n",
    };
    const out = folderOf(own);
    expect([...saveExport(out, new Map(), `${out}/./gradebook.csv`)]).toEqual([]);
    expect(listOf(out)).toEqual(Object.keys(own));
  });

  test("is refused if it would replace the gradebook that it was given", async () => {
    const course = courseOf();
    await handIn(course, { ann: "die.range" });
    const text = "Student,ID,Section,Snakes and Ladders (7)\nPoints Possible,,,10\nann,1,A,";
    const cwd = folderOf({ "out/gradebook.csv": text });
    const run = await command(["export", course, "./out/gradebook.csv", "--out", "out"], { cwd });
    expectRefusal(run, "it would be replaced");
    expect(listOf(join(cwd, "out"))).toEqual(["gradebook.csv"]);
  });

  test("prints no control code from a gradebook", async () => {
    const course = courseOf();
    await handIn(course, { ann: "die.range" });
    const text =
      "Student,ID,Section,Snakes and Ladders (7)\nPoints Possible,,,10\nann,1,A,\nB\x07o,2,A,";
    const cwd = folderOf({ "book.csv": text });
    const { stdout } = await command(["export", course, "book.csv", "--out", "out"], { cwd });
    expect(stdout).toContain("    B\\u0007o (2)\n");
  });

  test("is refused for a course with no students", async () => {
    expectRefusal(await command(["export", courseOf(), "--out", folderOf()]), "no students yet");
  });
});
