// Time for a student's program: its pauses take none, and its dates are the same on every run.

import { promisify } from "node:util";
import type { Run } from "./run";

const MAX_TIMERS = 100_000;
const RealDate = Date;

interface Timer {
  due: number;
  every?: number;
  call: () => void;
  ref: () => Timer;
  unref: () => Timer;
}

type Callback = (...args: unknown[]) => void;

export class Clock {
  private now: number;
  private readonly start: number;
  private fired = 0;
  private readonly pending = new Set<Timer>();

  constructor(private readonly run: Run) {
    this.start = RealDate.UTC(2025, 0) + Math.floor(run.random() * 1e9);
    this.now = this.start;
    Object.assign(this.timers.setTimeout, { [promisify.custom]: this.promises.setTimeout });
  }

  readonly timers = {
    setTimeout: (call: Callback, delay = 0, ...args: unknown[]) =>
      this.add(() => call(...args), delay),
    setInterval: (call: Callback, delay = 0, ...args: unknown[]) =>
      this.add(() => call(...args), delay, delay),
    clearTimeout: (timer: Timer) => void this.pending.delete(timer),
    clearInterval: (timer: Timer) => void this.pending.delete(timer),
  };

  readonly promises = {
    setTimeout: (delay = 0, value?: unknown) =>
      new Promise((resolve) => this.add(() => resolve(value), delay)),
    scheduler: { wait: (delay: number): unknown => this.promises.setTimeout(delay) },
  };

  /** The milliseconds since the program began, for performance.now, process.hrtime and the like. */
  readonly elapsed = (): number => this.now++ - this.start + this.run.random();

  /** Atomics.wait. There is no other thread to end the wait, so it is always a pause. */
  readonly wait = (cells: Int32Array, index: number, value: number, delay = Infinity): string => {
    if (cells[index] !== value) return "not-equal";
    if (delay === Infinity) this.run.stop("loop", "Atomics.wait has no time limit");
    this.now += delay;
    return "timed-out";
  };

  /** Each reading is a millisecond later than the last, so that a busy wait ends. */
  readonly Date = new Proxy(RealDate, {
    get: (target, key) => (key === "now" ? () => this.now++ : Reflect.get(target, key)),
    construct: (target, args) => Reflect.construct(target, args.length > 0 ? args : [this.now++]),
  });

  /** Takes the timer that is due first, if there is one, and returns what it calls. */
  next(): (() => void) | undefined {
    if (this.pending.size === 0 || this.run.outcome.stop) return undefined;
    const timer = [...this.pending].reduce((first, other) =>
      other.due < first.due ? other : first,
    );
    this.now = Math.max(this.now, timer.due);
    if (timer.every === undefined) this.pending.delete(timer);
    else timer.due = this.now + timer.every;
    if (++this.fired <= MAX_TIMERS) return timer.call;
    return () => this.run.stop("loop", "a timer is never cleared");
  }

  private add(call: () => void, delay: number, every?: number): Timer {
    const unref = (): Timer => {
      this.pending.delete(timer);
      return timer;
    };
    const timer: Timer = { due: this.now + delay, every, call, ref: () => timer, unref };
    this.pending.add(timer);
    return timer;
  }
}
