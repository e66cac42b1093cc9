// An export to an LMS: which rows and feedback go, who is listed and why, and the steps to upload them.

import { join } from "node:path";
import { zipOf } from "../../files/zip";
import { count } from "../../lists";
import { systemOf } from "../../lms";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { shellWord } from "../../shell";
import type { Directory } from "../identity/directory";
import { questionText } from "../questions";
import type { Member } from "../record/classList";
import type { Exported, ExportedRow, PastExport } from "../record/exports";
import type { ExportEntry, Given } from "./entries";
import { forUpload } from "./feedback";
import { type Filled, fillIn, keyOf, sentTo } from "./fill";
import { labelOf, type Match, matchRows } from "./rows";
import type { Sent } from "./sent";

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
  const sent = sentTo(book, exports);
  const filled = fillIn(book, places, sent, all);
  const withFeedback = filled.filter(({ record }) => record.state !== "held" && !record.hasArrived);
  const marked = rowsThatAre("sent", filled);
  const unmatched = matches.filter(({ why }) => why);
  // Feedback on anonymous work goes by the download's own id, and its marks are entered by hand.
  const anonymous = unmatched.filter(({ entry }) => isAnonymous(entry.member, book));
  const given = [
    ...new Set(withFeedback.map(({ entry }) => entry)),
    ...anonymous.map(({ entry }) => entry).filter((entry) => entry.isGiven),
  ];
  const uploads = await Promise.all(given.map((entry) => forUpload(entry, book.system)));
  const zipped = uploads.filter((upload) => upload !== undefined);
  const byHand = given.filter((_, i) => !uploads[i]);

  const files: Sending["files"] = new Map();
  const isOnlyRepeated = given.length > 0 && given.length === filled.filter(isRepeated).length;
  const steps = isOnlyRepeated ? ["If you uploaded the last export, there is nothing to do."] : [];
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
    lists: [
      strandedMarks(book, matches, sent),
      ...listsOfMarks(course, book, filled),
      ...listsOfRows(book, matches, anonymous),
    ],
    summary: summaryOf(book, filled, given.length),
    record: {
      system: book.system,
      column: book.title,
      downloaded: book.downloaded,
      rows: filled.map(({ record }) => record),
    },
  };
}

function rowsThatAre(state: ExportedRow["state"], filled: readonly Filled[]): Filled[] {
  return filled.filter(({ record }) => record.state === state);
}

function isRepeated({ record: { state, hasArrived, feedback }, past }: Filled): boolean {
  return state === "unchanged" && !hasArrived && past.last?.feedback === feedback;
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
  const replaced = rowsThatAre("sent", filled).flatMap(({ row, record: { found, mark }, past }) => {
    const isRetry = past.last?.state === "sent" && past.last.found === found;
    const isNews = found === "" ? past.last && !isRetry : found !== `${mark}`;
    const doubt = isRetry
      ? `, again; if someone has put the ${found} back, do not upload this`
      : "";
    return isNews ? `${labelOf(row)}: from ${found || "no grade"} to ${mark}${doubt}` : [];
  });
  const repeated = filled.filter(isRepeated);
  return [
    [`Not sent, as someone has put another grade in ${system}`, held],
    [`Changed from the grade that ${system} has`, replaced],
    [
      "Feedback that is sent again, as no grade shows that it was uploaded",
      repeated.map(({ row }) => labelOf(row)),
    ],
  ];
}

/** No import can be trusted to clear a grade, so a person must. */
function strandedMarks(book: OpenGradebook, matches: Match[], sent: Sent): Lists[number] {
  const claimed = new Set(matches.flatMap(({ rows }) => rows));
  const isOurs = (row: Row): boolean =>
    sent.to(keyOf(row)).marks.some((mark) => book.shows(book.gradeIn(row), mark));
  const stranded = book.rows.filter((row) => !claimed.has(row) && isOurs(row));
  return [
    `To clear by hand in ${book.system}, as the work that earned the mark is no longer matched to them`,
    stranded.map((row) => `${labelOf(row)} has ${book.gradeIn(row)}`),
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
