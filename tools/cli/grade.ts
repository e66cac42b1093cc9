// snakes grade

import { printable } from "../../internal/errors";
import {
  type CourseReport,
  type NewWork,
  findForCourse,
  markCourse,
  type Marker,
} from "../course/markCourse";
import { answersTo } from "../course/model";
import { readClassList } from "../course/record/classList";
import { studentsPath } from "../course/record/files";
import { openCourse } from "../course/record/results";
import { readableWork } from "../course/record/students";
import { type Course, readCourse } from "../course/settings";
import { withTests } from "../course/tests";
import { asOneClass, findAtEach } from "../grader/collect/find";
import { Copies } from "../grader/copies";
import { type Job, jobOf, type MarkOptions } from "../grader/mark";
import { json } from "../grader/report/json";
import { strayText, summary } from "../grader/report/summary";
import { feedback } from "../grader/report/text";
import { type Result, withAttention } from "../grader/result";
import { withLock } from "../files/lock";
import { markInterruptibly } from "./marking";
import { checkOutputs, type OutputOptions, writeOutputs } from "./outputs";

interface GradeFlags extends OutputOptions {
  course?: string;
  json?: boolean;
  single?: boolean;
  gate: boolean;
  save: boolean;
  timeout?: number;
}

export async function run(paths: string[], options: GradeFlags): Promise<number> {
  const { course: folder, single } = options;
  if (paths.length === 0 && folder === undefined)
    throw new Error("name the work to mark, or give --course to bring a course up to date");
  const course = readCourse(folder);
  const skip = [options.csv, options.feedback, options.gradescope].flatMap((path) => path ?? []);
  const { submissions, strays } = await (folder === undefined
    ? findAtEach(paths, { single, skip })
    : findForCourse(folder, { paths, single, skip }));
  const given = asOneClass(submissions).map(jobOf);
  checkOutputs(given, options);
  for (const stray of strays) note(strayText(stray));

  const gate = course.gate && options.gate;
  const { results, notes, isWhole } =
    folder !== undefined && options.save
      ? await markAndSave(folder, { paths, single, skip, submissions }, gate, options)
      : await markOnly(paths.length > 0 ? given : savedWork(folder!), { ...course, gate }, options);
  notes.forEach(note);
  const isWritten = results.length === 0 || writeOutputs(results, options);
  if (options.json) process.stdout.write(json(results));
  else if (results.length > 1) process.stdout.write(summary(results, strays));
  else if (results[0]) process.stdout.write(feedback(results[0]));
  return isWritten && isWhole ? 0 : 2;
}

function note(text: string): void {
  console.error(printable(`Note: ${text}.`));
}

async function mark(jobs: Job[], course: Course, options: MarkOptions): Promise<Result[]> {
  return markInterruptibly(jobs, await withTests(course), {
    ...options,
    answers: answersTo(course),
  });
}

async function markOnly(
  jobs: Job[],
  course: Course,
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const marked = await mark(jobs, course, { timeout });
  const copies = new Copies(marked.map(({ id, shape }) => ({ name: id, shape })));
  const results = marked.map((one) => withAttention(one, copies.notesOn(one.id, one.shape)));
  return { results, notes: [], isWhole: true };
}

function savedWork(folder: string): Job[] {
  return readClassList(folder).members.map((member) => ({
    id: member.name,
    lmsId: member.origin?.id,
    read: () => readableWork(member),
  }));
}

function markAndSave(
  folder: string,
  download: NewWork,
  gate: boolean,
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const course = openCourse(folder);
  const marker: Marker = (jobs, more) =>
    mark(jobs, { ...course, gate: false }, { timeout, ...more });
  return withLock(
    studentsPath(folder, ".marking"),
    () => markCourse(course, download, gate, marker),
    () => note("waiting for another snakes grade on this course"),
  );
}
