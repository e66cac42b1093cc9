// Starts the marker's other processes, each with limits, and leaves none behind.

import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { remove } from "../../files/save";
import { HOME } from "../../home";

/** Gives the real path, which the permission flag needs, of a program that those processes run. */
export function programPath(name: string): string {
  const path = join(HOME, "dist/marker", name);
  if (!existsSync(path)) throw new Error(`${path}: it is missing; install snakes again`);
  return realpathSync(path);
}

export class Processes {
  /** A folder for the instructor's tests, which nothing else needs. It is not made until it is used. */
  readonly scratch = join(tmpdir(), `snakes-grade-${randomUUID()}`);
  private readonly running = new Set<ChildProcess>();
  private watchdog?: ChildProcess;

  constructor() {
    for (const name of ["child", "compiler", "meter", "watchdog"]) programPath(`${name}.cjs`);
    process.on("exit", this.close);
  }

  /** Starts Node with an empty environment. `megabytes` is the limit for the whole process. */
  start(args: string[], megabytes: number, options: SpawnOptions): ChildProcess {
    this.watchdog ??= startWatchdog(this.scratch);
    const { watchdog } = this;
    const child = spawn(process.execPath, args, { env: {}, ...options });
    if (child.pid === undefined) return child; // The process failed to start, and will emit an "error" event.
    this.running.add(child);
    watchdog.stdin?.write(`${child.pid} ${megabytes}\n`);
    return child.on("exit", () => {
      if (this.running.delete(child)) watchdog.stdin?.write(`${child.pid}\n`);
    });
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    for (const child of [...this.running, this.watchdog]) child?.kill("SIGKILL");
    this.running.clear();
    if (existsSync(this.scratch)) remove(this.scratch);
  };
}

function startWatchdog(scratch: string): ChildProcess {
  const watchdog = spawn(process.execPath, [programPath("watchdog.cjs"), scratch], {
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    detached: true, // So that Ctrl-Z and Ctrl-C do not reach it.
    windowsHide: true,
  });
  // Without the watchdog, the limits on the heap and on time still hold.
  watchdog.on("error", () => {});
  watchdog.stdin?.on("error", () => {});
  return watchdog;
}
