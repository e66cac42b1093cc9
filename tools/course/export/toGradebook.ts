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
import type { Student } from "../record/classList";
import { type Exported, type ExportedRow, type PastExport, sendsFeedback } from "../record/exports";
import { timeText } from "../record/history";
import { type DecidedRow, decideRow } from "./decideRow";
import type { ExportedMark, ExportEntry } from "./entries";
import { forUpload } from "./feedback";
import { heldLists } from "./held";
import type { Lists } from "./report";
import { labelOf, matchRows, type RowMatch } from "./rows";
import { type ExportHistory, historyFor, rowKey } from "./sent";

/** The files, lists and instructions of an export, whether to a gradebook or to marks.csv. */
export interface Sending {
  readonly files: Map<string, string | Buffer>;
  /**
   * `given` lists the students whose mark or feedback is sent. `byHand` lists those of them whose
   * feedback the instructor must deliver, as the LMS cannot take it in a zip.
   */
  readonly given: readonly ExportedMark[];
  readonly byHand: readonly ExportedMark[];
  /** Questions about students who match no row of the gradebook. */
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
  const known = entries.filter(({ student }) => !student.question);
  const history = historyFor(book, exports, notUploaded);
  const matches = keptToTheirRows(matchRows(book, known, roster), history, course);
  const filled = matches.flatMap(({ entry, rows, why }) =>
    entry.isGiven && !why
      ? rows
          .filter((row) => !book.whyFixed?.(row))
          .map((row) => decideRow(book, { entry, row }, history, all))
      : [],
  );
  const withFeedback = filled.filter(({ record }) => sendsFeedback(record));
  const marked = rowsThatAre("sent", filled);
  const unmatched = matches.filter(({ why }) => why);
  // Anonymous work matches no row. Its feedback can still be uploaded, but its marks must be typed in.
  const anonymous = unmatched.filter(({ entry }) => isAnonymous(entry.student, book));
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
    const why =
      book.byHand ??
      `${book.system} cannot take feedback for work that was not handed in through it as files`;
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

function rowsThatAre(state: ExportedRow["state"], filled: readonly DecidedRow[]): DecidedRow[] {
  return filled.filter(({ record }) => record.state === state);
}

function isAnonymous({ origin }: Student, { system }: OpenGradebook): boolean {
  return origin?.system === system && !!systemOf(origin)!.isAnonymous?.(origin);
}

function summaryOf(book: OpenGradebook, filled: readonly DecidedRow[], feedback: number): string {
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

function questionOn(course: string, { entry, why, near }: RowMatch): string {
  const asked = { ...entry.student, realName: `${withMark(entry)}${entry.isGiven ? "," : ""}` };
  return questionText(course, asked, { about: "who", text: why!, near });
}

/** Unmatches a student whose mark was exported to another row before, unless a person has since answered --is. */
function keptToTheirRows(matches: RowMatch[], history: ExportHistory, course: string): RowMatch[] {
  const byUpload = groupBy(history.rows.filter(sendsFeedback), ({ upload }) => upload);
  return matches.map((match) => {
    const { uploads, answers } = match.entry.student;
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

function changedMarks({ system }: OpenGradebook, sent: readonly DecidedRow[]): Lists[number] {
  const changed = sent.filter(({ record: { found, mark }, lastSent }) =>
    found === "" ? lastSent : found !== `${mark}`,
  );
  return [
    `Sent, in place of the grade that ${system} has`,
    changed.map(
      ({ row, record }) => `${labelOf(row)}: from ${record.found || "no grade"} to ${record.mark}`,
    ),
  ];
}

/**
 * Lists rows that still show our mark although the work is now someone else's. An import cannot safely
 * clear a cell.
 */
function strandedMarks(
  book: OpenGradebook,
  matches: RowMatch[],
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

function listsOfRows(book: OpenGradebook, matches: RowMatch[], anonymous: RowMatch[]): Lists {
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
    [`Not sent, as ${book.system} does not let this grade change`, labels(true)],
    [`To check in ${book.system}`, remarks],
    ["In the gradebook with no work matched, and left as they were", labels(false)],
    [
      "Not matched to a row, so their marks are not in the gradebook",
      anonymous.map(({ entry, why }) => `${withMark(entry)}: ${why}`),
    ],
  ];
}
