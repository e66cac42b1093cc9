// Brings a course up to date: adds new uploads, and marks every student whose result is out of date.

import { resolve } from "node:path";
import { isLegal } from "../files/names";
import { remove } from "../files/save";
import { count, listed } from "../lists";
import { findAtEach, type FoundAtPath } from "../lms/download/find";
import type { Job } from "../marker/mark";
import type { Result } from "../marker/result";
import type { Sources } from "../marker/sources";
import { addUploads } from "./addUploads";
import { shownName } from "./identity/lookUp";
import type { Marker } from "./marker";
import { notesOnRoster, questionOn, questionText } from "./questions";
import { type Member, readClassList } from "./record/classList";
import { saveGitSettings, studentsPath } from "./record/files";
import { beginReading, endReading, type Reading, unfinishedReading } from "./record/reading";
import { type OpenCourse, readResult, saveResult } from "./record/results";
import {
  copiesAmong,
  type ClassResult,
  damaged,
  filesToMark,
  readableWork,
  resultFor,
  withCopies,
} from "./record/students";
import { saveWork } from "./record/work";

/** What one command was given to mark. */
export interface NewWork extends Reading {
  readonly found: readonly FoundAtPath[];
}

export interface CourseReport {
  /** For the students in the download or, with none, for the whole class. */
  readonly marked: ClassResult[];
  readonly notes: string[];
  /** Each open question in the course, with the command that answers it. */
  readonly questions: string[];
  /** False if a student could not be marked or saved. */
  readonly isWhole: boolean;
}

/** Finds the submissions at some paths, with the help of the roster and the students so far. */
export function findForCourse(
  course: string,
  { paths, ...options }: Reading,
): Promise<FoundAtPath[]> {
  const { lookUp } = readClassList(course);
  const isStudent = (name: string): boolean =>
    lookUp.matches(name).some((one) => !("senders" in one) || !(one.isAside || one.question));
  return findAtEach(paths, { ...options, isStudent });
}

export async function markCourse(
  course: OpenCourse,
  download: NewWork,
  marker: Marker,
): Promise<CourseReport> {
  const notes = await finishReading(course.folder);
  const added = download.paths.length > 0 ? await read(course.folder, download) : undefined;
  const list = readClassList(course.folder);
  const members = list.members.filter(({ isAside }) => !isAside);
  if (list.members.length > 0) saveGitSettings(course.folder);
  else await marker([], {}); // With no work yet, this only tries the course's tests.
  const { results, failures, questions, marked } = await markMembers(course, members, marker);
  removeOldWork(course.folder, list.members);

  notes.push(...(added?.notes ?? []), ...failures);
  for (const { folder } of members.filter(({ folder }) => !isLegal(folder)))
    notes.push(
      `Windows cannot hold ${studentsPath(course.folder, folder)}; give that folder any other name`,
    );
  notes.push(...notesOnRoster(list));
  const aside = list.members.filter(({ isAside }) => isAside).map(shownName);
  if (aside.length > 0) notes.push(`set aside: ${listed(aside)}`);
  notes.push(
    `${course.folder} has ${count(members.length, "student")}: ${marked} marked now, and ${results.size - marked} unchanged`,
  );
  const all = members
    .filter((one) => results.has(one))
    .map((one) => ({ ...one, result: resultFor(one, results.get(one)!) }));
  const copies = copiesAmong(all);
  const shown = all
    .filter((one) => one.uploads.some(({ id }) => added?.ids.has(id) ?? true))
    .map((one) => withCopies(one, copies).result);
  return { marked: shown, notes, questions, isWhole: failures.length === 0 };
}

async function read(
  course: string,
  { found, single, ...reading }: NewWork,
): ReturnType<typeof addUploads> {
  const [paths, skip] = [reading.paths, reading.skip].map((all) => all.map((one) => resolve(one)));
  beginReading(course, { paths: paths!, single, skip: skip! });
  const added = await addUploads(course, found);
  endReading(course);
  return added;
}

/** Reads again the download that an earlier `grade` was reading when it was cut short. */
async function finishReading(course: string): Promise<string[]> {
  const reading = unfinishedReading(course);
  if (!reading) return [];
  const found = await findForCourse(course, reading).catch((error: Error) => error);
  if (found instanceof Error) {
    endReading(course);
    return [`a download was only partly read, so find it and mark it again: ${found.message}`];
  }
  const { notes } = await read(course, { ...reading, found });
  return [`finished reading ${listed(reading.paths)}, which was cut short`, ...notes];
}

/** Marks those of some students whose results are out of date. */
export async function markMembers(
  course: OpenCourse,
  members: readonly Member[],
  marker: Marker,
): Promise<{
  results: Map<Member, Result>;
  failures: string[];
  questions: string[];
  marked: number;
}> {
  const results = new Map<Member, Result>();
  const failures: string[] = [];
  const questions: string[] = [];
  const jobs = new Map<Job, Member>();
  const writeWork = ({ folder }: Member, sources: Sources): void =>
    saveWork(studentsPath(course.folder, folder, "work"), sources, course.boardText);

  for (const member of members) {
    try {
      const work = readableWork(member);
      const question = questionOn(member, work.question);
      if (question) questions.push(questionText(course.folder, member, question));
      const sources = filesToMark(work);
      const saved = readResult(course, member.folder, sources);
      if (typeof saved !== "string" && !saved.mayVary) {
        writeWork(member, sources);
        results.set(member, saved);
      } else {
        jobs.set({ id: member.name, read: () => filesToMark(readableWork(member)) }, member);
      }
    } catch (error) {
      failures.push(damaged(member, error as Error).message);
    }
  }
  const onMarked = (result: Result, job: Job): void => {
    const member = jobs.get(job)!;
    results.set(member, result);
    try {
      const sources = filesToMark(readableWork(member));
      saveResult(course, member.folder, sources, result);
      writeWork(member, sources);
    } catch (error) {
      failures.push(`${shownName(member)} could not be saved: ${(error as Error).message}`);
    }
  };
  if (jobs.size > 0) await marker([...jobs.keys()], { onMarked });
  return { results, failures, questions, marked: jobs.size };
}

/** Leaves one work/ for each student, after two folders have turned out to be one student's. */
function removeOldWork(course: string, members: readonly Member[]): void {
  const homes = new Set(members.map(({ folder }) => folder));
  for (const folder of members.flatMap(({ folders }) => folders))
    if (!homes.has(folder.name)) remove(studentsPath(course, folder.name, "work"));
}
