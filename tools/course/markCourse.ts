// Brings a course up to date: adds new uploads, and marks every student whose result is out of date.

import { resolve } from "node:path";
import { isLegal } from "../files/names";
import { remove } from "../files/save";
import { findAtEach } from "../grader/collect/find";
import type { Sources } from "../grader/collect/sources";
import type { Found, Submission } from "../grader/collect/submission";
import { behindGate } from "../grader/gate";
import type { Job, MarkOptions } from "../grader/mark";
import type { Result } from "../grader/result";
import { count, listed } from "../lists";
import { addUploads } from "./addUploads";
import type { Directory } from "./identity/directory";
import { absentees, knownNames, shownName } from "./identity/lookUp";
import { readRoster } from "./identity/roster";
import { convertedFolders, type Member, membersOf, readClassList } from "./record/classList";
import { saveGitSettings, studentsPath } from "./record/files";
import { beginReading, endReading, type Reading, unfinishedReading } from "./record/reading";
import { type OpenCourse, readResult, type SavedResult, saveResult } from "./record/results";
import { copiesAmong, damaged, readableWork, resultFor, withCopies } from "./record/students";
import { saveWork } from "./record/work";

/** Marks with no gate, so that the suggestions are there if a person opens it. */
export type Marker = (jobs: Job[], options: MarkOptions) => Promise<unknown>;

/** What one command was given to mark. */
export interface NewWork extends Reading {
  readonly submissions: readonly Submission[];
}

export interface CourseReport {
  /** For the students in the download or, with none, for the whole class. */
  readonly results: Result[];
  readonly notes: string[];
  /** False if a student could not be marked or saved. */
  readonly isWhole: boolean;
}

/** Finds the submissions at some paths, with the help of the names that the course already knows. */
export function findForCourse(course: string, { paths, ...options }: Reading): Promise<Found> {
  let isKnown: ((name: string) => boolean) | undefined;
  const isStudent = (name: string): boolean => {
    isKnown ??= knownNames(readClassList(course)); // Most downloads never need it.
    return isKnown(name);
  };
  return findAtEach(paths, { ...options, isStudent });
}

export async function markCourse(
  course: OpenCourse,
  download: NewWork,
  gate: boolean,
  marker: Marker,
): Promise<CourseReport> {
  const roster = readRoster(course.folder);
  const notes = await finishReading(course.folder, roster);
  const added = download.paths.length > 0 ? await read(course.folder, roster, download) : undefined;
  const members = membersOf(convertedFolders(course.folder), [], roster);
  if (members.length > 0) saveGitSettings(course.folder);
  const { results, failures, marked } = await markMembers(course, members, gate, marker);
  removeOldWork(course.folder, members);

  const absent = absentees(members, roster);
  notes.push(...(added?.notes ?? []), ...failures);
  for (const { folder } of members.filter(({ folder }) => !isLegal(folder)))
    notes.push(
      `Windows cannot hold ${studentsPath(course.folder, folder)}; give that folder any other name`,
    );
  if (absent.length > 0) notes.push(`handed in nothing: ${listed(absent)}`);
  notes.push(
    `${course.folder} has ${count(members.length, "student")}: ${marked} marked now, and ${results.size - marked} unchanged`,
  );
  const all = members
    .filter((one) => results.has(one))
    .map((one) => ({ ...one, result: resultFor(one, results.get(one)!) }));
  const copies = copiesAmong(all);
  const shown = all
    .filter((one) => one.uploads.some(({ id }) => added?.ids.has(id) ?? true))
    .map((one) => withCopies(one, copies).result)
    .map((result) => (gate ? behindGate(result) : result));
  return { results: shown, notes, isWhole: failures.length === 0 };
}

async function read(
  course: string,
  roster: Directory | undefined,
  { submissions, single, ...reading }: NewWork,
): ReturnType<typeof addUploads> {
  const [paths, skip] = [reading.paths, reading.skip].map((all) => all.map((one) => resolve(one)));
  beginReading(course, { paths: paths!, single, skip: skip! });
  const added = await addUploads(course, roster, submissions, paths!);
  endReading(course);
  return added;
}

/** Reads again the download that an earlier `grade` was reading when it was cut short. */
async function finishReading(course: string, roster: Directory | undefined): Promise<string[]> {
  const reading = unfinishedReading(course);
  if (!reading) return [];
  const found = await findForCourse(course, reading).catch((error: Error) => error);
  if (found instanceof Error) {
    endReading(course);
    return [`a download was only partly read, so find it and mark it again: ${found.message}`];
  }
  const { notes } = await read(course, roster, { ...reading, submissions: found.submissions });
  return [`finished reading ${listed(reading.paths)}, which was cut short`, ...notes];
}

async function markMembers(
  course: OpenCourse,
  members: readonly Member[],
  gate: boolean,
  marker: Marker,
): Promise<{ results: Map<Member, Result>; failures: string[]; marked: number }> {
  const results = new Map<Member, Result>();
  const failures: string[] = [];
  const jobs = new Map<Job, Member>();
  const writeWork = ({ folder }: Member, sources: Sources): void =>
    saveWork(studentsPath(course.folder, folder, "work"), sources, course.boardText);

  for (const member of members) {
    try {
      const sources = readableWork(member);
      const saved = readResult(course, member, sources);
      if (typeof saved !== "string" && canBeKept(saved, gate)) {
        writeWork(member, sources);
        results.set(member, saved.result);
      } else {
        jobs.set({ id: member.name, read: () => readableWork(member) }, member);
      }
    } catch (error) {
      failures.push(damaged(member, error as Error).message);
    }
  }
  const onMarked = (result: Result, job: Job): void => {
    const member = jobs.get(job)!;
    results.set(member, result);
    try {
      const sources = readableWork(member);
      saveResult(course, member.folder, sources, { result, gate });
      writeWork(member, sources);
    } catch (error) {
      failures.push(`${shownName(member)} could not be saved: ${(error as Error).message}`);
    }
  };
  if (jobs.size > 0) await marker([...jobs.keys()], { onMarked });
  return { results, failures, marked: jobs.size };
}

/** Tells whether marking again would give the same as a result that is up to date. */
function canBeKept(saved: SavedResult, gate: boolean): boolean {
  return !saved.isFormat1 && saved.gate === gate && !saved.result.mayVary;
}

/** Leaves one work/ for each student, after two folders have turned out to be one student's. */
function removeOldWork(course: string, members: readonly Member[]): void {
  const homes = new Set(members.map(({ folder }) => folder));
  for (const folder of members.flatMap(({ folders }) => folders))
    if (!homes.has(folder.name)) remove(studentsPath(course, folder.name, "work"));
}
