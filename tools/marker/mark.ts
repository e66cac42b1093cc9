// The pipeline: compile each submission, run it under limits, and apply the rubric.

import { availableParallelism, totalmem } from "node:os";
import pLimit from "p-limit";
import { formatFile } from "../engine/formats/write";
import { inBatches } from "../lists";
import { type Assignment, gameOf } from "./assignment";
import {
  isAlikeTo,
  type Prints,
  printsIn,
  type PublishedCode,
  sameAs,
  shapeOfWork,
} from "./copies";
import {
  attentionTo,
  loosePaths,
  notesForTests,
  replacedFiles,
  typeNotes,
  unusedFiles,
  wasStopped,
} from "./notes";
import { type Note, notesOf, type Result, sumOf } from "./result";
import { playsUsualGame } from "./rubric/brokenRules";
import type { Work } from "./rubric/check";
import { Code } from "./rubric/code";
import { failingOutput } from "./rubric/game";
import { gameRecordsOf } from "./rubric/gameRecord";
import { applyRubric, type ItemResult, rubricFor, unmarked } from "./rubric/rubric";
import type { Compiled } from "./run/compiler/protocol";
import { type Built, Compilers } from "./run/compilers";
import { Processes } from "./run/processes";
import { Runner } from "./run/runner";
import { scriptsFor } from "./run/scripts";
import { Tester, type TestResult, TOO_SLOW } from "./run/tester";
import type { Sources } from "./sources";

/** One student's work. It is read only when it is about to be marked, to save memory. */
export interface Job {
  readonly id: string;
  readonly read: () => JobInput | Promise<JobInput>;
}

export interface JobInput {
  readonly sources: Sources;
  /** If false, nothing is run and the result has no total. */
  readonly isMarkable: boolean;
  /** The caller's own notes, which begin the result's. */
  readonly notes: readonly Note[];
}

export interface MarkOptions {
  /** The seconds that a submission's process may run. */
  readonly timeout?: number;
  /** Whether a student is marking their own work, and so should not wait for a second try at a limit. */
  readonly isSelfCheck?: boolean;
  /** Work that is nearly the same as one of these gets a note. */
  readonly answers?: readonly PublishedCode[];
  readonly onMarked?: (result: Result, job: Job) => void;
  readonly onTested?: (results: readonly TestResult[]) => void;
}

/** What the pipeline makes of a submission. It has no items if it could not be marked. */
interface Marking {
  readonly items?: ItemResult[];
  readonly notes: Note[];
  readonly output?: string[];
  readonly shape?: Prints;
  readonly mayVary?: boolean;
}

const BYTES_FOR_A_CORE = 600 * 2 ** 20;
const LARGEST_BATCH = 20;
/** Starting a compiler takes longer than compiling this many submissions, so smaller batches would not help. */
const SMALLEST_BATCH = 5;

