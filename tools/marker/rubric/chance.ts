// Measures of how random a sample is.

import type { Role, Sample } from "../run/child/protocol";
import type { Work } from "./check";

function countsOf({ kinds, order }: Sample): number[] {
  const counts = kinds.map(() => 0);
  for (const kind of order) counts[kind]!++;
  return counts;
}

const KNOWN_LIMITS: Record<number, number> = { 5: 50.7, 25: 96, 625: 900 };

/** The value that Pearson's statistic passes less than once in a billion fair samples. */
export function limitFor(degreesOfFreedom: number): number {
  // Wilson and Hilferty's approximation, at 6.5 standard deviations, since it is rough so far out.
  const variance = 2 / (9 * degreesOfFreedom);
  const approximate = degreesOfFreedom * (1 - variance + 6.5 * Math.sqrt(variance)) ** 3;
  return KNOWN_LIMITS[degreesOfFreedom] ?? approximate;
}

/** Pearson's statistic for how unevenly values fall among `possible` equally likely kinds. */
export function unevenness(sample: Sample, possible: number): number {
  const squares = countsOf(sample).reduce((sum, count) => sum + count ** 2, 0);
  return (squares * possible) / sample.order.length - sample.order.length;
}

/** Pearson's statistic for how much a value depends on the one before, however uneven they are. */
export function dependence(sample: Sample): number {
  const { kinds, order } = sample;
  const counts = countsOf(sample);
  const pairs = new Int32Array(kinds.length ** 2);
  for (let i = 1; i < order.length; i++) pairs[order[i - 1]! * kinds.length + order[i]!]!++;
  return pairs.reduce((sum, count, pair) => {
    const expected =
      (counts[Math.floor(pair / kinds.length)]! * counts[pair % kinds.length]!) / order.length;
    return sum + (count - expected) ** 2 / expected;
  }, 0);
}

/** Names the rarest and the commonest value. */
export function extremes(sample: Sample): string {
  const counts = countsOf(sample);
  const times = (count: number): string =>
    `${sample.kinds[counts.indexOf(count)]} came up ${count} times`;
  return `${times(Math.min(...counts))} and ${times(Math.max(...counts))}`;
}

/** Names the usual cause of unevenness, if a file has it. */
export function roundingHint({ sources: { files, roles } }: Work, role: Role): string {
  const isRounded = files.get(roles[role] ?? "")?.includes("Math.round");
  return isRounded ? " Math.round gives the first and last only half a share." : "";
}
