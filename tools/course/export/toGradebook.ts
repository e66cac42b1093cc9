// An export to an LMS: which rows and feedback go, who is listed and why, and the steps to upload them.

import { join } from "node:path";
import { zipOf } from "../../files/zip";
import { count } from "../../lists";
import { systemOf } from "../../lms";
import type { OpenGradebook } from "../../lms/gradebooks";
import { shellWord } from "../../shell";
import type { Directory } from "../identity/directory";
import { questionText } from "../questions";
import type { Member } from "../record/classList";
import type { Exported, ExportedRow, PastExport } from "../record/exports";
import type { ExportEntry, Given } from "./entries";
import { forUpload } from "./feedback";
import { type Filled, fillIn } from "./fill";
import { labelOf, type Match, matchRows } from "./rows";

/** Headings, each with the students that it is about. */
export type Lists = [heading: string, lines: string[]][];

/** What an export sends, wherever it goes. */
export interface Sending {
  readonly files: Map<string, string | Buffer>;
  /** Those whose mark or feedback is sent, and those whose feedback is a file to hand out. */
  readonly given: readonly Given[];
  readonly byHand: readonly Given[];
  /** The questions that only the gradebook raises, and those whom it calls late. */
  readonly questions: string[];
  readonly late: ReadonlySet<ExportEntry>;
  readonly lists: Lists;
  readonly summary: string;
  readonly steps: string[];
  readonly record?: Exported;
}

interface Options {
  readonly course: string;
  readonly out: string;
  readonly roster?: Directory;
  readonly exports: readonly PastExport[];
  readonly all: boolean;
}

export async function toGradebook(
  book: OpenGradebook,
  entries: readonly ExportEntry[],
  { course, out, roster, exports, all }: Options,
): Promise<Sending> {
  const known = entries.filter(({ member }) => !member.question);
  const matches = matchRows(book, known, roster);
  const places = matches.flatMap(({ entry, rows, why }) =>
    entry.isGiven && !why
      ? rows.filter((row) => !book.whyFixed?.(row)).map((row) => ({ entry, row }))
      : [],
  );
  const filled = fillIn(book, places, exports, all);
  const marked = rowsThatAre("sent", filled);
  const unmatched = matches.filter(({ why }) => why);
  // Feedback on anonymous work goes by the download's own id, and its marks are entered by hand.
  const anonymous = unmatched.filter(({ entry }) => isAnonymous(entry.member, book));
  const given = [
    ...new Set(filled.filter(({ feedback }) => feedback !== "none").map(({ entry }) => entry)),
    ...anonymous.map(({ entry }) => entry).filter((entry) => entry.isGiven),
  ];
  const uploads = await Promise.all(given.map((entry) => forUpload(entry, book.system)));
  const zipped = uploads.filter((upload) => upload !== undefined);
  const byHand = given.filter((_, i) => !uploads[i]);

  const files: Sending["files"] = new Map();
  const steps: string[] = [];
  if (marked.length > 0) {
    files.set("gradebook.csv", book.text());
    steps.push(...book.gradeSteps(join(out, "gradebook.csv"), marked.length));
  }
  if (zipped.length > 0) {
    files.set("feedback.zip", await zipOf(zipped));
    steps.push(book.feedbackStep!(join(out, "feedback.zip")));
  }
  if (byHand.length > 0) {
    const why = book.byHand ?? `${book.system} takes none back for their work`;
    steps.push(`Give the files in ${join(out, "feedback")} to their students by hand; ${why}.`);
  }
  const late = matches.filter(({ rows }) => rows.some((row) => book.isLate?.(row)));
  return {
    files,
    given,
    byHand,
    steps,
    questions: unmatched
      .filter((match) => !anonymous.includes(match))
      .map((match) => questionOn(course, match)),
    late: new Set(late.map(({ entry }) => entry)),
    lists: [...listsOfMarks(course, book, filled), ...listsOfRows(book, matches, anonymous)],
    summary: summaryOf(book, filled, given.length),
    record: { system: book.system, column: book.title, rows: filled.map(({ record }) => record) },
  };
}

