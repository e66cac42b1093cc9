// Finds the submissions at a path: one, a folder of them, or a bulk download.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { roleOf } from "../../marker/sources";
import { CLASS_ZIP, type Entry, folderEntries, isZip, nameOf, zipEntries } from "./entries";
import { findClass, type IsStudent, partsOf, submissionOf } from "./layout";
import { sharedPrefix } from "./names";
import type { Found } from "./submission";

export interface FindOptions {
  /** Treat the path as one submission, whatever it looks like. */
  readonly single?: boolean;
  /** The paths of `grade`'s own reports, which are not read as submissions. */
  readonly skip?: readonly string[];
  readonly isStudent?: IsStudent;
}

export interface FoundAtPath extends Found {
  readonly path: string;
  /** Whether the path is itself one student's folder or zip. */
  readonly isSingle: boolean;
}

export function findSubmissions(path: string, options: FindOptions = {}): Promise<FoundAtPath> {
  return find(path, options).catch((error: Error) => {
    throw new Error(`${path}: ${error.message}`, { cause: error });
  });
}

/** Paths that are each one submission are like the folders of one download, and may share a prefix. */
export async function findAtEach(
  paths: readonly string[],
  options: FindOptions,
): Promise<FoundAtPath[]> {
  const all: FoundAtPath[] = [];
  for (const path of paths) all.push(await findSubmissions(path, options));
  const prefix = sharedPrefix(all.filter((one) => one.isSingle).map(({ path }) => nameAt(path)));
  return all.map((one) =>
    one.isSingle ? { ...one, submissions: [{ ...one.submissions[0]!, prefix }] } : one,
  );
}

async function find(path: string, options: FindOptions): Promise<FoundAtPath> {
  if (!existsSync(path)) throw new Error("there is no such file or folder");
  const entries = statSync(path).isDirectory()
    ? withoutReports(folderEntries(Buffer.from(path)), path, options.skip ?? [])
    : await zipEntries(path, CLASS_ZIP);
  const name = nameAt(path);
  const folder = { name, path: name, parts: partsOf(entries), entries, zips: 0 };
  const { single, isStudent = () => false } = options;
  const found = single ? undefined : await findClass(folder, isStudent);
  if (found) return { ...found, path, isSingle: false };
  const own = submissionOf({ ...folder, path: `${basename(dirname(resolve(path)))}/${name}` });
  return { submissions: [own], strays: [], path, isSingle: true };
}

function nameAt(path: string): string {
  return basename(resolve(path)).replace(/\.zip$/i, "");
}

/** Leaves out the reports and their backups, or throws if that would leave out someone's work. */
function withoutReports(entries: Entry[], folder: string, reports: readonly string[]): Entry[] {
  const places = reports.map((report) => relative(folder, report).split(sep));
  return entries.filter((entry) => {
    const path = entry.path.map((part) => part.replace(/(\.\d+)?\.bak$/, ""));
    const place = places.find((parts) => parts.every((part, i) => part === path[i]));
    if (place && (roleOf(nameOf(entry)) || isZip(entry))) {
      throw new Error(
        `${place.join("/")} holds a student's work; write the reports somewhere else`,
      );
    }
    return !place;
  });
}
