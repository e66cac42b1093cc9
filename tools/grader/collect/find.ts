// Works out whose files are whose: in one submission, a folder of them, or a bulk download.

import { existsSync, statSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { CLASS_ZIP, type Entry, folderEntries, isZip, zipEntries } from "./entries";
import { isSource, roleOf, type Upload, uploadOf } from "./names";

export interface Submission {
  readonly id: string;
  readonly lmsId?: string;
  readonly notes: readonly string[];
  readonly files: readonly SubmittedFile[];
}

export type SubmittedFile = Entry & Pick<Upload, "rank">;

export interface Found {
  readonly submissions: readonly Submission[];
  /** Sentences about files that may be someone's work but belong to no submission. */
  readonly strays: readonly string[];
}

export interface FindOptions {
  /** Treat the path as one submission, whatever it looks like. */
  readonly single?: boolean;
  /** Where the marker's own reports go, which is nobody's work. */
  readonly skip?: readonly string[];
}

/** Folders that are parts of a project, not the names of students. */
const PROJECT_FOLDER = /^(src|source|lib|app|code|classes|models?|game|tests?|dist|old|backup)$/i;
const PROJECT_FILE = /^(package|tsconfig)\.json$/;

export async function findSubmissions(path: string, options: FindOptions = {}): Promise<Found> {
  if (!existsSync(path)) throw new Error("there is no such file or folder");
  const name = basename(resolve(path));
  const entries = statSync(path).isDirectory()
    ? withoutReports(folderEntries(path), path, options.skip ?? [])
    : await zipEntries(path, CLASS_ZIP);
  const found = options.single ? undefined : await findClass(entries);
  return (
    found ?? { submissions: [{ id: withoutZip(name), notes: [], files: entries }], strays: [] }
  );
}

/** Leaves out the reports, or throws if that would leave out someone's work too. */
function withoutReports(entries: Entry[], folder: string, reports: readonly string[]): Entry[] {
  const places = reports.map((report) => relative(folder, report).split(sep));
  return entries.filter((entry) => {
    const place = places.find((parts) => parts.every((part, i) => part === entry.path[i]));
    if (place && (roleOf(entry.path.at(-1)!) || isZip(entry))) {
      throw new Error(
        `${place.join("/")} holds a student's work; write the reports somewhere else`,
      );
    }
    return !place;
  });
}

/** Splits the files among students, or returns undefined if they are all one student's. */
async function findClass(entries: readonly Entry[]): Promise<Found | undefined> {
  const tops = new Map<string, Entry[]>();
  for (const entry of entries) addTo(tops, entry.path[0]!, entry);
  const isFolder = (files: Entry[]): boolean =>
    files.some((file) => file.isFolder || file.path.length > 1);
  const isUnit = (files: Entry[]): boolean => isFolder(files) || isZip(files[0]!);
  const uploads = [...tops].flatMap(([name, files]) => {
    const upload = uploadOf(name, isFolder(files));
    return upload ? [{ upload, files, top: name }] : [];
  });
  if (uploads.length === 0 && isOneProject(tops)) return undefined;

  for (const { top } of uploads) tops.delete(top);
  const units = [...tops].filter(([, files]) => isUnit(files));
  if (uploads.length === 0 && units.length === 0) return undefined;
  if (uploads.length === 0 && units.length === 1) {
    // A class is often wrapped in one more folder or zip.
    const files = units[0]![1];
    const inner = isFolder(files)
      ? inside(files)
      : await zipEntries(files[0]!, CLASS_ZIP).catch(() => []);
    const found = await findClass(inner);
    if (found && found.submissions.length > 1) return found;
    if (found?.submissions[0]?.lmsId) return found;
  }
  const plain = units.map(([name, files]) => ({
    id: withoutZip(name),
    notes: [],
    files: isFolder(files) ? inside(files) : files,
  }));
  const strays = [...tops]
    .filter(
      ([name, files]) =>
        !isUnit(files) && (files[0]!.fault || isSource(name) || /\.(rar|7z|tar|t?gz)$/i.test(name)),
    )
    .map(
      ([name, files]) =>
        `${name} was not marked: it ${files[0]!.fault ?? "is not in a student's folder or zip"}`,
    );
  return { submissions: withUniqueIds([...byStudent(uploads), ...plain]), strays };
}

function isOneProject(tops: Map<string, Entry[]>): boolean {
  const holders = [...tops]
    .map(([name, files]) => ({
      name,
      roles: files.flatMap((file) => roleOf(file.path.at(-1)!) ?? []),
    }))
    .filter(({ roles }) => roles.length > 0);
  const folders = holders.filter(({ name }) => !roleOf(name) && !PROJECT_FOLDER.test(name));
  if (folders.length === 0) return holders.length > 0;
  const hasOwnFiles = folders.length < holders.length;
  const isProject = [...tops.keys()].some((name) => PROJECT_FILE.test(name));
  return folders.length === 1 ? hasOwnFiles || isProject : hasOwnFiles && isProject;
}

function byStudent(uploads: { upload: Upload; files: Entry[] }[]): Submission[] {
  const students = new Map<string, typeof uploads>();
  for (const item of uploads) addTo(students, `${item.upload.lmsId} ${item.upload.student}`, item);
  return [...students.values()].map((all) => {
    const attempts = new Set(all.map(({ upload }) => upload.attempt ?? 0));
    const latest = all.filter(({ upload }) => (upload.attempt ?? 0) === Math.max(...attempts));
    return {
      id: all[0]!.upload.student,
      lmsId: all[0]!.upload.lmsId,
      notes: [
        ...(attempts.size > 1 ? [`marked the latest of ${attempts.size} attempts`] : []),
        ...(all.some(({ upload }) => upload.late) ? ["the download labels this as late"] : []),
      ],
      files: latest.flatMap(({ upload: { name, rank }, files }) =>
        name === ""
          ? inside(files)
          : files.map((file) => ({ ...file, path: file.path.with(0, name), rank })),
      ),
    };
  });
}

/** Sorts submissions, and tells apart two students of one name. */
function withUniqueIds(submissions: Submission[]): Submission[] {
  const byId = new Map<string, Submission[]>();
  for (const submission of submissions) addTo(byId, submission.id, submission);
  return [...byId.values()]
    .flatMap((same) =>
      same.length === 1
        ? same
        : same.map((one, i) => ({ ...one, id: `${one.id} (${one.lmsId ?? i + 1})` })),
    )
    .sort((a, b) => a.id.localeCompare(b.id, "en"));
}

function inside(files: readonly Entry[]): Entry[] {
  return files
    .filter(({ path }) => path.length > 1)
    .map((file) => ({ ...file, path: file.path.slice(1) }));
}

function withoutZip(name: string): string {
  return name.replace(/\.zip$/i, "");
}

function addTo<T>(groups: Map<string, T[]>, key: string, item: T): void {
  if (groups.has(key)) groups.get(key)!.push(item);
  else groups.set(key, [item]);
}
