// Reads a config file into a board. A file looks like this:
//
//   6                the width
//   14 3 23 10       snakes, as pairs of head and tail
//   17 28 8 29       ladders, as pairs of bottom and top
//
// To write the game you need only boardData(). Exports marked @internal may change.

import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { type BoardRules, type Jump, MAX_SQUARES, SLBoard } from "./SLBoard";

/** @internal A line of a file that holds data, without its comment. */
export interface Line {
  number: number;
  text: string;
}

const MAX_BYTES: number = 10 * 1024 * 1024;
const VALUE: RegExp = /[^\s,;:=()[\]{}]+/g;
const FIELD_LABEL: RegExp = /\b(width|size|squares|cells|length|snakes)(\W+\d|\s*[:=])/i;

/** Reads a config file into a board, or throws an error that names the file and the fault. */
export function boardData(path: string): SLBoard {
  return naming(path, () => classroomBoard(dataLines(readText(path))));
}

/** Returns the path of boardConfig.txt in the current folder, or else in the fallback folder. */
export function findConfig(fallback: string): string {
  return existsSync("boardConfig.txt") ? "boardConfig.txt" : join(fallback, "boardConfig.txt");
}

/** Throws unless a player with one die can finish from every square that they can reach. */
export function requireNoTrap(board: SLBoard, path: string): void {
  const trap = findTrap(board);
  if (trap === undefined) return;
  const fault = trap === 1 ? "this board cannot be won" : "a player could get stuck";
  const cause = `square ${board.getLength()} cannot be reached from square ${trap}`;
  throw new Error(`${printable(path)}: ${fault}: ${cause}; look for six snake heads in a row`);
}

/** Returns the lowest square that a player can reach but never finish from, if there is one. */
function findTrap(board: SLBoard): number | undefined {
  const faces = [6, 5, 4, 3, 2, 1];
  const reached = new Set([1]);
  for (const square of reached) faces.forEach((face) => reached.add(board.move(square, face)));
  const safe = new Set([board.getLength()]);
  let unsafe = [...reached].sort((a, b) => b - a);
  for (let before = Infinity; unsafe.length < before;) {
    before = unsafe.length;
    for (const square of unsafe) {
      if (faces.some((face) => safe.has(board.move(square, face)))) safe.add(square);
    }
    unsafe = unsafe.filter((square) => !safe.has(square));
  }
  return unsafe.at(-1);
}

/** @internal Makes a board from a line with the width and up to two lines of pairs. */
export function classroomBoard(lines: Line[], rules?: BoardRules): SLBoard {
  const [first, second, ...more] = belowTitle(lines);
  const titled = mayBeTitle(first) && second && unlabelled(second).length === 1;
  const [widthLine, ...pairLines] = titled ? [second, ...more] : belowTitle(lines);
  const width = countOn(widthLine, "the width");
  const rows = pairLines.slice(0, 2).map(pairsOn);
  const extra = pairLines[2];
  if (extra) throw lineError(extra, `${quote(extra.text)} is left over after the ladders`);
  const [snakes, ladders] = rows.length === 1 && holdsLadders(pairLines[0]!) ? [[], ...rows] : rows;
  try {
    return new SLBoard(width, snakes, ladders, rules);
  } catch (error) {
    const { message, cause } = error as Error;
    const culprit = pairLines.find((_, i) => rows[i]!.includes(cause as Jump));
    throw lineError(culprit ?? widthLine, message);
  }
}

/** Tells whether a line is labelled as the ladders or, with no label, starts by going up. */
function holdsLadders(line: Line): boolean {
  const [first, second] = valuesOn(line.text);
  return /^ladders/i.test(line.text) || Number(first) < Number(second);
}

/** Reads a line of pairs, which may begin with the word Snakes or Ladders. */
function pairsOn(line: Line): Jump[] {
  const values = valuesOn(line.text.replace(/^(snakes|ladders)\b/i, ""));
  if (values.length > MAX_SQUARES) throw lineError(line, "it has more squares than any board");
  const squares = values.map((value) => wholeNumber(line, value, "a square"));
  if (squares.length % 2 === 1) {
    throw lineError(line, `${squares.at(-1)} has no partner; squares must come in pairs`);
  }
  return Array.from({ length: squares.length / 2 }, (_, i) => [
    squares[2 * i]!,
    squares[2 * i + 1]!,
  ]);
}

