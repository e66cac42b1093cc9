// What the marker asks of a compiler process, and what it gets back. Syntax trees stay there.

import type { Module, Role } from "../child/protocol";
import type { Outline } from "./outline";

export interface Files {
  readonly files: [path: string, text: string][];
  readonly roles: Partial<Record<Role, string>>;
  readonly provided?: readonly string[];
  /** The paths of the files that were handed in, but not read. */
  readonly others?: readonly string[];
}

/**
 * A request is either a batch of submissions to compile, or "types", which asks for the type errors of
 * the last batch.
 */
export type CompilerRequest = readonly Files[] | "types";

export interface Compiled {
  readonly modules: Record<string, Module>;
  /** For each of the student's files that the three files use. */
  readonly outlines: Record<string, Outline>;
  readonly sourceMaps: Record<string, string>;
  /** The start of a note on each import that the marker forgave, but that does not work on every machine. */
  readonly looseImports: readonly string[];
}

export interface TypeFault {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}
