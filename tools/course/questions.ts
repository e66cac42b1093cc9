// What a course asks a person, and the command that answers it.

import { count, listed } from "../lists";
import { shellWord } from "../shell";
import { type Candidate, shownName } from "./identity/studentIndex";
import type { ClassList, Student } from "./record/classList";
import type { WorkQuestion } from "./work/current";

export type Question =
  | WorkQuestion
  | { readonly about: "who"; readonly text: string; readonly near: readonly Candidate[] };

const MOST_CHOICES = 6;
const IF_SECTION =
  "If this folder holds several students' work, mark it as a path of its own, and answer --is nobody here";

/** If it is not known whose the work is, ask that first. */
export function questionOn(
  student: Student,
  onWork: WorkQuestion | undefined,
): Question | undefined {
  if (!student.question) return onWork;
  const hint = onWork?.about === "copies" ? `. ${IF_SECTION}` : "";
  return { about: "who", text: student.question + hint, near: student.near() };
}

export function questionText(course: string, student: Student, question: Question): string {
  const command = `snakes settle ${shellWord(course)} ${shellWord(student.word())}`;
  const opening = `${shownName(student)} has a question: ${question.text}`;
  if (question.about === "who") {
    const near = question.near.map(({ label }) => label);
    const hint = near.length > 0 ? ` Is it ${listed(near, "or")}?` : "";
    return `${opening}.${hint} Answer with: ${command} --is STUDENT (or --is nobody)`;
  }
  const [first, ...others] = question.choices.slice(0, MOST_CHOICES).map(shellWord);
  const hint =
    question.about === "copies" && !student.origin && student.rows.length === 0
      ? ` ${IF_SECTION}.`
      : "";
  return `${opening}.${hint} Answer with: ${command} --work ${first} (or ${others.join(", or ")})`;
}

/** Yields notes for the instructor on how the students were matched to the roster, and who was not. */
export function* notesOnRoster({ roster, students, index }: ClassList): Iterable<string> {
  if (!roster) return;
  if (students.some(({ question }) => question)) {
    const keys = roster.keyColumns.map((i) => roster.table.header[i]!);
    const more = 'another column counts if its heading is "id", "login" or "email"';
    yield `folders are matched to the roster by ${listed(["name", ...keys])}; ${more}`;
  }
  const unlinked = students.filter(
    ({ origin, rows, isAside }) => origin && !rows.length && !isAside,
  );
  if (unlinked.length > 0) {
    const who =
      unlinked.length > MOST_CHOICES
        ? count(unlinked.length, "student")
        : listed(unlinked.map(shownName));
    yield `${who} could not be matched to the roster; add a column "lms_id" to roster.csv, with each student's id in the LMS`;
  }
  const absent = index.absentees();
  if (absent.length > 0) yield `handed in nothing: ${listed(absent)}`;
}
