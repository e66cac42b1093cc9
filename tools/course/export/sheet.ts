// marks.csv: the whole class's marks, for a course that has no gradebook to fill in.

import { stringify } from "csv-stringify/sync";
import { printable } from "../../../internal/errors";
import type { ExportEntry } from "./entries";

/** Tells this sheet from the marker's own report, which may have the same name. */
export function isSheet(text: string): boolean {
  return /^\W*id\W+lms_id\W+state\W/.test(text);
}

/** `ids` are the rubric's item ids. With a roster, a last column has each student's real name. */
export function sheetOf(
  entries: readonly ExportEntry[],
  ids: string[],
  hasRoster: boolean,
): string {
  const header = ["id", "lms_id", "state", "late", ...ids, "adjust", "total", "comment"];
  const rows = entries.map((entry) => {
    const { student, state, isLate, comment } = entry;
    const standing = entry.isGiven ? entry.standing : undefined;
    return [
      printable(student.name),
      printable(student.origin?.id ?? ""),
      state,
      isLate ? "late" : "",
      ...ids.map((id) => standing && (standing.marks[id] ?? 0)),
      standing?.adjust,
      standing?.total,
      comment.split("\n").map(printable).join("\n"),
      ...(hasRoster ? [printable(student.realName ?? "")] : []),
    ];
  });
  // A negative number is no formula, so only text is escaped. Without a BOM, Excel misreads accents.
  const string = (text: string): string => text.replace(/^[=+\-@\t\r]/, "'$&");
  return stringify([hasRoster ? [...header, "name"] : header, ...rows], {
    bom: true,
    cast: { string },
  });
}