/** @internal Reads a line that holds one number, perhaps after a label, as in `Width: 6`. */
export function countOn(line: Line, what: string): number {
  const [value, ...others] = unlabelled(line);
  if (value === undefined || others.length > 0) {
    throw lineError(line, `found ${quote(line.text)} where ${what} should be, as one number`);
  }
  return wholeNumber(line, value, what);
}

/** @internal Reads a value made only of digits, so that `3.5`, `-3` and `12abc` are refused. */
export function wholeNumber(line: Line, value: string, what: string): number {
  if (/^\d{1,15}$/.test(value)) return Number(value);
  throw lineError(line, `${quote(value)} cannot be ${what}; use a whole number of 1 to 15 digits`);
}

/** @internal Splits text at spaces, commas, semicolons, brackets and the like. */
export function valuesOn(text: string): string[] {
  return text.match(VALUE) ?? [];
}

/** Returns the values on a line that follow its label, if it has one. */
function unlabelled(line: Line): string[] {
  return valuesOn(line.text.replace(/^[a-z\xc0-\uffff]\D*[\s,;:=([]/i, ""));
}

/** @internal Drops the lines above the data that can only be a title. */
export function belowTitle(lines: Line[]): [Line, ...Line[]] {
  const first = lines.findIndex((line) => {
    const onlyNumbers = valuesOn(line.text).every((value) => /\d/.test(value));
    return (
      onlyNumbers ||
      mayBeTitle(line) ||
      FIELD_LABEL.test(line.text) ||
      /^\d+\s+\S+$/.test(line.text)
    );
  });
  if (first < 0) throw new Error("it holds no board; the first line of data must be a number");
  return lines.slice(first) as [Line, ...Line[]];
}

/** @internal Tells whether a line, such as `Board 6`, could be either a title or a count. */
export function mayBeTitle({ text }: Line): boolean {
  return /^[^\d\s]+\s+-?\d\S*$|^\D+[:=,;]\s*\d+$/.test(text) && !FIELD_LABEL.test(text);
}

/** @internal Splits text into lines, leaving out blank lines and `#` comments. */
export function dataLines(text: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  for (const [, data] of text.matchAll(/([^#\r\n]*)[^\r\n]*(?:\r\n?|\n|$)/g)) {
    number++;
    if (data!.search(VALUE) >= 0) lines.push({ number, text: data!.trim() });
    if (lines.length > 1.1 * MAX_SQUARES) throw new Error("it has more lines than any board needs");
  }
  if (lines.length === 0) throw new Error("it is empty; it must hold a board");
  return lines;
}

/** @internal Reads a text file. */
export function readText(path: string): string {
  if (!existsSync(path)) throw new Error("there is no such file");
  if (statSync(path).isDirectory()) throw new Error("it is a folder; name a text file");
  const file = openSync(path, "r");
  try {
    return readAll((space) => readSync(file, space));
  } finally {
    closeSync(file);
  }
}

/** @internal Calls `read` for bytes until it has no more, and stops early if there are too many. */
export function readAll(read: (space: Buffer) => number): string {
  const bytes = Buffer.allocUnsafe(MAX_BYTES + 1);
  let size = 0;
  for (let count; (count = read(bytes.subarray(size))) > 0;) {
    size += count;
    if (size > MAX_BYTES) throw new Error("it is over the limit of 10 MB");
  }
  return decode(bytes.subarray(0, size));
}

/** @internal Decodes text that was saved as UTF-8, UTF-16 or Windows-1252. */
export function decode(bytes: Buffer): string {
  let encoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  if (bytes[1] === 0 || (bytes[0] === 0xff && bytes[1] === 0xfe)) encoding = "utf-16le";
  if (bytes[0] === 0 || (bytes[0] === 0xfe && bytes[1] === 0xff)) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) throw new Error("it is a binary file; save it as plain text");
  return text;
}

/** @internal Runs some work on a file, and puts the file's name in front of any error. */
export function naming<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(`${printable(path)}: ${(error as Error).message}`, { cause: error });
  }
}

/** @internal Makes an error about a line, with that line as its `cause`. */
export function lineError(line: Line, message: string): Error {
  return new Error(`line ${line.number}: ${message}`, { cause: line });
}

/** @internal Shows a piece of a file in a message: quoted, short and safe to print. */
export function quote(text: string): string {
  return `"${printable(text.length > 80 ? `${text.slice(0, 77)}...` : text)}"`;
}

/** @internal Replaces the characters that a terminal would obey with their codes. */
export function printable(text: string): string {
  const code = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replaceAll("\t", " ").replace(/[^ -~\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g, code);
}
