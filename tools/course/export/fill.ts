// Decides, for each row of a gradebook, whether its mark and its feedback are sent.

import { hash } from "../../hash";
import type { OpenGradebook } from "../../lms/gradebooks";
import type { Row } from "../../lms/gradebooks/gradebook";
import { isAboutSending } from "../record/answers";
import type { ExportedRow, PastExport } from "../record/exports";
import type { Given } from "./entries";
import { type Past, Sent, type Shows } from "./sent";

export interface Filled extends Place {
  readonly record: ExportedRow;
  readonly past: Past;
}

interface Place {
  readonly entry: Given;
  readonly row: Row;
}

/** Reads a gradebook beside the exports that went to it, or throws if it is older than the last one's. */
export function sentTo(book: OpenGradebook, exports: readonly PastExport[]): Sent {
  const cells = new Map(book.rows.map((row) => [keyOf(row), book.gradeIn(row)]));
  const own = exports.filter(
    ({ system, column, rows }) =>
      system === book.system && column === book.title && rows.some(({ row }) => cells.has(row)),
  );
  const last = own.at(-1);
  const differs = last?.rows.some(({ row, found }) => (cells.get(row) ?? found) !== found);
  if (differs && book.downloaded < last!.downloaded)
    throw new Error(
      "this gradebook is older than the one that the last export read, and could undo newer grades; download it again",
    );
  return new Sent(own, cells, book.shows);
}

/** Puts the marks that are to be sent in their rows. With `all`, every one is. */
export function fillIn(
  book: OpenGradebook,
  places: readonly Place[],
  sent: Sent,
  all: boolean,
): Filled[] {
  return places.map(({ entry, row }): Filled => {
    const { student, standing } = entry;
    const [found, mark, feedback] = [book.gradeIn(row), standing.total!, hash(entry.feedback)];
    const sendOver = student.answers.filter(isAboutSending).map((answer) => answer.sendOver);
    const past = sent.to(keyOf(row), sendOver);
    const state = all ? "sent" : stateOf(found, mark, past, book.shows);
    if (state === "sent") book.setGrade(row, mark);
    const hasArrived = state === "unchanged" && past.hasArrived && past.last?.feedback === feedback;
    const upload = student.uploads[0]!.id;
    return {
      entry,
      row,
      past,
      record: { row: keyOf(row), upload, found, mark, state, feedback, hasArrived },
    };
  });
}

function stateOf(found: string, mark: number, past: Past, shows: Shows): ExportedRow["state"] {
  if (found === "") return "sent";
  // This comes first, since rounding can make an earlier mark look like today's.
  if (past.marks.some((earlier) => earlier !== mark && shows(found, earlier))) return "sent";
  if (shows(found, mark)) return "unchanged";
  return past.overruled.includes(found) ? "sent" : "held";
}

export function keyOf({ id, name }: Row): string {
  return id || name;
}
