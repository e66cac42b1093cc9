// Model-written submissions, each a small edit to one of two bases.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCourse } from "../../tools/course/settings";
import { jobOf } from "../../tools/course/work/current";
import { findSubmissions } from "../../tools/lms/download/find";
import { underGate } from "../../tools/marker/gate";
import { markAll } from "../../tools/marker/mark";
import { allNotes, attentionIn } from "../../tools/marker/result";
import { fixturePath, folderOf, ROOT } from "../support/helpers";

export const read = (folder, names = ["Die.ts", "Player.ts", "SLGame.ts"]) =>
  Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));

/** Returns what makes a copy of a base with edits: a file, then pairs of old and new text. */
export function editor(base) {
  return (...edits) => {
    const files = { ...base };
    let file;
    while (edits.length > 0) {
      if (typeof edits[0] === "string" && edits[0] in files) file = edits.shift();
      const [from, to] = edits.splice(0, 2);
      const edited = files[file].replace(from, to);
      if (edited === files[file]) throw new Error(`${file} does not hold ${from}`);
      files[file] = edited;
    }
    return files;
  };
}

/** The project's own answer. */
export const MODEL = editor(read(ROOT));
/** Its classes, with a game that keeps its players in a list. */
export const A = editor({ ...read(ROOT), ...read(fixturePath("first-starter"), ["SLGame.ts"]) });
/** An answer that shares no habit with it. */
export const B = editor(read(join(ROOT, "examples/submissions/bo")));

export const mapFiles = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => change(name, text)));
export const within = (folder, files) =>
  mapFiles(files, (name, text) => [`${folder}/${name}`, text]);

/** Under these, any fault costs its whole item, which makes plain what the marker has found. */
const ALL_OR_NOTHING = { partialCredit: false, typeErrors: "free" };

/** Marks submissions as one class, and returns the results in the same order, with their notes as text too. */
export async function markEach(submissions, { timeout = 20, ...settings } = {}) {
  const found = await Promise.all(
    submissions.map((files) => findSubmissions(folderOf(files), { single: true })),
  );
  const course = { ...readCourse(), ...ALL_OR_NOTHING, ...settings };
  const marked = await markAll(
    found.map(({ submissions: [one] }) => jobOf(one)),
    course,
    { timeout },
  );
  return marked
    .map((one) => underGate(one, course.gate))
    .map((one) => ({ ...one, attention: attentionIn(one), texts: allNotes(one) }));
}

export const marksOf = (result) =>
  Object.fromEntries(result.items.map(({ id, marks }) => [id, marks]));
