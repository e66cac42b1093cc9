// Decides whether a row's mark and feedback are sent, from its own cell and what was last sent to it.

import { hash } from "../../hash";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { isAboutSending } from "../record/answers";
import type { ExportedRow } from "../record/exports";
import type { ExportedMark } from "./entries";
import { type ExportHistory, type PastRow, rowKey } from "./sent";

interface StudentRow {
  readonly entry: ExportedMark;
  readonly row: Row;
}

export interface DecidedRow extends StudentRow {
  readonly record: ExportedRow;
  readonly lastSent?: PastRow;
}

/** Puts the mark in the row if it is to be sent. With `all`, it always is. */
export function decideRow(
  book: OpenGradebook,
  { entry, row }: StudentRow,
  history: ExportHistory,
  all: boolean,
): DecidedRow {
  const [found, mark, feedback] = [book.gradeIn(row), entry.standing.total!, hash(entry.feedback)];
  const lastSent = history.lastMark(row);
  let state = all ? "sent" : stateOf(book, { entry, row }, lastSent?.mark);
  if (state === "held" && maySendOver({ entry, row }, found, history)) state = "sent";
  if (state === "sent") book.setGrade(row, mark);
  const hasArrived = state === "unchanged" && history.lastFeedback(row)?.feedback === feedback;
  const upload = entry.student.uploads[0]!.id;
  const record = { row: rowKey(row), upload, found, mark, state, feedback, hasArrived };
  return { entry, row, lastSent, record };
}

function stateOf(
  book: OpenGradebook,
  { entry, row }: StudentRow,
  sent: number | undefined,
): ExportedRow["state"] {
  const [cell, mark] = [book.gradeIn(row), entry.standing.total!];
  if (book.isReopened?.(row)) return "held";
  if (sent === undefined && cell === "") return "sent";
  if (sent !== undefined && sent !== mark && book.shows(cell, sent)) return "sent";
  // Our earlier 10, less a late penalty, shows as 9. So a 9 in the cell does not prove that a new mark of 9
  // has arrived.
  if (sent !== mark && mayBeDeducted(book, entry)) return "held";
  return book.shows(cell, mark) ? "unchanged" : "held";
}

export function mayBeDeducted(book: OpenGradebook, { isLate, student }: ExportedMark): boolean {
  return !!book.hasLatePolicy && !!isLate && student.origin?.system === book.system;
}

/** Tells whether a person answered --send about this very value in the cell, since a mark was last sent to it. */
function maySendOver({ entry, row }: StudentRow, cell: string, history: ExportHistory): boolean {
  const answered = entry.student.answers.filter(isAboutSending).map(({ sendOver }) => sendOver);
  const since = history.lastMark(row)?.from.number ?? 0;
  return history.all
    .filter(({ id, number }) => answered.includes(id) && number >= since)
    .some(({ rows }) => rows.some((one) => one.row === rowKey(row) && one.found === cell));
}
