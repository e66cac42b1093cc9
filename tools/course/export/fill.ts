// Matches a course's students to a gradebook's rows, and fills those in.

import { groupBy } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Standing } from "../decide";
import type { Student } from "../records";

/** Headings, each with the students that it is about. */
export type Lists = [heading: string, lines: string[]][];

export interface Entry {
  readonly student: Student;
  readonly name: string;
  readonly standing: Standing;
  /** Why no mark is given, if none is. */
  readonly withheld?: string;
}

/** Puts each mark in its row. Returns those who are to get feedback, and lists of the others. */
export function fillIn(
  book: OpenGradebook,
  entries: readonly Entry[],
): { given: Entry[]; lists: Lists; filled: number; late: Set<Entry> } {
  const found = entries.map((entry) => ({
    entry,
    rows: book.find(entry.student.marked.origin?.name ?? entry.name, entry.student.marked.origin),
  }));
  const label = (row: Row): string => `${row.name} (${row.id})`;
  const claims = groupBy(
    found.flatMap(({ rows }) => (typeof rows === "string" ? [] : rows)),
    label,
  );
  const [given, unmatched, fixed]: [Entry[], string[], string[]] = [[], [], []];
  let filled = 0;
  for (const { entry, rows } of found) {
    const { name, standing, withheld, student } = entry;
    const isShared =
      typeof rows !== "string" && rows.some((row) => claims.get(label(row))!.length > 1);
    if (typeof rows === "string" || isShared) {
      const reason = isShared
        ? "another student fits the same row, so enter the mark by hand"
        : rows;
      unmatched.push(`${name}${withheld ? "" : `, with ${standing.total}`}: ${reason}`);
      // Feedback goes by the download's own id, so it needs no row.
      if (!withheld && student.marked.origin?.system === book.system) given.push(entry);
      continue;
    }
    fixed.push(...rows.flatMap((row) => (row.fixed ? `${name} ${row.fixed}` : [])));
    const open = withheld ? [] : rows.filter((row) => !row.fixed);
    for (const row of open) {
      book.setGrade(row, standing.total!);
      filled++;
      if (standing.comment) book.addComment?.(row, standing.comment);
    }
    if (open.length > 0) given.push(entry);
  }
  const absent = book.rows
    .filter((row) => !claims.has(label(row)))
    .map((row) => `${label(row)}${row.fixed ? ` ${row.fixed}` : ""}`);
  return {
    given,
    filled,
    late: new Set(
      found.flatMap(({ entry, rows }) =>
        typeof rows !== "string" && rows.some(({ late }) => late) ? entry : [],
      ),
    ),
    lists: [
      [`Left as ${book.system} has them`, fixed],
      ["In the gradebook with no work matched, and left as they were", absent],
      ["Not matched to a row, so their marks are not in the gradebook", unmatched],
    ],
  };
}
