// Compiles submissions in child processes, so that their time and memory can be limited. There is one process
// for each core. Submissions go in batches, which share the cost of loading the type declarations.

import type { ChildProcess } from "node:child_process";
import pLimit from "p-limit";
import type { Sources } from "../sources";
import type { Compiled, CompilerRequest, Files, TypeFault } from "./compiler/protocol";
import { type Processes, programPath } from "./processes";
import { Meter } from "./timeLimits";

interface Compiler {
  readonly child: ChildProcess;
  readonly meter: Meter;
}

/** The type errors arrive later, so that the code can run meanwhile. They are null if the type check hit a limit. */
export type Built = Compiled & { readonly typeErrors: Promise<TypeFault[] | null> };

const SECONDS = 10;
const PROCESS_MEGABYTES = 350;
const FLAGS = [
  "--max-old-space-size=224",
  // The compiler allocates heavily, and has too much code for early optimisation to pay off.
  "--min-semi-space-size=16",
  "--max-semi-space-size=16",
  "--no-turbo-inlining",
  // Later versions of V8 do not have this flag, and refuse to start with it.
  ...(process.version.startsWith("v20.") ? ["--interrupt-budget=600000"] : []),
];

export class Compilers {
  private readonly idle: Compiler[];
  private readonly limit: pLimit.Limit;
  private isClosed = false;

  constructor(
    private readonly processes: Processes,
    count: number,
  ) {
    this.idle = Array.from({ length: count }, () => this.start());
    this.limit = pLimit(Math.max(1, count));
  }

  /** Gives null for a submission that cannot be compiled within the limits, even in two tries. */
  async compile(batch: readonly Sources[]): Promise<(Built | null)[]> {
    const alone = async (one: Sources): Promise<Built | null> =>
      (await this.attempt([one]))?.[0] ?? null;
    // If a batch hits a limit, compile each submission alone, so that only the one at fault fails.
    const built = await this.attempt(batch);
    if (!built) return Promise.all(batch.map(alone));
    return built.map((one, i) => ({
      ...one,
      typeErrors: one.typeErrors.then(async (errors) =>
        errors || batch.length === 1 || this.isClosed
          ? errors
          : ((await alone(batch[i]!))?.typeErrors ?? null),
      ),
    }));
  }

  /** Compiles work that is known to be sound, without checking its types. */
  async outline(batch: readonly Pick<Sources, "files" | "roles">[]): Promise<Compiled[]> {
    if (batch.length === 0) return [];
    return this.limit(async () => {
      const compiler = this.idle.pop() ?? this.start();
      const compiled = await answerOf<Compiled[]>(compiler, requestFor(batch));
      if (compiled) this.idle.push(compiler);
      return compiled ?? [];
    });
  }

  /** Drops the type checks that nobody is waiting for any more. */
  close(): void {
    this.limit.clearQueue();
    this.isClosed = true;
  }

  private attempt(batch: readonly Sources[]): Promise<Built[] | null> {
    const request = requestFor(batch);
    return new Promise((resolve, reject) => {
      const work = async (): Promise<void> => {
        const compiler = this.idle.pop() ?? this.start();
        const compiled = await answerOf<Compiled[]>(compiler, request);
        if (!compiled) return resolve(null);
        const checked = answerOf<TypeFault[][]>(compiler, "types");
        resolve(
          compiled.map((one, i) => ({
            ...one,
            typeErrors: checked.then((all) => all?.[i] ?? null),
          })),
        );
        if (await checked) this.idle.push(compiler);
      };
      this.limit(work).catch(reject);
    });
  }

  private start(): Compiler {
    const programs = ["--require", programPath("meter.cjs"), programPath("compiler.cjs")];
    const child = this.processes.start([...FLAGS, ...programs], PROCESS_MEGABYTES, {
      stdio: ["ignore", "ignore", "ignore", "ipc", "pipe"],
    });
    // A process that fails is seen to close, so its error needs no other handling.
    child.on("error", () => {});
    return { child, meter: new Meter(child) };
  }
}

function requestFor(
  batch: readonly (Pick<Sources, "files" | "roles"> & Omit<Files, "files">)[],
): Files[] {
  return batch.map(({ files, roles, provided, others }) => ({
    files: [...files],
    roles,
    provided,
    others,
  }));
}

/** Returns a compiler's answer, or null if it has died, at a limit or otherwise. */
function answerOf<Answer>(
  { child, meter }: Compiler,
  request: CompilerRequest,
): Promise<Answer | null> {
  return new Promise((resolve) => {
    const cancel = meter.limit(SECONDS, () => child.kill("SIGKILL"));
    const fail = (): void => finish(null);
    function finish(answer: unknown): void {
      cancel();
      child.off("message", finish).off("close", fail);
      resolve(answer as Answer | null);
    }
    child.on("message", finish).on("close", fail);
    child.send(request, (error) => error && fail());
  });
}
