// Time for a student's program: its pauses take none, and its dates are the same on every run.

import type { Time } from "../sandbox/outside";
import type { Run } from "./run";

const MAX_TIMERS = 100_000;

interface Timer {
  due: number;
  readonly every?: number;
  readonly call: () => void;
}

export class Clock implements Time {
  private time: number;
  private readonly start: number;
  private fired = 0;
  private readonly pending = new Set<Timer>();

  constructor(private readonly run: Run) {
    this.start = Date.UTC(2025, 0) + Math.floor(run.random() * 1e9);
    this.time = this.start;
  }

  /** Each reading is a millisecond later than the last, so that a busy wait ends. */
  readonly now = (): number => this.time++;

  readonly elapsed = (): number => this.now() - this.start + this.run.random();

  readonly pause = (delay: number): void => {
    this.time += delay;
  };

  readonly schedule = (call: () => void, delay: number, repeats: boolean): (() => void) => {
    const timer = { due: this.time + delay, every: repeats ? delay : undefined, call };
    this.pending.add(timer);
    return () => void this.pending.delete(timer);
  };

  /** Takes the timer that is due first, if there is one, and returns what it calls. */
  next(): (() => void) | undefined {
    if (this.pending.size === 0 || this.run.outcome.stop) return undefined;
    const timer = [...this.pending].reduce((first, other) =>
      other.due < first.due ? other : first,
    );
    this.time = Math.max(this.time, timer.due);
    if (timer.every === undefined) this.pending.delete(timer);
    else timer.due = this.time + timer.every;
    if (++this.fired <= MAX_TIMERS) return timer.call;
    return () => this.run.stop("loop", "a timer is never cleared");
  }
}
