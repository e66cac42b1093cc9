// What a path holds: an LMS's download, a folder or zip for each student, or one submission.

import { quote } from "../../../internal/errors";
import { groupBy } from "../../lists";
import { ROLES } from "../../marker/run/child/protocol";
import { isSource, roleOf } from "../../marker/sources";
import { systemOf, SYSTEMS } from "..";
import type { System } from "../system";
import { holdsWork, readDownload } from "./download";
import { CLASS_ZIP, type Entry, inside, isZip, nameOf, zipEntries } from "./entries";
import { isArchive, sharedPrefix, withoutEnding } from "./names";
import type { Found, Part, Stray, Submission, Upload } from "./submission";

/** What a course can say of a folder's name. */
export interface Names {
  /** Whether it fits someone on the roster, once any of a prefix is dropped. */
  readonly isKey: (name: string, prefix?: string) => boolean;
  /** Whether the course has a student of that name. */
  readonly isKnown: (name: string) => boolean;
}

/** A folder or an archive. */
export interface Folder extends Omit<Submission, "uploads"> {
  readonly path: string;
  /** What is in it, as far as that can be seen. */
  readonly parts: readonly Part[];
  /** What a submission gets. An open zip stays in memory, so this is the zip itself. */
  readonly entries: readonly Entry[];
  /** How many zips it is in. */
  readonly zips: number;
}

/** The students in a folder. They are exact if an LMS's name or a roster's key was among them. */
type Students = Found & { readonly isExact: boolean };

const PROJECT_FILE = /^(package|tsconfig)\.json$/;
/** How deep to look for students in zips inside zips. */
const ZIP_DEPTH = 2;

/** Shares out what a path holds, or returns undefined if it is all one student's. */
export async function findClass(folder: Folder, names: Names): Promise<Found | undefined> {
  if (names.isKnown(folder.name) && attemptsIn(folder)) return undefined;
  if (!names.isKey(folder.name)) return classIn(folder, names, 0);
  const { submissions, strays } = (await exactIn(folder, names))!;
  return submissions[0]!.path === folder.path && submissions[0]!.name === folder.name
    ? undefined
    : { submissions, strays };
}

/** Reads a path, or a folder that it only wraps, as a class in which at least so many have work. */
async function classIn(folder: Folder, names: Names, least: number): Promise<Students | undefined> {
  const found = await studentsIn(folder, names, true);
  const { submissions, isExact } = found;
  if (isExact && submissions.some(({ uploads }) => uploads[0]!.origin)) return found;
  const refusal = unknownNamesIn(folder.parts);
  if (refusal) throw new Error(refusal);
  if (submissions.length === 0 || isOneProject(folder.parts)) return undefined;
  const withWork = submissions.filter(({ uploads }) => uploads.some(holdsWork));
  return isExact || withWork.length >= least ? found : undefined;
}

/** Takes a folder as one student's. */
export function submissionOf(folder: Folder): Submission {
  const { name, path, prefix, parts, entries } = folder;
  const instead = unknownNamesIn(parts);
  return { name, path, prefix, uploads: attemptsIn(folder) ?? [{ entries, instead }] };
}

export function partsOf(entries: readonly Entry[]): Part[] {
  return [...groupBy(entries, ({ path }) => path[0]!)].map(([name, entries]) => ({
    name,
    entries,
    isFolder: entries.some(({ isFolder, path }) => isFolder || path.length > 1),
  }));
}

/** Reads a folder as a class. `isTop` is true for a path, and for a folder that it only wraps. */
async function studentsIn(folder: Folder, names: Names, isTop = false): Promise<Students> {
  const download = await readDownload(folder.parts);
  const rest = download?.others ?? folder.parts;
  const inner = rest.filter((part) => isFolderOrArchive(part) && !isUnpacked(part, folder.parts));
  const prefix = sharedPrefix(inner.filter(holdsWork).map(ownName));
  const isWrapper = isTop && !download && inner.length === 1 && !holdsOwnWork(folder);
  // Below the top, one name that may be an LMS's only by chance says less than its folder's name.
  const isExact = !!download && (isTop || download.submissions.some(isSure));
  const all: Students[] = [{ submissions: download?.submissions ?? [], strays: [], isExact }];
  for (const part of inner) {
    const child = await open(part, folder, prefix);
    const found = isWrapper ? await lookThrough(child, folder, names) : await exactIn(child, names);
    all.push(found ?? { submissions: [submissionOf(child)], strays: [], isExact: false });
  }
  const strays = rest
    .filter((part) => !inner.includes(part))
    .map((part): Stray => {
      const path = [...folder.path.split("/").slice(1), part.name].join("/");
      const isWork = holdsWork(part) && !isUnpacked(part, folder.parts);
      return { path, reason: whyStray(part, download?.system), isWork };
    });
  return {
    submissions: all.flatMap((one) => one.submissions),
    strays: [...strays, ...all.flatMap((one) => one.strays)],
    isExact: all.some((one) => one.isExact),
  };
}

/** Finds the students in or below a folder by an LMS's names or a roster's keys, if there are any. */
async function exactIn(folder: Folder, names: Names): Promise<Students | undefined> {
  const isOneStudent = holdsOwnWork(folder) || attemptsIn(folder);
  const found = isOneStudent ? undefined : await studentsIn(folder, names);
  const below = found?.isExact ? found : undefined;
  if (!names.isKey(folder.name, folder.prefix)) return below;
  const [first, second] =
    below?.submissions.filter((one) => names.isKey(one.name, one.prefix)) ?? [];
  if (second || below?.submissions.some(isSure)) return below;
  // One key inside another gives the work both names, which fit nobody unless they are one student's.
  const name = first && first.name !== folder.name ? `${folder.name}/${first.name}` : folder.name;
  return { submissions: [submissionOf({ ...folder, name })], strays: [], isExact: true };
}

