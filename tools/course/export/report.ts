// What an export says: on one screen, and in full in a file if that is too little room.

import { printable } from "../../../internal/errors";
import type { Export } from "./export";

/** Headings, each with a line for each student that it is about, and any advice on them all. */
export type Lists = [heading: string, lines: string[], advice?: string][];

export const REPORT = "report.txt";
const TITLE = "snakes export";
/** The most students to name on the screen, across all the lists. */
const MOST_LINES = 10;
const LONGEST_ADVICE = 1000;

export function isReport(text: string): boolean {
  return text.startsWith(`${TITLE}\n`);
}

/** `path` is where the file will be, if one is needed. */
export function reportOf(done: Export, path: string): { screen: string; file?: string } {
  const full = textOf(done, Infinity);
  const screen = textOf(done, MOST_LINES, `Every list is in ${path}.`);
  const isCut = done.lists.flatMap(([, lines]) => lines).length > MOST_LINES;
  return isCut ? { screen, file: `${TITLE}\n\n${full}\n` } : { screen: full };
}

/** Prints each list in full if it fits in `room` lines, and otherwise only its first line. */
function textOf({ summary, lists, steps, record }: Export, room: number, note?: string): string {
  const sections = lists.flatMap(([heading, lines, advice]) => {
    const shown = lines.length <= room ? lines : lines.slice(0, 1);
    room = Math.max(0, room - shown.length);
    const all = advice && (!note || advice.length < LONGEST_ADVICE) ? [...shown, advice] : shown;
    return [`${heading} (${lines.length})`, ...all.map((line) => `    ${line}`)];
  });
  const numbered = steps.map((step, i) => (record ? `${i + 1}. ${step}` : step));
  return [[summary], note ? [...sections, note] : sections, numbered]
    .filter((part) => part.length > 0)
    .map((part) => part.map(printable).join("\n"))
    .join("\n\n");
}
