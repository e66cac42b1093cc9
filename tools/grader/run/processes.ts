// Starts the marker's other processes, each with limits, and leaves none behind.

import { type ChildProcess, spawn, type SpawnOptions } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOME } from "../../home";

/** Where the build puts the programs that those processes run. */
export const PROGRAMS = join(HOME, "dist/marker");

const TICK_MS = 100;

export class Processes {
  /** The permission flag needs real paths. */
  readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), "snakes-grade-")));
  private readonly running = new Set<ChildProcess>();
  // Detached, so that Ctrl-Z and Ctrl-C do not reach it.
  private readonly warden = spawn(process.execPath, [join(PROGRAMS, "warden.cjs"), this.scratch], {
    env: {},
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    windowsHide: true,
  });

  constructor() {
    // Without the warden, the limits on the heap and on time still hold.
    this.warden.on("error", () => {}).stdin?.on("error", () => {});
    process.on("exit", this.close);
  }

  /** Starts Node with an empty environment. `megabytes` is the limit for the whole process. */
  start(args: string[], megabytes: number, options: SpawnOptions): ChildProcess {
    const child = spawn(process.execPath, args, { env: {}, ...options });
    if (child.pid === undefined) return child; // Its "error" event follows.
    this.running.add(child);
    this.warden.stdin?.write(`${child.pid} ${megabytes}\n`);
    return child.on("exit", () => {
      if (this.running.delete(child)) this.warden.stdin?.write(`${child.pid}\n`);
    });
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    for (const child of [...this.running, this.warden]) child.kill("SIGKILL");
    this.running.clear();
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 3 });
  };
}

/**
 * Calls `expire` once a process has had its seconds, and returns what cancels that. Time counts
 * only while the marker is awake and, on Linux, only while the process runs or chooses to wait,
 * so a busy or suspended machine uses none of it up.
 */
export function limitTime({ pid }: ChildProcess, seconds: number, expire: () => void): () => void {
  let used = 0;
  let before = usageOf(pid);
  const timer = setInterval(() => {
    const now = usageOf(pid);
    used += now && before ? now.ms - before.ms || (now.isWaiting ? TICK_MS : 0) : TICK_MS;
    before = now;
    if (used >= seconds * 1000) expire();
  }, TICK_MS);
  return () => clearInterval(timer);
}

function usageOf(pid: number | undefined): { ms: number; isWaiting: boolean } | undefined {
  try {
    // After the name in brackets: the state, and later the user and system time in 100ths of a second.
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ");
    return { ms: 10 * (Number(fields[11]) + Number(fields[12])), isWaiting: fields[0] === "S" };
  } catch {
    return undefined;
  }
}
