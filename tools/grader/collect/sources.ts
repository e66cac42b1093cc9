// Reads one upload's files, and decides which are Die.ts, Player.ts and SLGame.ts.

import { posix } from "node:path";
import { decode } from "../../../internal/files";
import { type Role, ROLES } from "../run/child/protocol";
import { type Entry, isZip, nameOf, STUDENT_ZIP, zipEntries } from "./entries";
import { isArchive, isSource, roleOf } from "./names";
import type { Upload } from "./submission";
import {
  describeUnopened,
  type UnopenedFile,
  fingerprintOfUnopened,
  isUnpacked,
  leadsElsewhere,
} from "./unopened";

export interface Sources {
  /** TypeScript and data files, by their path in the submission. */
  readonly files: ReadonlyMap<string, string>;
  readonly roles: Partial<Record<Role, string>>;
  /** The rank of each file that has one, by its path. */
  readonly ranks: Readonly<Record<string, number>>;
  /** False if what could not be opened may be the work itself. */
  readonly isMarkable: boolean;
  /** Every repair that was made. */
  readonly notes: string[];
  /** A sentence about each thing that may hold work but could not be opened. */
  readonly unopened: string[];
  /** A fingerprint of those things, which is the same after someone has unpacked them. */
  readonly packed?: string;
  /** Why a person should check that the right files were marked. */
  readonly doubts: string[];
  /** The paths of the files that are of no use to the marker, such as Die.py. */
  readonly others: string[];
  /** Whether the LMS labels the work as late. */
  readonly late?: boolean;
}

interface Copy {
  readonly path: string;
  readonly rank?: number;
  readonly text: string;
}

const MAX_FILES = 200;
const MAX_KILOBYTES = 200;
const MAX_ZIPS = 20;

export async function readSources(upload: Upload): Promise<Sources> {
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
  const sources: Sources = {
    // Of two copies at one path, the preferred is the first.
    files: new Map(copies.toReversed().map(({ path, text }) => [path, text])),
    roles: {},
    ranks: Object.fromEntries(
      entries
        .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
        .flatMap(({ path, rank }) => (rank ? [[path.join("/"), rank]] : [])),
    ),
    isMarkable: true,
    notes,
    unopened,
    packed: failed.length > 0 ? await fingerprintOfUnopened(failed) : undefined,
    doubts: upload.doubt ? [upload.doubt] : [],
    others: entries.filter((entry) => !isWanted(entry)).map(({ path }) => path.join("/")),
  };
  const written = withoutSkeletons(copies);
  for (const role of ROLES) choose(role, written, sources);
  if (ROLES.every((role) => isSkeleton(sources.files.get(sources.roles[role] ?? ""))))
    sources.doubts.push("the three files are still the starter's skeletons");
  if (lacksFile(sources))
    unopened.push(
      ...(upload.instead ? [upload.instead] : []),
      ...leadsElsewhere(sources.files, sources.others),
    );
  // Marking an earlier upload would not be marking the student's work.
  const latest = Math.max(...copies.map(({ path, rank = 0 }) => (roleOf(path) ? rank : 0)));
  const isOutdated = failures.some(
    ({ path, rank = 0 }) => rank > latest && (isArchive(path) || roleOf(path)),
  );
  return { ...sources, isMarkable: !isOutdated && !(lacksFile(sources) && unopened.length > 0) };
}

export function lacksFile({ roles }: Pick<Sources, "roles">): boolean {
  return ROLES.some((role) => !roles[role]);
}

function isData(name: string): boolean {
  return /\.(txt|json|csv)$/i.test(name) && !isSource(name) && !name.endsWith("package-lock.json");
}

function isWanted(entry: Entry): boolean {
  const name = nameOf(entry);
  // With no extension, what cannot be read may be a folder.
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

function isSpare(path: string): boolean {
  return /(^|\/)(old|backup|tests?)\//i.test(path);
}

/** The three files come first; then later uploads, shallower paths and exact names. */
function byPreference(a: Entry, b: Entry): number {
  const key = (entry: Entry): number[] => {
    const { path, rank = 0 } = entry;
    const role = roleOf(nameOf(entry));
    const isExact = nameOf(entry) === `${role}.ts`;
    return [Number(!role), -rank, Number(isSpare(path.join("/"))), path.length, Number(!isExact)];
  };
  const [first, second] = [key(a), key(b)];
  const difference = first.map((value, i) => value - second[i]!).find((value) => value !== 0);
  // Backwards, so that Die-2.ts comes before Die-1.ts.
  return difference ?? b.path.join("/").localeCompare(a.path.join("/"), "en", { numeric: true });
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

/** Leaves out the skeletons of a starter that was handed in with the work in a folder inside it. */
function withoutSkeletons(copies: Copy[]): Copy[] {
  const written = copies.filter(({ path, text }) => !isSkeleton(text) && !isSpare(path));
  return copies.filter(
    ({ path, rank, text }) =>
      !isSkeleton(text) ||
      !written.some((other) => other.rank === rank && roleOf(other.path) === roleOf(path)),
  );
}

/** Takes the first copy for a role or, from the same upload, one that is beside the game. */
function choose(role: Role, copies: Copy[], { roles, notes, doubts }: Sources): void {
  const rivals = copies.filter(({ path }) => roleOf(path) === role);
  const [first] = rivals;
  if (!first) return;
  const home = posix.dirname(copies.find(({ path }) => roleOf(path) === "SLGame")?.path ?? "");
  const chosen =
    rivals.find(({ path, rank }) => posix.dirname(path) === home && rank === first.rank) ?? first;
  roles[role] = chosen.path;
  if (chosen.path !== `${role}.ts`) notes.push(`read ${chosen.path} as ${role}.ts`);
  const earlier = rivals.filter(({ rank }) => rank !== chosen.rank).length;
  if (earlier > 0) notes.push(`marked the latest of ${earlier + 1} uploads of ${role}.ts`);
  const rival = rivals.find(({ rank, text }) => rank === chosen.rank && text !== chosen.text);
  if (!rival) return;
  const sentence = `marked ${chosen.path} and not ${rival.path}, which differs`;
  if (isSpare(rival.path)) notes.push(sentence);
  else doubts.push(sentence);
}
