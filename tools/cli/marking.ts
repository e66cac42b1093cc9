// Marking at a terminal.

import type { Assignment } from "../grader/assignment";
import type { Submission } from "../grader/collect/submission";
import { markAll, type MarkOptions } from "../grader/mark";
import type { Result } from "../grader/result";
import { interruptibly } from "./interruptibly";

export function markInterruptibly(
  submissions: readonly Submission[],
  assignment: Assignment,
  options: MarkOptions,
): Promise<Result[]> {
  return interruptibly("Marking", submissions.length, (step) =>
    markAll(submissions, assignment, {
      ...options,
      onMarked(result, submission) {
        options.onMarked?.(result, submission);
        step();
      },
    }),
  );
}
