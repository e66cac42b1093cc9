// Reads any system's gradebook, and writes it back in the dialect that it came in.

import { stringify } from "csv-stringify/sync";
import { quote } from "../../../internal/errors";
import { hash } from "../../hash";
import { readBlackboard } from "./blackboard";
import { readBrightspace } from "./brightspace";
import { readCanvas } from "./canvas";
import {
  type Cells,
  type Gradebook,
  type GradeColumn,
  numberIn,
  type Row,
  type Wanted,
} from "./gradebook";
import { readMoodle } from "./moodle";
import { readTable } from "./table";

export interface OpenGradebook extends Gradebook, GradeColumn {
  /** When the file was written, which is never later than now. */
  readonly downloaded: number;
  /** A hash of the file's text, its time and the column, to recognise the very same gradebook. */
  readonly fileHash: string;
  /** The grade that a row had when the gradebook was read, or "" if it had none. */
  readonly gradeIn: (row: Row) => string;
  /** Tells whether a cell's grade equals a mark, at the precision that the LMS shows. */
  readonly shows: (grade: string, mark: number) => boolean;
  readonly setGrade: (row: Row, grade: number) => void;
  readonly newGradeIn: (row: Row) => number | undefined;
  /** The file to upload, and what to do with it. */
  readonly text: () => string;
  readonly steps: (file: string) => string[];
}

interface EarlierColumns {
  /** The headings of the columns that were used before, and what to do if the gradebook has none of them. */
  readonly earlier?: readonly string[];
  readonly advice?: string;
}

/** Returns undefined if a table is no system's gradebook. */
export function gradebookIn(table: Cells[]): Gradebook | undefined {
  return readCanvas(table) ?? readBrightspace(table) ?? readBlackboard(table) ?? readMoodle(table);
}

/**
 * `written` is when the gradebook's file was last modified, in milliseconds since 1970. It is taken as
 * the time of the download.
 */
export function readGradebook(
  text: string,
  { earlier = [], advice, ...wanted }: Wanted & EarlierColumns,
  written: number,
): OpenGradebook {
  const found = readTable(text, gradebookIn);
  if (!found) {
    throw new Error(
      "it is not a gradebook, or has had rows added or headings changed; use the CSV of Canvas's gradebook export, Moodle's grading worksheet, Brightspace's grade export or Blackboard's Grade Center download",
    );
  }
  if (found.content.rows.length === 0) throw new Error("it has no students; export it again");
  const column = wanted.column ?? earlier.findLast((one) => found.content.header.includes(one));
  if (column === undefined && earlier.length > 0)
    throw new Error(
      `it lacks the last export's column, ${quote(earlier.at(-1)!)}; ${advice}; for the same class, name the column with --column`,
    );
  const book = { ...found.content, ...found.content.columnFor({ ...wanted, column }) };
  return opened(book, found.delimiter, text, written);
}

function opened(
  book: Gradebook & GradeColumn,
  separator: string,
  text: string,
  written: number,
): OpenGradebook {
  const downloaded = Math.min(written, Date.now());
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const mark =
    book.numbers.map((cell) => /^\d+([.,])\d\d?$/.exec(cell.trim())?.[1]).find(Boolean) ??
    (separator === ";" ? "," : ".");
  const filled = new Map<Row, number>();
  const scale = 10 ** (book.decimals ?? 2);
  // Cells are not escaped against formulas, because the LMS would see that as an edit.
  const options = { delimiter: separator, record_delimiter: lineEnd, quoted_match: /[\r\n]/ };
  return {
    ...book,
    downloaded,
    fileHash: hash([text, written, book.title]),
    gradeIn({ cells }) {
      const grade = cells[book.column]!.replace(book.ownWords ?? "", "").trim();
      return Number.isNaN(numberIn(grade)) ? grade : `${numberIn(grade)}`;
    },
    // The 1e-6 allows for floating-point error in a mark with two decimals.
    shows: (grade, total) => numberIn(grade) === Math.round(total * scale + 1e-6) / scale,
    setGrade: (row, grade) => filled.set(row, grade),
    newGradeIn: (row) => filled.get(row),
    text() {
      const rows = book.rows
        .filter((row) => filled.has(row))
        .map((row) => row.cells.with(book.column, `${filled.get(row)}`.replace(".", mark)));
      return stringify(book.table(rows, downloaded), { ...options, ...book.dialect?.(separator) });
    },
    steps: (file) => book.gradeSteps(file, filled, downloaded),
  };
}
