// Turns a course's marks into the files that go back to the LMS.

import { join } from "node:path";
import { sumOf } from "../../grader/result";
import { rubricFor } from "../../grader/rubric/rubric";
import { listed } from "../../lists";
import { systemOf } from "../../lms";
import type { OpenGradebook } from "../../lms/gradebooks";
import { unusedName } from "../../files/names";
import type { Directory } from "../identity/directory";
import { absentees } from "../identity/lookUp";
import { needsPerson } from "../marks";
import type { Member } from "../record/classList";
import type { HeldUp, Student } from "../record/students";
import type { Course } from "../settings";
import { zipOf } from "../zip";
import { doubtsOn, entryOf, type Given } from "./entries";
import { feedbackOf, forUpload } from "./feedback";
import { fillIn, type Lists } from "./fill";
import { sheetOf } from "./sheet";

export interface Export {
  readonly files: Map<string, string | Buffer>;
  readonly lists: Lists;
  readonly summary: string;
  readonly steps: string[];
}

export interface ExportOptions {
  readonly out: string;
  readonly acceptSuggestions: boolean;
  readonly book?: OpenGradebook;
  readonly roster?: Directory;
}

export async function exportOf(
  course: Course,
  students: readonly (Student | HeldUp)[],
  { out, acceptSuggestions, book, roster }: ExportOptions,
): Promise<Export> {
  const rubric = rubricFor(course);
  if (book && book.max !== sumOf(rubric, "max")) {
    const found = Number.isNaN(book.max) ? "no maximum" : `a maximum of ${book.max}`;
    throw new Error(
      `"${book.title}" has ${found} in ${book.system}, but the course has ${sumOf(rubric, "max")} marks; make them the same`,
    );
  }
  const entries = students.map((student) => entryOf(student, acceptSuggestions));
  const members = entries.map(({ member }) => member);
  const { given, lists, filled, late } = book
    ? fillIn(book, entries, roster)
    : {
        given: entries.filter((entry) => entry.isGiven),
        lists: [["On the roster, and handed in nothing", absentees(members, roster)]] as Lists,
        filled: 0,
        late: new Set(),
      };

  const ids = rubric.map(({ id }) => id);
  const files = new Map<string, string | Buffer>([
    book ? ["gradebook.csv", book.text()] : ["marks.csv", sheetOf(entries, ids, !!roster)],
  ]);
  const { byHand, hasZip } = await addFeedback(
    files,
    course.title,
    given,
    book?.system,
    fileNames(members),
  );

  return {
    files,
    lists: [
      ["Left as they were", entries.flatMap((entry) => (entry.isGiven ? [] : entry.withheld))],
      ...lists,
      [
        "Not settled, and given the suggested marks",
        given
          .filter(({ standing }) => needsPerson(standing))
          .map(({ name, standing }) =>
            standing.state === "changed"
              ? `${name}, with the marks, adjustment and comment of the last decision`
              : name,
          ),
      ],
      ["Given a mark, but worth a look", given.flatMap(doubtsOn)],
      [
        "Late, with any penalty only as you have adjusted it",
        entries.filter((entry) => entry.isLate || late.has(entry)).map(({ name }) => name),
      ],
    ],
    summary: book
      ? `Filled in ${filled} of the ${book.rows.length} rows, under "${book.title}".`
      : `${given.length} of the course's ${entries.length} students have a mark to give.`,
    steps: book
      ? [
          ...(filled > 0 ? book.gradeSteps(join(out, "gradebook.csv")) : []),
          ...(hasZip ? [book.feedbackStep!(join(out, "feedback.zip"))] : []),
          ...(byHand[0] ? [byHandStep(book, join(out, "feedback"), byHand)] : []),
        ]
      : [
          `The marks are in ${join(out, "marks.csv")}, and each student's feedback is in ${join(out, "feedback")}.`,
        ],
  };
}

/** Adds each student's feedback: to the zip if the system takes it back, and otherwise as a file. */
async function addFeedback(
  files: Export["files"],
  title: string,
  given: readonly Given[],
  system: string | undefined,
  names: ReadonlyMap<Member, string>,
): Promise<{ byHand: string[]; hasZip: boolean }> {
  const zipped: [string, Buffer][] = [];
  const byHand: string[] = [];
  for (const { student, standing, name } of given) {
    const text = feedbackOf(title, student, standing);
    const upload = student.origin?.system === system && (await forUpload(student, text));
    if (upload) zipped.push(upload);
    else byHand.push(name);
    if (!upload || systemOf(student.origin)!.keepsFeedbackFolder)
      files.set(join("feedback", names.get(student)!), text);
  }
  if (zipped.length > 0) files.set("feedback.zip", await zipOf(zipped));
  return { byHand, hasZip: zipped.length > 0 };
}

/** Feedback is handed out by its file's name, and a folder may keep a name that has proved wrong. */
function fileNames(members: readonly Member[]): Map<Member, string> {
  const taken = new Set<string>();
  const isRenamed = ({ name, folder }: Member): number => Number(name !== folder);
  const unrenamedFirst = members.toSorted((a, b) => isRenamed(a) - isRenamed(b));
  return new Map(unrenamedFirst.map((member) => [member, unusedName(member.name, taken, ".txt")]));
}

function byHandStep({ system, byHand }: OpenGradebook, folder: string, names: string[]): string {
  const why = byHand ?? `${system} takes none back for: ${listed(names)}`;
  return `Give the files in ${folder} to their students by hand; ${why}.`;
}
