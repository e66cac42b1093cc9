// Turns a course's marks into the files that go back to the LMS.

import { join } from "node:path";
import { sumOf } from "../../grader/result";
import { rubricFor } from "../../grader/rubric/rubric";
import { listed } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import { unusedName } from "../../files/names";
import { needsPerson } from "../marks";
import type { ClassList, Member } from "../record/classList";
import type { OpenCourse } from "../record/results";
import type { HeldUp, Student } from "../record/students";
import { zipOf } from "../zip";
import { doubtsOn, entryOf, type ExportEntry, type Given } from "./entries";
import { feedbackOf, forUpload } from "./feedback";
import { fillIn, type Filling, type Lists } from "./fill";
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
  readonly list: ClassList;
}

export async function exportOf(
  course: OpenCourse,
  students: readonly (Student | HeldUp)[],
  { out, acceptSuggestions, book, list }: ExportOptions,
): Promise<Export> {
  const rubric = rubricFor(course);
  if (book) requireSameMaximum(book, sumOf(rubric, "max"));
  const all = students.map((student) => entryOf(student, acceptSuggestions));
  const entries = all.filter(({ state }) => state !== "set aside");
  const members = entries.map(({ member }) => member);
  const filling = book
    ? fillIn(course.folder, book, entries, list.roster)
    : withNoGradebook(entries, list);
  const { given, filled } = filling;

  const ids = rubric.map(({ id }) => id);
  const files: Export["files"] = new Map();
  if (book) files.set("gradebook.csv", book.text());
  else files.set("marks.csv", sheetOf(entries, ids, list.roster !== undefined));
  const feedback = await addFeedback(files, course.title, given, book?.system, fileNames(members));

  const lists = listsOf(all, filling);
  if (!book) {
    const summary = `${given.length} of the course's ${entries.length} students have a mark to give.`;
    const [sheet, folder] = [join(out, "marks.csv"), join(out, "feedback")];
    const step = `The marks are in ${sheet}, and each student's feedback is in ${folder}.`;
    return { files, lists, summary, steps: [step] };
  }
  const summary = `Filled in ${filled} of the ${book.rows.length} rows, under "${book.title}".`;
  const steps = filled > 0 ? book.gradeSteps(join(out, "gradebook.csv")) : [];
  if (feedback.hasZip) steps.push(book.feedbackStep!(join(out, "feedback.zip")));
  if (feedback.byHand.length > 0)
    steps.push(byHandStep(book, join(out, "feedback"), feedback.byHand));
  return { files, lists, summary, steps };
}

function requireSameMaximum({ title, max, system }: OpenGradebook, courseMax: number): void {
  if (max === courseMax) return;
  const found = Number.isNaN(max) ? "no maximum" : `a maximum of ${max}`;
  throw new Error(
    `"${title}" has ${found} in ${system}, but the course has ${courseMax} marks; make them the same`,
  );
}

function withNoGradebook(entries: readonly ExportEntry[], { lookUp }: ClassList): Filling {
  return {
    given: entries.filter((entry) => entry.isGiven),
    lists: [["On the roster, and handed in nothing", lookUp.absentees()]],
    questions: [],
    filled: 0,
    late: new Set(),
  };
}

/** Lists, under headings, every student whom the teacher should know about. */
function listsOf(
  entries: readonly ExportEntry[],
  { given, lists, late, questions }: Filling,
): Lists {
  const withheld = entries.filter((entry) => !entry.isGiven);
  const asked = withheld.filter(({ state }) => state === "question");
  const aside = withheld.filter(({ state }) => state === "set aside");
  const left = withheld.filter(({ state }) => state !== "question" && state !== "set aside");
  const unsettled = given
    .filter(({ standing }) => needsPerson(standing))
    .map(({ name, standing }) =>
      standing.state === "changed"
        ? `${name}, with the marks, adjustment and comment of the last decision`
        : name,
    );
  const allLate = entries.filter((entry) => entry.isLate || late.has(entry));
  return [
    ["Left as they were", left.map((entry) => entry.withheld)],
    [
      "Not exported until a question is answered",
      [...asked.map((one) => one.withheld), ...questions],
    ],
    ["Set aside", aside.map(({ name }) => name)],
    ...lists,
    ["Not settled, and given the suggested marks", unsettled],
    ["Given a mark, but worth checking", given.flatMap(doubtsOn)],
    ["Late, with any penalty only as you have adjusted it", allLate.map(({ name }) => name)],
  ];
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
    else {
      byHand.push(name);
      files.set(join("feedback", names.get(student)!), text);
    }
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
