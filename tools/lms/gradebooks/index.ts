// Reads any system's gradebook, and writes it back in the dialect that it came in.

import { stringify } from "csv-stringify/sync";
import { readBrightspace } from "./brightspace";
import { readCanvas } from "./canvas";
import type { Cells, Gradebook, GradeColumn, Row, Wanted } from "./gradebook";
import { readMoodle } from "./moodle";
import { readTable } from "./table";

export interface OpenGradebook extends Gradebook, GradeColumn {
  readonly setGrade: (row: Row, grade: number) => void;
  readonly text: () => string;
}

/** Returns undefined if a table is no system's gradebook. */
export function gradebookIn(table: Cells[]): Gradebook | undefined {
  return readCanvas(table) ?? readBrightspace(table) ?? readMoodle(table);
}

export function readGradebook(text: string, wanted: Wanted): OpenGradebook {
  const found = readTable(text, gradebookIn);
  if (!found) {
    throw new Error(
      "it is not a gradebook; use the CSV of Canvas's gradebook export, Moodle's grading worksheet or Brightspace's grade export",
    );
  }
  const book = { ...found.content, ...found.content.columnFor(wanted) };
  return opened(book, found.delimiter, text.includes("\r\n") ? "\r\n" : "\n");
}

function opened(book: Gradebook & GradeColumn, separator: string, lineEnd: string): OpenGradebook {
  const mark =
    book.numbers.map((cell) => /^\d+([.,])\d\d?$/.exec(cell.trim())?.[1]).find(Boolean) ??
    (separator === ";" ? "," : ".");
  // Canvas reads no tabs. Nothing is escaped as a formula, which Moodle would take for a change.
  const delimiter = separator === "\t" && book.system === "Canvas" ? "," : separator;
  return {
    ...book,
    setGrade: ({ cells }, grade) => (cells[book.column] = `${grade}`.replace(".", mark)),
    text: () =>
      stringify(book.table(), { delimiter, record_delimiter: lineEnd, quoted_match: /[\r\n]/ }),
  };
}