/** Finds the students in the only folder of another, unless that folder is itself a student's. */
async function lookThrough(
  folder: Folder,
  outer: Folder,
  names: Names,
): Promise<Students | undefined> {
  if (names.isKey(folder.name) || attemptsIn(folder)) return exactIn(folder, names);
  if (names.isKnown(folder.name)) return undefined;
  // mail/ada/snakes is Ada's, but mail.zip/mail/ada is too.
  return classIn(folder, names, folder.name === outer.name ? 1 : 2);
}

async function open(part: Part, outer: Folder, prefix: string | undefined): Promise<Folder> {
  const named = { name: ownName(part), path: `${outer.path}/${part.name}`, prefix };
  if (part.isFolder) {
    const entries = inside(part.entries);
    return { ...named, parts: partsOf(entries), entries, zips: outer.zips };
  }
  // A zip that cannot be opened is reported when its student is marked.
  const canOpen = outer.zips < ZIP_DEPTH && isZip(part.entries[0]!);
  const opened = canOpen ? await zipEntries(part.entries[0]!, CLASS_ZIP).catch(() => []) : [];
  return { ...named, parts: partsOf(opened), entries: part.entries, zips: outer.zips + 1 };
}

/** Returns the attempts in subfolders numbered 1, 2 and so on, if nothing else there may be work. */
function attemptsIn({ parts }: Folder): Upload[] | undefined {
  const isNumbered = (part: Part): boolean =>
    isFolderOrArchive(part) && /^\d+$/.test(ownName(part));
  const attempts = parts
    .filter((part) => isNumbered(part) || holdsWork(part) || part.entries[0]!.fault)
    .map((part) => ({
      entries: part.isFolder ? inside(part.entries) : part.entries,
      rank: isNumbered(part) ? Number(ownName(part)) : 0,
    }))
    .sort((a, b) => a.rank - b.rank);
  return attempts.length > 0 && attempts.every(({ rank }, i) => rank === i + 1)
    ? attempts
    : undefined;
}

function isSure({ uploads: [first] }: Submission): boolean {
  const origin = first!.origin;
  return !!origin && !(origin.prefix && systemOf(origin)!.joinsNames);
}

function ownName({ name, isFolder }: Part): string {
  return isFolder || !isArchive(name) ? name : withoutEnding(name);
}

/** Tells whether a part could be one student's: a folder, an archive, or a link to either. */
function isFolderOrArchive({ name, isFolder, entries }: Part): boolean {
  return isFolder || isArchive(name) || (!!entries[0]!.fault && !/\.\w{1,4}$/.test(name));
}

/** Tells whether a part is an archive that the marker cannot open, beside a folder of its name. */
function isUnpacked({ name, isFolder, entries }: Part, parts: readonly Part[]): boolean {
  if (isFolder || !isArchive(name) || isZip(entries[0]!)) return false;
  return parts.some((part) => part.isFolder && part.name === withoutEnding(name));
}

function whyStray({ name }: Part, system: System | undefined): string {
  if (isArchive(name)) return "is taken to be unpacked in the folder of its name";
  if (!system) return "is not in a student's folder or zip";
  if (system.ownFiles?.includes(name)) return `is ${system.name}'s own`;
  return `is not named as ${system.name} names an upload`;
}

/** Tells whether a folder has one of the three files itself, or in the src of a TypeScript project. */
function holdsOwnWork({ parts }: Pick<Folder, "parts">): boolean {
  return parts.some((part) => roleOf(part.name) || (part.name === "src" && holdsWork(part)));
}

function isOneProject(parts: readonly Part[]): boolean {
  const rolesOf = ({ entries }: Part): string[] =>
    entries.flatMap((one) => roleOf(nameOf(one)) ?? []);
  const holders = parts.filter((part) => rolesOf(part).length > 0 || isArchive(part.name));
  const folders = holders.filter((part) => !holdsOwnWork({ parts: [part] }));
  const hasSettings = parts.some(({ name }) => PROJECT_FILE.test(name));
  // Several folders are a class, even beside a model answer. One is a student's second copy.
  if (folders.length < holders.length) return folders.length < 2 || hasSettings;
  if (folders.length === 1) return hasSettings;
  // The three files may be spread over several folders.
  return folders.flatMap(rolesOf).sort().join() === ROLES.toSorted().join();
}

/** Says if there are many files such as x-Die.ts, which would otherwise pass for one student's. */
function unknownNamesIn(parts: readonly Part[]): string | undefined {
  const names = parts
    .map(({ name }) => name)
    .filter((name) => isSource(name) && !/\.(test|spec)\./.test(name));
  const copies = ROLES.map((role) =>
    names.filter((name) => !roleOf(name) && new RegExp(role.replace("SL", "SL.?"), "i").test(name)),
  );
  const many = copies.filter((all) => all.length > 1);
  // Beside the three files themselves, a LoadedDie.ts and a FairDie.ts are no cause for doubt.
  if (many.length < (names.some(roleOf) ? ROLES.length : 1)) return undefined;
  const examples = many[0]!.slice(0, 3).map(quote).join(", ");
  const layouts = SYSTEMS.map(({ name, example }) => `${name} (${example})`).join(", ");
  return (
    `it is not clear whose files are whose, among names such as ${examples}; ` +
    `use a folder or zip for each student, or a download from ${layouts}`
  );
}
