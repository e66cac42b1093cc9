// Marking at a terminal.

import { constants } from "node:os";
import type { Assignment } from "../grader/assignment";
import type { Submission } from "../grader/collect/submission";
import { markAll, type MarkOptions } from "../grader/mark";
import type { Result } from "../grader/result";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Marks with a progress bar. Leaving on a signal ends the marker's other processes too. */
export async function markInterruptibly(
  submissions: readonly Submission[],
  assignment: Assignment,
  options: MarkOptions,
): Promise<Result[]> {
  const bar =
    submissions.length > 1 && process.stderr.isTTY
      ? new (await import("cli-progress")).SingleBar({
          format: "Marking {bar} {value}/{total}",
          linewrap: true,
        })
      : undefined;
  const leave = (signal: NodeJS.Signals): never => {
    bar?.stop();
    console.error("Marking was interrupted, and no report was written.");
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, leave);
  bar?.start(submissions.length, 0);
  try {
    return await markAll(submissions, assignment, {
      ...options,
      onMarked(result, submission) {
        options.onMarked?.(result, submission);
        bar?.increment();
      },
    });
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}