function rowsThatAre(state: ExportedRow["state"], filled: readonly Filled[]): Filled[] {
  return filled.filter(({ record }) => record.state === state);
}

function isAnonymous({ origin }: Member, { system }: OpenGradebook): boolean {
  return origin?.system === system && !!systemOf(origin)!.isAnonymous?.(origin);
}

function summaryOf(book: OpenGradebook, filled: readonly Filled[], feedback: number): string {
  const sent = rowsThatAre("sent", filled).length;
  const unchanged = rowsThatAre("unchanged", filled).length;
  const what =
    sent + feedback > 0
      ? `Sending ${count(sent, "mark")}, and feedback for ${count(feedback, "student")},`
      : "Nothing to send";
  const rest = unchanged ? ` ${book.system} already has ${count(unchanged, "mark")}.` : "";
  return `${what} to "${book.title}", which has ${count(book.rows.length, "row")}.${rest}`;
}

function withMark(entry: ExportEntry): string {
  return entry.isGiven ? `${entry.name}, with ${entry.standing.total}` : entry.name;
}

function questionOn(course: string, { entry, why, near }: Match): string {
  const asked = { ...entry.member, realName: `${withMark(entry)}${entry.isGiven ? "," : ""}` };
  return questionText(course, asked, { about: "who", text: why!, near });
}

function listsOfMarks(course: string, { system }: OpenGradebook, filled: readonly Filled[]): Lists {
  const held = rowsThatAre("held", filled).map(({ entry, row, record: { found, mark } }) => {
    const command = `snakes settle ${shellWord(course)} ${shellWord(entry.member.word())} --send`;
    return `${labelOf(row)} has ${found} there, and ${mark} here. To send ${mark}: ${command}`;
  });
  const replaced = rowsThatAre("sent", filled)
    .filter(({ record: { found, mark } }) => found !== "" && found !== `${mark}`)
    .map(({ row, record }) => `${labelOf(row)}: from ${record.found} to ${record.mark}`);
  const repeated = filled.filter(({ feedback }) => feedback === "repeated");
  return [
    [`Not sent, as someone has put another grade in ${system}`, held],
    [`Changed from the grade that ${system} has`, replaced],
    [
      "Feedback that is sent again, as no grade shows that it was uploaded",
      repeated.map(({ row }) => labelOf(row)),
    ],
  ];
}

function listsOfRows(book: OpenGradebook, matches: Match[], anonymous: Match[]): Lists {
  const owners = new Map(matches.flatMap(({ entry, rows }) => rows.map((row) => [row, entry])));
  const remarks = book.rows.flatMap((row) => {
    const member = owners.get(row)?.member;
    const work = member && { downloaded: lastDownload(member, book.system) };
    const said = [...(book.remarksOn?.(row, work) ?? [])];
    return said.length > 0 ? `${labelOf(row)}: ${said.join("; ")}` : [];
  });
  const labels = (hasWork: boolean): string[] =>
    book.rows
      .filter((row) => (hasWork ? owners.has(row) && book.whyFixed?.(row) : !owners.has(row)))
      .map((row) => `${labelOf(row)} ${book.whyFixed?.(row) ?? ""}`.trim());
  return [
    [`Left as ${book.system} has them`, labels(true)],
    [`To check in ${book.system}`, remarks],
    ["In the gradebook with no work matched, and left as they were", labels(false)],
    [
      "Not matched to a row, so their marks are not in the gradebook",
      anonymous.map(({ entry, why }) => `${withMark(entry)}: ${why}`),
    ],
  ];
}

/** The latest time by which the course had the student's work from a system or, failing that, at all. */
function lastDownload({ uploads }: Member, system: string): number | undefined {
  const own = uploads.filter(({ origin }) => origin?.system === system);
  const times = (own.length > 0 ? own : uploads).map((one) =>
    Date.parse(one.downloaded ?? one.received),
  );
  return times.some(Boolean) ? Math.max(...times.filter(Boolean)) : undefined;
}
