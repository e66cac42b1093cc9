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
  /** "repeated" was sent before, but nothing shows that it was uploaded. */
  readonly feedback: "sent" | "repeated" | "none";
}

interface Place {
  readonly entry: Given;
  readonly row: Row;
}

/** Puts the marks that are to be sent in their rows. With `all`, every one is. */
export function fillIn(
  book: OpenGradebook,
  places: readonly Place[],
  exports: readonly PastExport[],
  all: boolean,
): Filled[] {
  const sent = new Sent(
    exports.filter(({ system, column }) => system === book.system && column === book.title),
    new Map(book.rows.map((row) => [keyOf(row), book.gradeIn(row)])),
    book.shows,
  );
  return places.map(({ entry, row }): Filled => {
    const { student, standing } = entry;
    const [found, mark, feedback] = [book.gradeIn(row), standing.total!, hash(entry.feedback)];
    const sendOver = student.answers.filter(isAboutSending).map((answer) => answer.sendOver);
    const past = sent.to(keyOf(row), sendOver);
    const state = all ? "sent" : stateOf(found, mark, past, book.shows);
    if (state === "sent") book.setGrade(row, mark);
    const record = {
      row: keyOf(row),
      upload: student.uploads[0]!.id,
      found,
      mark,
      state,
      feedback,
    };
    return { entry, row, record, feedback: feedbackFor(record, past) };
  });
}

function stateOf(found: string, mark: number, past: Past, shows: Shows): ExportedRow["state"] {
  if (found === "") return "sent";
  // This comes first, since rounding can make an earlier mark look like today's.
  if (past.marks.some((earlier) => earlier !== mark && shows(found, earlier))) return "sent";
  if (shows(found, mark)) return "unchanged";
  return past.overruled.includes(found) ? "sent" : "held";
}

function feedbackFor({ state, feedback }: ExportedRow, past: Past): Filled["feedback"] {
  if (state === "held") return "none";
  if (state === "sent" || feedback !== past.feedback) return "sent";
  return past.hasArrived ? "none" : "repeated";
}

function keyOf({ id, name }: Row): string {
  return id || name;
}
