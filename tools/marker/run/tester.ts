// Runs the instructor's jest tests against a submission, contained like the rest of its code.

import { existsSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { legalPath } from "../../files/names";
import { put, remove } from "../../files/save";
import { requireFrom } from "../../home";
import type { Tests } from "../assignment";
import { providedPath } from "../provided";
import { placesOf, runnableFiles } from "../runnable";
import type { Sources } from "../sources";
import type { Module, Stop } from "./child/protocol";
import { runContained } from "./contained";
import { type JestEvent, type JestJob, LOAD_STUDENT } from "./jest/protocol";
import { type Processes, programPath } from "./processes";
import { dataFilesOf, providedModules } from "./program";

export interface TestResult {
  readonly file: string;
  readonly name: string;
  /** jest's message, if it failed. */
  readonly failure?: string;
  /** What went wrong in its file after the tests, as in `afterAll`. jest fails no test for that. */
  readonly afterwards?: string;
  /** The first Node API that the student's code used, in this test file, which the sandbox does not provide. */
  readonly refused?: string;
  /** Whether the test itself tried to start another program. */
  readonly startsProgram?: boolean;
}

/** What is known so far of one test file. */
interface FileProgress {
  names: readonly string[];
  /** The failure, if any, of each test that has ended, by its place in the file. */
  readonly ended: Map<number, string | undefined>;
  /** Set once no more of this file will run. It is the failure message for the tests that have not ended. */
  closed?: string;
  error?: string;
  refused?: string;
  /** The place of the first test that tried to start another program. */
  startsProgram?: number;
}

export const TOO_SLOW = "it did not finish within the time limit. Look for an endless loop.";
export const TOO_BIG = "it ran out of memory. Look for an endless loop.";

/** The time that jest needs for itself, beside the student's. */
const JEST_SECONDS = 3;
/** After this many tests have met a limit, the rest are not tried. */
const MOST_STOPS = 3;

const TRANSFORMER = "transformer.js";
/** The tests are already compiled. Any other source file becomes a call of the sandbox. */
const TRANSFORMER_CODE = `
  const tests = require("node:path").join(__dirname, "work", "tests", "/");
  exports.process = (text, path) => ({
    code: path.startsWith(tests) ? text : "${LOAD_STUDENT}(__filename, module, require);",
  });`;

export class Tester {
  private readonly provided = providedModules();
  private readonly jest: string;
  private readonly modulePaths: string[];

  constructor(
    private readonly processes: Processes,
    private readonly tests: Tests,
    private readonly boardText: string,
    private readonly seconds: number,
  ) {
    programPath("jest.cjs");
    this.jest = requireFrom(tests.jestFrom).resolve("jest");
    const places = [dirname(this.jest), tests.jestFrom].flatMap((folder) =>
      requireFrom(folder).resolve.paths("jest")!,
    );
    const present = places.filter((path) => path.endsWith("node_modules") && existsSync(path));
    this.modulePaths = [...new Set(present.map((path) => realpathSync(path)))];
  }

  async run(sources: Sources, own: Record<string, Module>): Promise<TestResult[]> {
    mkdirSync(this.processes.scratch, { recursive: true, mode: 0o700 });
    // The permission flag needs real paths.
    const base = realpathSync(mkdtempSync(join(this.processes.scratch, "tests-")));
    const modules = { ...this.provided, ...own };
    const program = {
      modules,
      places: placesOfModules(sources, modules),
      main: sources.roles.SLGame ?? "SLGame.ts",
      files: dataFilesOf(sources),
    };
    const all = new Map(
      Object.entries(this.tests.names).map(([file, names]): [string, FileProgress] => [
        file,
        { names, ended: new Map() },
      ]),
    );
    const open = (): [string, FileProgress][] => [...all].filter(([, { closed }]) => !closed);
    try {
      this.layOut(base, sources, program.places);
      // A limit counts only if a second run, starting at the same test, hits it too.
      for (let suspect = "", stops = 0; open().length > 0 && stops < MOST_STOPS;) {
        const { reports, stop } = await this.runJest(base, program, open(), suspect !== "");
        if (reports.length === 0 && (suspect !== "" || stop?.cause !== "timeout"))
          throw new Error("jest could not be started");
        for (const event of reports) record(all.get(event.file)!, event);
        const [file, progress] = open()[0] ?? [];
        if (!progress) break;
        const running = reports.findLast(
          (event) =>
            event.type === "started" && event.file === file && !progress.ended.has(event.index),
        );
        const index = running?.type === "started" ? running.index : undefined;
        const place = `${file} ${index} ${progress.ended.size}`;
        if (place === suspect) {
          stops++;
          if (index !== undefined) progress.ended.set(index, wordsFor(stop));
          else progress.closed = wordsFor(stop);
        }
        suspect = place;
      }
    } finally {
      remove(base);
    }
    return [...all].flatMap(([file, progress]) => resultsOf(file, progress));
  }

  private runJest(
    base: string,
    program: Pick<JestJob, "modules" | "places" | "main" | "files">,
    open: [string, FileProgress][],
    isMetered: boolean,
  ): ReturnType<typeof runContained<JestEvent>> {
    const { jest, modulePaths } = this;
    const [folder, cache] = [join(base, "work"), join(base, "cache")];
    mkdirSync(cache, { recursive: true });
    const testFiles = Object.fromEntries(
      open.map(([file, { ended }]) => [file, [...ended.keys()]]),
    );
    const job: JestJob = {
      ...program,
      folder,
      cache,
      jest,
      modulePaths,
      testFiles,
      transformer: join(base, TRANSFORMER),
    };
    // jest resolves modules with an addon.
    const flags = ["--allow-addons", `--allow-fs-write=${join(base, "*")}`];
    const reads = [base, ...modulePaths];
    return runContained(
      this.processes,
      {
        program: "jest.cjs",
        cwd: folder,
        reads,
        flags,
        seconds: this.seconds + JEST_SECONDS,
        isMetered,
      },
      job,
    );
  }

  /** Writes the folder that the tests expect. jest runs a stub in place of each source file in it. */
  private layOut(base: string, sources: Sources, places: JestJob["places"]): void {
    const write = (path: string, text: string): void => put(join(base, "work", path), text);
    put(join(base, TRANSFORMER), TRANSFORMER_CODE);
    for (const place of Object.values(places)) write(place, "");
    for (const [place, text] of runnableFiles(sources, this.boardText))
      if (canHold(place)) write(place, text);
    write("package.json", "{}");
    write(
      "node_modules/prompt-sync.js",
      'module.exports = () => () => { throw new Error("the program waits for input"); };',
    );
    for (const [path, text] of Object.entries(this.tests.files)) write(`tests/${path}`, text);
  }
}

/**
 * Tells whether a student's file may be written here. It must not go among the tests, or where jest
 * would take it for a mock.
 */
function canHold(place: string): boolean {
  return legalPath(place) === place && !/^tests\b|__mocks__|node_modules/i.test(place);
}

function placesOfModules(sources: Sources, modules: Record<string, Module>): JestJob["places"] {
  const own = placesOf(sources);
  const places = Object.entries(modules).map(([path, { provided }], i) => {
    const place = provided ? path.slice(providedPath("").length) : own.get(path);
    return [path, place?.endsWith(".ts") && canHold(place) ? place : `.modules/${i}.ts`];
  });
  return Object.fromEntries(places);
}

function record(progress: FileProgress, event: JestEvent): void {
  if (event.type === "listed" && event.names.length > progress.names.length)
    progress.names = event.names;
  // Concurrent tests end in any order, and a test that is retried starts again.
  if (event.type === "started") progress.ended.delete(event.index);
  if (event.type === "done") progress.ended.set(event.index, event.failure);
  if (event.type === "refused") progress.refused ??= event.what;
  if (event.type === "program") progress.startsProgram ??= event.index;
  if (event.type !== "ended") return;
  progress.error = event.failure;
  progress.closed = event.failure || "it did not run";
}

function resultsOf(
  file: string,
  { names, ended, error, closed, refused, startsProgram }: FileProgress,
): TestResult[] {
  const whyNotRun = closed ?? `it was not run, after ${MOST_STOPS} tests had to be stopped`;
  const haveAllEnded = ended.size > 0 && ended.size === names.length;
  // A file whose tests were never listed counts as one test.
  return (names.length > 0 ? names : [file]).map((name, i) => ({
    file,
    name,
    failure: ended.has(i) ? ended.get(i) : whyNotRun,
    afterwards: i === 0 && haveAllEnded ? error : undefined,
    refused,
    startsProgram: i === startsProgram,
  }));
}

function wordsFor(stop: Stop | undefined): string {
  if (stop?.cause === "timeout") return TOO_SLOW;
  return stop?.cause === "memory" ? TOO_BIG : "the program ended in the middle of it";
}
