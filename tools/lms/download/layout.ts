// What a path holds: an LMS's download, a folder or zip for each student, or one submission.

import { systemOf, SYSTEMS } from "..";
import { quote } from "../../../internal/errors";
import { groupBy } from "../../lists";
import { ROLES } from "../../marker/run/child/protocol";
import { isSource, roleOf } from "../../marker/sources";
import type { System } from "../system";
import { holdsWork, readDownload } from "./download";
import { CLASS_ZIP, type Entry, inside, isZip, nameOf, zipEntries } from "./entries";
import { isArchive, sharedPrefix, withoutEnding } from "./names";
import type { Found, Part, Stray, Submission, Upload } from "./submission";

/** Tells whether a course knows a student by this name. */
export type IsStudent = (name: string) => boolean;

/** A folder or an archive. */
export interface DownloadFolder extends Omit<Submission, "uploads"> {
  readonly path: string;
  /** What is in it, as far as that can be seen. */
  readonly parts: readonly Part[];
  /** The entries to give a submission. For a zip this is the unopened zip, since an open one stays in memory. */
  readonly entries: readonly Entry[];
  /** How many zips it is in. */
  readonly zips: number;
}

const PROJECT_FILE = /^(package|tsconfig)\.json$/;
/** How deep to look for students in zips inside zips. */
const ZIP_DEPTH = 2;

/** Splits a folder among its students, or returns undefined if it is all one student's. */
export async function findClass(
  folder: DownloadFolder,
  isStudent: IsStudent,
): Promise<Found | undefined> {
  const found = await studentsIn(folder, isStudent);
  if (found.submissions.some(({ uploads }) => uploads[0]!.origin)) return found;
  if (isStudent(folder.name)) return undefined;
  const refusal = unknownNamesIn(folder.parts);
  if (refusal) throw new Error(refusal);
  return found.submissions.length === 0 || isOneProject(folder.parts) ? undefined : found;
}

export function submissionOf(folder: DownloadFolder): Submission {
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

/** Reads a folder as an LMS's download, and each other folder or zip in it as a student or a download. */
async function studentsIn(folder: DownloadFolder, isStudent: IsStudent): Promise<Found> {
  const download = await readDownload(folder.parts);
  const rest = download?.others ?? folder.parts;
  const inner = rest.filter((part) => isFolderOrArchive(part) && !isUnpacked(part, folder.parts));
  const prefix = sharedPrefix(inner.filter(holdsWork).map(ownName));
  const isLone = !download && inner.length === 1 && !holdsOwnWork(folder);
  const all: Found[] = [{ submissions: download?.submissions ?? [], strays: [] }];
  for (const part of inner) {
    const child = await open(part, folder, prefix);
    let found = isLone ? await lookThrough(child, folder, isStudent) : undefined;
    if (!found && (await readDownload(child.parts))?.submissions.some(isSure))
      found = await studentsIn(child, isStudent);
    all.push(found ?? { submissions: [submissionOf(child)], strays: [] });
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
  };
}

/** Looks for students inside a folder's only subfolder, unless that subfolder is itself a student's. */
async function lookThrough(
  folder: DownloadFolder,
  outer: DownloadFolder,
  isStudent: IsStudent,
): Promise<Found | undefined> {
  if (isStudent(folder.name) || attemptsIn(folder)) return undefined;
  const found = await findClass(folder, isStudent);
  // Zipping a folder wraps it in its own name, as in mail.zip/mail/ada.
  if (!found || folder.name === outer.name) return found;
  // Otherwise it is a wrapper only if it holds two students or a known one. Names such as "version 1" do not
  // count.
  const students = found.submissions.filter(
    ({ name, prefix = "", uploads }) =>
      uploads.some(holdsWork) && !/^\d\d?$/.test(name.slice(prefix.length)),
  );
  const isKnown = students.some(({ name, uploads }) => uploads[0]!.origin || isStudent(name));
  return students.length > 1 || isKnown ? found : undefined;
}

async function open(
  part: Part,
  outer: DownloadFolder,
  prefix: string | undefined,
): Promise<DownloadFolder> {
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

/**
 * Returns the subfolders numbered 1, 2 and so on as a student's attempts, provided that the folder
 * holds no other work.
 */
function attemptsIn({ parts }: DownloadFolder): Upload[] | undefined {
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
  if (isArchive(name)) return "is an archive, and the folder of the same name was marked instead";
  if (!system) return "is not in a student's folder or zip";
  if (system.ownFiles?.includes(name)) return `is ${system.name}'s own`;
  return `is not named as ${system.name} names an upload`;
}

/** Tells whether a folder has one of the three files itself, or in the src of a TypeScript project. */
function holdsOwnWork({ parts }: Pick<DownloadFolder, "parts">): boolean {
  return parts.some((part) => roleOf(part.name) || (part.name === "src" && holdsWork(part)));
}

function isOneProject(parts: readonly Part[]): boolean {
  const rolesOf = ({ entries }: Part): string[] =>
    entries.flatMap((one) => roleOf(nameOf(one)) ?? []);
  const holders = parts.filter((part) => rolesOf(part).length > 0 || isArchive(part.name));
  const folders = holders.filter((part) => !holdsOwnWork({ parts: [part] }));
  const hasSettings = parts.some(({ name }) => PROJECT_FILE.test(name));
  // With one of the three files at the top, several subfolders of work mean a class with a model answer, and
  // one subfolder means a spare copy.
  if (folders.length < holders.length) return folders.length < 2 || hasSettings;
  if (folders.length === 1) return hasSettings;
  // The three files may be spread over several folders.
  const roles = folders.map(rolesOf);
  return (
    roles.every((some) => some.length > 0) && `${roles.flat().sort()}` === `${ROLES.toSorted()}`
  );
}

/** Returns an error message if many files have names such as ann-Die.ts, as from an LMS that we do not know. */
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
