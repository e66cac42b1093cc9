// An export to an LMS: which rows and feedback go, who is listed and why, and the steps to upload them.

import { join } from "node:path";
import { zipOf } from "../../files/zip";
import { count, groupBy } from "../../lists";
import { systemOf } from "../../lms";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { shellWord } from "../../shell";
import type { Directory } from "../identity/directory";
import { questionText } from "../questions";
import { isAboutWho } from "../record/answers";
import type { Member } from "../record/classList";
import { type Exported, type ExportedRow, type PastExport, sendsFeedback } from "../record/exports";
import { timeText } from "../record/history";
import type { ExportEntry, Given } from "./entries";
import { forUpload } from "./feedback";
import { type Filled, fillIn } from "./fill";
import { heldLists } from "./held";
import type { Lists } from "./report";
import { labelOf, type Match, matchRows } from "./rows";
import { type ExportHistory, historyFor, rowKey } from "./sent";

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
  readonly notUploaded: boolean;
}

export async function toGradebook(
  book: OpenGradebook,
  entries: readonly ExportEntry[],
  { course, out, roster, exports, all, notUploaded }: Options,
): Promise<Sending> {
  const known = entries.filter(({ member }) => !member.question);
  const history = historyFor(book, exports, notUploaded);
  const matches = keptToTheirRows(matchRows(book, known, roster), history, course);
  const filled = matches.flatMap(({ entry, rows, why }) =>
    entry.isGiven && !why
      ? rows
          .filter((row) => !book.whyFixed?.(row))
          .map((row) => fillIn(book, { entry, row }, history, all))
      : [],
  );
  const withFeedback = filled.filter(({ record }) => sendsFeedback(record));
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
  const steps: string[] = [];
  if (marked.length > 0) {
    files.set("gradebook.csv", book.text());
    steps.push(...book.steps(join(out, "gradebook.csv")));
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
      strandedMarks(book, matches, history),
      ...heldLists(course, book, rowsThatAre("held", filled)),
      changedMarks(book, marked),
      ...listsOfRows(book, matches, anonymous),
    ],
    summary: summaryOf(book, filled, given.length) + replacedExport(book, history),
    record: {
      system: book.system,
      column: book.title,
      downloaded: book.downloaded,
      file: book.fileHash,
      notUploaded: history.notUploaded?.id,
      rows: filled.map(({ record }) => record),
    },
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

function replacedExport(book: OpenGradebook, { all, notUploaded }: ExportHistory): string {
  if (notUploaded) return ` The export of ${timeText(notUploaded.when)} is treated as never made.`;
  return all.some(({ file }) => file === book.fileHash)
    ? " This replaces the last export from the same file. If you uploaded that one, use a fresh gradebook instead."
    : "";
}

function withMark(entry: ExportEntry): string {
  return entry.isGiven ? `${entry.name}, with ${entry.standing.total}` : entry.name;
}

function questionOn(course: string, { entry, why, near }: Match): string {
  const asked = { ...entry.member, realName: `${withMark(entry)}${entry.isGiven ? "," : ""}` };
  return questionText(course, asked, { about: "who", text: why!, near });
}

/** A mark that has gone to one row goes to no other, unless a person has since said whose work it is. */
function keptToTheirRows(matches: Match[], history: ExportHistory, course: string): Match[] {
  const byUpload = groupBy(history.rows.filter(sendsFeedback), ({ upload }) => upload);
  return matches.map((match) => {
    const { uploads, answers } = match.entry.member;
    const answered = answers.findLast(isAboutWho)?.when ?? "";
    const sent = uploads
      .flatMap(({ id }) => byUpload.get(id) ?? [])
      .filter(({ from }) => from.when > answered);
    const keys = match.rows.map(rowKey);
    if (!sent[0] || !match.rows[0] || sent.some(({ row }) => keys.includes(row))) return match;
    const why = `the mark was exported to the row ${sent[0].row}, and would now go to ${labelOf(match.rows[0])}; ${newClassAdvice(course)}`;
    return { ...match, rows: [], why };
  });
}

export function newClassAdvice(course: string): string {
  return `for a new class, start a new course with snakes init NEW --from ${shellWord(course)}`;
}

function changedMarks({ system }: OpenGradebook, sent: readonly Filled[]): Lists[number] {
  const changed = sent.filter(({ record: { found, mark }, lastSent }) =>
    found === "" ? lastSent : found !== `${mark}`,
  );
  return [
    `Changed from the grade that ${system} has`,
    changed.map(
      ({ row, record }) => `${labelOf(row)}: from ${record.found || "no grade"} to ${record.mark}`,
    ),
  ];
}

/** No import can be trusted to clear a grade, so a person must. */
function strandedMarks(
  book: OpenGradebook,
  matches: Match[],
  history: ExportHistory,
): Lists[number] {
  const claimed = new Set(matches.flatMap(({ rows }) => rows));
  const isOurs = (row: Row): boolean =>
    book.shows(book.gradeIn(row), history.lastMark(row)?.mark ?? NaN);
  const stranded = book.rows.filter((row) => !claimed.has(row) && isOurs(row));
  return [
    `To clear by hand in ${book.system}, as the work that earned the mark is no longer matched to them`,
    stranded.map((row) => `${labelOf(row)} has ${book.gradeIn(row)}`),
  ];
}

function listsOfRows(book: OpenGradebook, matches: Match[], anonymous: Match[]): Lists {
  const owners = new Map(matches.flatMap(({ entry, rows }) => rows.map((row) => [row, entry])));
  const remarks = book.rows.flatMap((row) => {
    const said = [...(book.remarksOn?.(row, owners.has(row), book.newGradeIn(row)) ?? [])];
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
