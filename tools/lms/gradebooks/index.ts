// Reads any system's gradebook, and writes it back in the dialect that it came in.

import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { readBrightspace } from "./brightspace";
import { readCanvas } from "./canvas";
import type { Cells, Gradebook, Row, Wanted } from "./gradebook";
import { readMoodle } from "./moodle";

export interface OpenGradebook extends Gradebook {
  readonly setGrade: (row: Row, grade: number) => void;
  readonly text: () => string;
}

/** A spreadsheet's title lines may stand above the headings. */
const MOST_TITLE_ROWS = 5;

export function readGradebook(text: string, wanted: Wanted): OpenGradebook {
  for (const delimiter of [",", ";", "\t"]) {
    const table = tableOf(text, delimiter);
    for (let top = 0; top < Math.min(MOST_TITLE_ROWS, table.length); top++) {
      const rows = squared(table.slice(top));
      const book =
        readCanvas(rows, wanted) ?? readBrightspace(rows, wanted) ?? readMoodle(rows, wanted);
      if (book) return opened(book, delimiter, text.includes("\r\n") ? "\r\n" : "\n");
      // A row of many cells is the headings, and the next must not be taken for them.
      if (table[top]!.filter((cell) => cell.trim() !== "").length > 3) break;
    }
  }
  throw new Error(
    "it is not a gradebook; use the CSV of Canvas's gradebook export, Moodle's grading worksheet or Brightspace's grade export",
  );
}

function tableOf(text: string, delimiter: string): Cells[] {
  try {
    const rows: Cells[] = parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      record_delimiter: ["\r\n", "\n", "\r"],
    });
    return rows.filter((cells) => cells.some((cell) => cell.trim() !== ""));
  } catch {
    return []; // Another separator may fit.
  }
}

/** Makes every row as long as the headings, which a spreadsheet may have padded or cut short. */
function squared([first = [], ...body]: Cells[]): Cells[] {
  const header = first.map((cell) => cell.trim());
  const width = header.findLastIndex((cell) => cell !== "") + 1;
  return [header, ...body].map((cells) => Array.from({ length: width }, (_, i) => cells[i] ?? ""));
}

function opened(book: Gradebook, separator: string, lineEnd: string): OpenGradebook {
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
