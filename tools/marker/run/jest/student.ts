// Runs a student's code under the instructor's tests. For each student module, jest loads a small stub file,
// which jest.mock can replace as usual. The stub runs the real module in the sandbox.

import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, join, posix } from "node:path";
import { FOLDER, type Outside } from "../sandbox/outside";
import { Sandbox } from "../sandbox/sandbox";
import { Membrane } from "./membrane";
import type { JestJob } from "./protocol";

type Realm = typeof globalThis;
type Require = (name: string) => unknown;
type Members = Record<string, (...args: unknown[]) => unknown>;

const realRequire = createRequire(__filename);

/** Files that student code may never read, even if a test passes it the path: code and snapshots. */
const IS_SECRET = /\.([cm]?[jt]sx?|snap)$/i;

/** Returns the function that each stub calls, with its path and its own `module` and `require`. */
export function studentLoader(
  job: JestJob,
  tests: Realm,
  onRefusal: (what: string) => void,
): (path: string, stub: { exports: unknown }, require: Require) => void {
  const sandbox = new Sandbox();
  const membrane = new Membrane(tests, sandbox.language);
  const { toTest } = membrane;
  for (const name of Object.getOwnPropertyNames(Math).filter((one) => /^[a-z]/.test(one)))
    Reflect.set(sandbox.language.Math, name, (...args: unknown[]) =>
      viaTest(membrane, tests.Math, name, ...args),
    );
  let isConnected = false;
  const pathOf = (file: string): string => join(job.folder, job.places[file]!);
  return (path, stub, jestRequire) => {
    const file = Object.keys(job.places).find((one) => pathOf(one) === path);
    if (!file) throw new Error(`${basename(path)} is not imported by the student's three files`);
    // An error thrown by jest belongs to the tests' context, so it must cross the membrane too.
    const required = (name: string): unknown =>
      viaTest(membrane, { jestRequire }, "jestRequire", name);
    if (!isConnected)
      sandbox.connect({ ...outsideOf(job, tests, membrane, jestRequire), onRefusal });
    isConnected = true;
    const { code, imports, syntaxError, provided } = job.modules[file]!;
    if (syntaxError) throw new Error(`${file} has a syntax error: ${syntaxError.message}`);
    const require = (given: unknown): unknown => {
      const name = String(given);
      if (Object.hasOwn(imports, name)) return required(pathOf(imports[name]!));
      if (name === "prompt-sync") return required(name);
      if (isBuiltin(name)) return sandbox.builtin(name);
      throw new Error(`${file} imports "${name}", which is missing`);
    };
    const module = sandbox.newModule(file, sandbox.newModule("test", null));
    stub.exports = toTest(module.exports);
    // Call the module through the membrane, so that any error that it throws crosses the membrane too.
    const load = toTest(() => {
      sandbox.run(file, code, module, require);
      // A provided module's exports are fixed getters, on which a test could not spy.
      if (!provided) return module.exports;
      return Object.assign(new sandbox.language.Object(), module.exports, { __esModule: true });
    }) as () => Members;
    const exports = load();
    stub.exports = exports;
    // A class that is the default export answers to its name too.
    const name = basename(path, ".ts");
    if (name === "Die" || name === "Player")
      exports[name] ??= exports.default ?? (typeof exports === "function" ? exports : undefined!);
  };
}

/** Calls a method of one of the tests' objects, which a test may have spied on. */
function viaTest(
  { toStudent }: Membrane,
  object: object,
  method: string,
  ...args: unknown[]
): unknown {
  const call = (...own: unknown[]): unknown => (object as Members)[method]!(...own);
  return Reflect.apply(toStudent(call) as typeof call, undefined, args);
}

function outsideOf(
  { main, files, folder }: JestJob,
  tests: Realm,
  membrane: Membrane,
  jestRequire: Require,
): Omit<Outside, "onRefusal"> {
  const call = (object: object, method: string, ...args: unknown[]): unknown =>
    viaTest(membrane, object, method, ...args);
  const realPath = (path: unknown): unknown => {
    if (typeof path === "number") return path;
    const text = String(path);
    if (IS_SECRET.test(text)) throw new Error(`the program may not open ${basename(text)}`);
    return text.replace(posix.dirname(posix.join(FOLDER, main)), () => folder);
  };
  const timers = {
    // Never give the real timer object to the student's code, since it links to all the other timers.
    schedule(callback: () => void, delay: number, repeats: boolean): () => void {
      const timer = (repeats ? tests.setInterval : tests.setTimeout)(() => callback(), delay);
      return () => (repeats ? tests.clearInterval : tests.clearTimeout)(timer);
    },
  };
  return {
    main,
    files,
    random: () => call(tests.Math, "random") as number,
    time: {
      now: () => call(tests.Date, "now") as number,
      elapsed: () => call(tests.performance, "now") as number,
      pause() {},
      schedule: (...args) => call(timers, "schedule", ...args) as () => void,
    },
    log: (method, args) => void call(tests.console, method, ...args),
    print: (text, stream) => void call(tests.process[stream], "write", text),
    stop(cause, detail) {
      // A test may have mocked process.exit, so that the program goes on.
      if (cause === "exit") return void call(tests.process, "exit", Number(detail)) as never;
      throw new Error(cause === "input" ? "the program waits for input" : detail);
    },
    onWrite() {},
    givenFile(path) {
      if (membrane.given.has(path) && !IS_SECRET.test(path)) return textAt(path);
      if (!/\bboardConfig\.txt$/i.test(path)) return undefined;
      // A test may have replaced the board, or gone to a folder that has another.
      return textAt(join(path.startsWith(FOLDER) ? folder : ".", "boardConfig.txt"));
    },
    mockOf(module, member) {
      if (module === "console" || module === "process") return undefined;
      const mocked = (name: string): unknown => {
        const found = Object(jestRequire(name))[member];
        const isMock = found?._isMockFunction || found !== realRequire(name)[member];
        if (typeof found !== "function" || !isMock) return undefined;
        if (!name.startsWith("fs")) return found;
        // A mock of fs may pass the call on to the real disk.
        return (path: unknown, ...rest: unknown[]) => found(realPath(path), ...rest);
      };
      return call({ mocked }, "mocked", module);
    },
  };
}

function textAt(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
