// Brings a course up to date: adds new uploads, and marks every student whose result is out of date.

import { resolve } from "node:path";
import { isLegal } from "../files/names";
import { remove } from "../files/save";
import { count, listed } from "../lists";
import type { Job, JobInput } from "../marker/mark";
import type { Result } from "../marker/result";
import { type Added, addUploads } from "./addUploads";
import { shownName } from "./identity/studentIndex";
import { type Incoming, readIncoming } from "./incoming";
import type { Marker } from "./marker";
import { notesOnRoster, questionOn, questionText } from "./questions";
import { readClassList, type Student } from "./record/classList";
import { saveGitSettings, studentsPath } from "./record/files";
import { beginReading, endReading, unfinishedReading } from "./record/reading";
import { type OpenCourse, readResult, saveResult } from "./record/results";
import {
  type ClassResult,
  copiesAmong,
  damaged,
  filesToMark,
  readableWork,
  resultFor,
  withCopies,
} from "./record/students";
import { saveWork } from "./record/work";
import { unlessAsked, withheld } from "./work/current";
import { markerInput, type WorkFiles } from "./work/files";

export interface CourseReport {
  /** The results of the students in the download or, if none was given, of the whole class. */
  readonly marked: ClassResult[];
  readonly notes: string[];
  /** Each open question in the course, with the command that answers it. */
  readonly questions: string[];
  /** False if a student could not be marked or saved. */
  readonly isWhole: boolean;
}

export async function markCourse(
  course: OpenCourse,
  incoming: Incoming,
  marker: Marker,
): Promise<CourseReport> {
  const notes = await finishReading(course.folder);
  const added = incoming.paths.length > 0 ? save(course.folder, incoming) : undefined;
  const list = readClassList(course.folder);
  const students = list.students.filter(({ isAside }) => !isAside);
  if (list.students.length > 0) saveGitSettings(course.folder);
  else await marker([], {}); // With no work yet, this only tries the course's tests.
  const { results, failures, questions, marked } = await markStudents(course, students, marker);
  removeOldWork(course.folder, list.students);

  notes.push(...(added?.notes ?? []), ...failures);
  for (const { folder } of students.filter(({ folder }) => !isLegal(folder)))
    notes.push(
      `Windows cannot hold ${studentsPath(course.folder, folder)}; give that folder any other name`,
    );
  notes.push(...notesOnRoster(list));
  const aside = list.students.filter(({ isAside }) => isAside).map(shownName);
  if (aside.length > 0) notes.push(`set aside: ${listed(aside)}`);
  notes.push(
    `${course.folder} has ${count(students.length, "student")}: ${marked} marked now, and ${results.size - marked} unchanged`,
  );
  return {
    marked: reported(students, results, added?.ids),
    notes,
    questions,
    isWhole: failures.length === 0,
  };
}

/** Marks students and saves nothing. There is nobody to ask, so work with a question is not marked. */
export async function markUnsaved(
  students: readonly Student[],
  marker: Marker<Result[]>,
): Promise<CourseReport> {
  const filesOf = (student: Student): WorkFiles => {
    const sources = unlessAsked(readableWork(student));
    if (!student.question || student.folders.length > 0) return sources;
    return withheld(
      sources,
      `${student.question}; give each student's folder a name of its own, or mark this one alone`,
    );
  };
  const all = await marker(
    students.map((student) => ({ id: student.name, read: () => markerInput(filesOf(student)) })),
    {},
  );
  const results = new Map(students.map((student, i) => [student, all[i]!]));
  return { marked: reported(students, results), notes: [], questions: [], isWhole: true };
}

/**
 * Adds the students' names and the notes on copies. If `ids` is given, only students with those
 * uploads are returned.
 */
function reported(
  students: readonly Student[],
  results: ReadonlyMap<Student, Result>,
  ids?: ReadonlySet<string>,
): ClassResult[] {
  const all = students
    .filter((one) => results.has(one))
    .map((one) => ({ ...one, result: resultFor(one, results.get(one)!) }));
  const copies = copiesAmong(all);
  return all
    .filter((one) => one.uploads.some(({ id }) => ids?.has(id) ?? true))
    .map((one) => withCopies(one, copies).result);
}

function save(course: string, { uploads, single, ...reading }: Incoming): Added {
  const [paths, skip] = [reading.paths, reading.skip].map((all) => all.map((one) => resolve(one)));
  beginReading(course, { paths: paths!, single, skip: skip! });
  const added = addUploads(course, uploads);
  endReading(course);
  return added;
}

/** Reads again the download that an earlier `grade` was reading when it was cut short. */
async function finishReading(course: string): Promise<string[]> {
  const reading = unfinishedReading(course);
  if (!reading) return [];
  const found = await readIncoming(reading, readClassList(course)).catch((error: Error) => error);
  if (found instanceof Error) {
    endReading(course);
    return [`a download was only partly read, so find it and mark it again: ${found.message}`];
  }
  const { notes } = save(course, found);
  return [`finished reading ${listed(reading.paths)}, which was cut short`, ...notes];
}

/** Marks each student whose saved result is missing or out of date. */
export async function markStudents(
  course: OpenCourse,
  students: readonly Student[],
  marker: Marker,
): Promise<{
  results: Map<Student, Result>;
  failures: string[];
  questions: string[];
  marked: number;
}> {
  const results = new Map<Student, Result>();
  const failures: string[] = [];
  const questions: string[] = [];
  const jobs = new Map<Job, Student>();
  const writeWork = ({ folder }: Student, sources: WorkFiles): void =>
    saveWork(studentsPath(course.folder, folder, "work"), sources, course.boardText);

  for (const student of students) {
    try {
      const work = readableWork(student);
      const question = questionOn(student, work.question);
      if (question) questions.push(questionText(course.folder, student, question));
      const sources = filesToMark(work);
      const saved = readResult(course, student.folder, sources);
      if (typeof saved !== "string" && !saved.mayVary) {
        writeWork(student, sources);
        results.set(student, saved);
      } else {
        const read = (): JobInput => markerInput(filesToMark(readableWork(student)));
        jobs.set({ id: student.name, read }, student);
      }
    } catch (error) {
      failures.push(damaged(student, error as Error).message);
    }
  }
  const onMarked = (result: Result, job: Job): void => {
    const student = jobs.get(job)!;
    results.set(student, result);
    try {
      const sources = filesToMark(readableWork(student));
      saveResult(course, student.folder, sources, result);
      writeWork(student, sources);
    } catch (error) {
      failures.push(`${shownName(student)} could not be saved: ${(error as Error).message}`);
    }
  };
  if (jobs.size > 0) await marker([...jobs.keys()], { onMarked });
  return { results, failures, questions, marked: jobs.size };
}

/** If two folders have turned out to be one student's, deletes the work/ copy in the spare one. */
function removeOldWork(course: string, students: readonly Student[]): void {
  const homes = new Set(students.map(({ folder }) => folder));
  for (const folder of students.flatMap(({ folders }) => folders))
    if (!homes.has(folder.name)) remove(studentsPath(course, folder.name, "work"));
}
