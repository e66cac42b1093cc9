// Reads one upload's files, and decides which are Die.ts, Player.ts and SLGame.ts.

import { createHash } from "node:crypto";
import { posix } from "node:path";
import { decode } from "../../../internal/files";
import { groupBy } from "../../lists";
import { type Entry, isZip, nameOf, STUDENT_ZIP, zipEntries } from "../../lms/download/entries";
import { isArchive, withoutEnding } from "../../lms/download/names";
import type { Upload } from "../../lms/download/submission";
import { type Role, ROLES } from "../../marker/run/child/protocol";
import { isSource, lacksFile, roleOf } from "../../marker/sources";
import type { WorkFiles } from "./files";

interface Copy {
  readonly path: string;
  readonly rank?: number;
  readonly text: string;
}

const MAX_FILES = 200;
const MAX_KILOBYTES = 200;
const MAX_ZIPS = 20;

export async function readSources(upload: Upload): Promise<WorkFiles> {
  const failed: UnopenedFile[] = [];
  const entries = (await withZipsOpened(upload.entries)).filter(({ isFolder }) => !isFolder);
  const wanted = entries.filter(isWanted).sort(byPreference);
  const notes =
    wanted.length > MAX_FILES ? [`read only ${MAX_FILES} of the ${wanted.length} files`] : [];
  const copies: Copy[] = [];
  for (const entry of wanted.slice(0, MAX_FILES)) {
    const path = entry.path.join("/");
    try {
      copies.push({ path, rank: entry.rank, text: await readText(entry) });
    } catch (error) {
      if (!isData(path))
        failed.push({ path, rank: entry.rank, entry, reason: (error as Error).message });
    }
  }
  const failures = failed.filter((failure) => !isUnpacked(failure, copies));
  const unopened = describeUnopened(failures);
  // If two copies have the same path, keep the first, which `byPreference` prefers.
  const files = new Map(copies.toReversed().map(({ path, text }) => [path, text]));
  const ranks = Object.fromEntries(
    entries
      .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
      .flatMap(({ path, rank }) => (rank ? [[path.join("/"), rank]] : [])),
  );
  const sources: WorkFiles = {
    files,
    roles: rolesIn({ files, ranks }),
    ranks,
    isMarkable: true,
    notes,
    unopened,
    packed: failed.length > 0 ? await unopenedHash(failed) : undefined,
    doubts: [],
    others: entries.filter((entry) => !isWanted(entry)).map(({ path }) => path.join("/")),
  };
  for (const role of ROLES) {
    const times = new Set(
      copies.filter(({ path }) => roleOf(path) === role).map(({ rank }) => rank),
    );
    if (times.size > 1) notes.push(`marked the latest of ${times.size} uploads of ${role}.ts`);
  }
  if (ROLES.every((role) => isSkeleton(sources.files.get(sources.roles[role] ?? ""))))
    sources.doubts.push("the three files are still the starter's skeletons");
  if (lacksFile(sources))
    unopened.push(
      ...(upload.instead ? [upload.instead] : []),
      ...leadsElsewhere(sources.files, sources.others),
    );
  // If a later upload could not be opened, do not mark the earlier one in its place.
  const latest = Math.max(...copies.map(({ path, rank = 0 }) => (roleOf(path) ? rank : 0)));
  const isOutdated = failures.some(
    ({ path, rank = 0 }) => rank > latest && (isArchive(path) || roleOf(path)),
  );
  return { ...sources, isMarkable: !isOutdated && !(lacksFile(sources) && unopened.length > 0) };
}

function isData(name: string): boolean {
  return /\.(txt|json|csv)$/i.test(name) && !isSource(name) && !name.endsWith("package-lock.json");
}

function isWanted(entry: Entry): boolean {
  const name = nameOf(entry);
  // An unreadable entry with no extension may be a folder, so it is kept to be reported.
  return (
    isSource(name) || isData(name) || isArchive(name) || (!!entry.fault && !name.includes("."))
  );
}

/** Replaces each zip, and each zip in one, by its files. One that cannot be opened gets a fault. */
async function withZipsOpened(entries: readonly Entry[]): Promise<Entry[]> {
  const waiting = entries.toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  const opened: Entry[] = [];
  let zips = 0;
  for (const entry of waiting) {
    if (!isZip(entry)) {
      opened.push(entry);
      continue;
    }
    try {
      if (++zips > MAX_ZIPS) throw new Error(`it is past the limit of ${MAX_ZIPS} zips`);
      for (const inner of await zipEntries(entry, STUDENT_ZIP)) {
        waiting.push({ ...inner, path: [...entry.path, ...inner.path], rank: entry.rank });
      }
    } catch (error) {
      opened.push({
        ...entry,
        fault: (error as Error).message.replace(/^(it )?/, (it) => (it ? "" : "is damaged: ")),
      });
    }
  }
  return opened;
}