/** Every item is marked, whatever the gate. A caller that reports a result applies `underGate`. */
export async function markAll(
  jobs: readonly Job[],
  assignment: Assignment,
  { timeout = 5, isSelfCheck = false, answers = [], onMarked, onTested }: MarkOptions = {},
): Promise<Result[]> {
  const cores = usableCores();
  const sharePerCore = Math.ceil(jobs.length / cores);
  const batches = inBatches(jobs, Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, sharePerCore)));
  const processes = new Processes();
  const scripts = scriptsFor(assignment);
  const runner = new Runner(processes, scripts, timeout, isSelfCheck);
  const boardText = formatFile(gameOf(assignment));
  const tester = assignment.tests && new Tester(processes, assignment.tests, boardText, timeout);
  // This starts processes, so it comes after everything that might throw and leave them running.
  const compilers = new Compilers(processes, Math.min(cores, batches.length));
  const onACore = pLimit(cores);
  const known = compilers
    .outline(jobs.length > 0 ? answers : [])
    .then((all) => shapesOf(answers, all));

  async function markBatch(batch: Job[]): Promise<Result[]> {
    const inputs: JobInput[] = [];
    for (const job of batch) inputs.push(await job.read());
    const compiled = await compilers.compile(inputs.map(({ sources }) => sources));
    return Promise.all(
      batch.map(async (job, i) => {
        const marking = await mark(inputs[i]!, compiled[i] ?? null).catch(failure);
        const result = resultOf(job, inputs[i]!, marking, assignment);
        onMarked?.(result, job);
        return result;
      }),
    );
  }

  async function mark({ sources, isMarkable }: JobInput, compiled: Built | null): Promise<Marking> {
    if (!isMarkable) return { notes: [] };
    if (!compiled) {
      const why = "the files could not be compiled within the limits on time and memory";
      return { notes: notesOf("doubt", [why]), mayVary: true };
    }
    const observed = await onACore(() => runner.run(sources, compiled.modules));
    const tested = tester && (await onACore(() => tester.run(sources, compiled.modules)));
    if (tested) onTested?.(tested);
    const records = gameRecordsOf(
      scripts.filter(({ endsEarly }) => !endsEarly),
      observed,
    );
    const trials = gameRecordsOf(
      scripts.filter(({ isTrial }) => isTrial),
      observed,
    );
    const code = new Code(compiled, sources.roles);
    const typeErrors = await compiled.typeErrors;
    const work = { assignment, sources, code, observed, records, trials, typeErrors, tested };
    const marking = markingOf(work, compiled);
    const { starter, shapes } = await known;
    const shape = shapeOfWork(sources, compiled, starter);
    const answer = answers.find((_, i) => shape && shapes[i] && isAlikeTo(shape)(shapes[i]));
    if (answer) marking.notes.push(...sameAs([answer.name]));
    return { ...marking, shape };
  }

  try {
    const limit = pLimit(cores + 1);
    return (await Promise.all(batches.map((batch) => limit(markBatch, batch)))).flat();
  } finally {
    compilers.close();
    processes.close();
  }
}

function shapesOf(
  answers: readonly PublishedCode[],
  compiled: readonly Compiled[],
): { starter: Set<number>; shapes: (Prints | undefined)[] } {
  const skeleton = compiled[answers.findIndex(({ isStarter }) => isStarter)];
  const starter = skeleton ? printsIn(skeleton) : new Set<number>();
  return { starter, shapes: compiled.map((one, i) => shapeOfWork(answers[i]!, one, starter)) };
}

function usableCores(): number {
  const withMemory = Math.floor(totalmem() / BYTES_FOR_A_CORE);
  return Math.max(1, Math.min(availableParallelism(), withMemory));
}

/** Applies the rubric to what was observed, and adds the notes. */
function markingOf(work: Work, compiled: Compiled): Marking {
  const { assignment, sources, observed, typeErrors, tested } = work;
  // Clones, because a slice of a string keeps the whole of a student's output alive.
  const items = structuredClone(applyRubric(work));
  const output = structuredClone(failingOutput(work, items));
  const usualGame = "it plays the usual game, not this course's, so it may be an old answer";
  const hasLostMarks = items.some(({ marks, max }) => (marks ?? max) < max);
  const notes = [
    ...notesOf("doubt", attentionTo(work)),
    ...notesOf(hasLostMarks ? "doubt" : "remark", unusedFiles(sources, compiled)),
    ...notesOf("doubt", playsUsualGame(work) ? [usualGame] : []),
    ...notesOf("remark", replacedFiles(sources, compiled)),
    ...notesOf("warning", loosePaths(work, compiled)),
    ...notesOf("warning", assignment.marks.tests > 0 ? notesForTests(sources, compiled) : []),
    ...typeNotes(typeErrors, items),
  ];
  const mayVary =
    wasStopped(observed, "timeout") ||
    (!typeErrors && assignment.typeErrors === "detail") ||
    tested?.some(({ failure }) => failure === TOO_SLOW);
  return { items, output, notes, mayVary };
}

function failure(error: Error): Marking {
  return { notes: notesOf("doubt", [`the marker failed: ${error.message}`]), mayVary: true };
}

function resultOf({ id }: Job, input: JobInput, marking: Marking, assignment: Assignment): Result {
  const { items, notes } = marking;
  return {
    id,
    status: items ? "marked" : "error",
    total: items ? sumOf(items, "marks") : null,
    notes: [...input.notes, ...notes],
    items: items ?? rubricFor(assignment).map(unmarked),
    output: marking.output,
    shape: marking.shape,
    mayVary: marking.mayVary,
  };
}
