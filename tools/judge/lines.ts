// The one reader of a printed game's lines.

import { stripVTControlCharacters } from "node:util";
import { quote } from "../../internal/errors";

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
