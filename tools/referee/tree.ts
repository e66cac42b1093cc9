// Ends a program and all that it started.

import { readdirSync, readFileSync } from "node:fs";

/** A variable that is set for the program, and so is inherited by whatever it starts. */
export const TAG = "SNAKES_JUDGE_RUN";

/** `pid` leads a process group, and `value` is that of its TAG, which no other run has. */
export function endTree(pid: number | undefined, value: string): void {
  if (pid === undefined) return;
  kill(process.platform === "win32" ? pid : -pid);
  if (process.platform !== "linux") return;
  // `timeout`, `setsid` and the like leave the group.
  for (const other of readdirSync("/proc").map(Number))
    if (other > 0 && environmentOf(other).includes(`${TAG}=${value}\0`)) kill(other);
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