/** The three files come first; then later uploads, and shallower paths. */
function byPreference(a: Entry, b: Entry): number {
  const isOther = (entry: Entry): number => Number(!roleOf(nameOf(entry)));
  return (
    isOther(a) - isOther(b) ||
    (b.rank ?? 0) - (a.rank ?? 0) ||
    a.path.length - b.path.length ||
    b.path.join("/").localeCompare(a.path.join("/"), "en", { numeric: true })
  );
}

async function readText(entry: Entry): Promise<string> {
  if (entry.fault) throw new Error(`it ${entry.fault}`);
  if (isArchive(nameOf(entry)))
    throw new Error("it is not a zip; unpack it into a folder of its own name, and mark again");
  const bytes = await Promise.resolve()
    .then(() => (entry.size() > MAX_KILOBYTES * 1024 ? undefined : entry.read()))
    .catch(() => {
      throw new Error("it cannot be read");
    });
  if (!bytes) throw new Error(`it is over the limit of ${MAX_KILOBYTES} KB`);
  return decode(bytes);
}

/** Tells whether a file still has the starter's first line, and its placeholders for code. */
function isSkeleton(text = ""): boolean {
  return text.includes("TODO: say what this file") && text.includes('throw new Error("Write ');
}

/**
 * Lists the latest copies of one of the three files, starting with the one beside SLGame.ts. An
 * untouched skeleton counts only if there is no other copy.
 */
export function copiesOf(
  role: Role,
  { files, ranks }: Pick<WorkFiles, "files" | "ranks">,
): string[] {
  const latestFor = (wanted: Role): string[] => {
    const all = [...files.keys()].filter((path) => roleOf(path) === wanted);
    const top = Math.max(...all.map((path) => ranks[path] ?? 0));
    const latest = all.filter((path) => (ranks[path] ?? 0) === top);
    const written = latest.filter((path) => !isSkeleton(files.get(path)));
    return (written.length > 0 ? written : latest).sort(
      (a, b) => a.length - b.length || (a < b ? -1 : 1),
    );
  };
  const home = posix.dirname(latestFor("SLGame")[0] ?? "");
  const isAway = (path: string): number => Number(posix.dirname(path) !== home);
  return latestFor(role).sort((a, b) => isAway(a) - isAway(b));
}

/** Picks the file to use as each of Die, Player and SLGame. */
export function rolesIn(sources: Pick<WorkFiles, "files" | "ranks">): WorkFiles["roles"] {
  return Object.fromEntries(
    ROLES.flatMap((role) =>
      copiesOf(role, sources)
        .slice(0, 1)
        .map((path) => [role, path]),
    ),
  );
}

interface UnopenedFile {
  readonly path: string;
  readonly rank?: number;
  readonly entry: Entry;
  readonly reason: string;
}

/** Gives a sentence for each reason. */
function describeUnopened(failures: UnopenedFile[]): string[] {
  return [...groupBy(failures, ({ reason }) => reason)].map(
    ([reason, [first, ...others]]) =>
      `skipped ${first!.path}${others.length > 0 ? ` and ${others.length} more` : ""}: ${reason}`,
  );
}

/** Tells whether an unreadable archive has been unpacked by hand, into a folder of the same name beside it. */
function isUnpacked(
  { entry: { path }, rank }: UnopenedFile,
  copies: readonly Pick<UnopenedFile, "path" | "rank">[],
): boolean {
  const folder = withoutEnding(path.slice(0, path.findLastIndex(isArchive) + 1).join("/"));
  return copies.some((copy) => copy.rank === rank && copy.path.startsWith(`${folder}/`));
}

async function unopenedHash(failures: UnopenedFile[]): Promise<string> {
  const hash = createHash("sha256");
  for (const { path, entry } of failures) {
    const content = async (): Promise<string | Buffer> =>
      entry.size() > STUDENT_ZIP.megabytes * 2 ** 20 ? `${entry.size()}` : entry.read();
    hash.update(await content().catch(() => path));
  }
  return hash.digest("hex").slice(0, 24);
}

/** Describes any links or files of unknown type that may have been handed in instead of code. */
function leadsElsewhere(files: ReadonlyMap<string, string>, others: string[]): string[] {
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
