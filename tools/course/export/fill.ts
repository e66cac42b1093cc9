// Matches a course's students to a gradebook's rows, and fills those in.

import type { OpenGradebook } from "../../lms/gradebooks";
import { numberIn, type Row } from "../../lms/gradebooks/gradebook";
import { Directory } from "../identity/directory";
import { rowsInGradebook } from "../identity/lookUp";
import type { Member } from "../record/classList";
import type { ExportEntry, Given } from "./entries";

/** Headings, each with the students that it is about. */
export type Lists = [heading: string, lines: string[]][];

export interface Filling {
  /** Those who are to get feedback. */
  readonly given: Given[];
  readonly lists: Lists;
  /** How many rows were given a mark. */
  readonly filled: number;
  /** Those whom the gradebook calls late. */
  readonly late: ReadonlySet<ExportEntry>;
}

/** Puts each mark in its row. */
export function fillIn(
  book: OpenGradebook,
  entries: readonly ExportEntry[],
  roster: Directory | undefined,
): Filling {
  const directory = new Directory(book);
  const matches = entries.map((entry) => {
    const found = rowsInGradebook(entry.member, directory, roster);
    return typeof found === "string" ? { entry, rows: [], why: found } : { entry, rows: found };
  });
  const claims = new Map<Row, number>();
  for (const row of matches.flatMap(({ rows }) => rows))
    claims.set(row, (claims.get(row) ?? 0) + 1);

  const given: Given[] = [];
  const unmatched: string[] = [];
  const fixed: string[] = [];
  const replaced: string[] = [];
  let filled = 0;
  for (const { entry, rows, why } of matches) {
    if (why || rows.some((row) => claims.get(row)! > 1)) {
      const reason = why ?? "another student fits the same row, so enter the mark by hand";
      const mark = entry.isGiven ? `, with ${entry.standing.total}` : "";
      unmatched.push(`${entry.name}${mark}: ${reason}`);
      // Feedback goes by the download's own id, so it needs no row.
      if (entry.isGiven && entry.member.origin?.system === book.system) given.push(entry);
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

function labelOf({ name, id }: Row): string {
  return `${name} (${id})`;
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
