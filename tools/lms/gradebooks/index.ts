// Reads any system's gradebook, and writes it back in the dialect that it came in.

import { stringify } from "csv-stringify/sync";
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
  readonly downloaded: number;
  /** The grade that a row had when the gradebook was read, or "" if it had none. */
  readonly gradeIn: (row: Row) => string;
  /** Tells whether such a grade is a mark, at the precision that the system shows. */
  readonly shows: (grade: string, mark: number) => boolean;
  readonly setGrade: (row: Row, grade: number) => void;
  readonly text: () => string;
}

/** Returns undefined if a table is no system's gradebook. */
export function gradebookIn(table: Cells[]): Gradebook | undefined {
  return readCanvas(table) ?? readBrightspace(table) ?? readBlackboard(table) ?? readMoodle(table);
}

/** `earlier` has the headings of the columns that were used before, and `downloaded` is when the file was. */
export function readGradebook(
  text: string,
  { earlier = [], ...wanted }: Wanted & { earlier?: readonly string[] },
  downloaded: number,
): OpenGradebook {
  const found = readTable(text, gradebookIn);
  if (!found) {
    throw new Error(
      "it is not a gradebook, or has had rows added or headings changed; use the CSV of Canvas's gradebook export, Moodle's grading worksheet, Brightspace's grade export or Blackboard's Grade Center download",
    );
  }
  if (found.content.rows.length === 0) throw new Error("it has no students; export it again");
  const column = wanted.column ?? earlier.findLast((one) => found.content.header.includes(one));
  const book = { ...found.content, ...found.content.columnFor({ ...wanted, column }) };
  return opened(book, found.delimiter, text.includes("\r\n") ? "\r\n" : "\n", downloaded);
}

function opened(
  book: Gradebook & GradeColumn,
  separator: string,
  lineEnd: string,
  downloaded: number,
): OpenGradebook {
  const mark =
    book.numbers.map((cell) => /^\d+([.,])\d\d?$/.exec(cell.trim())?.[1]).find(Boolean) ??
    (separator === ";" ? "," : ".");
  const filled = new Map<Row, Row>();
  const scale = 10 ** (book.decimals ?? 2);
  // Nothing is escaped as a formula, which an LMS would take for a change.
  const options = { delimiter: separator, record_delimiter: lineEnd, quoted_match: /[\r\n]/ };
  return {
    ...book,
    downloaded,
    gradeIn({ cells }) {
      const grade = cells[book.column]!.replace(book.ownWords ?? "", "").trim();
      return Number.isNaN(numberIn(grade)) ? grade : `${numberIn(grade)}`;
    },
    // A mark has two decimals, which a binary number holds a little over or under.
    shows: (grade, total) => numberIn(grade) === Math.round(total * scale + 1e-6) / scale,
    setGrade(row, grade) {
      const cells = row.cells.with(book.column, `${grade}`.replace(".", mark));
      filled.set(row, { ...row, cells });
    },
    text() {
      const table = book.table(
        book.rows.flatMap((row) => filled.get(row) ?? []),
        downloaded,
      );
      return stringify(table, { ...options, ...book.dialect?.(separator) });
    },
  };
}
