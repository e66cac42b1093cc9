// Sources of randomness that repeat: from a seed, or from a list of faces.

import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { Die } from "../../Die";
import { requireRange } from "../../internal/errors";
import type { Rules } from "./rules";

/** Gives numbers from 0 up to but not including 1, as Math.random does. */
export type Random = () => number;

/** Returns a source that is the same on every machine for a seed, or Math.random for no seed. */
export function randomFrom(seed: number | undefined): Random {
  if (seed === undefined) return () => Math.random();
  requireRange("the seed", seed, 0, Number.MAX_SAFE_INTEGER);
  // Unhashed, the seeds 1, 2, 3… would give patterned first throws.
  const high = scramble(Math.floor(seed / 2 ** 32) + 1);
  const state = [1, 2, 3, 4].map((word) => scramble(scramble(seed) + Math.imul(word, high | 1)));
  const generator = xoroshiro128plusFromState(state);
  return () => uniformFloat64(generator);
}

/** Scrambles 32 bits, with the constants of MurmurHash3's last step. */
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Returns a die that shows the given faces in order, and throws an error when they run out. */
export function scriptedDie(faces: number, throws: readonly number[]): Die {
  throws.forEach((face, i) => requireRange(`scripted throw ${i + 1}`, face, 1, faces));
  let used = 0;
  return new Die(faces, () => {
    const face = throws[used++];
    if (face !== undefined) return (face - 0.5) / faces;
    throw new RangeError(`the scripted throws ran out after ${throws.length}; the game needs more`);
  });
}

/** Returns the chance of each roll, indexed by the roll. */
export function rollChances({ dice, faces }: Rules): number[] {
  let chances = [1];
  for (let die = 0; die < dice; die++) {
    const next = new Array<number>(chances.length + faces).fill(0);
    chances.forEach((chance, sum) => {
      for (let face = 1; face <= faces; face++) next[sum + face]! += chance / faces;
    });
    chances = next;
  }
  return chances;
}
