// Compiles submissions in other processes, one for each core, where limits can be set.

import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Sources } from "../collect/sources";
import type { Compiled, Request } from "./compiler/protocol";
import { limitTime, type Processes, PROGRAMS } from "./processes";

const SECONDS = 10;
const PROCESS_MEGABYTES = 330;
const FLAGS = [
  "--max-old-space-size=224",
  // The compiler makes much garbage. These trade the time spent on it against flat memory.
  "--min-semi-space-size=16",
  "--max-semi-space-size=16",
  "--max-optimized-bytecode-size=8000",
];

export class Compilers {
  /** A place that is undefined is free for a new process. */
  private readonly idle: (ChildProcess | undefined)[];
  private readonly waiting: ((compiler: ChildProcess | undefined) => void)[] = [];

  constructor(
    private readonly processes: Processes,
    count: number,
  ) {
    this.idle = Array.from({ length: count }, () => this.start());
  }

  /** Compiles, and then checks types while the code runs. `typeErrors` is null at a limit. */
  async compile({
    files,
    roles,
  }: Sources): Promise<Compiled & { typeErrors: Promise<string[] | null> }> {
    const request: Request = { files: [...files], roles };
    let compiler =
      this.idle.length > 0
        ? this.idle.pop()
        : await new Promise<ChildProcess | undefined>((resolve) => this.waiting.push(resolve));
    // A second try is in a new process, so that an earlier submission cannot be the cause.
    for (let tries = 0; tries < 2; tries++) {
      const chosen = compiler?.connected ? compiler : this.start();
      const compiled = await ask<Compiled>(chosen, request);
      compiler = undefined;
      if (!compiled) continue;
      const typeErrors = ask<string[]>(chosen, "types");
      void typeErrors.then((errors) => this.release(errors ? chosen : undefined));
      return { ...compiled, typeErrors };
    }
    this.release(undefined);
    throw new Error("the files could not be compiled within the limits on time and memory");
  }

  private start(): ChildProcess {
    const args = [...FLAGS, join(PROGRAMS, "compiler.cjs")];
    const stdio = ["ignore", "ignore", "ignore", "ipc"] as const;
    // A process that fails is seen to close, so its error needs no other handling.
    return this.processes
      .start(args, PROCESS_MEGABYTES, { stdio: [...stdio] })
      .on("error", () => {});
  }

  private release(compiler: ChildProcess | undefined): void {
    const next = this.waiting.shift();
    if (next) next(compiler);
    else this.idle.push(compiler);
  }
}

/** Returns a compiler's answer, or null if it has died, at a limit or otherwise. */
function ask<Answer>(compiler: ChildProcess, request: Request): Promise<Answer | null> {
  return new Promise((resolve) => {
    const cancel = limitTime(compiler, SECONDS, () => compiler.kill("SIGKILL"));
    const fail = (): void => finish(null);
    function finish(answer: unknown): void {
      cancel();
      compiler.off("message", finish).off("close", fail);
      resolve(answer as Answer | null);
    }
    compiler.on("message", finish).on("close", fail);
    compiler.send(request, (error) => error && fail());
  });
}
