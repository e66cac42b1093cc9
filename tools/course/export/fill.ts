// Decides whether a row's mark and feedback are sent, from its own cell and what was last sent to it.

import { hash } from "../../hash";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { isAboutSending } from "../record/answers";
import type { ExportedRow } from "../record/exports";
import type { Given } from "./entries";
import { type ExportHistory, type PastRow, rowKey } from "./sent";

interface StudentRow {
  readonly entry: Given;
  readonly row: Row;
}

export interface Filled extends StudentRow {
  readonly record: ExportedRow;
  readonly lastSent?: PastRow;
}

/** Puts the mark in the row if it is to be sent. With `all`, it always is. */
export function fillIn(
  book: OpenGradebook,
  { entry, row }: StudentRow,
  history: ExportHistory,
  all: boolean,
): Filled {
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
  // After a deduction, the cell may equal a mark that the LMS has never been given.
  if (sent !== mark && mayBeDeducted(book, entry)) return "held";
  return book.shows(cell, mark) ? "unchanged" : "held";
}

export function mayBeDeducted(book: OpenGradebook, { isLate, student }: Given): boolean {
  return !!book.hasLatePolicy && !!isLate && student.origin?.system === book.system;
}

/** A person's --send covers the cell that they were shown, until a mark is next sent to it. */
function maySendOver({ entry, row }: StudentRow, cell: string, history: ExportHistory): boolean {
  const answered = entry.student.answers.filter(isAboutSending).map(({ sendOver }) => sendOver);
  const since = history.lastMark(row)?.from.number ?? 0;
  return history.all
    .filter(({ id, number }) => answered.includes(id) && number >= since)
    .some(({ rows }) => rows.some((one) => one.row === rowKey(row) && one.found === cell));
}
