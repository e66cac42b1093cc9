// Lists the rows that an export holds back, by their likely cause, with the command that sends them.

import { groupBy } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import { shellWord } from "../../shell";
import { type DecidedRow, mayBeDeducted } from "./decideRow";
import type { Lists } from "./report";
import { labelOf } from "./rows";

const NOT_UPLOADED = "if the last export was never uploaded, export again with --not-uploaded";
const LOWERED = `this was sent before, and the late policy may have lowered it, which needs nothing from you; ${NOT_UPLOADED}`;

export function heldLists(course: string, book: OpenGradebook, held: readonly DecidedRow[]): Lists {
  return [...groupBy(held, (row) => likelyCause(book, row))].map(([cause, rows]) => {
    const students = new Set(rows.map(({ entry }) => shellWord(entry.student.word())));
    const lines = rows.map(
      ({ row, record: { found, mark } }) =>
        `${labelOf(row)} has ${found || "no grade"} there, and ${mark} here`,
    );
    const advice = `To send these marks and their feedback anyway, run this and export again: snakes settle ${shellWord(course)} ${[...students].join(" ")} --send`;
    return [`Not sent: ${cause}`, lines, cause === LOWERED ? undefined : advice];
  });
}

function likelyCause(book: OpenGradebook, { entry, row, record, lastSent }: DecidedRow): string {
  const { system } = book;
  const isLate = mayBeDeducted(book, entry) && record.found !== "";
  if (book.isReopened?.(row))
    return `the attempt was reopened, so ${system} hides any grade that it has, and a mark would replace it`;
  if (book.hasLatePolicy && record.found === "0" && !lastSent)
    return `the 0 may be from ${system}'s missing policy`;
  if (isLate && lastSent?.feedback === record.feedback) return LOWERED;
  if (isLate)
    return `the work is late, so ${system}'s late policy may have lowered the grade there`;
  if (lastSent?.found === record.found)
    return `the grade is as it was before the course's mark was sent, so someone may have put it back; ${NOT_UPLOADED}`;
  return `someone has changed the grade in ${system}`;
}
