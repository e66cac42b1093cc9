// Turns a course's marks into the files that go back to the LMS.

import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { printable } from "../../../internal/errors";
import { sumOf } from "../../grader/result";
import { rubricFor } from "../../grader/rubric/rubric";
import type { OpenGradebook } from "../../lms/gradebooks";
import { needsPerson, standingOf } from "../decide";
import { settingsOf } from "../keep";
import { looksAt, type Student } from "../records";
import type { Course } from "../settings";
import { feedbackOf, forUpload, zipOf } from "./feedback";
import { type Entry, fillIn, type Lists } from "./fill";

export interface Export {
  readonly files: Map<string, string | Buffer>;
  readonly lists: Lists;
  readonly summary: string;
  readonly steps: string[];
}

const WITHHELD = {
  "to do": "is not settled",
  changed: "has changed since the decision",
  "not marked": "could not be marked",
};

export async function exportOf(
  course: Course,
  students: readonly Student[],
  out: string,
  acceptSuggestions: boolean,
  book?: OpenGradebook,
): Promise<Export> {
  const rubric = rubricFor(course);
  const settings = settingsOf(course);
  if (students.some(({ marked }) => !marked.marker.startsWith(settings))) {
    throw new Error(
      "the course's settings have changed since the class was marked; run snakes grade with --course again",
    );
  }
  if (book && book.max !== sumOf(rubric, "max")) {
    const found = Number.isNaN(book.max) ? "no maximum" : `a maximum of ${book.max}`;
    throw new Error(
      `"${book.title}" has ${found} in ${book.system}, but the course has ${sumOf(rubric, "max")} marks; make them the same`,
    );
  }
  const entries = students.map((student): Entry => {
    const standing = standingOf(student);
    const isAccepted = acceptSuggestions && standing.total !== null;
    const withheld =
      needsPerson(standing) && !isAccepted
        ? WITHHELD[standing.state as keyof typeof WITHHELD]
        : undefined;
    return { student, name: student.marked.result.id, standing, withheld };
  });
  const { given, lists, filled, late } = book
    ? fillIn(book, entries)
    : { given: entries.filter(({ withheld }) => !withheld), lists: [], filled: 0, late: new Set() };

  const files = new Map<string, string | Buffer>([
    book ? ["gradebook.csv", book.text()] : ["marks.csv", sheetOf(entries)],
  ]);
  const uploads: [string, Buffer][] = [];
  const byHand: string[] = [];
  for (const { student, standing, name } of given) {
    const text = feedbackOf(course.title, student, standing);
    const upload =
      student.marked.origin?.system === book?.system && (await forUpload(student, text));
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
      [
        "Left as they were",
        entries.flatMap(({ name, withheld }) => (withheld ? `${name} ${withheld}` : [])),
      ],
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
        names((entry) => entry.student.marked.late || late.has(entry)),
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

/** Says what the marker has found that the mark may not allow for, as no person has seen it. */
function doubtsOn({ name, student: { marked, decisions }, standing }: Entry): string[] {
  const { marks = {}, accepted = {} } = decisions.at(-1) ?? {};
  const doubts =
    standing.state === "settled"
      ? marked.result.items
          .filter(
            (item) =>
              !(item.id in marks) &&
              item.marks !== null &&
              (accepted[item.id] ?? item.marks) !== item.marks,
          )
          .map(
            (item) =>
              `${item.id} was settled at ${accepted[item.id]}, but the marker now suggests ${item.marks}`,
          )
      : looksAt(marked);
  return doubts.length > 0 ? [`${name}, with ${standing.total}: ${doubts.join("; ")}`] : [];
}

function sheetOf(entries: readonly Entry[]): string {
  const ids = Object.keys(entries[0]!.standing.marks);
  const rows = entries.map(
    ({ student, name, standing: { state, marks, adjust, total, comment }, withheld }) => {
      const figures = [...ids.map((id) => marks[id] ?? 0), adjust, total].map((figure) =>
        withheld ? null : figure,
      );
      return [
        printable(name),
        student.marked.origin?.id,
        state,
        student.marked.late ? "late" : "",
        ...figures,
        comment,
      ];
    },
  );
  // A negative number is no formula, so only text is escaped. Without a BOM, Excel misreads accents.
  const string = (text: string): string => text.replace(/^[=+\-@\t\r]/, "'$&");
  return stringify(
    [["id", "lms_id", "state", "late", ...ids, "adjust", "total", "comment"], ...rows],
    { bom: true, cast: { string } },
  );
}
