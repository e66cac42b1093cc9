// Decides whether a program's rolls are fair.

import { rollChances } from "../engine/dice";
import type { Rules } from "../engine/rules";

type Rolls = readonly (number | undefined)[];

/**
 * The docs promise to fail a fair die under once in a million. This is ten times stricter, to allow
 * for games that end early.
 */
export const FALSE_ALARM = 1e-7;
const ENOUGH_ROLLS = 500;
/**
 * Two runs count as having the same throws if at least this many of their first rolls can be read, and
 * none differs.
 */
const FEWEST_ALIKE = 8;
const COMPARED_ROLLS = 24;

/** Runs that repeat the same throws are one sample, not many. */
export function separateRuns<Run extends { rolls: Rolls }>(runs: readonly Run[]): Run[] {
  const separate: Run[] = [];
  for (const run of runs.toSorted((a, b) => b.rolls.length - a.rolls.length))
    if (!separate.some((other) => areAlike(run.rolls, other.rolls))) separate.push(run);
  return separate;
}

/** Tells whether most runs only repeat another's throws. */
export function repeatsThrows(runs: readonly { rolls: Rolls }[]): boolean {
  return runs.length > 2 && separateRuns(runs).length <= runs.length / 2;
}

/** Returns why the die is unfair, or why that cannot be said. */
export function fairnessOf(
  rules: Rules,
  runs: readonly { rolls: Rolls }[],
): { fault?: string; doubt?: string } {
  const rolls = runs.flatMap((run) => run.rolls).filter((roll) => roll !== undefined);
  const chances = [...rollChances(rules).entries()].filter(([, chance]) => chance > 0);
  const surprises = chances.map(([roll, chance]) => {
    const count = rolls.filter((one) => one === roll).length;
    return {
      roll,
      count,
      expected: Math.round(chance * rolls.length),
      surprise: rolls.length * divergence(count / rolls.length, chance),
    };
  });
  // Chernoff's bound, for each roll coming up too often or too seldom.
  const [worst] = surprises
    .filter(({ surprise }) => surprise > Math.log((2 * chances.length) / FALSE_ALARM))
    .sort((a, b) => b.surprise - a.surprise);
  if (worst)
    return {
      fault: `in ${rolls.length} rolls, ${worst.roll} came up ${worst.count} times, where about ${worst.expected} are expected`,
    };
  return {
    doubt:
      rolls.length < ENOUGH_ROLLS
        ? `only ${rolls.length} separate rolls could be read, which is too few to show fairness`
        : undefined,
  };
}

function areAlike(first: Rolls, second: Rolls): boolean {
  let agreeing = 0;
  for (const [i, roll] of first.slice(0, COMPARED_ROLLS).entries()) {
    if (roll === undefined || second[i] === undefined) continue;
    if (roll !== second[i]) return false;
    agreeing++;
  }
  return agreeing >= FEWEST_ALIKE;
}

function divergence(share: number, chance: number): number {
  const part = (p: number, q: number): number => (p === 0 ? 0 : p * Math.log(p / q));
  return part(share, chance) + part(1 - share, 1 - chance);
}
