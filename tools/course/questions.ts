// What a course asks a person, and the command that answers it.

import { count, listed } from "../lists";
import { shellWord } from "../shell";
import { type Candidate, shownName } from "./identity/lookUp";
import type { ClassList, Member } from "./record/classList";
import type { WorkQuestion } from "./work/standing";

export type Question =
  | WorkQuestion
  | { readonly about: "who"; readonly text: string; readonly near: readonly Candidate[] };

const MOST_CHOICES = 6;

/** Whose work it is comes before which work stands. */
export function questionOn(member: Member, onWork: WorkQuestion | undefined): Question | undefined {
  return member.question ? { about: "who", text: member.question, near: member.near() } : onWork;
}

export function questionText(course: string, member: Member, question: Question): string {
  const command = `snakes settle ${shellWord(course)} ${shellWord(member.word())}`;
  const opening = `${shownName(member)} has a question: ${question.text}`;
  if (question.about === "who") {
    const near = question.near.map(({ label }) => label);
    const hint = near.length > 0 ? ` Is it ${listed(near, "or")}?` : "";
    return `${opening}.${hint} Answer with: ${command} --is STUDENT (or --is nobody)`;
  }
  const [first, ...others] = question.choices.slice(0, MOST_CHOICES).map(shellWord);
  const hint =
    question.about === "copies" && !member.origin && member.rows.length === 0
      ? " If they are different students' work, mark this folder as a path of its own, and answer --is nobody."
      : "";
  return `${opening}.${hint} Answer with: ${command} --work ${first} (or ${others.join(", or ")})`;
}

/** Says what a person should know of how the students fit the roster. */
export function* notesOnRoster({ roster, members, lookUp }: ClassList): Iterable<string> {
  if (!roster) return;
  if (members.some(({ question }) => question)) {
    const keys = roster.keyColumns.map((i) => roster.table.header[i]!);
    const more = 'another column counts if its heading is "id", "login" or "email"';
    yield `the roster knows students by ${listed(["their names", ...keys])}; ${more}`;
    yield "if a folder holds a whole section, give it as a path of its own, and answer --is nobody";
  }
  const unlinked = members.filter(
    ({ origin, rows, isAside }) => origin && !rows.length && !isAside,
  );
  if (unlinked.length > 0) {
    const who =
      unlinked.length > MOST_CHOICES
        ? count(unlinked.length, "student")
        : listed(unlinked.map(shownName));
    yield `the roster has no row for ${who}, whom the LMS's id identifies; to give them one, put that id in a column "lms_id"`;
  }
  const absent = lookUp.absentees();
  if (absent.length > 0) yield `handed in nothing: ${listed(absent)}`;
}
