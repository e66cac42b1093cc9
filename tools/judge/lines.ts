// Splits a program's output into numbered lines.

import { stripVTControlCharacters } from "node:util";
import { quote } from "../../internal/errors";
import type { Game } from "../engine/rules";
import { namedIn } from "./phrases";

export interface Line {
  /** Counted from 1, with blank lines. */
  readonly number: number;
  readonly text: string;
}

/** What Node itself adds to a terminal, as ts-node can make it do on Node 22 and later. */
const NODE_WARNING = /^\(node:\d+\) (\[\w+\] )?\w*Warning: |^\(Use `node(\.exe)? --trace-/;

/** Gives each line that says something, without its colours or the spaces round it. */
export function* linesOf(output: string): Generator<Line> {
  let number = 0;
  for (const [, raw] of stripVTControlCharacters(output).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = { number: ++number, text: raw!.trim() };
    if (line.text !== "" && !NODE_WARNING.test(line.text)) yield line;
  }
}

/** Quotes the end of a line, since prompts may fill its start. */
export function quoteEnd(text: string): string {
  return quote(text.length > 80 ? `...${text.slice(-77)}` : text);
}

/**
 * Mends the output of a program whose names have kept the line break that ended them in its input,
 * as in "Ann\n rolled a 3". Blank lines take the place of the breaks, so later lines keep their numbers.
 * Returns undefined for any other program.
 */
export function withoutBreaksInNames(game: Game, output: string): string | undefined {
  const mended: string[] = [];
  let [unfinished, hasSplitLine] = [[] as string[], false];
  for (const line of stripVTControlCharacters(output).split(/\r?\n/)) {
    const [name, another] = namedIn(game, line);
    if (another || (name && !line.toLowerCase().endsWith(name.toLowerCase()))) return undefined;
    if (unfinished.length > 0 && /^[\p{L}\p{N}]/u.test(line)) return undefined;
    if (unfinished.length > 0 && line !== "") hasSplitLine = true;
    unfinished.push(line);
    if (name) continue;
    mended.push(unfinished.join("") + "\n".repeat(unfinished.length - 1));
    unfinished = [];
  }
  return hasSplitLine ? [...mended, unfinished.join("")].join("\n") : undefined;
}
