// Starts the marker's other processes, each with limits, and leaves none behind.

import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { remove } from "../../files/save";
import { HOME } from "../../home";

/** Where the build puts the programs that those processes run. */
export const PROGRAMS = join(HOME, "dist/marker");

export class Processes {
  /** The permission flag needs real paths. */
  readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), "snakes-grade-")));
  private readonly running = new Set<ChildProcess>();
  private watchdog?: ChildProcess;

  constructor() {
    process.on("exit", this.close);
  }

  /** Starts Node with an empty environment. `megabytes` is the limit for the whole process. */
  start(args: string[], megabytes: number, options: SpawnOptions): ChildProcess {
    this.watchdog ??= startWatchdog(this.scratch);
    const { watchdog } = this;
    const child = spawn(process.execPath, args, { env: {}, ...options });
    if (child.pid === undefined) return child; // Its "error" event follows.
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
    remove(this.scratch);
  };
}

function startWatchdog(scratch: string): ChildProcess {
  const watchdog = spawn(process.execPath, [join(PROGRAMS, "watchdog.cjs"), scratch], {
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
