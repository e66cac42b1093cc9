// Node's timer functions, driven by the sandbox's clock.

import { promisify } from "node:util";
import type { Time } from "./outside";

type Callback = (...args: unknown[]) => void;

export function timersFor({ schedule }: Time): { timers: object; promises: object } {
  const cancels = new WeakMap<object, () => void>();
  const clear = (timer: object): void => cancels.get(timer)?.();
  const setter =
    (repeats: boolean) =>
    (call: Callback, delay = 0, ...args: unknown[]): object => {
      const timer = {
        ref: () => timer,
        unref() {
          clear(timer);
          return timer;
        },
      };
      cancels.set(
        timer,
        schedule(() => call(...args), Number(delay), repeats),
      );
      return timer;
    };
  const setTimeout = setter(false);
  const wait = (delay = 0, value?: unknown): Promise<unknown> =>
    new Promise((resolve) => setTimeout(resolve, delay, value));
  const timers = {
    setTimeout: Object.assign(setTimeout, { [promisify.custom]: wait }),
    setInterval: setter(true),
    setImmediate: (call: Callback, ...args: unknown[]) => setTimeout(call, 0, ...args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  const promises = { setTimeout: wait, setImmediate: () => wait(), scheduler: { wait } };
  return { timers, promises };
}

export function hrtimeFor({ elapsed }: Time): NodeJS.HRTime {
  const nanoseconds = (): number => Math.floor(elapsed() * 1e6);
  const hrtime = ([seconds, rest] = [0, 0]): [number, number] => {
    const since = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}
