// The marker's result for one submission. Every report is a rendering of it.

import { printable } from "../../internal/errors";
import type { ItemResult } from "./rubric/rubric";

export interface Note {
  /**
   * The first four ask for a person's attention, and a student is not shown "copy" or "gate".
   * A "warning" costs nothing here, but may stop npm start or the instructor's tests.
   */
  readonly kind: "late" | "doubt" | "copy" | "gate" | "type error" | "warning" | "remark";
  readonly text: string;
}

const NEEDS_ATTENTION: readonly Note["kind"][] = ["late", "doubt", "copy", "gate"];

export interface Result {
  readonly id: string;
  /** "error" means that the work could not be opened, or the marker failed; it is never a 0. */
  readonly status: "marked" | "error";
  readonly total: number | null;
  readonly notes: readonly Note[];
  readonly items: readonly ItemResult[];
  /** What a game that lost marks printed. */
  readonly output?: readonly string[];
  /** Hashes of the code's structure, for finding copies. Unfinished work has none. */
  readonly shape?: readonly number[];
  /** True if the marker failed or a time limit was reached, so that another run may give another mark. */
  readonly mayVary?: boolean;
}

export function notesOf(kind: Note["kind"], texts: Iterable<string>): Note[] {
  return [...texts].map((text) => ({ kind, text: printable(text) }));
}

export function withNotes<One extends Result>(result: One, more: readonly Note[]): One {
  return { ...result, notes: [...result.notes, ...more] };
}

/** Gives the words of some kinds of note. */
export function textsOf({ notes }: Result, ...kinds: Note["kind"][]): string[] {
  return notes.filter(({ kind }) => kinds.includes(kind)).map(({ text }) => text);
}

export function attentionIn(result: Result): string[] {
  return textsOf(result, ...NEEDS_ATTENTION);
}

/** Gives the words of the notes that ask for no attention. */
export function otherNotes(result: Result): string[] {
  return textsOf(result, "remark", "warning", "type error");
}

/** Gives the words of every note, starting with those that ask for attention. */
export function allNotes(result: Result): string[] {
  return [...attentionIn(result), ...otherNotes(result)];
}

/** Adds up some items' marks or maxima. */
export function sumOf(
  items: readonly { max: number; marks?: number | null }[],
  key: "marks" | "max",
): number {
  return addUp(items.map((item) => item[key]));
}

/** Adds marks, counting a missing one as 0, and rounds away the error of floating point. */
export function addUp(marks: readonly (number | null | undefined)[]): number {
  return Math.round(100 * marks.reduce((sum: number, mark) => sum + (mark ?? 0), 0)) / 100;
}

export function machineTotal({ status, items }: Result): number | null {
  return status === "error"
    ? null
    : sumOf(
        items.filter(({ decidedBy }) => decidedBy === "machine"),
        "marks",
      );
}
