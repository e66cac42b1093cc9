// Ends a program and all that it started.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type Koffi from "koffi" with { "resolution-mode": "import" };

/** A variable that is set for the program, and so is inherited by whatever it starts. */
export const TAG = "SNAKES_JUDGE_RUN";

/**
 * Returns a function that kills a program and all its descendants, even after the program has exited.
 * Except on Windows, `pid` must lead a process group. `tag` is this run's unique value of TAG.
 */
export function treeKiller(pid: number | undefined, tag: string): () => void {
  if (pid === undefined) return () => {};
  if (process.platform === "win32") return windowsJobKiller(pid);
  return () => {
    kill(-pid);
    if (process.platform !== "linux") return;
    // `timeout`, `setsid` and the like leave the group.
    for (const other of readdirSync("/proc").map(Number))
      if (other > 0 && environmentOf(other).includes(`${TAG}=${tag}\0`)) kill(other);
  };
}

const PROCESS_SET_QUOTA = 0x100;
const PROCESS_TERMINATE = 0x1;

/** Loaded ahead, so that a program is in its job before it has had time to start anything. */
const windows = process.platform === "win32" ? windowsCalls() : undefined;

function windowsCalls(): Record<
  "createJob" | "open" | "assign" | "terminate" | "close",
  (...args: unknown[]) => unknown
> {
  const koffi: typeof Koffi = createRequire(__filename)("koffi");
  const kernel = koffi.load("kernel32.dll");
  return {
    createJob: kernel.func("void *__stdcall CreateJobObjectW(void *, void *)"),
    open: kernel.func("void *__stdcall OpenProcess(uint32_t, int, uint32_t)"),
    assign: kernel.func("int __stdcall AssignProcessToJobObject(void *, void *)"),
    terminate: kernel.func("int __stdcall TerminateJobObject(void *, uint32_t)"),
    close: kernel.func("int __stdcall CloseHandle(void *)"),
  };
}

/** A job object holds a process's descendants. `taskkill /T` loses those whose parent has ended. */
function windowsJobKiller(pid: number): () => void {
  const { createJob, open, assign, terminate, close } = windows!;
  let job = createJob(null, null);
  const program = open(PROCESS_SET_QUOTA | PROCESS_TERMINATE, 0, pid);
  assign(job, program);
  close(program);
  return () => {
    if (!job) return;
    terminate(job, 1);
    close(job);
    job = null;
  };
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended.
  }
}

function environmentOf(pid: number): Buffer | string {
  try {
    return readFileSync(`/proc/${pid}/environ`);
  } catch {
    return ""; // It has ended, or is someone else's.
  }
}
