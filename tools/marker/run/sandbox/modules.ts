// The Node modules and globals that a student's program may use. Nothing else exists for it.

import { isUtf8 } from "node:buffer";
import { Console } from "node:console";
import type { Hash } from "node:crypto";
import { createRequire } from "node:module";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import util from "node:util";
import { fakeFs } from "./files";
import { FOLDER, type Outside, type Refuse } from "./outside";
import { seededCrypto } from "./random";
import { EventEmitter, fakeInput, fakeReadline, outputStream } from "./streams";
import { hrtimeFor, timersFor } from "./timers";

type Members = Record<string, unknown>;

const real = createRequire(__filename);
const CONSOLE =
  "log info debug error warn dir table trace assert clear count countReset group groupCollapsed groupEnd time timeEnd timeLog";
const PATH = "join dirname basename extname normalize isAbsolute parse format sep delimiter";
const ASSERT =
  "fail equal notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual notDeepStrictEqual match throws doesNotThrow";

export function modulesFor(
  outside: Outside,
  refuse: Refuse,
  ProgramError: ErrorConstructor,
): { builtin: (name: string) => unknown; globals: Members } {
  const { random, time, log } = outside;
  const place = { cwd: posix.dirname(posix.join(FOLDER, outside.main)) };
  const stdin = fakeInput(outside);
  const { timers, promises } = timersFor(time);
  const performance = { now: time.elapsed, timeOrigin: 0, mark() {}, measure() {} };
  const resolve = (...parts: string[]): string => posix.resolve(place.cwd, ...parts);

  const list: Record<string, () => object> = {
    assert: () => Object.assign(assertFrom("assert"), { strict: builtin("assert/strict") }),
    "assert/strict": () => assertFrom("assert/strict"),
    buffer: () => ({ Buffer, isUtf8: (bytes: Buffer) => isUtf8(bytes) }),
    console: () => ({ ...consoleFor(log), Console: OwnConsole }),
    crypto: () => ({ ...seededCrypto(random), createHash: hashWith }),
    fs: () => fakeFs(outside, resolve, refuse, ProgramError),
    "fs/promises": () => (builtin("fs") as { promises: object }).promises,
    os: () => ({
      EOL: "\n",
      ...giving({
        platform: "linux",
        type: "Linux",
        hostname: "marker",
        homedir: FOLDER,
        tmpdir: FOLDER,
      }),
      userInfo: () => ({ username: "student", homedir: FOLDER }),
    }),
    path: () => ({
      ...some(posix, PATH),
      resolve,
      relative: (from: string, to: string) => posix.relative(resolve(from), resolve(to)),
    }),
    perf_hooks: () => ({ performance }),
    process: () => fakeProcess(outside, place, stdin),
    readline: () => fakeReadline(stdin),
    "readline/promises": () => fakeReadline(stdin),
    timers: () => timers,
    "timers/promises": () => promises,
    tty: () => giving({ isatty: false }),
    url: () => ({
      URL,
      fileURLToPath: (url: URL) => fileURLToPath(url, { windows: false }),
      pathToFileURL: (path: string) => new URL(`file://${encodeURI(resolve(path))}`),
    }),
    util: () => ({
      ...some(
        util,
        "format inspect promisify styleText stripVTControlCharacters isDeepStrictEqual",
      ),
      TextDecoder,
      debuglog: () => () => {},
      parseArgs: (config: object) => util.parseArgs({ args: [], ...config }),
    }),
  };

  const made = new Map<string, unknown>([["events", EventEmitter]]);
  function builtin(written: string): unknown {
    const name = written.replace(/^node:/, "");
    if (!made.has(name)) made.set(name, offered(name, list[name]?.(), outside, refuse));
    return made.get(name);
  }
  const globals = {
    ...timers,
    ...some(globalThis, "queueMicrotask structuredClone atob btoa"),
    performance,
    console: builtin("console"),
    process: builtin("process"),
    crypto: builtin("crypto"),
  };
  return { builtin, globals };
}

