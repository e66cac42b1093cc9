// Runs the instructor's jest tests against a submission, contained like the rest of its code.

import { existsSync, mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { ownFile, ownFiles, requireFrom } from "../../home";
import { put, remove } from "../../files/save";
import type { Tests } from "../assignment";
import type { Sources } from "../collect/sources";
import { PROVIDED } from "../provided";
import type { Module, Stop } from "./child/protocol";
import { runContained } from "./contained";
import type { JestEvent, JestJob } from "./jest/protocol";
import type { Processes } from "./processes";

export interface TestResult {
  readonly file: string;
  readonly name: string;
  /** jest's message, if it failed. */
  readonly failure?: string;
  /** What went wrong in its file after the tests, as in `afterAll`. jest fails no test for that. */
  readonly afterwards?: string;
}

/** What is known so far of one test file. */
interface FileProgress {
  names: readonly string[];
  /** The failure, if any, of each test that has ended, by its place in the file. */
  readonly ended: Map<number, string | undefined>;
  /** Set once no more of it will run: why the tests that have not ended fail. */
  closed?: string;
  error?: string;
}

export const TOO_SLOW = "it did not finish within the time limit. Look for an endless loop.";

/** The time that jest needs for itself, beside the student's. */
const JEST_SECONDS = 3;
/** After this many tests have met a limit, the rest are not tried. */
const MOST_STOPS = 3;

export class Tester {
  private readonly program: string;
  private readonly jest: string;
  private readonly modulePaths: string[];

  constructor(
    private readonly processes: Processes,
    private readonly tests: Tests,
    private readonly boardText: string,
    private readonly seconds: number,
  ) {
    this.program = join(processes.scratch, "jest", "jest.cjs");
    put(this.program, ownFile("dist/marker/jest.cjs"));
    this.jest = requireFrom(tests.jestFrom).resolve("jest");
    const places = [dirname(this.jest), tests.jestFrom].flatMap((folder) =>
      requireFrom(folder).resolve.paths("jest")!,
    );
    const present = places.filter((path) => path.endsWith("node_modules") && existsSync(path));
    this.modulePaths = [...new Set(present.map((path) => realpathSync(path)))];
  }

  async run(sources: Sources, modules: Record<string, Module>): Promise<TestResult[]> {
    const base = mkdtempSync(join(this.processes.scratch, "tests-"));
    const all = new Map(
      Object.entries(this.tests.names).map(([file, names]): [string, FileProgress] => [
        file,
        { names, ended: new Map() },
      ]),
    );
    const open = (): [string, FileProgress][] => [...all].filter(([, { closed }]) => !closed);
    try {
      this.layOut(join(base, "work"), sources, modules);
      // As for a game, a limit counts only when a second run, which starts there, meets it too.
      for (let suspect = "", stops = 0; open().length > 0 && stops < MOST_STOPS;) {
        const { reports, stop } = await this.runJest(base, open(), suspect !== "");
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
    open: [string, FileProgress][],
    isMetered: boolean,
  ): ReturnType<typeof runContained<JestEvent>> {
    const { program, jest, modulePaths } = this;
    const [folder, cache] = [join(base, "work"), join(base, "cache")];
    mkdirSync(cache, { recursive: true });
    const files = Object.fromEntries(open.map(([file, { ended }]) => [file, [...ended.keys()]]));
    const job: JestJob = { folder, cache, jest, modulePaths, files };
    // jest resolves modules with an addon.
    const flags = ["--allow-addons", `--allow-fs-write=${join(cache, "*")}`];
    const reads = [join(program, ".."), ...modulePaths];
    return runContained(
      this.processes,
      { program, base, cwd: folder, reads, flags, seconds: this.seconds + JEST_SECONDS, isMetered },
      job,
    );
  }

  /** Writes the folder that the tests expect: the modules side by side, and the tests below them. */
  private layOut(folder: string, { roles }: Sources, modules: Record<string, Module>): void {
    const write = (path: string, text: string): void => put(join(folder, path), text);
    write("package.json", "{}");
    // The second is for a game that starts when it is imported, and was written on Windows.
    for (const path of ["boardConfig.txt", ".\\boardConfig.txt"]) write(path, this.boardText);
    write(
      "node_modules/prompt-sync.js",
      'module.exports = () => () => { throw new Error("the program waits for input"); };',
    );
    for (const path of PROVIDED) write(path, ownFile(`dist/${path.replace(/ts$/, "js")}`));
    for (const path of ownFiles("dist/internal"))
      if (path.endsWith(".js")) write(path.replace("dist/", ""), ownFile(path));
    for (const [path, text] of Object.entries(this.tests.files)) write(`tests/${path}`, text);

    const paths = Object.keys(modules);
    const nameOf = (path: string): string => {
      if (modules[path]?.provided ?? !modules[path]) return posix.basename(path, ".ts");
      return (
        Object.entries(roles).find(([, own]) => own === path)?.[0] ??
        `module-${paths.indexOf(path)}`
      );
    };
    for (const [path, { code, imports, syntaxError }] of Object.entries(modules)) {
      const linked = code.replace(/\brequire\((["'])(\.[^"'\n]*)\1\)/g, (whole, _, name) =>
        imports[name] ? `require("./${nameOf(imports[name])}")` : whole,
      );
      const broken =
        syntaxError &&
        `throw new Error(${JSON.stringify(`${path} has a syntax error: ${syntaxError.message}`)});`;
      // A class that is the default export answers to its name too.
      const named = /^(Die|Player)$/.test(nameOf(path))
        ? `\nmodule.exports.${nameOf(path)} ??= exports.default ?? (typeof module.exports === "function" ? module.exports : undefined);`
        : "";
      write(`${nameOf(path)}.ts`, broken ?? linked + named);
    }
  }
}

function record(progress: FileProgress, event: JestEvent): void {
  if (event.type === "listed" && event.names.length > progress.names.length)
    progress.names = event.names;
  // Concurrent tests end in any order, and a test that is retried starts again.
  if (event.type === "started") progress.ended.delete(event.index);
  if (event.type === "done") progress.ended.set(event.index, event.failure);
  if (event.type !== "ended") return;
  progress.error = event.failure;
  progress.closed = event.failure || "it did not run";
}

function resultsOf(file: string, { names, ended, error, closed }: FileProgress): TestResult[] {
  const whyNotRun = closed ?? `it was not run, after ${MOST_STOPS} tests had to be stopped`;
  const haveAllEnded = ended.size > 0 && ended.size === names.length;
  // A file whose tests were never listed counts as one test.
  return (names.length > 0 ? names : [file]).map((name, i) => ({
    file,
    name,
    failure: ended.has(i) ? ended.get(i) : whyNotRun,
    afterwards: i === 0 && haveAllEnded ? error : undefined,
  }));
}

function wordsFor(stop: Stop | undefined): string {
  if (stop?.cause === "timeout") return TOO_SLOW;
  return stop?.cause === "memory"
    ? "it ran out of memory. Look for an endless loop."
    : "the program ended in the middle of it";
}
