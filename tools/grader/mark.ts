// The pipeline: collect each student's files, run them under limits, and apply the rubric.

import { availableParallelism, totalmem } from "node:os";
import pLimit from "p-limit";
import { printable } from "../../internal/errors";
import { inBatches } from "../lists";
import { lacksFile, readSources, type Sources } from "./collect/sources";
import type { Submission } from "./collect/submission";
import { attentionTo, replacedFiles, typeNotes } from "./notes";
import { type Result, sumOf } from "./result";
import { Code } from "./rubric/code";
import { applyRubric, type ItemResult, RUBRIC, unmarked } from "./rubric/rubric";
import { storyOf } from "./rubric/story";
import { type Built, Compilers } from "./run/compilers";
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
const LARGEST_BATCH = 20;

export async function markAll(
  submissions: readonly Submission[],
  options: MarkOptions = {},
): Promise<Result[]> {
  const { gate = true, timeout = 5, onMarked } = options;
  const cores = Math.max(
    1,
    Math.min(availableParallelism(), Math.floor(totalmem() / BYTES_FOR_A_CORE)),
  );
  const batches = inBatches(
    submissions,
    Math.min(LARGEST_BATCH, Math.ceil(submissions.length / cores)),
  );
  const processes = new Processes();
  const compilers = new Compilers(processes, Math.min(cores, batches.length));
  const runner = new Runner(processes, [...SCRIPTS, NUDGE], timeout, cores);

  async function markBatch(batch: Submission[]): Promise<Result[]> {
    const sources: Sources[] = [];
    for (const submission of batch) sources.push(await readSources(submission));
    const compiled = await compilers.compile(sources);
    return Promise.all(
      batch.map(async (submission, i) => {
        const verdict = await mark(sources[i]!, compiled[i] ?? null).catch(failure);
        onMarked?.();
        return resultOf(submission, verdict);
      }),
    );
  }

  async function mark(sources: Sources, compiled: Built | null): Promise<Verdict> {
    if (lacksFile(sources) && sources.unopened.length > 0) return { attention: sources.unopened };
    if (!compiled)
      throw new Error("the files could not be compiled within the limits on time and memory");
    const observed = await runner.run(sources, compiled.modules);
    const stories = SCRIPTS.flatMap((script) => {
      const outcome = observed[script.name];
      return outcome ? storyOf(script, outcome) : [];
    });
    const code = new Code(compiled, sources.roles);
    // A clone, because a slice of a string keeps the whole of a student's output alive.
    const items = structuredClone(applyRubric({ sources, code, observed, stories }, gate));
    const attention = [
      ...sources.unopened,
      ...sources.doubts,
      ...attentionTo(sources, compiled, observed),
    ];
    const notes = [...sources.notes, ...replacedFiles(sources, compiled)];
    return { items, attention, notes: [...notes, ...typeNotes(await compiled.typeErrors)] };
  }

  try {
    const limit = pLimit(cores + 1);
    return (await Promise.all(batches.map((batch) => limit(markBatch, batch)))).flat();
  } finally {
    compilers.close();
    processes.close();
  }
}

function failure(error: Error): Verdict {
  return { attention: [`the marker failed: ${error.message}`] };
}

function resultOf({ id, lmsId, late }: Submission, verdict: Verdict): Result {
  const { items, notes = [] } = verdict;
  const attention = [...(late ? ["the download labels this as late"] : []), ...verdict.attention];
  return {
    id,
    lmsId,
    status: items ? "marked" : "error",
    total: items ? sumOf(items, "marks") : null,
    notes: [...attention, ...notes].map(printable),
    attention: attention.map(printable),
    items: items ?? RUBRIC.map(unmarked),
  };
}
