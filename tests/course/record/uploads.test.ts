// What marking a download adds to a course, and what it says of that.

import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beginReading } from "../../../tools/course/record/reading";
import { MODEL, within } from "../../marker/solutions";
import { folderOf } from "../../support/helpers";
import { courseOf, studentIn } from "../courses";
import { exported, grade, handIn, reply, settle, three, totals, workFolder } from "../quick";

workFolder.isWritten = true;

const remarks = ({ notes }) => notes.slice(0, -1);

test("it names who is new and whose work was replaced, and reports only on the download", async () => {
  const course = courseOf();
  expect(remarks(await handIn(course, { ann: "", bo: "", cy: "" }))).toEqual([]);
  const second = await handIn(course, { ann: "new", bo: "", di: "die.range" });
  expect(second.notes).toEqual([
    "new to the course: di",
    "new work has replaced the earlier work of ann",
    `${course} has 4 students: 2 marked now, and 2 unchanged`,
  ]);
  expect(second.marked.map(({ id, items }) => [id, items.at(-1).marks])).toEqual([
    ["ann", 1],
    ["bo", 1],
    ["di", 1],
  ]);
});

test("an LMS's older upload does not replace a later one, but a person can go back", async () => {
  const course = courseOf();
  const [older, later] = [{ "ann_1_5_Die.ts": "older" }, { "ann_1_6_Die.ts": "later" }];
  await grade(course, later);
  expect(remarks(await grade(course, older))).toEqual([
    "kept the current work of ann, not the older files that you gave; to use those, run snakes settle with --work",
  ]);
  expect(remarks(await grade(course, later))).toEqual([]);
  await reply(course, "ann", { work: "1" });
  expect(studentIn(course, "ann").sources.files.get("Die.ts")).toBe("older");
});

test("the same code is the same work, whatever its line ends, names or other files", async () => {
  const course = courseOf();
  const work = { "Die.ts": "a\nb\n", "Player.ts": "c\n", "SLGame.ts": "d\n" };
  await grade(course, within("ann", work));
  await settle(course, "ann");
  const same = { "die.ts": "a\r\nb\r\n", "Player.ts": "c\n", "SLGame.ts": "d\n", "x.txt": "" };
  expect(remarks(await grade(course, within("ann", same)))).toEqual([]);
  expect(await totals(course)).toEqual(["ann settled 10"]);
  await grade(course, within("ann", { ...work, "Player.ts": "C\n" }));
  expect(await totals(course)).toEqual(["ann changed 10"]);
});

test("a result that is for other work gives no mark", async () => {
  const course = courseOf();
  await handIn(course, { ann: "turn.move", bo: "" });
  const resultOf = (name) => join(course, "students", name, "result.json");
  writeFileSync(resultOf("ann"), readFileSync(resultOf("bo")));
  await expect(settle(course, "ann")).rejects.toThrow("there is work that has not been marked");
});

test.each([
  ["the board", "boardConfig.txt", "6\n20 2\n3 9\n"],
  ["a rule", "assignment.json", '{"format": 1, "rules": {"overshoot": "bounce"}}'],
  ["the cost of type errors", "assignment.json", '{"format": 1, "typeErrors": "detail"}'],
])("a change of %s puts every result out of date", async (_, file, text) => {
  const course = courseOf();
  await handIn(course, { ann: "" });
  writeFileSync(join(course, file), text);
  expect(await totals(course)).toEqual(["ann out of date"]);
});

test("a changed test puts results out of date, and a changed title does not", async () => {
  const settings = { format: 1, marks: { tests: 1 } };
  const course = courseOf(settings, { "tests/a.test.ts": "a" });
  await handIn(course, { ann: "" });
  writeFileSync(join(course, "assignment.json"), JSON.stringify({ ...settings, title: "New" }));
  expect(await totals(course)).toEqual(["ann to do 11"]);
  writeFileSync(join(course, "tests/a.test.ts"), "b");
  expect(await totals(course)).toEqual(["ann out of date"]);
});

test("a download that was partly read and is now gone is named once", async () => {
  const course = courseOf();
  await handIn(course, { ann: "" });
  beginReading(course, { paths: [join(course, "gone.zip")], skip: [] });
  expect(await totals(course)).toEqual(["ann out of date"]);
  expect(remarks(await grade(course))).toEqual([expect.stringMatching(/partly read.*gone\.zip/)]);
  expect([remarks(await grade(course)), await totals(course)]).toEqual([[], ["ann to do 10"]]);
});

test("the command to run has its path in quotes if that has a space", async () => {
  const course = join(folderOf(), "my course");
  renameSync(courseOf(), course);
  await handIn(course, { ann: "" });
  writeFileSync(join(course, "students/ann/result.json"), "");
  expect((await exported(course)).lists[0][1][0]).toContain(`grade --course "${course}"`);
});

test("stray files among the records are ignored, and a person's git settings are kept", async () => {
  const course = courseOf({}, { "students/.gitignore": "mine", "students/notes.txt": "" });
  await handIn(course, { ann: "" });
  for (const name of ["._a.json", "Thumbs.db"])
    writeFileSync(join(course, "students/ann/uploads", name), "x");
  expect(await totals(course)).toEqual(["ann to do 10"]);
  expect(readFileSync(join(course, "students/.gitignore"), "utf8")).toBe("mine");
});

test("work/ has the provided SLBoard in place of the student's, and no file of a former upload", async () => {
  const course = courseOf();
  const work = join(course, "students/ann/work");
  const own = { "SLBoard.ts": "class SLBoard {}", "util.ts": "" };
  await grade(course, within("ann/src", { ...MODEL(), ...own }));
  expect(readFileSync(join(work, "SLBoard.ts"), "utf8")).not.toBe(own["SLBoard.ts"]);
  expect(readdirSync(work)).toContain("util.ts");
  await grade(course, within("ann", three("")));
  expect(existsSync(join(work, "util.ts"))).toBe(false);
});
