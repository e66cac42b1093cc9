// A process that runs the instructor's tests under real jest, and reports on each as it ends.
// Its job is its input. jest loads this same file as its test environment.

import { AsyncLocalStorage } from "node:async_hooks";
import childProcess from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Circus, Config } from "@jest/types";
import type { TestEnvironment } from "jest-environment-node";
import { endReport, report as reportLine } from "../report";
import { seededRandom } from "../sandbox/random";
import { type JestEvent, type JestJob, LOAD_STUDENT } from "./protocol";
import { studentLoader } from "./student";

const job: JestJob = JSON.parse(readFileSync(0, "utf8"));
const report: (event: JestEvent) => void = reportLine;
// The real Error class is frozen, but jest sets properties on it. So give jest a substitute that makes real
// Error objects.
const RealError = Error;
globalThis.Error = Object.assign(
  function (...args: unknown[]) {
    return Reflect.construct(RealError, args, new.target ?? RealError);
  } as ErrorConstructor,
  { prototype: RealError.prototype, captureStackTrace: RealError.captureStackTrace },
);
// Before Node 24, AsyncLocalStorage attaches jest's data to every promise, where the student's code could
// reach it.
Reflect.set(AsyncLocalStorage.prototype, "run", (_: unknown, work: () => unknown) => work());
// jest looks at the folder for temporary files as it loads.
Object.assign(process.env, { TMPDIR: job.cache, TEMP: job.cache });
const fromJest = ["@jest/core", "jest-config"].reduce(
  (load, name) => createRequire(load.resolve(name)),
  createRequire(job.jest),
);
const NodeEnvironment: typeof TestEnvironment = fromJest("jest-environment-node").TestEnvironment;

function messageOf(error: unknown): string {
  const cause = Array.isArray(error) ? (error[0] ?? error[1]) : error;
  const text = String(Object(cause).message ?? cause).slice(0, 600);
  return stripVTControlCharacters(text)
    .replace(/\n+ *(at |Require stack)[^]*/, "")
    .replace(/\s+/g, " ")
    .trim();
}

function testsIn({ children }: Circus.DescribeBlock): Circus.TestEntry[] {
  return children.flatMap((child) => (child.type === "test" ? child : testsIn(child)));
}

/** jest has by now passed `only` down from a block to its tests. */
function isLive(test: Circus.TestEntry, { hasFocusedTests }: Circus.State): boolean {
  for (let block = test.parent; block.parent; block = block.parent)
    if (block.mode === "skip") return false;
  return hasFocusedTests ? test.mode === "only" : test.mode !== "skip" && test.mode !== "todo";
}

function titleOf({ name, parent }: Circus.TestEntry | Circus.DescribeBlock): string[] {
  return parent ? [...titleOf(parent), `${name}`] : [];
}

let file = "";
let afterAllError: unknown;
/** The place of the test that is running, or of the file's first. */
let running = 0;

/**
 * The permission flag blocks starting programs anyway, but a test might catch that error and hide the
 * cause, so record the attempt.
 */
function barOtherPrograms(): void {
  for (const name of "exec execFile execFileSync execSync fork spawn spawnSync".split(" ")) {
    Reflect.set(childProcess, name, () => {
      report({ type: "program", file, index: running });
      throw new Error("a test cannot start another program");
    });
  }
}

export default class Environment extends NodeEnvironment {
  private tests: Circus.TestEntry[] = [];

  constructor(...[config, context]: ConstructorParameters<typeof TestEnvironment>) {
    super(config, context);
    file = relative(join(job.folder, "tests"), context.testPath).replaceAll("\\", "/");
  }

  handleTestEvent(event: Circus.Event, state: Circus.State): void {
    const index = "test" in event && event.test ? this.tests.indexOf(event.test) : -1;
    if (event.name === "setup") {
      running = 0;
      report({ type: "loading", file });
      const tests = this.global as unknown as typeof globalThis;
      const onRefusal = (what: string): void => report({ type: "refused", file, what });
      this.global[LOAD_STUDENT] = studentLoader(job, tests, onRefusal);
      this.global.Math.random = seededRandom(1);
      this.global.process.exit = (code): never => {
        throw new Error(`process.exit(${code ?? ""}) was called`);
      };
    } else if (event.name === "run_start") {
      this.tests = testsIn(state.rootDescribeBlock).filter((test) => isLive(test, state));
      for (const test of this.tests.filter((_, index) => job.testFiles[file]!.includes(index)))
        test.mode = "skip";
      report({ type: "listed", file, names: this.tests.map((test) => titleOf(test).join(" ")) });
    } else if (event.name === "test_started" || event.name === "test_retry") {
      running = index;
      report({ type: "started", file, index });
    } else if (event.name === "hook_failure" && event.hook.type === "afterAll") {
      afterAllError ??= event.error;
    } else if (event.name === "test_done") {
      const [error] = event.test.errors;
      report({ type: "done", file, index, failure: error && (messageOf(error) || "it failed") });
    }
  }
}

async function main(): Promise<void> {
  // A game that starts itself when it is imported may fail between tests. That fails none of them.
  process.on("uncaughtException", () => {}).on("unhandledRejection", () => {});
  const config: Config.InitialOptions = {
    rootDir: job.folder,
    testEnvironment: __filename,
    transform: { "\\.ts$": job.transformer },
    modulePaths: [...job.modulePaths],
    cacheDirectory: job.cache,
    haste: { forceNodeFilesystemAPI: true },
    reporters: [],
    // Turn off jest's timeout. The marker limits processor time instead, so that a busy machine fails no
    // test.
    testTimeout: 2 ** 30,
  };
  const { runCLI } = createRequire(job.jest)(job.jest);
  barOtherPrograms();
  const flags = {
    config: JSON.stringify(config),
    runInBand: true,
    runTestsByPath: true,
    ci: true,
    silent: true,
    watchman: false,
  };
  for (const name of Object.keys(job.testFiles)) {
    const { results } = await runCLI({ ...flags, _: [join(job.folder, "tests", name)] }, [
      job.folder,
    ]);
    const error = afterAllError ?? results.testResults[0]?.testExecError;
    afterAllError = undefined;
    report({ type: "ended", file: name, failure: error && messageOf(error) });
  }
  endReport();
}

if (require.main === module) void main();
