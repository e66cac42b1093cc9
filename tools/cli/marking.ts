// Marking at a terminal.

import type { Assignment } from "../grader/assignment";
import { type Job, markAll, type MarkOptions } from "../grader/mark";
import type { Result } from "../grader/result";
import { interruptibly } from "./interruptibly";

export function markInterruptibly(
  jobs: readonly Job[],
  assignment: Assignment,
  options: MarkOptions = {},
): Promise<Result[]> {
  return interruptibly("Marking", jobs.length, (step) =>
    markAll(jobs, assignment, {
      ...options,
      onMarked(result, job) {
        options.onMarked?.(result, job);
        step();
      },
    }),
  );
}
