// Loads a submission's modules afresh for each scenario, and finds their classes and methods.

import { isBuiltin } from "node:module";
import type { Loaded } from "../sandbox/sandbox";
import type { Role } from "./protocol";
import type { Run } from "./run";

export type Instance = Record<string, unknown>;
export type Constructor = new (...args: unknown[]) => Instance;
export type Method = (...args: unknown[]) => unknown;

export class Loader {
  /** Sees each module's exports first, and may replace them. */
  onLoad: (file: string, exports: unknown) => unknown = (_, exports) => exports;
  private readonly loaded = new Map<string, Loaded>();
  private main: Loaded | undefined;

  constructor(private readonly run: Run) {}

  /** Loads one of the student's three files. SLGame is run as the main module. */
  role(role: Role): unknown {
    const file = this.run.job.roles[role];
    if (file === undefined)
      this.run.stop("missing", `${role}.ts is missing`, { file: `${role}.ts` });
    return this.load(file, null);
  }

  /** Loads the class that a file is named for. */
  class(role: Role): Constructor {
    const found = classIn(this.role(role), role);
    const file = this.run.job.roles[role]!;
    return (
      found ??
      this.run.stop("missing", `${file} does not export a class; write "export class ${role}"`, {
        file,
      })
    );
  }

  private load(file: string, parent: Loaded | null): unknown {
    const known = this.loaded.get(file);
    if (known) return known.exports;
    const { code, syntaxError, imports } = this.run.job.modules[file]!;
    if (syntaxError) this.run.stop("syntax", syntaxError.message, { file, line: syntaxError.line });
    const module = this.run.sandbox.newModule(file, parent);
    if (file === this.run.job.roles.SLGame && !parent) this.main = module;
    this.loaded.set(file, module);
    const require = (given: unknown): unknown => {
      const name = String(given);
      if (Object.hasOwn(imports, name)) return this.load(imports[name]!, module);
      if (isBuiltin(name)) return this.run.sandbox.builtin(name);
      if (name === "prompt-sync") return () => () => this.run.stop("input", "calls prompt");
      const where = name.startsWith(".")
        ? "is missing from the submission's .ts files"
        : "is a package that the assignment does not provide";
      return this.run.stop("missing", `${file} imports "${name}", which ${where}`);
    };
    require.main = this.main;
    this.run.sandbox.run(file, code, module, require);
    module.exports = this.onLoad(file, module.exports);
    return module.exports;
  }
}

/** Reduces a name to what matters: getFaceUp and get_face_up are the same. */
export function plainName(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** Finds a class among exports: by its name, as the default, or as the only class. */
export function classIn(exports: unknown, name: string): Constructor | undefined {
  if (typeof exports === "function") return exports as Constructor;
  const functions = Object.entries(Object(exports)).filter(
    ([, value]) => typeof value === "function",
  );
  const found =
    functions.find(([key]) => plainName(key) === plainName(name)) ??
    functions.find(([key]) => key === "default") ??
    functions.find(([, value]) => String(value).startsWith("class"));
  return found?.[1] as Constructor | undefined;
}

/** Lists an object and its prototypes, short of Object's own. */
export function prototypeChain(object: object): object[] {
  const parent = Object.getPrototypeOf(object);
  return parent === null ? [] : [object, ...prototypeChain(parent)];
}

/** Lists the names of an object's own methods. */
export function ownMethods(object: object): string[] {
  return Object.getOwnPropertyNames(object).filter(
    (key) =>
      key !== "constructor" &&
      typeof Object.getOwnPropertyDescriptor(object, key)!.value === "function",
  );
}

const keysByClass = new WeakMap<object, Map<string, string | undefined>>();

/** Returns an object's method, under whichever spelling the student used. */
export function methodOf(object: Instance, name: string): Method | undefined {
  return object[keyOf(object, name) ?? ""] as Method | undefined;
}

export function keyOf(object: Instance, name: string): string | undefined {
  const type = Object.getPrototypeOf(object);
  const keys = keysByClass.get(type) ?? keysByClass.set(type, new Map()).get(type)!;
  if (!keys.has(name)) {
    const spellings = prototypeChain(object)
      .flatMap(ownMethods)
      .filter((key) => plainName(key) === plainName(name));
    keys.set(name, spellings.includes(name) ? name : spellings[0]);
  }
  return keys.get(name);
}
