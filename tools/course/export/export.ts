// Turns a course's marks into the files that go back to the LMS.

import { join } from "node:path";
import { sumOf } from "../../grader/result";
import { rubricFor } from "../../grader/rubric/rubric";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Directory } from "../identity/directory";
import { absentees } from "../identity/lookUp";
import { needsPerson } from "../marks";
import type { HeldUp, Student } from "../record/students";
import type { Course } from "../settings";
import { doubtsOn, type Entry, entryOf } from "./entries";
import { feedbackOf, forUpload, zipOf } from "./feedback";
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
  const uploads: [string, Buffer][] = [];
  const byHand: string[] = [];
  for (const { student, standing, name } of given) {
    const text = feedbackOf(course.title, student, standing);
    const upload = student.origin?.system === book?.system && (await forUpload(student, text));
    if (upload) uploads.push(upload);
    else files.set(join("feedback", `${student.folder}.txt`), text);
    if (!upload && book) byHand.push(name);
  }
  if (uploads.length > 0) files.set("feedback.zip", await zipOf(uploads));

  const names = (keep: (entry: Entry) => unknown): string[] =>
    entries.filter(keep).map(({ name }) => name);
  const byHandStep = `Give the files in ${join(out, "feedback")} to their students by hand; ${book?.system} takes none back for: ${byHand.join(", ")}.`;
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
        names((entry) => entry.isLate || late.has(entry)),
      ],
    ],
    summary: book
      ? `Filled in ${filled} of the ${book.rows.length} rows, under "${book.title}".`
      : `${given.length} of the course's ${entries.length} students have a mark to give.`,
    steps: book
      ? [
          ...book
            .steps(
              join(out, "gradebook.csv"),
              uploads.length > 0 ? join(out, "feedback.zip") : undefined,
            )
            .slice(filled > 0 ? 0 : 1),
          ...(byHand.length > 0 ? [byHandStep] : []),
        ]
      : [
          `The marks are in ${join(out, "marks.csv")}, and each student's feedback is in ${join(out, "feedback")}.`,
        ],
  };
}
