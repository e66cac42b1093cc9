// Tells a class from one student's project, and shares out a class's files at any depth.

import { quote } from "../../../internal/errors";
import { groupBy } from "../../lists";
import { SYSTEMS } from "../../lms";
import { ROLES } from "../run/child/protocol";
import { numberedAttempts } from "./attempts";
import { holdsWork, readDownload } from "./download";
import { CLASS_ZIP, type Entry, inside, isZip, nameOf, zipEntries } from "./entries";
import {
  isArchive,
  isNamedForSection,
  isNamedForWork,
  isProjectFolder,
  isSource,
  roleOf,
  withoutEnding,
} from "./names";
import type { Found, Part, Stray, Submission } from "./submission";

interface ClassLayout extends Found {
  readonly isDownload: boolean;
}

/** A folder or archive, as one student's and, if it can be read that way, as a class. */
interface Unit {
  readonly student: Submission;
  readonly inner?: ClassLayout;
  /** Whether the names show it to be a section, though it holds only one student. */
  readonly isSmall?: boolean;
}

/** Tells whether a course or its roster already knows a student by a name. */
export type IsStudent = (name: string) => boolean;

/** Many students' files, side by side, under names that no known system gives. */
class UnknownLayout extends Error {}

const PROJECT_FILE = /^(package|tsconfig)\.json$/;
/** How deep to look for students in zips inside zips. */
const ZIP_DEPTH = 2;

/** Splits the files among students, or returns undefined if they are all one student's. */
export async function findClass(
  entries: readonly Entry[],
  isStudent: IsStudent,
  zips = ZIP_DEPTH,
): Promise<ClassLayout | undefined> {
  const parts = partsOf(entries);
  const download = readDownload(parts);
  if (!download) refuseUnknownNames(parts);
  if (!download && (isOneProject(parts) || !parts.some(isFolderOrArchive))) return undefined;

  const rest = download?.others ?? parts;
  const unpacked = rest.filter((part) => isUnpacked(part, parts));
  const others = rest.filter((part) => !unpacked.includes(part));
  const isWrapper = !download && others.filter(isFolderOrArchive).length === 1;
  const units: Unit[] = [];
  for (const part of others.filter(isFolderOrArchive))
    units.push(await open(part, isStudent, zips, isWrapper));
  const found = splitIntoStudents(units, isWrapper);
  const strays = others
    .filter((part) => !isFolderOrArchive(part))
    .map((part): Stray => ({
      path: part.name,
      reason: download?.system.ownFiles?.includes(part.name)
        ? `is ${download.system.name}'s own`
        : `is not ${download ? `named as ${download.system.name} names an upload` : "in a student's folder or zip"}`,
      isWork: holdsWork(part),
    }));
  for (const { name } of unpacked)
    strays.push({
      path: name,
      reason: "is taken to be unpacked in the folder of its name",
      isWork: false,
    });
  return {
    isDownload: !!download || (isWrapper && !!units[0]!.inner?.isDownload),
    submissions: [...(download?.submissions ?? []), ...found.flatMap((one) => one.submissions)],
    strays: [...strays, ...found.flatMap((one) => one.strays)],
  };
}

function partsOf(entries: readonly Entry[]): Part[] {
  return [...groupBy(entries, ({ path }) => path[0]!)].map(([name, entries]) => ({
    name,
    entries,
    isFolder: entries.some(({ isFolder, path }) => isFolder || path.length > 1),
  }));
}

/** Tells whether a part could be one student's: a folder, an archive, or a link to either. */
function isFolderOrArchive({ name, isFolder, entries }: Part): boolean {
  return isFolder || isArchive(name) || (!!entries[0]!.fault && !/\.\w{1,4}$/.test(name));
}

/** Tells whether a part is an archive that the marker cannot open, beside a folder of its name. */
function isUnpacked({ name, isFolder, entries }: Part, parts: Part[]): boolean {
  if (isFolder || !isArchive(name) || isZip(entries[0]!)) return false;
  return parts.some((part) => part.isFolder && part.name === withoutEnding(name));
}

async function open(
  part: Part,
  isStudent: IsStudent,
  zips: number,
  isWrapper: boolean,
): Promise<Unit> {
  const { name, isFolder, entries } = part;
  const id = isFolder ? name : withoutEnding(name);
  const own = isFolder ? inside(entries) : entries;
  const student = { id, uploads: [{ entries: own }] };
  if (!isFolder && (zips === 0 || !isZip(entries[0]!))) return { student };
  try {
    // A zip that cannot be opened is reported when its student is marked.
    const inner = isFolder
      ? await findClass(own, isStudent, zips)
      : await findClass(
          await zipEntries(entries[0]!, CLASS_ZIP).catch(() => []),
          isStudent,
          zips - 1,
        );
    const attempts = inner && numberedAttempts(id, inner);
    if (attempts) return { student: { id, uploads: attempts } };
    if (inner && holdsOneStudent(id, inner, isStudent)) return { student, inner, isSmall: true };
    // An open zip stays in memory, so one student's is let go.
    const isKept = isFolder || inner?.isDownload || isSection(inner, isWrapper);
    return isKept ? { student, inner } : { student };
  } catch (error) {
    if (isWrapper || !(error instanceof UnknownLayout)) throw error;
    return { student: { id, uploads: [{ entries: [], instead: error.message }] } };
  }
}

