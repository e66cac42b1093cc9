// The marker's result for one submission. Every report is a rendering of it.

import { printable } from "../../internal/errors";
import { awaitsPerson, type ItemResult } from "./rubric/rubric";

export interface Result {
  readonly id: string;
  readonly lmsId?: string;
  /** "error" means that the work could not be opened, or the marker failed; it is never a 0. */
  readonly status: "marked" | "error";
  readonly total: number | null;
  readonly notes: readonly string[];
  /** The notes that need a person's attention. */
  readonly attention: readonly string[];
  readonly items: readonly ItemResult[];
  /** What a game that lost marks printed. */
  readonly output?: readonly string[];
  /** Fingerprints of the code's structure, for finding copies. Work that is not whole has none. */
  readonly shape?: readonly number[];
  /** The marker failed or a time limit was met, so another run may give another mark. */
  readonly mayVary?: boolean;
}

/** Adds to the notes that need a person's attention. */
export function withAttention(result: Result, more: readonly string[]): Result {
  const attention = [...result.attention, ...more.map(printable)];
  return {
    ...result,
    attention,
    notes: [...attention, ...result.notes.slice(result.attention.length)],
  };
}

/** Adds up some items' marks or maxima. */
export function sumOf(
  items: readonly { max: number; marks?: number | null }[],
  key: "marks" | "max",
): number {
  return Math.round(100 * items.reduce((sum, item) => sum + (item[key] ?? 0), 0)) / 100;
}

export function isHeldBack({ status, items }: Result): boolean {
  return (
    status === "marked" &&
    items.some((item) => item.marks === null && item.decidedBy === "person" && !awaitsPerson(item))
  );
}

export function machineTotal({ status, items }: Result): number | null {
  return status === "error"
    ? null
    : sumOf(
        items.filter(({ decidedBy }) => decidedBy === "machine"),
        "marks",
      );
}
