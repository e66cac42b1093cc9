// Reads a table as a spreadsheet may have saved it: any separator, a title, empty rows.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { CsvError, parse } from "csv-parse/sync";
import { readText } from "../../../internal/files";
import type { Cells } from "./gradebook";

/** A spreadsheet's title lines may stand above the headings. */
const MOST_TITLE_ROWS = 5;
const MOST_LINES = 100_000;
const MOST_CELLS = 1_000_000;

/**
 * Reads the text of a file that should be a CSV, and may be a spreadsheet's own file. Nothing in a file
 * says which old encoding it is in, and the wrong one would garble names, so only Unicode is taken.
 */
export function readCsvText(path: string): string {
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    const message = (error as Error).message.replace("plain text", "CSV");
    throw new Error(message, { cause: error });
  }
  if (isUnicode(readFileSync(path))) return text;
  throw new Error(
    'its encoding is not UTF-8, so its names could be garbled; save it as "CSV UTF-8"',
  );
}

/** A zero byte means UTF-16, since `readText` has already refused binary files. */
export function isUnicode(bytes: Buffer): boolean {
  return isUtf8(bytes) || bytes.includes(0);
}

/** Tries each separator, and each row that could be the headings, until `read` accepts the table. */
export function readTable<Content>(
  text: string,
  read: (table: Cells[]) => Content | undefined,
): { content: Content; delimiter: string } | undefined {
  const lines = text.replace(/\r\n?/g, "\n");
  if (lines.split("\n", MOST_LINES + 2).length > MOST_LINES + 1)
    throw new Error(`it is over the limit of ${MOST_LINES} lines`);
  const conflict = lines.split("\n").findIndex((line) => /^(<{7}|={7}|>{7})( |$)/.test(line));
  if (conflict >= 0)
    throw new Error(
      `line ${conflict + 1}: this is a conflict marker from git; resolve the conflict`,
    );
  const delimiters = likeliestFirst(lines);
  for (const delimiter of delimiters) {
    const table = rowsOf(lines, delimiter);
    // With the wrong separator, any quote may seem to be unclosed.
    if (table instanceof Error && delimiter === delimiters[0]) throw table;
    if (table instanceof Error) continue;
    for (let top = 0; top < Math.min(MOST_TITLE_ROWS, table.length); top++) {
      const [cells = 0, below = 0] = table.slice(top, top + 2).map(filledCells);
      // A row with one cell, above a row with several, is a title.
      if (cells === 1 && below > 1) continue;
      const content = read(squared(table.slice(top)));
      if (content) return { content, delimiter };
      // A row with many cells must be the headings, so stop looking.
      if (cells > 3) break;
    }
  }
  return undefined;
}

function filledCells(cells: Cells): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}

/** Orders the separators by how often each stands outside quotes. */
function likeliestFirst(text: string): string[] {
  const bare = text.slice(0, 100_000).replace(/"[^"]*"/g, "");
  const count = (delimiter: string): number => bare.split(delimiter).length;
  return [",", ";", "\t"].sort((a, b) => count(b) - count(a));
}

function rowsOf(text: string, delimiter: string): Cells[] | Error {
  if (text.split(delimiter, MOST_CELLS + 1).length > MOST_CELLS)
    throw new Error(`it is over the limit of ${MOST_CELLS} cells`);
  let lastLine = 0;
  try {
    const rows: Cells[] = parse(text, {
      delimiter,
      relax_column_count: true,
      relax_quotes: true,
      on_record(cells: Cells, { lines }) {
        // An unclosed quote runs on to the next quote in the file, and swallows the rows in between.
        if (cells.some((cell) => /^"[^"\n]*\n[^"]*"/.test(cell)))
          throw new CsvError("INVALID_OPENING_QUOTE", "");
        lastLine = lines;
        return filledCells(cells) > 0 ? cells : null;
      },
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return new Error(`line ${lastLine + 1}: a quote is opened and never closed`, { cause: error });
  }
}

/** Makes every row as long as the headings, which a spreadsheet may have padded or cut short. */
function squared([first = [], ...body]: Cells[]): Cells[] {
  const header = first.map((cell) => cell.trim());
  const width = header.findLastIndex((cell) => cell !== "") + 1;
  if (width * body.length > MOST_CELLS) {
    throw new Error(
      `it has ${width} columns and ${body.length} rows, and the limit is ${MOST_CELLS} cells`,
    );
  }
  return [header, ...body].map((cells) => Array.from({ length: width }, (_, i) => cells[i] ?? ""));
}
