// snakes grade

import { printable } from "../../internal/errors";
import { Copies } from "../course/copies";
import { identify } from "../course/identity/identify";
import { readIncoming } from "../course/incoming";
import { type CourseReport, findForCourse, markCourse, type NewWork } from "../course/markCourse";
import { markerFor, withMarkingLock } from "../course/marker";
import { readClassList } from "../course/record/classList";
import { hasDecisions } from "../course/record/decisions";
import { openCourse } from "../course/record/results";
import { type ClassResult, filesToMark, readableWork } from "../course/record/students";
import { workOf } from "../course/record/work";
import { readCourse } from "../course/settings";
import { unlessAsked, withheld } from "../course/work/standing";
import { findAtEach, type FoundAtPath } from "../lms/download/find";
import type { Course } from "../marker/assignment";
import { underGate } from "../marker/gate";
import type { Job } from "../marker/mark";
import { feedback } from "../marker/report/text";
import { withNotes } from "../marker/result";
import { markInterruptibly } from "./marking";
import { json } from "./report/json";
import { checkOutputs, type OutputOptions, writeOutputs } from "./report/outputs";
import { strayText, summary } from "./report/summary";

interface GradeFlags extends OutputOptions {
  course?: string;
  json?: boolean;
  single?: boolean;
  gate: boolean;
  save: boolean;
  timeout?: number;
}

type ClassJob = Job & Pick<ClassResult, "lmsId">;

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

  const { marked, notes, questions, isWhole } =
    folder !== undefined && options.save
      ? await markAndSave(folder, { paths, single, skip, found }, options)
      : await markOnly(paths.length > 0 ? given : savedWork(folder!), course, options);
  const results = marked.map((result) => underGate(result, course.gate && options.gate));
  notes.forEach(note);
  const isWritten = results.length === 0 || writeOutputs(results, options);
  if (options.json) process.stdout.write(json(results));
  else if (results.length > 1) process.stdout.write(summary(results, strays));
  else if (results[0]) process.stdout.write(feedback(results[0]));
  if (folder !== undefined && results.length > 0 && hasDecisions(folder))
    note("these are the marker's own marks; review and export have them with people's decisions");
  for (const question of questions) console.error(printable(question));
  return isWritten && isWhole ? 0 : 2;
}

function note(text: string): void {
  console.error(printable(`Note: ${text}.`));
}

/** Makes one class of what some paths hold. With nobody to ask, work with a question is not marked. */
async function jobsIn(found: readonly FoundAtPath[]): Promise<ClassJob[]> {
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
  jobs: ClassJob[],
  course: Course,
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const results = await markerFor(course, markInterruptibly)(jobs, { timeout });
  const copies = new Copies(results.map(({ id, shape }) => ({ key: id, name: id, shape })));
  const marked = results.map((one, i) => ({
    ...withNotes(one, copies.notesOn(one.id, one.shape)),
    lmsId: jobs[i]!.lmsId,
  }));
  return { marked, notes: [], questions: [], isWhole: true };
}

function savedWork(folder: string): ClassJob[] {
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
  { timeout }: GradeFlags,
): Promise<CourseReport> {
  const course = openCourse(folder);
  const marker = markerFor(course, markInterruptibly);
  return withMarkingLock(
    folder,
    () => markCourse(course, download, (jobs, more) => marker(jobs, { timeout, ...more })),
    () => note("waiting for another snakes grade on this course"),
  );
}
