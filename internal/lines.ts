// What the lines of a board file hold, in any layout: a title, a count or pairs of squares.

import { quote } from "./errors";
import { type Jump, type Kind, MAX_SQUARES } from "./jumps";

/** A line that is not blank, without its comment. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

/** At least one line. */
export type Lines = [Line, ...Line[]];

/** A fault in one line of a file. */
export class LineError extends Error {
  constructor(
    readonly line: Line,
    message: string,
  ) {
    super(`line ${line.number}: ${message}`);
  }
}

const VALUE = /[^\s,;:=()[\]{}"“”]+/g;
const COMMENT = /#|(?<![^\s\d",;])\/\//;
/** What may join two squares, as in 14-3, 4->13 or 4 to 13. In `14 -3`, the dash is a minus. */
const LINK = /(?<=\d)(?:-|\s*(?:[-=]*>|[→–—])\s*|\s+(?:-|to)\s+)(?=\d)/g;
const FIELD = /\b(width|size|squares|cells|length|snakes)(\W+\d|\s*[:=])/i;
const LABEL = /^"?((number of )?(width|size|squares|snakes|ladders|players|faces))\W*$/i;

/** Splits text into lines, leaving out blank lines and comments. A label joins the numbers below it. */
export function dataLines(text: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  for (const [whole] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    number++;
    const data = whole.slice(0, COMMENT.exec(whole)?.index);
    const label = LABEL.exec(lines.at(-1)?.text ?? "")?.[1];
    if (label && /^\W*\d/.test(data))
      lines.splice(-1, 1, { number, text: `${label}: ${data.trim()}` });
    else if (data.search(VALUE) >= 0) lines.push({ number, text: data.trim() });
    if (lines.length > 1.1 * MAX_SQUARES) throw new Error("it has more lines than any board needs");
  }
  if (lines.length === 0) throw new Error("it is empty; it must hold a board");
  return lines;
}

/** Reads the data below any title. A line that could be either is data if the file fits that way. */
export function belowTitle<T>(lines: Line[], read: (data: Lines) => T): T {
  let fault: LineError | undefined;
  for (const [index, line] of lines.entries()) {
    const canStart = fault ? numbersOn(line.text).length === 1 : couldBeCount(line);
    if (!canStart && !isData(line)) continue;
    try {
      return read(lines.slice(index) as Lines);
    } catch (error) {
      if (!(error instanceof LineError) || (!fault && isData(line))) throw error;
      // Of the two tries, the one that read further has found the real fault.
      if (fault) throw error.line.number > Math.max(line.number, fault.line.number) ? error : fault;
      fault = error;
    }
  }
  throw fault ?? new Error("it holds no board; the first line of data must be a number");
}

/** Tells whether a line is numbers alone, or is labelled as in `Width: 6`. */
export function isData({ text }: Line): boolean {
  return valuesOn(text).every(hasDigit) || FIELD.test(text);
}

/** Tells whether a line is like `Level 50`, `How many: 50` or `50 (board size)`. */
function couldBeCount({ text }: Line): boolean {
  const subject = valuesOn(text.replace(/\d+|\b(the|board|number|of|is)\b/gi, " ")).join(" ");
  const isAboutBoard = /^(size|squares|cells|width|wide|snakes)$/i.test(subject);
  if (isAboutBoard) return numbersOn(text).length === 1;
  return /^[^\d\s]+\s+-?\d\S*$|^\D+[:=,;]\s*\d+$/.test(text);
}

/** Reads a count, which is the one number on its line. Any words round it are a label. */
export function countOn(line: Line, what: string): number {
  const [value, ...others] = numbersOn(line.text);
  if (value !== undefined && others.length === 0) return wholeNumber(line, value, what);
  throw new LineError(line, `found ${quote(line.text)} where ${what} should be, as one number`);
}

/** Reads the squares on a line, which may be labelled as snakes or ladders. */
export function squaresOn(line: Line): number[] {
  const values = valuesOn(line.text.replace(/\b(snake|ladder)s?\b/i, "").replace(LINK, " "));
  if (values.length > MAX_SQUARES) throw new LineError(line, "it has more squares than any board");
  return values.map((value) => wholeNumber(line, value, "a square"));
}

/** Returns the kind of jump that a line's label names, if it has one. */
export function kindNamedOn({ text }: Line): Kind | undefined {
  if (/\bsnakes?\b/i.test(text)) return "snake";
  return /\bladders?\b/i.test(text) ? "ladder" : undefined;
}

/** Runs the work of making a board, and blames any fault on the line that its jump came from. */
export function blaming<T>(lineOf: (jump: Jump) => Line, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new LineError(lineOf((error as Error).cause as Jump), (error as Error).message);
  }
}

/** Returns the first few values on a line that are not words, which is enough to tell its kind. */
export function numbersOn(text: string): string[] {
  const numbers: string[] = [];
  for (const [value] of text.matchAll(VALUE)) if (hasDigit(value) && numbers.push(value) > 4) break;
  return numbers;
}

function valuesOn(text: string): string[] {
  return text.match(VALUE) ?? [];
}

function hasDigit(value: string): boolean {
  return /\d/.test(value);
}

/** A spreadsheet's 6.0 is 6, but 3.5, -3, 12abc and 1.000, which may be a thousand, are refused. */
function wholeNumber(line: Line, value: string, what: string): number {
  if (/^\d{1,15}(\.00?)?$/.test(value)) return Number(value);
  const fault = `${quote(value)} cannot be ${what}; use a whole number, such as 6`;
  throw new LineError(line, fault);
}
