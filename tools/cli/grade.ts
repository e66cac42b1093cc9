// snakes grade

import { constants } from "node:os";
import { findSubmissions } from "../grader/collect/find";
import type { Submission } from "../grader/collect/submission";
import { markAll, type MarkOptions } from "../grader/mark";
import { json } from "../grader/report/json";
import { feedback, strayText, summary } from "../grader/report/text";
import type { Result } from "../grader/result";
import { type OutputOptions, planOutputs } from "./outputs";

type Options = OutputOptions & MarkOptions & { json?: boolean; single?: boolean };

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function run(path: string, options: Options): Promise<number> {
  const skip = [options.csv, options.feedback, options.gradescope].flatMap(
    (output) => output ?? [],
  );
  const { submissions, strays } = await findSubmissions(path, {
    single: options.single,
    skip,
  }).catch((error: Error) => {
    throw new Error(`${path}: ${error.message}`, { cause: error });
  });
  const writeOutputs = planOutputs(submissions, options);
  for (const stray of strays) console.error(`Note: ${strayText(stray)}.`);
  const results = await markInterruptibly(submissions, options);
  const isWritten = writeOutputs(results);
  const text = (): string =>
    results.length > 1 ? summary(results, strays) : feedback(results[0]!);
  process.stdout.write(options.json ? json(results) : text());
  return isWritten ? 0 : 2;
}

/** Marks with a progress bar. Leaving on a signal ends the marker's other processes too. */
async function markInterruptibly(
  submissions: readonly Submission[],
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
    return await markAll(submissions, { ...options, onMarked: () => bar?.increment() });
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}
