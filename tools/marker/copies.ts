// Finds work that is nearly the same as other work. It is only ever pointed out to a person, and
// changes no mark.

import { listed } from "../lists";
import { type Note, notesOf } from "./result";
import type { Compiled } from "./run/compiler/protocol";
import { lacksFile, type Sources } from "./sources";

/** Code that students may have seen: the starter, or a model answer. `name` is what a note calls it. */
export interface PublishedCode extends Pick<Sources, "files" | "roles"> {
  readonly name: string;
  readonly isStarter?: boolean;
}

/** The distinct fingerprints of some work. */
export type Prints = readonly number[];

/** The share of the larger work's fingerprints that two must have in common. */
export const ALIKE = 0.85;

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

/** Returns a test of whether other work is nearly the same as this. */
export function isAlikeTo(one: Prints): (other: Prints) => boolean {
  const known = new Set(one);
  return (other) =>
    other.filter((print) => known.has(print)).length >= ALIKE * Math.max(one.length, other.length);
}

export function sameAs(whose: readonly string[]): Note[] {
  return notesOf("copy", [`the code is nearly the same as that of ${listed(whose)}`]);
}
