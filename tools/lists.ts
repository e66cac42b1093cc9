// Helpers for lists, and for putting them into words.

/** Groups items by a key, keeping their order. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  return indexBy(items, (item) => [keyOf(item)]);
}

/** Lists each item under each of its keys. */
export function indexBy<T, Key>(
  items: Iterable<T>,
  keysOf: (item: T) => Iterable<Key>,
): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

export function inBatches<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) || 0 }, (_, i) =>
    items.slice(i * size, (i + 1) * size),
  );
}

/** Joins words as "a, b and c" or, if one has a comma of its own, as "Lee, Al; and Wu, Bo". */
export function listed(words: readonly string[], last = "and"): string {
  const [between, beforeLast] = words.some((word) => word.includes(", "))
    ? ["; ", "; "]
    : [", ", " "];
  return [words.slice(0, -1).join(between), words.at(-1)]
    .filter(Boolean)
    .join(`${beforeLast}${last} `);
}

/** Gives "1 student" or "2 students". */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Lists numbers in order, with runs shortened: "3, 11 to 13, 15". */
export function ranges(numbers: readonly number[]): string {
  const all = new Set(numbers);
  const starts = [...all].filter((n) => !all.has(n - 1)).sort((a, b) => a - b);
  const runs = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end === start ? `${start}` : `${start}${end === start + 1 ? ", " : " to "}${end}`;
  });
  return runs.join(", ");
}
