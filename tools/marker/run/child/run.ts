// The state of one scenario: its output, its seeded randomness and why it stopped.

import { inspect, types } from "node:util";
import { seededRandom } from "../sandbox/random";
import type { Sandbox } from "../sandbox/sandbox";
import type { ChildJob, Frame, Outcome, Stop, Value } from "./protocol";

const MAX_OUTPUT = 1_000_000;
/** The most that is reported of any one text that a student's code makes, apart from its output. */
const MAX_TEXT = 500;
/** The random numbers that one call of a method may draw. */
const MAX_DRAWS = 100_000;

/** Thrown through the student's code to unwind it, once the scenario has stopped. */
const HALT = new Error("stopped by the marker");

export class Run {
  readonly outcome: Outcome = {};
  /** While true, the marker is calling the student's code for itself, and output is dropped. */
  muted = false;
  onOutput: (text: string) => void = () => {};
  /** Sees what is given to console.log, and must call `log`. */
  onLog: (args: unknown[], log: () => void) => void = (_, log) => log();
  private printed = 0;
  /** While a class is tried alone: the method that is running, and which call of it this is. */
  private method = "";
  private count = 0;
  private draws = 0;

  readonly random: () => number;

  constructor(
    readonly job: ChildJob,
    readonly sandbox: Sandbox,
    seed: number,
  ) {
    const next = seededRandom(seed);
    this.random = () => {
      if (this.method && ++this.draws > MAX_DRAWS)
        this.stop("loop", "it draws random numbers without end");
      return next();
    };
  }

  /** Notes that the marker is about to call a method of a class that it is trying alone. */
  beginCall(method: string, count: number): void {
    this.method = method;
    this.count = count;
    this.draws = 0;
  }

  private during(): Stop["during"] {
    return this.method ? { method: this.method, count: this.count } : undefined;
  }

  /** Ends the scenario. Only the first reason counts, even if the student's code catches this. */
  stop(cause: Stop["cause"], detail: string, source?: Stop["source"]): never {
    const [at, during] = [this.frames()[0], this.during()];
    this.outcome.stop ??= { cause, detail: textOf(detail), source, at, during };
    throw HALT;
  }

  haltIfStopped(): void {
    if (this.outcome.stop) throw HALT;
  }

  /** Records an error that the student's code did not catch. */
  fail(error: unknown): void {
    if (this.outcome.stop) return;
    this.outcome.stop = { cause: "error", detail: "", during: this.during() };
    try {
      Object.assign(this.outcome.stop, this.describe(error));
    } catch {
      // Reading what was thrown may run the student's code, which may throw again.
    }
  }

  private describe(error: unknown): Pick<Stop, "detail" | "at"> {
    if (!types.isNativeError(error)) return { detail: show(error) };
    let frames = this.frames(error);
    let detail = `${textOf(error.name)}: ${textOf(error.message)}`;
    if (detail.includes("Maximum call stack")) {
      // Where the stack ran out varies from run to run, but the calls that repeat do not.
      const repeats = (frame: Frame): boolean =>
        frames.filter((other) => other.line === frame.line).length > 2;
      frames = frames.filter(repeats).sort((a, b) => a.line - b.line);
      detail += ", because a function calls itself without end";
    }
    return { detail, at: frames[0] };
  }

  print(text: string, stream: "stdout" | "stderr"): void {
    this.haltIfStopped();
    if (this.muted) return;
    // Counted here, because endless printing would fill this process before the marker saw it.
    this.printed += text.length + 20;
    if (this.printed > MAX_OUTPUT) this.stop("output", "");
    if (stream === "stdout") this.onOutput(text);
    else if (!text.startsWith("Note: "))
      this.outcome.firstError ??= textOf(text.trim().split("\n")[0]);
  }

  /** Returns the student's own functions on the stack, innermost first. */
  frames(error: Error = new Error()): Frame[] {
    const { modules } = this.job;
    return this.sandbox
      .framesIn(`${error.stack}`)
      .filter(({ file }) => Object.hasOwn(modules, file) && !modules[file]!.provided);
  }
}

/** Turns any value into a short text, as String would if it could not fail. */
export function textOf(value: unknown): string {
  try {
    return String(value).slice(0, MAX_TEXT);
  } catch {
    return "[object]";
  }
}

export function show(value: unknown): Value {
  if (typeof value === "number" || value === undefined) return String(value);
  return typeof value === "string"
    ? JSON.stringify(value.slice(0, 200))
    : inspect(value, { depth: 0, breakLength: Infinity, customInspect: false }).slice(0, 60);
}

/** Returns a view of an object in which some properties are replaced. */
export function overlay<T extends object>(base: T, replaced: object): T {
  return new Proxy(base, {
    get: (_, key) => Reflect.get(Object.hasOwn(replaced, key) ? replaced : base, key),
  });
}
