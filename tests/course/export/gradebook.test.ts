// Which rows of a gradebook are filled in, and whom the teacher is told about.

import { join } from "node:path";
import { mapFiles, within } from "../../marker/solutions";
import { courseOf, STYLE } from "../courses";
import { exported, grade, gradesAfter, handIn, settle, settleAll, textsOf, three } from "../quick";

const canvas = (...rows) =>
  ["Student,ID,Section,Snakes (7)", "Points Possible,,,10", ...rows].join("\n");
let attachment = 0;
const fromCanvas = (who, faults) =>
  mapFiles(three(faults), (name, text) => [`${who}_${++attachment}_${name}`, text]);
const listsIn = ({ lists }) => Object.fromEntries(lists);

test("each student's mark goes in their row, or they are listed with the reason", async () => {
  const course = courseOf();
  await grade(course, {
    ...fromCanvas("ann_1", "die.range"),
    ...fromCanvas("bo_LATE_2", "die.range"),
    ...fromCanvas("cy_3", "die.range player.even game.winner"),
    ...fromCanvas("di_4", ""),
    ...fromCanvas("ed_5", "die.range"),
    ...fromCanvas("fay_9", "die.range"),
    ...fromCanvas("hal_8", ""),
    ...within("Ivy", three("die.range")),
    ...within("Jo", three("die.range")),
  });
  for (const name of ["ann", "bo", "cy", "ed", "fay", "Ivy", "Jo"]) await settle(course, name);
  const rows = ["Ann,1,A,0", "Bo,2,A,4.00", "Cy,3,A,", "Di,4,A,7", "Ed,5,A,EX", "Gus,6,A,EX"];
  const gradebook = canvas(...rows, "Ivy,7,A,");
  const done = await exported(course, { gradebook, all: true });
  expect(gradesAfter(gradebook, done)).toEqual(["4", "4", "0", "7", "EX", "EX", "4"]);
  expect(done.summary).toBe(
    'Sending 4 marks, and feedback for 4 students, to "Snakes (7)", which has 7 rows.',
  );
  expect(listsIn(done)).toEqual({
    "Not exported until you settle their marks in snakes review": [
      "di is not settled",
      "hal is not settled",
    ],
    "Not sent, as Canvas does not let this grade change": ["Ed (5) is excused"],
    "Sent, in place of the grade that Canvas has": ["Ann (1): from 0 to 4"],
    "In the gradebook with no work matched, and left as they were": ["Gus (6) is excused"],
    "Not exported until a question is answered": [
      expect.stringContaining(
        "fay, with 4, has a question: in the gradebook, 0 rows have the ID 9",
      ),
      expect.stringContaining("hal has a question: in the gradebook, 0 rows have the ID 8"),
      expect.stringContaining("Jo, with 4, has a question: in the gradebook, no row has this name"),
    ],
    "Late. No penalty is applied, unless you adjusted the mark or the LMS has a late policy": [
      "bo",
    ],
  });
  const texts = await textsOf(done.files);
  expect(Object.keys(texts["feedback.zip"]).map((name) => name[0])).toEqual([..."123"]);
  expect(Object.keys(texts)).toEqual([
    "gradebook.csv",
    "feedback.zip",
    join("feedback", "Ivy.txt"),
  ]);
  expect(done.steps.at(-1)).toMatch(
    /by hand; Canvas cannot take feedback for work that was not handed in through it as files\.$/,
  );
});

test("with nothing to fill in, there is nothing to upload", async () => {
  const course = courseOf();
  await grade(course, fromCanvas("ann_1", ""));
  const { steps, files } = await exported(course, { gradebook: canvas("Ann,1,A,") });
  expect([steps, [...files.keys()]]).toEqual([[], []]);
});

test.each([
  ["9", "a maximum of 9"],
  ["10.5", "a maximum of 10.5"],
  ["", "no maximum"],
])("a column out of %j is refused", async (max, found) => {
  const course = courseOf();
  await handIn(course, { ann: "" });
  const gradebook = canvas("Ann,1,A,").replace(",10", `,${max}`);
  await expect(exported(course, { gradebook })).rejects.toThrow(`has ${found} in Canvas`);
});

test("an id from another system is not looked up as the gradebook's own", async () => {
  const course = courseOf();
  await grade(course, within("Bo Ng_1_assignsubmission_file", three("die.range")));
  await settleAll(course);
  const gradebook = canvas("Ann Lee,1,A,", '"Ng, Bo",2,A,');
  const done = await exported(course, { gradebook });
  expect([gradesAfter(gradebook, done), done.files.has("feedback.zip")]).toEqual([
    ["", "4"],
    false,
  ]);
});

test("a folder's name that fits two rows fills neither, unless the roster is that gradebook", async () => {
  const gradebook = canvas("Al Lee,1001,A,", "Al Lee,1002,B,");
  const course = courseOf();
  await handIn(course, { "Al Lee": "die.range" });
  await settleAll(course);
  expect(gradesAfter(gradebook, await exported(course, { gradebook }))).toEqual(["", ""]);
  const withRoster = courseOf({}, { "roster.csv": canvas("Al Lee,1002,B,") });
  await handIn(withRoster, { "Al Lee": "die.range" });
  await settleAll(withRoster);
  expect(gradesAfter(gradebook, await exported(withRoster, { gradebook }))).toEqual(["", "4"]);
});

test("--accept-suggestions gives only whole totals, and lists whom it gave them to", async () => {
  const course = courseOf({ items: [STYLE] }, { "roster.csv": "name\nann\nbo\ncy\ndi\ned" });
  await handIn(course, { ann: "", bo: "", cy: "", di: "die.range" });
  await settle(course, "bo", { marks: { style: 1 }, reopen: true });
  await settle(course, "cy", { marks: { style: 1 } });
  await settle(course, "di");
  await handIn(course, { cy: "new" });
  const done = await exported(course, { acceptSuggestions: true });
  expect(listsIn(done)).toEqual({
    "Not exported until you settle their marks in snakes review": [
      "ann is not settled, and has no mark for style",
    ],
    "On the roster, and handed in nothing": ["ed"],
    "Not settled, and given the suggested marks": [
      "bo",
      "cy, keeping what a person last gave, although new work has come",
    ],
  });
  expect(done.summary).toBe("3 of the course's 4 students have a mark to give.");
  expect((await exported(course)).summary).toMatch(/^1 of/);
});

describe("a mark that is worth checking", () => {
  const doubtsIn = async (course) =>
    listsIn(await exported(course, { acceptSuggestions: true }))[
      "Exported, but check the work, as nobody has seen this warning"
    ] ?? [];

  test("is listed until it is settled, and again if another upload comes", async () => {
    const course = courseOf();
    const withArchive = (name) => within("ann", { ...three("die.range"), [name]: name });
    await grade(course, withArchive("a.rar"));
    expect(await doubtsIn(course)).toEqual([expect.stringMatching(/^ann, with 4: .*a\.rar/)]);
    await settle(course, "ann");
    expect(await doubtsIn(course)).toEqual([]);
    await grade(course, withArchive("b.rar"));
    expect(await doubtsIn(course)).toEqual([expect.stringContaining("b.rar")]);
  });
});
