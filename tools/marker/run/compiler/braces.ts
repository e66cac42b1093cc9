// Finds a missing or extra closing brace, which the compiler notices only further down the file.

import ts from "typescript";
import type { Module } from "../child/protocol";

interface SourceLine {
  /** Counted from 0. */
  readonly index: number;
  readonly code: string;
  readonly indent: number;
}

/** Each guess costs a parse. */
const MOST_GUESSES = 20;

/** Guesses from the indentation, and gives a guess only if it would leave no syntax error. */
export function braceError(text: string, errorLine: number): Module["syntaxError"] {
  const all = text.split(/\r\n?|\n/);
  const isFixedBy = (index: number, remove: number, ...added: string[]): boolean =>
    parses(all.toSpliced(index, remove, ...added).join("\n"));
  const lines = all
    .map((line, index) => ({ index, code: codeOf(line), indent: line.search(/\S/) }))
    .filter(({ code }) => code !== "");

  for (const opener of lines
    .filter((line, i) => isLeftOpen(line, lines, i))
    .slice(0, MOST_GUESSES)) {
    const end = lines.find(({ index, indent }) => index > opener.index && indent <= opener.indent);
    const after =
      (lines.findLast(({ index }) => index < (end?.index ?? Infinity)) ?? opener).index + 1;
    if (!isFixedBy(after, 0, "}")) continue;
    const message = `a } is probably missing after line ${after}, to close the { on line ${opener.index + 1}`;
    return { message, line: after };
  }
  if (isFixedBy(errorLine - 1, 0, "}") || isFixedBy(all.length, 0, "}"))
    return { message: "a } is probably missing, at or above this line", line: errorLine };

  const isExtra = ({ code, indent }: SourceLine, i: number): boolean =>
    code === "}" && i > 0 && lines[i - 1]!.indent <= indent && !lines[i - 1]!.code.endsWith("{");
  const extra = lines
    .filter(isExtra)
    .slice(0, MOST_GUESSES)
    .find(({ index }) => isFixedBy(index, 1));
  return extra && { message: "this } is probably one too many", line: extra.index + 1 };
}

function parses(text: string): boolean {
  const tree = ts.createSourceFile("trial.ts", text, ts.ScriptTarget.Latest);
  return (tree as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length === 0;
}

function codeOf(line: string): string {
  return line.replace(/\/\/.*|^\s*\/?\*.*/, "").trim();
}

/** Tells whether a line opens a block that is not closed by a line with the same indentation. */
function isLeftOpen(
  { code, indent }: SourceLine,
  lines: readonly SourceLine[],
  place: number,
): boolean {
  if (!code.endsWith("{")) return false;
  let next = place + 1;
  while (next < lines.length && lines[next]!.indent > indent) next++;
  return !(lines[next]?.indent === indent && lines[next]!.code.startsWith("}"));
}
