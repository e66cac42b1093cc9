// Reads any system's gradebook, and writes it back in the dialect that it came in.

import { stringify } from "csv-stringify/sync";
import { readBlackboard } from "./blackboard";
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
  return readCanvas(table) ?? readBrightspace(table) ?? readBlackboard(table) ?? readMoodle(table);
}

export function readGradebook(text: string, wanted: Wanted): OpenGradebook {
  const found = readTable(text, gradebookIn);
  if (!found) {
    throw new Error(
      "it is not a gradebook, or has had rows added or headings changed; use the CSV of Canvas's gradebook export, Moodle's grading worksheet, Brightspace's grade export or Blackboard's Grade Center download",
    );
  }
  if (found.content.rows.length === 0) throw new Error("it has no students; export it again");
  const book = { ...found.content, ...found.content.columnFor(wanted) };
  return opened(book, found.delimiter, text.includes("\r\n") ? "\r\n" : "\n");
}

function opened(book: Gradebook & GradeColumn, separator: string, lineEnd: string): OpenGradebook {
  const mark =
    book.numbers.map((cell) => /^\d+([.,])\d\d?$/.exec(cell.trim())?.[1]).find(Boolean) ??
    (separator === ";" ? "," : ".");
  const filled = new Set<Row>();
  // Nothing is escaped as a formula, which an LMS would take for a change.
  const options = { delimiter: separator, record_delimiter: lineEnd, quoted_match: /[\r\n]/ };
  return {
    ...book,
    setGrade(row, grade) {
      row.cells[book.column] = `${grade}`.replace(".", mark);
      filled.add(row);
    },
    text() {
      const table = book.table(book.rows.filter((row) => filled.has(row)));
      return stringify(table, { ...options, ...book.dialect?.(separator) });
    },
  };
}
