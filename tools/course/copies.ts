// Whose work is like whose, in one class.

import { indexBy } from "../lists";
import { ALIKE, areAlike, type Prints, sameAs } from "../marker/copies";
import type { Note } from "../marker/result";

const MOST_NAMES = 5;

interface Compared {
  /** What tells this student from all others, and what a note calls them. */
  readonly key: string;
  readonly name: string;
  readonly shape?: Prints;
}

export class Copies {
  private readonly counts = new Map<number, number>();
  private readonly rarePrints = new WeakMap<Prints, number[]>();
  private readonly byRarePrint: Map<number, Compared[]>;

  constructor(students: readonly Compared[]) {
    for (const print of students.flatMap(({ shape }) => shape ?? []))
      this.counts.set(print, (this.counts.get(print) ?? 0) + 1);
    this.byRarePrint = indexBy(students, ({ shape = [] }) => this.rarest(shape));
  }

  /** Lists a few of those whose work is like one student's: enough to name, and one more. */
  matchesOf(key: string, shape: Prints = []): Compared[] {
    const [tried, matches] = [new Set([key]), [] as Compared[]];
    for (const print of this.rarest(shape)) {
      for (const other of this.byRarePrint.get(print) ?? []) {
        if (matches.length > MOST_NAMES) break;
        if (!tried.has(other.key) && areAlike(shape, other.shape!)) matches.push(other);
        tried.add(other.key);
      }
    }
    return matches.sort((a, b) => a.name.localeCompare(b.name, "en"));
  }

  notesOn(key: string, shape?: Prints): Note[] {
    const names = this.matchesOf(key, shape).map(({ name }) => name);
    if (names.length > MOST_NAMES) names[MOST_NAMES] = "others";
    return names.length > 0 ? sameAs(names) : [];
  }

  /** Two works that are alike share one of these, so no other pair need be compared. */
  private rarest(shape: Prints): number[] {
    if (!this.rarePrints.has(shape)) {
      const countOf = (print: number): number => this.counts.get(print) ?? 0;
      const sorted = shape.toSorted((a, b) => countOf(a) - countOf(b) || a - b);
      this.rarePrints.set(shape, sorted.slice(0, Math.floor((1 - ALIKE) * shape.length) + 1));
    }
    return this.rarePrints.get(shape)!;
  }
}
