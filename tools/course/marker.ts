// The marker as a course sets it up: with the course's tests, and the answers that may have been copied.

import { withLock } from "../files/lock";
import type { Course } from "../marker/assignment";
import { type Job, markAll, type MarkOptions } from "../marker/mark";
import type { Result } from "../marker/result";
import { publishedCodeFor } from "../starter/model";
import { studentsPath } from "./record/files";
import { withTests } from "./tests";

export type Marker<Results = unknown> = (jobs: Job[], options: MarkOptions) => Promise<Results>;

export function markerFor(course: Course, mark = markAll): Marker<Result[]> {
  return async (jobs, options) => {
    const trial = { timeout: options.timeout, reportsTrial: jobs.length === 0 };
    return mark(jobs, await withTests(course, trial), {
      ...options,
      answers: publishedCodeFor(course),
    });
  };
}

/** Lets one process at a time add to a course and mark it. */
export function withMarkingLock<T>(
  course: string,
  work: () => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  return withLock(studentsPath(course, ".marking"), work, onWait);
}
