// Measures of how random a sample is.

import type { Role, Sample } from "../run/child/protocol";
import type { Work } from "./check";

function countsOf({ kinds, order }: Sample): number[] {
  const counts = kinds.map(() => 0);
  for (const kind of order) counts[kind]!++;
  return counts;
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
