// Courses that earlier releases saved: course-1 by d36ce33, and course-2 by 21d9609. Beside each is the
// marks.csv that its release exported. The students are made up, and their work is model-written.

import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readClassList } from "../../tools/course/record/classList";
import { command } from "../support/command";
import { fixture, fixturePath, folderOf } from "../support/helpers";
import { types } from "../support/sharedMarker";
import { exported, sheet } from "./quick";

const copyOf = (course, copy = folderOf()) => (cpSync(course, copy, { recursive: true }), copy);
export const saved = (format) => copyOf(fixturePath(`course-${format}`));
export const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => !path.endsWith(".tmp") && statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), "utf8")]),
  );
export const migrated = (course) => (readClassList(course), filesIn(course));
export const rowOf = async (course, id) => (await sheet(course)).find((row) => row.id === id);

/** The answers that say what 21d9609 had guessed. */
const ANSWERS = {
  1: [],
  2: [
    ["dwu", "--work", "3"],
    ["eve", "--work", "first"],
    ["jo-lee", "--is", "30"],
  ],
};

/** Marks with the real marker, answers the questions, and compares the marks with the release's. */
export async function expectSameMarks(course, format) {
  types.areChecked = true;
  const { stderr } = await command(["grade", "--course", course]);
  expect(stderr.match(/has a question/g) ?? []).toHaveLength(ANSWERS[format].length);
  for (const answer of ANSWERS[format]) await command(["settle", course, ...answer]);
  expect((await exported(course)).files.get("marks.csv")).toBe(fixture(`course-${format}.csv`));
}
