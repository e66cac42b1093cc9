// Replaces the globals and built-in modules through which a program reaches the outside.

import { Console } from "node:console";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Clock } from "./clock";
import { fakeFs, idleStream, silentStream } from "./files";
import { overlay, type Run } from "./run";

const realProcess = process;
const builtin = createRequire(__filename);

/** Installs the globals for a scenario, and returns its `require` for all but the student's files. */
export function install(run: Run, clock: Clock, boardFile?: string): (name: string) => unknown {
  const stdout = silentStream((text) => run.print(text, "stdout"), 1);
  const stderr = silentStream((text) => run.print(text, "stderr"), 2);
  const stdin = fakeInput(run);
  const exit = (code?: number): never =>
    run.stop("exit", String(code ?? realProcess.exitCode ?? 0));
  const ignore = (): unknown => process;
  const argv = [realProcess.execPath, join(run.job.folder, run.job.roles.SLGame ?? "")];
  const fs = fakeFs(run, boardFile);
  let crypto: object | undefined;
  const performance = { now: clock.elapsed, timeOrigin: 0, mark: ignore, measure: ignore };
  const modules: Record<string, () => unknown> = {
    fs: () => fs,
    "fs/promises": () => fs.promises,
    // The marker's boards have the same line ends on every system.
    os: () => overlay(builtin("os"), { EOL: "\n" }),
    crypto() {
      crypto ??= seededCrypto(run);
      return crypto;
    },
    perf_hooks: () => overlay(builtin("perf_hooks"), { performance }),
    timers: () => overlay(builtin("timers"), clock.timers),
    "timers/promises": () => overlay(builtin("timers/promises"), clock.promises),
    readline: () => fakeReadline("readline", stdin),
    "readline/promises": () => fakeReadline("readline/promises", stdin),
    "prompt-sync": () => () => () => run.stop("input", "calls prompt"),
    process: () => process,
    console: () => console,
  };
  Math.random = run.random;
  Object.assign(Atomics, { wait: clock.wait });
  Object.defineProperty(globalThis, "performance", { value: performance, configurable: true });
  Object.assign(globalThis, clock.timers, {
    Date: clock.Date,
    console: Object.assign(new Console({ stdout, stderr, ignoreErrors: false, colorMode: false }), {
      Console,
    }),
    process: overlay(realProcess, {
      stdout,
      stderr,
      stdin,
      argv,
      exit,
      hrtime: fakeHrtime(clock),
      uptime: () => clock.elapsed() / 1000,
      abort: () => exit(1),
      kill: () => exit(1),
      on: ignore,
      once: ignore,
    }),
  });
  Object.defineProperty(globalThis, "crypto", { get: modules.crypto, configurable: true });
  return (name) => (modules[name.replace(/^node:/, "")] ?? (() => builtin(name)))();
}

function fakeHrtime({ elapsed }: Clock): NodeJS.HRTime {
  const nanoseconds = (): number => Math.floor(elapsed() * 1e6);
  const hrtime = ([seconds, rest] = [0, 0]): [number, number] => {
    const since = nanoseconds() - seconds * 1e9 - rest;
    return [Math.floor(since / 1e9), since % 1e9];
  };
  return Object.assign(hrtime, { bigint: () => BigInt(nanoseconds()) });
}

/** Standard input, or a readline interface to it. Listening to it stops the scenario. */
function fakeInput(run: Run): object {
  const wait = (): never => run.stop("input", "reads standard input");
  const on = (event: string): object =>
    /^(data|line|readable|keypress|end)$/.test(event) ? wait() : input;
  const waits = { read: wait, question: wait, prompt: wait, [Symbol.asyncIterator]: wait };
  const input = idleStream({ fd: 0, on, once: on, ...waits });
  return input;
}

/** A readline that still reads files, which is how some students read the config. */
function fakeReadline(name: string, stdin: object): object {
  const real = builtin(name);
  const createInterface = (options: { input?: unknown }): unknown =>
    (options.input ?? options) === stdin ? stdin : real.createInterface(options);
  return overlay(real, { createInterface });
}

function seededCrypto({ random }: Run): object {
  const fill = <T extends ArrayBufferView>(array: T): T => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = random() * 256;
    return array;
  };
  const real = builtin("crypto");
  const randomInt = (first: number, second?: number): number => {
    const [low, high] = second === undefined ? [0, first] : [first, second];
    if (!Number.isInteger(low + high) || high <= low) return real.randomInt(low, high); // Throws.
    return low + Math.floor(random() * (high - low));
  };
  return overlay(real, {
    randomInt,
    randomBytes: (size: number) => fill(Buffer.alloc(size)),
    randomFillSync: fill,
    getRandomValues: fill,
    webcrypto: { getRandomValues: fill },
  });
}
