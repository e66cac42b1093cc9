// Measures of how random a list of values is.

export function tally(values: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Pearson's statistic for how unevenly values fall among `kinds` equally likely kinds. */
export function unevenness(values: readonly string[], kinds: number): number {
  const squares = [...tally(values).values()].reduce((sum, count) => sum + count ** 2, 0);
  return (squares * kinds) / values.length - values.length;
}

/** Pearson's statistic for how much a value depends on the one before, however uneven they are. */
export function dependence(values: readonly string[]): number {
  const [firsts, seconds] = [0, 1].map((side) => values.filter((_, i) => i % 2 === side)) as [
    string[],
    string[],
  ];
  const [asFirst, asSecond] = [tally(firsts), tally(seconds)];
  const pairs = tally(seconds.map((second, i) => `${firsts[i]}\n${second}`));
  let sum = 0;
  for (const [pair, count] of pairs) {
    const [first = "", second = ""] = pair.split("\n");
    sum += count ** 2 / asFirst.get(first)! / asSecond.get(second)!;
  }
  return seconds.length * (sum - 1);
}

/** Names the rarest and the commonest value. */
export function extremes(values: readonly string[]): string {
  const counts = [...tally(values)].sort((a, b) => a[1] - b[1]);
  const [rare, common] = [counts[0]!, counts.at(-1)!];
  return `${rare[0]} came up ${rare[1]} times and ${common[0]} came up ${common[1]} times`;
}
