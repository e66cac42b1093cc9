// What the marker asks of a compiler process, and what it gets back. Syntax trees stay there.

import type { Module, Role } from "../child/protocol";

export interface Files {
  readonly files: [path: string, text: string][];
  readonly roles: Partial<Record<Role, string>>;
}

/** A batch is answered with a Compiled for each; "types" with the type errors of each of the last. */
export type CompilerRequest = readonly Files[] | "types";

export interface Compiled {
  readonly modules: Record<string, Module>;
  /** For each of the student's files that the three files use. */
  readonly outlines: Record<string, Outline>;
  readonly sourceMaps: Record<string, string>;
}

export interface TypeFault {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

/** The best thing that stands where a comment should. */
export type Comment = "words" | "todo" | "code" | "none";

export interface Outline {
  readonly header: Comment;
  /** The classes, methods and functions that need a comment. */
  readonly subjects: { name: string; line: number; comment: Comment }[];
  /** Every function and loop, outer ones first. */
  readonly scopes: Scope[];
  readonly lineStarts: readonly number[];
  readonly numbers: { value: number; line: number }[];
  /** The calls of methods whose result is not used. */
  readonly droppedCalls: { name: string; line: number }[];
  /** For each method that returns a field, the line that gives the field its first value. */
  readonly defaults: { accessor: string; line: number }[];
  readonly shape: Shape;
}

/** A fingerprint of a file's structure, and the number of syntax nodes in it. */
export interface Shape {
  readonly digest: string;
  readonly size: number;
}

export interface Scope {
  readonly kind: "function" | "loop";
  readonly name?: string;
  readonly line: number;
  readonly start: number;
  readonly end: number;
}
