// snakes grade

import { printable } from "../../internal/errors";
import { readIncoming } from "../course/incoming";
import { type CourseReport, markCourse, markUnsaved } from "../course/markCourse";
import { type Marker, markerFor, withMarkingLock } from "../course/marker";
import { classListOf, readClassList } from "../course/record/classList";
import { hasDecisions } from "../course/record/decisions";
import { openCourse } from "../course/record/results";
import { readCourse } from "../course/settings";
import { underGate } from "../marker/gate";
import { feedback } from "../marker/report/text";
import type { Result } from "../marker/result";
import { markInterruptibly } from "./marking";
import { json } from "./report/formats";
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

export async function run(paths: string[], options: GradeFlags): Promise<number> {
  const { course: folder, single, timeout } = options;
  if (paths.length === 0 && folder === undefined)
    throw new Error("name the work to mark, or give --course to bring a course up to date");
  const course = readCourse(folder);
  const skip = [options.csv, options.feedback, options.gradescope].flatMap((path) => path ?? []);
  const known = folder === undefined ? classListOf([], undefined) : readClassList(folder);
  const incoming = await readIncoming({ paths, single, skip }, known);
  const given = classListOf([], undefined, incoming.uploads).students;
  checkOutputs(
    given.map(({ name }) => ({ id: name })),
    options,
  );
  for (const stray of incoming.strays) note(strayText(stray));

  const marker: Marker<Result[]> = (jobs, more) =>
    markerFor(course, markInterruptibly)(jobs, { timeout, ...more });
  const markAndSave = (into: string): Promise<CourseReport> =>
    withMarkingLock(
      into,
      () => markCourse(openCourse(into), incoming, marker),
      () => note("waiting for another snakes grade on this course"),
    );
  const students = paths.length > 0 ? given : known.students.filter(({ isAside }) => !isAside);
  const { marked, notes, questions, isWhole } =
    folder !== undefined && options.save
      ? await markAndSave(folder)
      : await markUnsaved(students, marker);

  const results = marked.map((result) => underGate(result, course.gate && options.gate));
  notes.forEach(note);
  const isWritten = results.length === 0 || writeOutputs(results, options);
  if (options.json) process.stdout.write(json(results));
  else if (results.length > 1) process.stdout.write(summary(results, incoming.strays));
  else if (results[0]) process.stdout.write(feedback(results[0]));
  if (folder !== undefined && results.length > 0 && hasDecisions(folder))
    note(
      "these are the marker's own marks; snakes review and snakes export show them with your decisions",
    );
  for (const question of questions) console.error(printable(question));
  return isWritten && isWhole ? 0 : 2;
}

function note(text: string): void {
  console.error(printable(`Note: ${text}.`));
}
