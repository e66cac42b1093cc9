// Finds work that is nearly the same as other work. It is only ever pointed out to a person, and
// changes no mark.

import { indexBy, listed } from "../lists";
import { lacksFile, type Sources } from "./collect/sources";
import type { Compiled } from "./run/compiler/protocol";

/** Code that every student may have seen: a model answer, named as a note would name it, or the starter. */
export interface Answer extends Pick<Sources, "files" | "roles"> {
  readonly name: string;
  readonly isStarter?: boolean;
}

/** The distinct fingerprints of some work. */
export type Prints = readonly number[];

export const SAME_AS = "the code is nearly the same as that of";
const MOST_NAMES = 5;
/** The share of the larger work's fingerprints that two must have in common. */
const ALIKE = 0.85;

/**
 * In syntax nodes. The starter's game has about 50, and the model answer's about 380. Below this, there is
 * little but the starter and the two short classes, which honest students often write alike.
 */
const SMALLEST_GAME = 180;

export function printsIn({ outlines }: Compiled): Set<number> {
  return new Set(Object.values(outlines).flatMap(({ shape }) => shape.prints));
}

/** Returns the fingerprints of all a student's code but the starter's, unless the game is not yet written. */
export function shapeOfWork(
  { roles }: Pick<Sources, "roles">,
  compiled: Compiled,
  starter: ReadonlySet<number>,
): Prints | undefined {
  const game = Object.entries(compiled.outlines).filter(
    ([path]) => path !== roles.Die && path !== roles.Player,
  );
  const size = game.reduce((sum, [, { shape }]) => sum + shape.size, 0);
  if (lacksFile({ roles }) || size < SMALLEST_GAME) return undefined;
  return [...printsIn(compiled)].filter((print) => !starter.has(print));
}

export function areAlike(one: Prints, other: Prints): boolean {
  const known = new Set(one);
  const shared = other.filter((print) => known.has(print)).length;
  return shared >= ALIKE * Math.max(one.length, other.length);
}

export function sameAs(whose: readonly string[]): string {
  return `${SAME_AS} ${listed(whose)}`;
}

interface Compared {
  /** What tells this student from all others, and what a note calls them. */
  readonly key: string;
  readonly name: string;
  readonly shape?: Prints;
}

/** Whose work is like whose, in one class. */
export class Copies {
  private readonly counts = new Map<number, number>();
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

  notesOn(key: string, shape?: Prints): string[] {
    const names = this.matchesOf(key, shape).map(({ name }) => name);
    if (names.length > MOST_NAMES) names[MOST_NAMES] = "others";
    return names.length > 0 ? [sameAs(names)] : [];
  }

  /** Two works that are alike share one of these, so no other pair need be compared. */
  private rarest(shape: Prints): number[] {
    const countOf = (print: number): number => this.counts.get(print) ?? 0;
    const sorted = shape.toSorted((a, b) => countOf(a) - countOf(b) || a - b);
    return sorted.slice(0, Math.floor((1 - ALIKE) * shape.length) + 1);
  }
}