/** Makes a module with only these members. Using any other member of the real module throws an error. */
function offered(
  name: string,
  members: object | undefined,
  outside: Outside,
  refuse: Refuse,
): object {
  const module: object = new Proxy(members ?? {}, {
    get(target, key) {
      if (key === "__esModule") return true;
      if (key === "default") return module;
      if (typeof key === "symbol" || key === "then") return Reflect.get(target, key);
      if (key in target) return outside.mockOf?.(name, key) ?? Reflect.get(target, key);
      if (members && !(key in real(name))) return undefined;
      // An editor may have imported a function that is never called.
      const isFunction = !members || typeof real(name)[key] === "function";
      return isFunction ? refusing(`${name}.${key}`, refuse) : refuse(`${name}.${key}`);
    },
  });
  return module;
}

/** Makes a placeholder for a function or class that the sandbox does not provide. Using it throws. */
export function refusing(what: string, refuse: Refuse): object {
  const stop = (): never => refuse(what);
  const get = (target: object, key: string | symbol): unknown =>
    typeof key === "symbol" || key in target ? Reflect.get(target, key) : stop;
  return new Proxy(function () {}, { get, apply: stop, construct: stop });
}

/** Turns each value into a function that returns it. */
function giving(values: Members): Members {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));
}

function hashWith(algorithm: string): object {
  // It is slow to load, and few programs use it.
  const hash: Hash = real("node:crypto").createHash(algorithm);
  const own = {
    update(data: string): object {
      hash.update(data);
      return own;
    },
    digest: (encoding?: "hex") => (encoding ? hash.digest(encoding) : hash.digest()),
  };
  return own;
}

/** Copies some members. A function is wrapped, so that the program never holds one of Node's own. */
function some(from: object, names: string): Members {
  const copies = names.split(" ").map((name) => {
    const member = Reflect.get(from, name);
    const call = (...args: unknown[]): unknown => member(...args);
    const { custom } = Object(member);
    return [
      name,
      typeof member === "function" ? Object.assign(call, custom && { custom }) : member,
    ];
  });
  return Object.fromEntries(copies);
}

function assertFrom(name: string): object {
  // With no message, Node would look for one in the marker's own code.
  const ok = (value: unknown, message = "the value is not true"): void =>
    real(name)(value, message);
  return Object.assign(ok, { ok }, some(real(name), ASSERT));
}

function consoleFor(log: Outside["log"]): Members {
  const methods = CONSOLE.split(" ").map((name) => [name, (...args: unknown[]) => log(name, args)]);
  return Object.fromEntries(methods);
}

/** Returns a function that runs console methods on the given streams. */
export function loggerOn(...options: unknown[]): Outside["log"] {
  const console = Reflect.construct(Console, options);
  return (method, args) => console[method](...args);
}

function OwnConsole(...options: unknown[]): Members {
  return consoleFor(loggerOn(...options));
}

function fakeProcess(
  { main, time, random, print, stop }: Outside,
  place: { cwd: string },
  stdin: object,
): object {
  const ignore = (): void => {};
  const fake = {
    stdin,
    stdout: outputStream((text) => print(text, "stdout"), 1),
    stderr: outputStream((text) => print(text, "stderr"), 2),
    argv: ["node", posix.join(FOLDER, main)],
    env: {},
    platform: "linux",
    version: process.version,
    versions: { node: process.versions.node },
    get pid() {
      return 1 + Math.floor(random() * 30_000);
    },
    exitCode: undefined as number | undefined,
    exit: (code?: number): never => stop("exit", String(code ?? fake.exitCode ?? 0)),
    cwd: () => place.cwd,
    chdir(path: string) {
      place.cwd = posix.resolve(place.cwd, path);
    },
    ...giving({
      memoryUsage: { rss: 1, heapTotal: 1, heapUsed: 1 },
      cpuUsage: { user: 0, system: 0 },
    }),
    nextTick: (call: (...args: unknown[]) => void, ...args: unknown[]) =>
      queueMicrotask(() => call(...args)),
    hrtime: hrtimeFor(time),
    uptime: () => time.elapsed() / 1000,
    ...{ on: ignore, once: ignore, off: ignore, emitWarning: ignore },
  };
  return fake;
}
