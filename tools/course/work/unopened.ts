// What may hold a student's work, but could not be read.

import { createHash } from "node:crypto";
import { groupBy } from "../../lists";
import { type Entry, STUDENT_ZIP } from "../../lms/download/entries";
import { isArchive, withoutEnding } from "../../lms/download/names";

export interface UnopenedFile {
  readonly path: string;
  readonly rank?: number;
  readonly entry: Entry;
  readonly reason: string;
}

/** Gives a sentence for each reason. */
export function describeUnopened(failures: UnopenedFile[]): string[] {
  return [...groupBy(failures, ({ reason }) => reason)].map(
    ([reason, [first, ...others]]) =>
      `skipped ${first!.path}${others.length > 0 ? ` and ${others.length} more` : ""}: ${reason}`,
  );
}

/** Tells whether what could not be opened is in an archive that has a folder of its name beside it. */
export function isUnpacked(
  { entry: { path }, rank }: UnopenedFile,
  copies: readonly Pick<UnopenedFile, "path" | "rank">[],
): boolean {
  const folder = withoutEnding(path.slice(0, path.findLastIndex(isArchive) + 1).join("/"));
  return copies.some((copy) => copy.rank === rank && copy.path.startsWith(`${folder}/`));
}

export async function fingerprintOfUnopened(failures: UnopenedFile[]): Promise<string> {
  const hash = createHash("sha256");
  for (const { path, entry } of failures) {
    const content = async (): Promise<string | Buffer> =>
      entry.size() > STUDENT_ZIP.megabytes * 2 ** 20 ? `${entry.size()}` : entry.read();
    hash.update(await content().catch(() => path));
  }
  return hash.digest("hex").slice(0, 24);
}

/** Names the links, and the files of no known kind, that came in place of the work. */
export function leadsElsewhere(files: ReadonlyMap<string, string>, others: string[]): string[] {
  const links = [
    ...others.filter((path) => /\.(url|webloc|lnk|gdoc)$/i.test(path)),
    ...[...files].flatMap(([path, text]) => (/^\s*https?:\S+\s*$/.test(text) ? path : [])),
  ];
  const unknown = others.filter((path) =>
    /(^|\/)(?!readme|licen[cs]e|makefile)[^./]+$/i.test(path),
  );
  return [
    ...links.slice(0, 1).map((path) => `handed in a link; see ${path}`),
    ...unknown
      .slice(0, 1)
      .map((path) => `skipped ${path}: its name does not say what kind of file it is`),
  ];
}
