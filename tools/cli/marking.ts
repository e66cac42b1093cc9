import type { Assignment } from "../marker/assignment";
import { type Job, markAll, type MarkOptions } from "../marker/mark";
import type { Result } from "../marker/result";
import { interruptibly } from "./progress";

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
