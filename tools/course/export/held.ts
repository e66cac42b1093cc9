// Lists the rows that an export holds back, by their likely cause, with the command that sends them.

import { groupBy } from "../../lists";
import type { OpenGradebook } from "../../lms/gradebooks";
import { shellWord } from "../../shell";
import { type Filled, mayBeDeducted } from "./fill";
import type { Lists } from "./report";
import { labelOf } from "./rows";

export function heldLists(course: string, book: OpenGradebook, held: readonly Filled[]): Lists {
  return [...groupBy(held, (row) => likelyCause(book, row))].map(([cause, rows]) => {
    const students = new Set(rows.map(({ entry }) => shellWord(entry.member.word())));
    const lines = rows.map(
      ({ row, record: { found, mark } }) =>
        `${labelOf(row)} has ${found || "no grade"} there, and ${mark} here`,
    );
    const command = `snakes settle ${shellWord(course)} ${[...students].join(" ")} --send`;
    return [
      `Not sent: ${cause}`,
      lines,
      `To send these anyway, run this and export again: ${command}`,
    ];
  });
}

function likelyCause(book: OpenGradebook, { entry, row, record, lastSent }: Filled): string {
  const { system } = book;
  if (book.isReopened?.(row))
    return `the attempt was reopened, so ${system} hides any grade that it has, and a mark would replace it`;
  if (lastSent?.found === record.found)
    return `${system} does not show the mark that was last sent; if that export was never uploaded, export again with --not-uploaded`;
  if (mayBeDeducted(book, entry) && record.found !== "")
    return `the work is late, so ${system}'s late policy may have lowered the grade, or its missing policy entered it`;
  return `someone has changed the grade in ${system}`;
}
