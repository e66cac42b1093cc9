// A JavaScript context for a student's code. It has only the language's built-ins and what modules.ts lists.
// The process must be started with SANDBOX_FLAGS, because those objects come from the process's own context.

import { posix } from "node:path";
import { compileFunction, constants, createContext } from "node:vm";
import { modulesFor, refusing } from "./modules";
import { FOLDER, type Outside } from "./outside";

/** A module as its own code sees it. */
export interface Loaded {
  exports: unknown;
  readonly filename: string;
  readonly parent: Loaded | null;
}

/** A place in a module's compiled code, counted from 1. */
export interface Frame {
  file: string;
  line: number;
  column: number;
}

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const NODE_GLOBALS = Object.getOwnPropertyNames(globalThis);
const FRAME = /\(?module-(\d+):(\d+):(\d+)\)?$/gm;

/** These classes are shared with Node's own code, so a program must not change them. */
const SHARED = { Buffer, TextDecoder, TextEncoder, URL, Event, EventTarget, AbortController };
Buffer.poolSize = 0; // Turn off Buffer's shared pool, so that one buffer cannot expose another's bytes.
for (const type of [...Object.values(SHARED), Reflect.get(Buffer, Symbol.species)]) {
  for (const holder of [type, type.prototype]) {
    for (const { value } of Object.values(Object.getOwnPropertyDescriptors(holder)))
      Object.freeze(value);
    Object.freeze(holder);
  }
}

export class Sandbox {
  /** Use an ordinary global object, which is quicker than one that forwards to an object of ours. */
  private readonly global = createContext(constants.DONT_CONTEXTIFY as never);
  /** The context's own classes, as they were before any student's code ran. */
  readonly language = Object.fromEntries(
    Object.getOwnPropertyNames(this.global).map((name) => [name, Reflect.get(this.global, name)]),
  ) as unknown as typeof globalThis;
  private readonly bodies = new Map<string, ReturnType<typeof compileFunction>>();
  /** Returns one of Node's modules, or as much of it as is on the list. */
  builtin: (name: string) => unknown = () => undefined;

  constructor() {
    // A stack shows only the program's own frames.
    this.language.Error.prepareStackTrace = (error, sites) =>
      [error, ...sites.filter((site) => site.getFileName()?.startsWith("module-"))].join(
        "\n    at ",
      );
  }

  /** Gives the program its globals and modules afresh. */
  connect(outside: Outside): void {
    const { Atomics, Date, Error, Math } = this.language;
    const refuse = (what: string): never => {
      outside.onRefusal(what.slice(0, 80));
      throw new Error(`it uses ${what}, which is not provided when work is marked`);
    };
    const { builtin, globals } = modulesFor(outside, refuse, Error);
    this.builtin = builtin;
    const { random, time, stop } = outside;
    Reflect.set(Math, "random", random);
    // No other thread exists to wake Atomics.wait, so treat it as a pause.
    Reflect.set(Atomics, "wait", (cells: Int32Array, at: number, value: number, delay?: number) => {
      if (cells[at] !== value) return "not-equal";
      time.pause(Number(delay ?? stop("loop", "Atomics.wait has no time limit")));
      return "timed-out";
    });
    const given = {
      ...globals,
      ...SHARED,
      global: this.global,
      Date: new Proxy(Date, {
        get: (_, key) => (key === "now" ? time.now : Reflect.get(Date, key)),
        construct: (_, args) => Reflect.construct(Date, args.length > 0 ? args : [time.now()]),
      }),
    };
    for (const [name, value] of Object.entries(given)) Reflect.set(this.global, name, value);
    for (const name of NODE_GLOBALS.filter((one) => !(one in this.global)))
      Reflect.set(this.global, name, refusing(name, refuse));
  }

  newModule(file: string, parent: Loaded | null): Loaded {
    return { exports: new this.language.Object(), filename: posix.join(FOLDER, file), parent };
  }

  /** Runs a module's code, which fills in its exports. */
  run(file: string, code: string, module: Loaded, require: (name: string) => unknown): void {
    if (!this.bodies.has(file)) {
      const options = { filename: `module-${this.bodies.size}`, parsingContext: this.global };
      this.bodies.set(file, compileFunction(code, PARAMETERS, options));
    }
    const { exports, filename } = module;
    const resolve = (path: string): string => posix.resolve(filename, "..", path);
    const args = [
      exports,
      Object.assign(require, { resolve }),
      module,
      filename,
      posix.dirname(filename),
    ];
    Reflect.apply(this.bodies.get(file)!, exports, args);
  }

  /** Lists the frames of the program's modules in a stack, innermost first. */
  framesIn(stack: string): Frame[] {
    const files = [...this.bodies.keys()];
    return [...stack.matchAll(FRAME)].map(([, index, line, column]) => ({
      file: files[Number(index)] ?? "",
      line: Number(line),
      column: Number(column),
    }));
  }
}
