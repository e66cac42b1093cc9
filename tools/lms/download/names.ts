export function isArchive(name: string): boolean {
  return /\.(zip|zipx|rar|7z|tar|t?gz|t?bz2?|t?xz|zst)$/i.test(name);
}

export function withoutEnding(name: string): string {
  return name.replace(/(\.tar)?\.\w+$/i, "");
}

/** Lists the places where a name could lose a prefix: "hw-3-ada" gives "", "hw-" and "hw-3-". */
export function startsOf(name: string): string[] {
  const ends = [...name.matchAll(/[-_ .,]+/g)].map(({ 0: gap, index }) => index + gap.length);
  return ["", ...ends.map((end) => name.slice(0, end))];
}

/**
 * Returns what the names of some folders all start with, as GitHub Classroom's do. Two people may
 * share a first name, so the prefix of only two folders must end in a number, as "hw3-" does.
 */
export function sharedPrefix(names: readonly string[]): string | undefined {
  const distinct = [...new Set(names)];
  if (distinct.length < 2) return undefined;
  const shared = startsOf(distinct[0]!).filter((start) =>
    distinct.every((name) => name.startsWith(start) && name !== start),
  );
  return shared.findLast((start) => distinct.length > 2 || /\d\P{L}*$/u.test(start)) || undefined;
}
