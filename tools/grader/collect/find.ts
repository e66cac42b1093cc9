// Finds the submissions at a path: one, a folder of them, or a bulk download.

import { existsSync, statSync } from "node:fs";
import { basename, relative, resolve, sep } from "node:path";
import { groupBy } from "../../lists";
import type { Origin } from "../../lms/system";
import { numberedAttempts } from "./attempts";
import { CLASS_ZIP, type Entry, folderEntries, isZip, nameOf, zipEntries } from "./entries";
import { findClass, type IsStudent } from "./layout";
import { isNamedForSection, roleOf } from "./names";
import type { Found, Submission } from "./submission";

export interface FindOptions {
  /** Treat the path as one submission, whatever it looks like. */
  readonly single?: boolean;
  /** Where the marker's own reports go, which is nobody's work. */
  readonly skip?: readonly string[];
  readonly isStudent?: IsStudent;
}

const AT_TWO_PATHS =
  "this name is at two of the paths, and the later was marked; if they are two students, rename one";

export function findSubmissions(path: string, options: FindOptions = {}): Promise<Found> {
  return find(path, options).catch((error: Error) => {
    throw new Error(`${path}: ${error.message}`, { cause: error });
  });
}

/** Finds the submissions at each path, and numbers their uploads by the path. */
export async function findAtEach(paths: readonly string[], options: FindOptions): Promise<Found> {
  const all: Found[] = [];
  for (const path of paths) all.push(await findSubmissions(path, options));
  const sections = paths.map(nameAt).map((name) => (isNamedForSection(name) ? name : undefined));
  const areSections = sections.filter(Boolean).length > 1;
  const seen = new Set<string>();
  const submissions = all.flatMap((found, pathNumber) =>
    found.submissions.map((one) => {
      const section = one.section ?? (areSections ? sections[pathNumber] : undefined);
      const key = plainKeyOf({ ...one, section });
      const doubt = seen.has(key) && !one.lmsId ? AT_TWO_PATHS : undefined;
      seen.add(key);
      const uploads = one.uploads.map((upload) => ({ doubt, ...upload, pathNumber }));
      return { ...one, section, uploads };
    }),
  );
  return { submissions, strays: all.flatMap(({ strays }) => strays) };
}

/** Makes one class of what several paths hold, for marking that has no course to keep it. */
export function asOneClass(submissions: readonly Submission[]): Submission[] {
  const unlabelled = submissions.map((one) => ({ ...one, id: (one.lmsId && one.name) || one.id }));
  return withUniqueIds(joined(unlabelled, (one) => accountOf(one) ?? plainKeyOf(one)));
}

async function find(path: string, options: FindOptions): Promise<Found> {
  if (!existsSync(path)) throw new Error("there is no such file or folder");
  const entries = statSync(path).isDirectory()
    ? withoutReports(folderEntries(Buffer.from(path)), path, options.skip ?? [])
    : await zipEntries(path, CLASS_ZIP);
  const { single, isStudent = () => false } = options;
  const id = nameAt(path);
  const found = single ? undefined : await findClass(entries, isStudent);
  const attempts = found && numberedAttempts(id, found);
  if (attempts && isStudent(id)) return { submissions: [{ id, uploads: attempts }], strays: [] };
  if (found) {
    const students = joined(found.submissions, accountOf);
    return { submissions: withUniqueIds(students), strays: found.strays };
  }
  return { submissions: [{ id, uploads: [{ entries }] }], strays: [] };
}

function nameAt(path: string): string {
  return basename(resolve(path)).replace(/\.zip$/i, "");
}

/** Leaves out the reports and their backups, or throws if that would leave out someone's work. */
function withoutReports(entries: Entry[], folder: string, reports: readonly string[]): Entry[] {
  const places = reports.map((report) => relative(folder, report).split(sep));
  return entries.filter((entry) => {
    const path = entry.path.with(-1, nameOf(entry).replace(/(\.\d+)?\.bak$/, ""));
    const place = places.find((parts) => parts.every((part, i) => part === path[i]));
    if (place && (roleOf(nameOf(entry)) || isZip(entry))) {
      throw new Error(
        `${place.join("/")} holds a student's work; write the reports somewhere else`,
      );
    }
    return !place;
  });
}

function plainKeyOf({ id, section }: Submission): string {
  return `${section}/${id}`;
}

function originOf({ uploads }: Submission): Origin | undefined {
  return uploads[0]!.origin;
}

function accountOf(submission: Submission): string | undefined {
  const origin = originOf(submission);
  return origin?.id && `${origin.system} ${origin.id}`;
}

/** Joins the parts of one student that are in two downloads, such as an early and a late one. */
function joined(
  submissions: readonly Submission[],
  keyOf: (submission: Submission) => string | undefined,
): Submission[] {
  const students = groupBy(submissions.filter(keyOf), (one) => keyOf(one)!);
  const whole = [...students.values()].map((parts) => ({
    ...parts.at(-1)!,
    // Folders such as early/ and late/ have lent their names to the one student in each.
    id: parts.every(({ id }) => id === parts[0]!.id) ? parts[0]!.id : originOf(parts[0]!)!.name,
    uploads: parts.flatMap(({ uploads }) => uploads),
  }));
  return [...whole, ...submissions.filter((one) => !keyOf(one))];
}

/** Sorts submissions, and tells apart students of one name by the first label that differs. */
function withUniqueIds(submissions: readonly Submission[]): Submission[] {
  return [...groupBy(submissions, ({ id }) => id).values()]
    .flatMap((same) => {
      if (same.length === 1) return same;
      const labels = [same.map(({ lmsId }) => lmsId), same.map(({ section }) => section)].find(
        (all) => new Set(all).size === same.length,
      );
      return same.map((one, i) => {
        const label = labels ? labels[i] : `${i + 1}`;
        return label ? { ...one, name: one.id, id: `${one.id} (${label})` } : one;
      });
    })
    .sort((a, b) => a.id.localeCompare(b.id, "en"));
}
