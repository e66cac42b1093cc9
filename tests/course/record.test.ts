// The files under students/: what may be deleted, damaged, cut short or merged.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { within } from "../marker/solutions";
import { folderOf } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, settle, three, totals, workFolder } from "./quick";

workFolder.isWritten = true;

const CLASS = folderOf({ ...within("ann", three("turn.move\n")), ...within("bo", three("\n")) });
const withheld = async (course) => (await exported(course)).lists[0][1];
const onlyFile = (...path) => join(...path, readdirSync(join(...path))[0]);
const copyOf = (course, copy = folderOf()) => (cpSync(course, copy, { recursive: true }), copy);

let course, ann;
beforeEach(async () => {
  course = courseOf();
  ann = join(course, "students/ann");
  await grade(course, CLASS);
  await settle(course, "ann", { marks: { turn: 1 }, comment: "Close.\nVery." });
  await settle(course, "bo");
});
const SETTLED = ["ann settled 9", "bo settled 10"];

test("the same download is stored once, and earlier work is kept", async () => {
  expect((await grade(course, CLASS)).notes).toEqual([expect.stringContaining("0 marked now")]);
  expect((await grade(course, within("ann", three("new")))).notes).toContain(
    "new work has replaced the earlier work of ann",
  );
  const texts = readdirSync(join(ann, "uploads")).map(
    (name) => JSON.parse(readFileSync(join(ann, "uploads", name), "utf8")).sources.files["Die.ts"],
  );
  expect(texts).toEqual(["turn.move\n", "new"]);
});

const edit = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));

test.each([
  ["deleted", (path) => rmSync(path)],
  ["cut short", (path) => edit(path, /"result".*/, "")],
  ["from another marker", (path) => edit(path, '"marker":"', "$&0")],
  ["given a mark above the maximum", (path) => edit(path, '"marks":1', '"marks":7')],
])("a result that is %s holds up its student, until grade makes it again", async (_, change) => {
  const before = (await exported(course)).files;
  change(join(ann, "result.json"));
  rmSync(join(ann, "work/Die.ts"));
  const refusal = new RegExp(`^ann is out of date: .*; run snakes grade --course ${course}$`);
  await expect(settle(course, "ann")).rejects.toThrow(refusal);
  expect(await withheld(course)).toEqual([expect.stringMatching(refusal)]);
  expect(await totals(course)).toEqual(["ann out of date", SETTLED[1]]);
  await grade(course);
  expect((await exported(course)).files).toEqual(before);
  expect(existsSync(join(ann, "work/Die.ts"))).toBe(true);
});

test.each([
  ["decisions", '"turn": 1', '"turn": 10', 'it gives 10 for "turn", which is out of 2'],
  ["decisions", '"turn": 1', '"trun": 1', '"trun" is not an item'],
  ["decisions", /"comment.*/s, "", "it is damaged"],
  ["decisions", '"format": 3', '"format": 4', "it is in format 4"],
  ["uploads", /"sources.*/s, "", "it is damaged"],
  ["uploads", '"format": 3', '"format": 4', "it is in format 4"],
  ["", '"format":3', '"format":4', "it is in format 4"],
])("in %j, %s changed to %j holds up one student, and stays", async (folder, from, to, why) => {
  const path = folder ? onlyFile(ann, folder) : join(ann, "result.json");
  edit(path, from, to);
  const text = readFileSync(path, "utf8");
  await grade(course, CLASS);
  await expect(settle(course, "ann")).rejects.toThrow(
    `ann cannot be settled or exported, because of ${path}: ${why}`,
  );
  expect(await totals(course, {})).toEqual(["ann damaged", SETTLED[1]]);
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("a student whose uploads are gone is named, and comes back with their download", async () => {
  rmSync(join(ann, "uploads"), { recursive: true });
  expect(await withheld(course)).toEqual([expect.stringContaining("has decisions but no work")]);
  await grade(course, CLASS);
  expect(await totals(course, {})).toEqual(SETTLED);
});

test("a roster that comes later joins two students, and taking it away parts them", async () => {
  await grade(course, within("a-codes", three("mail")));
  const roster = join(course, "roster.csv");
  writeFileSync(roster, "name,github\nAnn,a-codes\nBo,\n");
  expect(await totals(course, {})).toEqual(["ann out of date", SETTLED[1]]);
  await grade(course);
  expect(await totals(course, {})).toEqual(["ann changed", SETTLED[1]]);
  expect(existsSync(join(course, "students/a-codes/work"))).toBe(false);
  await settle(course, "ann", { marks: { turn: 0 } });
  rmSync(roster);
  await grade(course);
  expect(await totals(course, {})).toEqual(["a-codes to do", "ann changed", SETTLED[1]]);
});

test("mail that a second assistant marks too does not undo what came after it", async () => {
  const other = copyOf(course);
  const mail = within("ann", three("mail"));
  await grade(course, mail);
  await grade(course, within("ann", three("player.even")));
  await grade(other, mail);
  cpSync(other, course, { recursive: true });
  await grade(course);
  expect(await totals(course)).toContain("ann changed 4");
});

test("an upload is later than those before it, even if the clock has gone back", async () => {
  jest.spyOn(Date, "now").mockReturnValue(1000);
  await grade(course, within("bo", three("turn.move")));
  expect(await totals(course)).toContain("bo changed 8");
});

test("the line ends of the instructor's files make no difference", async () => {
  const tested = courseOf({ marks: { tests: 1 } }, { "tests/a.test.ts": "a\nb\n" });
  await grade(tested, CLASS);
  for (const name of ["tests/a.test.ts", "boardConfig.txt"])
    edit(join(tested, name), /\n/g, "\r\n");
  expect((await grade(tested)).notes).toEqual([expect.stringContaining("0 marked now")]);
});
