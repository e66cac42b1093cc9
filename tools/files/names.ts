// File names that Linux, macOS and Windows can all hold, and tell apart.

import sanitize from "sanitize-filename";

export function isLegal(name: string): boolean {
  return sanitize(name) === name && !/^(con|prn|aux|nul|com\d|lpt\d) +(\.|$)/i.test(name);
}

/** Returns a key that is equal for two names if some file system would treat them as the same file. */
export function nameKey(name: string): string {
  return name.normalize().toUpperCase().toLowerCase();
}

/** Changes a name as little as will make it legal: `Aux` gives `_Aux`, and `Jr.` gives `Jr`. */
function legalName(name: string): string {
  const trimmed = [...name.replace(/[. ]+$/, "")].map(
    (char) => sanitize(`a${char}a`).slice(1, -1) || "_",
  );
  const plain = trimmed.join("");
  return (
    [name, plain, `_${plain}`].find((one) => one !== "" && isLegal(one)) ?? sanitize(`_${plain}`)
  );
}

export function legalPath(path: string): string {
  return path.split("/").map(legalName).join("/");
}

/** Returns a legal name for a student's folder or file, which is not among the keys in `taken`, and adds it to them. */
export function unusedName(wanted: string, taken: Set<string>, extension = ""): string {
  const safe = wanted.normalize().replace(/[^\p{L}\p{M}\p{N} ()'.,+=_-]|^\./gu, "_");
  const base = safe.slice(0, 60).replace(/\p{Cs}$/u, "") || "_";
  return firstUnused(taken, (suffix) => legalName(base + suffix + extension));
}

/** Gives files legal paths. One that would be the same file as another gets a number. */
export function withLegalPaths(files: ReadonlyMap<string, string>): Map<string, string> {
  const taken = new Set<string>();
  const entries = [...files].map(([wanted, text]): [string, string] => {
    const withSuffix = (suffix: string): string =>
      legalPath(wanted).replace(/(\.\w+)?$/, `${suffix}$1`);
    return [firstUnused(taken, withSuffix), text];
  });
  return new Map(entries);
}

/** Tries no suffix, then -2, -3 and so on, and adds the name that is free to those that are taken. */
function firstUnused(taken: Set<string>, withSuffix: (suffix: string) => string): string {
  let name = withSuffix("");
  for (let copy = 2; taken.has(nameKey(name)); copy++) name = withSuffix(`-${copy}`);
  taken.add(nameKey(name));
  return name;
}
