// A small process that looks after the marker's other processes, even while the marker is
// suspended or after it has been killed. It kills one that passes its limit on memory, and when
// its input ends it kills them all and removes the scratch folder.
//
// Usage: node watchdog.cjs SCRATCH. Each line of input is "PID MEGABYTES", or "PID" once it has ended.

import { readFileSync, rmSync } from "node:fs";

const CHECK_MS = 20;
const limits = new Map<number, number>();

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended.
  }
}

/**
 * Returns a process's total memory, which only Linux reports. The heap limit is not enough, because
 * buffers are outside the heap.
 */
function megabytesOf(pid: number): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  } catch {
    return 0;
  }
}

setInterval(() => {
  for (const [pid, limit] of limits) if (megabytesOf(pid) > limit) kill(pid);
}, CHECK_MS).unref();

let unfinished = "";
process.stdin.on("data", (text) => {
  const lines = `${unfinished}${text}`.split("\n");
  unfinished = lines.pop()!;
  for (const [pid, megabytes] of lines.map((line) => line.split(" ").map(Number))) {
    if (megabytes) limits.set(pid!, megabytes);
    else limits.delete(pid!);
  }
});

process.stdin.on("close", () => {
  for (const pid of limits.keys()) kill(pid);
  rmSync(process.argv[2]!, { recursive: true, force: true, maxRetries: 3 });
});