/** Counts the folders inside a folder that could be named for a person. */
function peopleIn(inner: ClassLayout | undefined): number {
  const folders = (inner?.submissions ?? []).map(({ id, uploads }) => ({
    id,
    entries: uploads.flatMap(({ entries }) => entries),
  }));
  // Beside a folder that is named for the work, one with no work in it is only clutter.
  const isOneStudent = folders.some((one) => holdsWork(one) && isNamedForWork(one.id));
  return folders
    .filter(
      (one) => holdsWork(one) || (!isOneStudent && one.entries.length > 0 && one.id !== "bin"),
    )
    .filter((one) => !isNamedForWork(one.id)).length;
}

function holdsOneStudent(name: string, inner: ClassLayout, isStudent: IsStudent): boolean {
  const [only, other] = inner.submissions;
  if (other || peopleIn(inner) !== 1) return false;
  return isNamedForSection(name) || (isStudent(only!.id) && !isStudent(name));
}

/** Tells whether a folder holds students. A wrapper is the only folder at its level. */
function isSection(inner: ClassLayout | undefined, isWrapper: boolean): boolean {
  if (!inner) return false;
  if (isWrapper) return inner.isDownload || inner.submissions.length > 1;
  return inner.isDownload ? inner.submissions.length > 1 : peopleIn(inner) > 1;
}

/** Decides, for all the folders of one level together, which are sections and which students. */
function splitIntoStudents(units: Unit[], isWrapper: boolean): Found[] {
  const sections = units.filter(({ inner }) => isSection(inner, isWrapper)).length;
  const areSections = sections > 0 && 3 * sections >= units.length;
  return units.map(({ student, inner, isSmall }) => {
    // Among sections, a folder that holds one person is a small section.
    const isSplit =
      isSmall || isSection(inner, isWrapper) || (areSections && peopleIn(inner) === 1);
    if (!inner || !(isSplit || inner.isDownload)) return { submissions: [student], strays: [] };
    const idOf = ({ id }: Submission): string => {
      if (!isSplit) return student.id; // One student's part of a download, put in their folder.
      return isSmall || areSections || inner.isDownload ? id : `${student.id}/${id}`;
    };
    return {
      submissions: inner.submissions.map((one) => ({
        ...one,
        id: idOf(one),
        section: isWrapper ? one.section : [student.id, one.section ?? []].flat().join("/"),
      })),
      strays: inner.strays.map((stray) => ({ ...stray, path: `${student.id}/${stray.path}` })),
    };
  });
}

function isOneProject(parts: Part[]): boolean {
  const holders = parts.filter(({ entries }) => entries.some((entry) => roleOf(nameOf(entry))));
  const folders = holders.filter(({ name }) => !roleOf(name) && !isProjectFolder(name));
  const hasOwnFiles = folders.length < holders.length;
  const isProject = parts.some(({ name }) => PROJECT_FILE.test(name));
  // Several zips or folders are students, even beside a model answer. One is a student's spare copy.
  const zips = parts.filter(({ name }) => isArchive(name) && !isNamedForWork(name.split(".")[0]!));
  if (zips.length + folders.length > 1 && !isProject) return false;
  if (folders.length === 0) return hasOwnFiles;
  return folders.length === 1 ? hasOwnFiles || isProject : hasOwnFiles && isProject;
}

/** Throws if there are many files such as x-Die.ts, which would otherwise pass for one student's. */
function refuseUnknownNames(parts: Part[]): void {
  const names = parts
    .map(({ name }) => name)
    .filter((name) => isSource(name) && !/\.(test|spec)\./.test(name));
  const copies = ROLES.map((role) =>
    names.filter((name) => !roleOf(name) && new RegExp(role.replace("SL", "SL.?"), "i").test(name)),
  );
  // Beside the three files themselves, a LoadedDie.ts and a FairDie.ts are no cause for doubt.
  const isMany = names.some(roleOf)
    ? copies.every((all) => all.length > 1)
    : copies.some((all) => all.length > 1);
  if (!isMany) return;
  const examples = copies
    .find((all) => all.length > 1)!
    .slice(0, 3)
    .map(quote)
    .join(", ");
  const layouts = SYSTEMS.map(({ name, example }) => `${name} (${example})`).join(", ");
  throw new UnknownLayout(
    `it is not clear whose files are whose, among names such as ${examples}; ` +
      `use a folder or zip for each student, or a download from ${layouts}`,
  );
}
