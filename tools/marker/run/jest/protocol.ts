// What the marker asks of a process that runs jest, and what that reports.

import type { Module } from "../child/protocol";
import type { Outside } from "../sandbox/outside";

/** The global function through which a stub runs the student's module that it stands for. */
export const LOAD_STUDENT = "loadStudentModule";

export interface JestJob extends Pick<Outside, "main" | "files"> {
  readonly modules: Record<string, Module>;
  /** The path of each module's source in the folder. */
  readonly places: Record<string, string>;
  /** The folder that holds the student's files and the tests folder. */
  readonly folder: string;
  readonly cache: string;
  readonly transformer: string;
  readonly jest: string;
  readonly modulePaths: readonly string[];
  /** Each test file that is still to run, with the places of the tests in it that have ended. */
  readonly testFiles: Readonly<Record<string, readonly number[]>>;
}

/** One a line, on the report's descriptor. A test is known by its file and its place there. */
export type JestEvent = { readonly file: string } & (
  | { readonly type: "loading" }
  | { readonly type: "refused"; readonly what: string }
  | { readonly type: "program"; readonly index: number }
  | { readonly type: "listed"; readonly names: string[] }
  | { readonly type: "started"; readonly index: number }
  | { readonly type: "done"; readonly index: number; readonly failure?: string }
  | { readonly type: "ended"; readonly failure?: string }
);
