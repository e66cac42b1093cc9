// snakes grade

import { printable } from "../../internal/errors";
import { readIncoming } from "../course/incoming";
import { identify } from "../course/identity/identify";
import { type CourseReport, type NewWork, findForCourse, markCourse } from "../course/markCourse";
import { markerFor, withMarkingLock } from "../course/marker";
import { readClassList } from "../course/record/classList";
import { openCourse } from "../course/record/results";
import { filesToMark, readableWork } from "../course/record/students";
import { workOf } from "../course/record/work";
import { type Course, readCourse } from "../course/settings";
import { findAtEach, type FoundAtPath } from "../grader/collect/find";
import { unlessAsked, withheld } from "../grader/collect/standing";
import { Copies } from "../grader/copies";
import type { Job } from "../grader/mark";
import { json } from "../grader/report/json";
import { strayText, summary } from "../grader/report/summary";
import { feedback } from "../grader/report/text";
import { withAttention } from "../grader/result";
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
  const found = await (folder === undefined
    ? findAtEach(paths, { single, skip })
    : findForCourse(folder, { paths, single, skip }));
  const strays = found.flatMap((one) => one.strays);
  const given = await jobsIn(found);
  checkOutputs(given, options);
  for (const stray of strays) note(strayText(stray));

  const gate = course.gate && options.gate;
  const { results, notes, questions, isWhole } =
    folder !== undefined && options.save
      ? await markAndSave(folder, { paths, single, skip, found }, gate, options)
      : await markOnly(paths.length > 0 ? given : savedWork(folder!), { ...course, gate }, options);
  notes.forEach(note);
  const isWritten = results.length === 0 || writeOutputs(results, options);
  if (options.json) process.stdout.write(json(results));
  else if (results.length > 1) process.stdout.write(summary(results, strays));
  else if (results[0]) process.stdout.write(feedback(results[0]));
  for (const question of questions) console.error(printable(question));
  return isWritten && isWhole ? 0 : 2;
}

function note(text: string): void {
  console.error(printable(`Note: ${text}.`));
}

/** Makes one class of what some paths hold. With nobody to ask, work with a question is not marked. */
async function jobsIn(found: readonly FoundAtPath[]): Promise<Job[]> {
  return identify(await readIncoming(found, 1)).map(({ name, origin, uploads, question }) => {
    const sources = unlessAsked(workOf(uploads));
    const why = `${question}; give each student's folder a name of its own, or mark this one alone`;
    return {
      id: name,
      lmsId: origin?.id,
      read: () => (question ? withheld(sources, why) : sources),
    };
  });
}

async function markOnly(
  jobs: Job[],
  course: Course,
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const marked = await markerFor(course, markInterruptibly)(jobs, { timeout });
  const copies = new Copies(marked.map(({ id, shape }) => ({ key: id, name: id, shape })));
  const results = marked.map((one) => withAttention(one, copies.notesOn(one.id, one.shape)));
  return { results, notes: [], questions: [], isWhole: true };
}

function savedWork(folder: string): Job[] {
  return readClassList(folder)
    .members.filter(({ isAside }) => !isAside)
    .map((member) => ({
      id: member.name,
      lmsId: member.origin?.id,
      read: () => filesToMark(readableWork(member)),
    }));
}

function markAndSave(
  folder: string,
  download: NewWork,
  gate: boolean,
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const course = openCourse(folder);
  const marker = markerFor({ ...course, gate: false }, markInterruptibly);
  return withMarkingLock(
    folder,
    () => markCourse(course, download, gate, (jobs, more) => marker(jobs, { timeout, ...more })),
    () => note("waiting for another snakes grade on this course"),
  );
}
