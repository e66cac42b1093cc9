// Reads every upload in a course, and works out who the students are. A folder under students/ only
// holds files: whose they are is decided afresh each time.

import { existsSync, statSync } from "node:fs";
import { nameKey, unusedName } from "../../files/names";
import type { Directory } from "../identity/directory";
import { identify, type Identity } from "../identity/identify";
import { readRoster } from "../identity/roster";
import { FORMAT, namesIn, readJson, recordsIn, studentsPath } from "./files";
import { readFirstUpload } from "./format1";
import { readUpload, type SavedUpload, saveUpload, summaryOf, type UploadRecord } from "./uploads";

export interface Folder {
  readonly name: string;
  /** The paths of its upload files. */
  readonly paths: readonly string[];
  /** Oldest first. If none can be read, there is a stand-in that has the folder's name. */
  readonly uploads: readonly SavedUpload[];
  /** A line that names a file in it that cannot be read. */
  readonly damage?: string;
}

/** A student, with the folders that hold their uploads. */
export interface Member extends Identity<SavedUpload> {
  /** The folder for their result, their work and their next upload. */
  readonly folder: string;
  readonly folders: readonly Folder[];
}

export interface ClassList {
  readonly roster?: Directory;
  readonly members: readonly Member[];
}

export function readClassList(course: string): ClassList {
  const roster = readRoster(course);
  return { roster, members: membersOf(readFolders(course), [], roster) };
}

/** Reads the folders, and first saves the work in each result.json of format 1 as an upload. */
export function convertedFolders(course: string): Folder[] {
  return readFolders(course).map((folder) => {
    if (folder.paths.length > 0 || folder.damage) return folder;
    saveUpload(course, folder.name, folder.uploads[0]!.read());
    return readFolder(course, folder.name)!;
  });
}

function readFolders(course: string): Folder[] {
  return namesIn(studentsPath(course))
    .filter((name) =>
      statSync(studentsPath(course, name), { throwIfNoEntry: false })?.isDirectory(),
    )
    .flatMap((name) => readFolder(course, name) ?? []);
}

/** Shares out the uploads in the folders, and some that are yet to be saved. */
export function membersOf(
  folders: readonly Folder[],
  incoming: readonly SavedUpload[],
  roster: Directory | undefined,
): Member[] {
  const byName = new Map(folders.map((folder) => [folder.name, folder]));
  const identities = identify([...folders.flatMap(({ uploads }) => uploads), ...incoming], roster);
  const taken = new Set(folders.map(({ name }) => nameKey(name)));
  return identities.map((identity) => {
    const names = new Set(identity.uploads.flatMap(({ folder }) => folder ?? []));
    const own = [...names].map((name) => byName.get(name)!);
    const home = own.find((folder) => isFirstIn(folder, identity));
    return { ...identity, folders: own, folder: home?.name ?? unusedName(identity.name, taken) };
  });
}

/** A folder that holds two students' uploads is the one's whose upload came first. */
export function isFirstIn(folder: Folder, { uploads }: Identity<SavedUpload>): boolean {
  return uploads.some(({ id }) => id === folder.uploads[0]!.id);
}

/** Tells whether a student's folders have gained or lost an upload since they were read. */
export function hasOtherUploads(course: string, { folder, folders }: Member): boolean {
  const before = folders.flatMap(({ paths }) => paths);
  const names = new Set([...folders.map(({ name }) => name), folder]);
  const now = [...names].flatMap((name) => recordsIn(studentsPath(course, name, "uploads")));
  return now.join() !== before.join();
}

/** Returns undefined for a folder that holds only what is worked out. */
function readFolder(course: string, name: string): Folder | undefined {
  const paths = recordsIn(studentsPath(course, name, "uploads"));
  const uploads: SavedUpload[] = [];
  let damage: string | undefined;
  const add = (read: () => SavedUpload | undefined): void => {
    try {
      const upload = read();
      if (upload) uploads.push(upload);
    } catch (error) {
      damage ??= (error as Error).message;
    }
  };
  for (const path of paths) add(() => readUpload(path, name));
  if (paths.length === 0) add(() => unconverted(course, name));
  if (uploads.length === 0) {
    const isDecided = namesIn(studentsPath(course, name)).some((one) => one.startsWith("decision"));
    if (!damage && !isDecided) return undefined;
    damage ??= `${studentsPath(course, name)}: it has decisions but no work; mark the student's download again`;
    uploads.push(placeholderUpload(name, damage));
  }
  uploads.sort((a, b) => a.received.localeCompare(b.received));
  return { name, paths, uploads, damage };
}

/** Reads the work of a folder that is still in format 1. */
function unconverted(course: string, folder: string): SavedUpload | undefined {
  const path = studentsPath(course, folder, "result.json");
  if (!existsSync(path) || readJson(path)?.format === FORMAT) return undefined;
  const read = (): UploadRecord => readFirstUpload(path);
  return summaryOf(read(), read, folder);
}

function placeholderUpload(folder: string, damage: string): SavedUpload {
  const read = (): never => {
    throw new Error(damage);
  };
  const facts = { received: "", arrived: 0, fingerprint: "", attachments: [], isMarkable: false };
  return { ...facts, id: `folder ${folder}`, name: folder, folder, read };
}
