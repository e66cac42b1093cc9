// Matches a course's students to a gradebook's rows, and fills those in.

import { systemOf } from "../../lms";
import type { OpenGradebook } from "../../lms/gradebooks";
import { numberIn, type Row } from "../../lms/gradebooks/gradebook";
import type { Directory } from "../identity/directory";
import { questionText } from "../questions";
import type { Member } from "../record/classList";
import type { ExportEntry, Given } from "./entries";
import { labelOf, matchRows } from "./rows";

/** Headings, each with the students that it is about. */
export type Lists = [heading: string, lines: string[]][];

export interface Filling {
  /** Those who are to get feedback. */
  readonly given: Given[];
  readonly lists: Lists;
  /** The questions that only the gradebook raises. */
  readonly questions: string[];
  /** How many rows were given a mark. */
  readonly filled: number;
  /** Those whom the gradebook calls late. */
  readonly late: ReadonlySet<ExportEntry>;
}

/** Puts each mark in its row. */
export function fillIn(
  course: string,
  book: OpenGradebook,
  entries: readonly ExportEntry[],
  roster: Directory | undefined,
): Filling {
  const matches = matchRows(
    book,
    entries.filter(({ member }) => !member.question),
    roster,
  );
  const claims = new Set(matches.flatMap(({ rows }) => rows));

  const given: Given[] = [];
  const questions: string[] = [];
  const unmatched: string[] = [];
  const fixed: string[] = [];
  const replaced: string[] = [];
  let filled = 0;
  for (const { entry, rows, why, near } of matches) {
    if (why) {
      const mark = entry.isGiven ? `, with ${entry.standing.total}` : "";
      const { origin } = entry.member;
      // Feedback on anonymous work goes by the download's own id, and its marks are entered by hand.
      if (origin?.system === book.system && systemOf(origin)!.isAnonymous?.(origin)) {
        unmatched.push(`${entry.name}${mark}: ${why}`);
        if (entry.isGiven) given.push(entry);
      } else {
        const asked = { ...entry.member, realName: `${entry.name}${mark && `${mark},`}` };
        questions.push(questionText(course, asked, { about: "who", text: why, near }));
      }
      continue;
    }
    const open = rows.filter((row) => !book.whyFixed?.(row));
    for (const row of rows.filter((one) => !open.includes(one)))
      fixed.push(`${rows.length > 1 ? labelOf(row) : entry.name} ${book.whyFixed!(row)}`);
    if (!entry.isGiven || open.length === 0) continue;
    const { total } = entry.standing;
    for (const row of open) {
      const old = numberIn(row.cells[book.column]);
      if (old >= 0 && old !== total) replaced.push(`${labelOf(row)}: from ${old} to ${total}`);
      book.setGrade(row, total!);
    }
    filled += open.length;
    given.push(entry);
  }
  const absent = book.rows
    .filter((row) => !claims.has(row))
    .map((row) => `${labelOf(row)} ${book.whyFixed?.(row) ?? ""}`.trim());
  const late = matches.filter(({ rows }) => rows.some((row) => book.isLate?.(row)));
  return {
    given,
    filled,
    questions,
    late: new Set(late.map(({ entry }) => entry)),
    lists: [
      [`Left as ${book.system} has them`, fixed],
      [`Changed from the grade that ${book.system} has`, replaced],
      [`To check in ${book.system}`, remarksOf(book, matches)],
      ["In the gradebook with no work matched, and left as they were", absent],
      ["Not matched to a row, so their marks are not in the gradebook", unmatched],
    ],
  };
}

/** Lists what the LMS says of each row that a mark may not allow for. */
function remarksOf(
  book: OpenGradebook,
  matches: { entry: ExportEntry; rows: readonly Row[] }[],
): string[] {
  const owners = new Map(
    matches.flatMap(({ entry, rows }) => rows.map((row) => [row, entry.member])),
  );
  return book.rows.flatMap((row) => {
    const member = owners.get(row);
    const work = member && { downloaded: lastDownload(member, book.system) };
    const remarks = [...(book.remarksOn?.(row, work) ?? [])];
    return remarks.length > 0 ? `${labelOf(row)}: ${remarks.join("; ")}` : [];
  });
}

/** The latest time by which the course had the student's work from a system or, failing that, at all. */
function lastDownload({ uploads }: Member, system: string): number | undefined {
  const own = uploads.filter(({ origin }) => origin?.system === system);
  const times = (own.length > 0 ? own : uploads).map((one) =>
    Date.parse(one.downloaded ?? one.received),
  );
  return times.some(Boolean) ? Math.max(...times.filter(Boolean)) : undefined;
}
