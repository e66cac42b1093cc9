// What the course has sent to a gradebook. It cannot know whether an export was uploaded, so each one
// counts unless a later one read the very same file, or a person has said that it was not uploaded.

import { groupBy } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { type ExportedRow, type PastExport, sendsFeedback } from "../record/exports";

export type PastRow = ExportedRow & { readonly from: PastExport };

export interface ExportHistory {
  /**
   * `all` has every export. `rows` has the rows of those that still count and went to this LMS. Both
   * are oldest first.
   */
  readonly all: readonly PastExport[];
  readonly rows: readonly PastRow[];
  /** The last record that sent a mark to this row and column, and the last that sent feedback to it. */
  readonly lastMark: (row: Row) => PastRow | undefined;
  readonly lastFeedback: (row: Row) => PastRow | undefined;
  readonly notUploaded?: PastExport;
}

/** Throws if the gradebook is older than the one that the last export read. */
export function historyFor(
  book: OpenGradebook,
  all: readonly PastExport[],
  isNotUploaded: boolean,
): ExportHistory {
  const cells = new Map(book.rows.map((row) => [rowKey(row), book.gradeIn(row)]));
  const isToThisColumn = ({ system, column, rows }: PastExport): boolean =>
    system === book.system && column === book.title && rows.some(({ row }) => cells.has(row));
  const last = all.findLast(isToThisColumn);
  const differs = last?.rows.some(({ row, found }) => (cells.get(row) ?? found) !== found);
  if (differs && book.downloaded < Math.min(last!.downloaded, Date.parse(last!.when)))
    throw new Error(
      "this gradebook is older than the one that the last export read, and could undo newer grades; download it again",
    );

  const lastFromFile = new Map(all.map((one) => [one.file ?? one.id, one]));
  lastFromFile.delete(book.fileHash);
  const kept = all.filter((one) => lastFromFile.get(one.file ?? one.id) === one);
  const notUploaded = kept.findLast(
    (one) => isNotUploaded && isToThisColumn(one) && one.rows.some(sendsFeedback),
  );
  const dropped = new Set([notUploaded?.id, ...kept.map((one) => one.notUploaded)]);
  const rows = kept
    .filter(({ id, system }) => !dropped.has(id) && system === book.system)
    .flatMap((from) => from.rows.map((row) => ({ ...row, from })));
  const byRow = groupBy(
    rows.filter(({ from }) => from.column === book.title),
    ({ row }) => row,
  );
  return {
    all,
    rows,
    notUploaded,
    lastMark: (row) => byRow.get(rowKey(row))?.findLast(({ state }) => state === "sent"),
    lastFeedback: (row) => byRow.get(rowKey(row))?.findLast(sendsFeedback),
  };
}

export function rowKey({ id, name }: Row): string {
  return id || name;
}
