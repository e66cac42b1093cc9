// Reads every upload in a course, and works out who the students are. A folder under students/ only
// holds files: whose they are is decided afresh each time.

import { nameKey, unusedName } from "../../files/names";
import { groupBy } from "../../lists";
import type { Directory } from "../identity/directory";
import { identify, type Identity } from "../identity/identify";
import { readRoster } from "../identity/roster";
import { type Candidate, StudentIndex } from "../identity/studentIndex";
import { migrate } from "../migration/migrate";
import { type Answer, isAboutWho, readAnswer } from "./answers";
import { foldersIn, namesIn, recordsIn, studentsPath } from "./files";
import { inSequence } from "./history";
import { readUpload, type SavedUpload } from "./uploads";

export interface StudentFolder {
  readonly name: string;
  /** The paths of its uploads and answers. */
  readonly paths: readonly string[];
  /** Oldest first. If none can be read, it holds one placeholder with the folder's name. */
  readonly uploads: readonly SavedUpload[];
  readonly answers: readonly Answer[];
  /** The error message, if one of its files cannot be read. */
  readonly damage?: string;
}

/** A student, with the folders that hold their uploads. */
export interface Student extends Identity {
  /** The folder for their result, their work and their next upload. */
  readonly folder: string;
  readonly folders: readonly StudentFolder[];
  /** The answers about their uploads, oldest first. */
  readonly answers: readonly Answer[];
  /** `word` returns their unique name for a command. `near` suggests who they may be, if that is not known. */
  readonly word: () => string;
  readonly near: () => Candidate[];
}

export interface ClassList {
  readonly roster?: Directory;
  readonly students: readonly Student[];
  readonly index: StudentIndex;
}

/** A caller that has already migrated the course passes what `migrate` returned. */
export function readClassList(course: string, faults = migrate(course)): ClassList {
  return classListOf(readFolders(course, faults), readRoster(course));
}

export function readFolders(course: string, faults = migrate(course)): StudentFolder[] {
  return foldersIn(course).flatMap((name) => readFolder(course, name, faults.get(name)) ?? []);
}

/** Groups the folders' uploads, and any `incoming` ones, into students. */
export function classListOf(
  folders: readonly StudentFolder[],
  roster: Directory | undefined,
  incoming: readonly SavedUpload[] = [],
): ClassList {
  const byName = new Map(folders.map((folder) => [folder.name, folder]));
  const uploads = [...folders.flatMap((folder) => folder.uploads), ...incoming];
  const answers = inSequence(folders.flatMap((folder) => folder.answers));
  const byUpload = groupBy(answers, ({ upload }) => upload);
  const taken = new Set(folders.map(({ name }) => nameKey(name)));
  const students = identify(uploads, roster, answers.filter(isAboutWho)).map((identity) => {
    const names = new Set(identity.uploads.flatMap(({ folder }) => folder ?? []));
    const own = [...names].map((name) => byName.get(name)!);
    const home = own.find((folder) => isFirstIn(folder, identity));
    const student: Student = {
      ...identity,
      folders: own,
      folder: home?.name ?? unusedName(identity.name, taken),
      answers: inSequence(identity.uploads.flatMap(({ id }) => byUpload.get(id) ?? [])),
      word: () => index.wordFor(student),
      near: () => index.near(student),
    };
    return student;
  });
  const index = new StudentIndex(students, roster);
  return { roster, students, index };
}

/** Tells whether a folder is this student's: if it holds several students' uploads, the first upload decides. */
export function isFirstIn(folder: StudentFolder, { uploads }: Identity): boolean {
  return uploads.some(({ id }) => id === folder.uploads[0]!.id);
}

/** Tells whether a student's folders have gained or lost an upload or an answer since they were read. */
export function hasChanged(course: string, { folder, folders }: Student): boolean {
  const before = folders.flatMap(({ paths }) => paths);
  const names = new Set([...folders.map(({ name }) => name), folder]);
  return [...names].flatMap((name) => pathsIn(course, name).flat()).join() !== before.join();
}

function pathsIn(course: string, name: string): [uploads: string[], answers: string[]] {
  const inside = (kind: string): string[] => recordsIn(studentsPath(course, name, kind));
  return [inside("uploads"), inside("answers")];
}

/** Returns undefined for a folder that has only generated files, such as result.json. */
function readFolder(course: string, name: string, fault?: string): StudentFolder | undefined {
  let damage = fault;
  const readEach = <One>(paths: string[], read: (path: string) => One): One[] =>
    paths.flatMap((path) => {
      try {
        return [read(path)];
      } catch (error) {
        damage ??= (error as Error).message;
        return [];
      }
    });
  const paths = pathsIn(course, name);
  const uploads = readEach(paths[0], (path) => readUpload(path, name));
  const answers = readEach(paths[1], readAnswer);
  if (uploads.length === 0) {
    if (!damage && namesIn(studentsPath(course, name, "decisions")).length === 0) return undefined;
    damage ??= `${studentsPath(course, name)}: it has decisions but no work; mark the student's download again`;
    uploads.push(placeholderUpload(name, damage));
  }
  uploads.sort((a, b) => a.received.localeCompare(b.received));
  return { name, paths: paths.flat(), uploads, answers, damage };
}

function placeholderUpload(folder: string, damage: string): SavedUpload {
  const read = (): never => {
    throw new Error(damage);
  };
  const facts = { received: "", arrived: 0, fingerprint: "", attachments: [] };
  return { ...facts, id: `folder ${folder}`, name: folder, folder, read };
}
