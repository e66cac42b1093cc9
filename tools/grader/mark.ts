// The pipeline: collect each student's files, run them under limits, and apply the rubric.

import { availableParallelism, totalmem } from "node:os";
import pLimit from "p-limit";
import { printable } from "../../internal/errors";
import { readSources } from "./collect/sources";
import type { Submission } from "./collect/submission";
import { attentionTo, lacksFile, notesOn } from "./notes";
import { type Result, sumOf } from "./result";
import { Code } from "./rubric/code";
import { applyRubric, type ItemResult, RUBRIC, unmarked } from "./rubric/rubric";
import { storyOf } from "./rubric/story";
import { Compilers } from "./run/compilers";
import { Processes } from "./run/processes";
import { Runner } from "./run/runner";
import { NUDGE, SCRIPTS } from "./run/scripts";

export interface MarkOptions {
  /** Whether the suggested marks wait until the machine's are all earned. */
  readonly gate?: boolean;
  /** The seconds that a submission's process may run. */
  readonly timeout?: number;
  readonly onMarked?: () => void;
}

/** What the pipeline makes of a submission. It has no items if it could not be marked. */
interface Verdict {
  readonly items?: ItemResult[];
  readonly attention: string[];
  readonly notes?: string[];
}

const BYTES_FOR_A_CORE = 600 * 2 ** 20;

export async function markAll(
  submissions: readonly Submission[],
  options: MarkOptions = {},
): Promise<Result[]> {
  const { gate = true, timeout = 5 } = options;
  const cores = Math.max(
    1,
    Math.min(availableParallelism(), Math.floor(totalmem() / BYTES_FOR_A_CORE)),
  );
  const processes = new Processes();
  try {
    const compilers = new Compilers(processes, Math.min(cores, submissions.length));
    const runner = new Runner(processes, [...SCRIPTS, NUDGE], timeout);

    const mark = async (submission: Submission): Promise<Verdict> => {
      const sources = await readSources(submission);
      const unopened = [...sources.unopened, ...(submission.instead ? [submission.instead] : [])];
      if (lacksFile(sources) && unopened.length > 0) return { attention: unopened };

      const compiled = await compilers.compile(sources);
      const observed = await runner.run(sources, compiled.modules);

      const stories = SCRIPTS.flatMap((script) => {
        const outcome = observed[script.name];
        return outcome ? storyOf(script, outcome) : [];
      });
      const code = new Code(compiled, sources.roles);
      return {
        items: applyRubric({ sources, code, observed, stories }, gate),
        attention: [
          ...sources.unopened,
          ...sources.doubts,
          ...attentionTo(sources, compiled, observed),
        ],
        notes: [...sources.notes, ...notesOn(sources, compiled, await compiled.typeErrors)],
      };
    };

    // One more than the cores, so that none waits while this process reads or decides.
    const limit = pLimit(cores + 1);
    const failure = (error: Error): Verdict => ({
      attention: [`the marker failed: ${error.message}`],
    });
    return await Promise.all(
      submissions.map(async (submission) => {
        const result = resultOf(submission, await limit(mark, submission).catch(failure));
        options.onMarked?.();
        return result;
      }),
    );
  } finally {
    processes.close();
  }
}

function resultOf(
  { id, lmsId, late }: Submission,
  { items, notes = [], ...verdict }: Verdict,
): Result {
  const attention = [
    ...(late ? ["the download labels this as late"] : []),
    ...verdict.attention,
  ].map(printable);
  // A clone, because a slice of a string keeps the whole of a student's output alive.
  return structuredClone({
    id,
    lmsId,
    status: items ? "marked" : "error",
    total: items ? sumOf(items, "marks") : null,
    notes: [...attention, ...notes.map(printable)],
    attention,
    items: items ?? RUBRIC.map(unmarked),
  });
}
