// Courses that earlier releases saved: course-1 by d36ce33, course-2 by 21d9609 and course-3 by 4c403fe.
// Beside each is the marks.csv that its release exported. The students are made up, and their work is
// model-written.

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

/** The answers that say what 21d9609 had guessed. The last question is raised by the answer before it. */
const ANSWERS = {
  1: [],
  2: [
    ["dwu", "--work", "3"],
    ["eve", "--work", "first"],
    ["jo-lee", "--is", "30"],
    ["leeann", "--work", "2"],
  ],
  3: [],
};

/**
 * Those who come back to be looked at, in which state, and the marks that a person then gives to keep
 * their total. Fay was final. The others had agreed a 0 that the marker no longer suggests.
 */
const COMING_BACK = {
  1: [["satohana", "changed", "turn=0"]],
  2: [
    ["dwu", "changed", "turn=0"],
    ["leeann", "changed", "methods=0", "turn=0"],
  ],
  3: [
    ["Fay Ito", "to do"],
    ["Gus Diaz", "changed", "methods=0", "turn=0"],
  ],
};

/** Marks with the real marker, answers the questions, and compares the marks with the release's. */
export async function expectSameMarks(course, format) {
  types.areChecked = true;
  const { stderr } = await command(["grade", "--course", course]);
  expect(stderr.match(/has a question/g) ?? []).toHaveLength(format === 2 ? 3 : 0);
  for (const answer of ANSWERS[format]) await command(["settle", course, ...answer]);
  for (const [id, state, ...marks] of COMING_BACK[format]) {
    expect(await rowOf(course, id)).toMatchObject({ state, total: "" });
    await command(["settle", course, id, ...marks]);
  }
  const expected = fixture(`course-${format}.csv`).replace(",final,", ",settled,");
  expect((await exported(course)).files.get("marks.csv")).toBe(expected);
}
