// Time limits for a process. A limit may cost a mark only if a busy machine could not have caused it.

import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { afterSecondsAwake } from "../../clock";
import { METER_FD, TICK_MS } from "./child/protocol";

/** "clock" is not the program's fault, since a busy machine can cause it. */
export type TimeLimit = "work" | "waiting" | "clock";

/** How many seconds longer than its limit a program may only wait. */
export const SPARE_WAITING = 10;

/** Reads the meter of a process that was started with one. */
export class Meter {
  private workMs = 0;
  private waitingMs = 0;
  private onReading = (): void => {};

  constructor(child: ChildProcess) {
    const input = child.stdio?.[METER_FD] as Readable | undefined;
    if (!input) return; // The process did not start.
    createInterface({ input })
      .on("error", () => {}) // It has been killed.
      .on("line", (line) => {
        if (line === "waiting") this.waitingMs += TICK_MS;
        else this.workMs = Number(line);
        this.onReading();
      });
  }

  /** Calls `expire` once the process has used this many more seconds. Returns a function that cancels the limit. */
  limit(seconds: number, expire: (limit: TimeLimit) => void): () => void {
    const { workMs, waitingMs } = this;
    this.onReading = () => {
      if (this.workMs - workMs >= seconds * 1000) expire("work");
      else if (this.waitingMs - waitingMs >= (seconds + SPARE_WAITING) * 1000) expire("waiting");
    };
    const cancelClock = afterSecondsAwake(120 + 30 * seconds, () => expire("clock"));
    return () => {
      cancelClock();
      this.onReading = () => {};
    };
  }
}
