// Turns a course's marks into the files that go back to the LMS.

import { join } from "node:path";
import { unusedName } from "../../files/names";
import { listed } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import { sumOf } from "../../marker/result";
import { rubricFor } from "../../marker/rubric/rubric";
import { shownName } from "../identity/studentIndex";
import { needsPerson } from "../marks";
import type { ClassList, Student } from "../record/classList";
import type { PastExport } from "../record/exports";
import type { OpenCourse } from "../record/results";
import type { Blocked, MarkedStudent } from "../record/students";
import { doubtsOn, entryOf, type ExportEntry } from "./entries";
import type { Lists } from "./report";
import { sheetOf } from "./sheet";
import { type Sending, toGradebook } from "./toGradebook";

export type Export = Pick<Sending, "files" | "lists" | "summary" | "steps" | "record">;

export interface ExportOptions {
  readonly out: string;
  readonly acceptSuggestions: boolean;
  readonly all: boolean;
  readonly notUploaded: boolean;
  readonly book?: OpenGradebook;
  readonly list: ClassList;
  readonly exports: readonly PastExport[];
}

export async function exportOf(
  course: OpenCourse,
  students: readonly (MarkedStudent | Blocked)[],
  { acceptSuggestions, book, list, ...options }: ExportOptions,
): Promise<Export> {
  const rubric = rubricFor(course);
  if (book) requireSameMaximum(book, sumOf(rubric, "max"));
  const all = students.map((student) => entryOf(student, course.title, acceptSuggestions));
  const entries = all.filter(({ state }) => state !== "set aside");
  const sending = book
    ? await toGradebook(book, entries, { ...options, course: course.folder, roster: list.roster })
    : toSheet(entries, rubric, list, options.out);
  const names = fileNames(entries.map(({ student }) => student));
  for (const { student, feedback } of sending.byHand)
    sending.files.set(join("feedback", names.get(student)!), feedback);
  const { files, summary, steps, record } = sending;
  return { files, summary, steps, record, lists: listsOf(all, sending) };
}

function requireSameMaximum({ title, max, system }: OpenGradebook, courseMax: number): void {
  if (max === courseMax) return;
  const found = Number.isNaN(max) ? "no maximum" : `a maximum of ${max}`;
  throw new Error(
    `"${title}" has ${found} in ${system}, but the course has ${courseMax} marks; make them the same`,
  );
}

/** With no gradebook to compare them with, all the marks are written. */
function toSheet(
  entries: readonly ExportEntry[],
  rubric: readonly { id: string }[],
  { index, roster }: ClassList,
  out: string,
): Sending {
  const given = entries.filter((entry) => entry.isGiven);
  const ids = rubric.map(({ id }) => id);
  const [sheet, folder] = [join(out, "marks.csv"), join(out, "feedback")];
  return {
    files: new Map([["marks.csv", sheetOf(entries, ids, roster !== undefined)]]),
    given,
    byHand: given,
    questions: [],
    late: new Set(),
    lists: [["On the roster, and handed in nothing", index.absentees()]],
    summary: `${given.length} of the course's ${entries.length} students have a mark to give.`,
    steps: [`The marks are in ${sheet}, and each student's feedback is in ${folder}.`],
  };
}

/** Lists, under headings, every student whom the teacher should know about. */
function listsOf(entries: readonly ExportEntry[], sending: Sending): Lists {
  const { given, lists, late, questions } = sending;
  const withheld = entries.filter((entry) => !entry.isGiven);
  const asked = withheld.filter(({ state }) => state === "question");
  const aside = withheld.filter(({ state }) => state === "set aside");
  const left = withheld.filter(({ state }) => state !== "question" && state !== "set aside");
  const unsettled = given
    .filter(({ standing }) => needsPerson(standing))
    .map(({ name, standing }) =>
      standing.state === "changed"
        ? `${name}, keeping what a person last gave, although ${listed(standing.changes)}`
        : name,
    );
  const allLate = given.filter((entry) => entry.isLate || late.has(entry));
  const all: Lists = [
    [
      "Not exported until a question is answered",
      [...asked.map((one) => one.withheld), ...questions],
    ],
    ...lists,
    [
      "Not exported until you settle their marks in snakes review",
      left.map((entry) => entry.withheld),
    ],
    ["Set aside", aside.map(({ name }) => name)],
    ["Not settled, and given the suggested marks", unsettled],
    ["Exported, but check the work, as nobody has seen this warning", given.flatMap(doubtsOn)],
    [
      "Late. No penalty is applied, unless you adjusted the mark or the LMS has a late policy",
      allLate.map(({ name }) => name),
    ],
  ];
  return all.filter(([, lines]) => lines.length > 0);
}

/** Names each feedback file after its student. Students whose folder already has their name choose first. */
function fileNames(students: readonly Student[]): Map<Student, string> {
  const taken = new Set<string>();
  const isRenamed = ({ name, folder }: Student): number => Number(name !== folder);
  const unrenamedFirst = students.toSorted((a, b) => isRenamed(a) - isRenamed(b));
  return new Map(
    unrenamedFirst.map((student) => [
      student,
      unusedName(student.isAnswered ? shownName(student) : student.name, taken, ".txt"),
    ]),
  );
}
