// The modules that the assignment provides, which the marker supplies itself.

import { createHash } from "node:crypto";
import { ownFiles } from "../home";
import { stem } from "./sources";

/** The provided files that students import. */
export const PROVIDED = ["SLBoard.ts", "boardData.ts"];
const INTERNAL = ownFiles("internal");

/** The starter's tsconfig.json, by which the marker compiles too. */
export const COMPILER_OPTIONS = {
  target: "es2023",
  lib: ["es2023"],
  module: "commonjs",
  strict: true,
  isolatedModules: true,
};

/** Lists the provided files, and the internal/ files that they import. */
export function providedFiles(): string[] {
  return [...PROVIDED, ...INTERNAL];
}

/** Tells whether a submitted file is a copy of SLBoard.ts or boardData.ts. */
export function isProvided(path: string): boolean {
  return PROVIDED.some((name) => stem(name) === stem(path));
}

const STARTER_FILE =
  /(^|\/)((package|tsconfig)\.json|boardConfig\.txt|[^/]+\.(test|spec)\.[jt]s|(jest\.config|internal\/\w+)\.js)$/i;

/** Tells whether a path is one of the starter's other files: internal/, settings, the board or a test. */
export function isStarterFile(path: string): boolean {
  return STARTER_FILE.test(path) || internalFileAt(path) !== undefined;
}

/** Returns the file of internal/ that a path leads to, if any. */
export function internalFileAt(path: string): string | undefined {
  return INTERNAL.find((name) => `/${path}`.endsWith(`/${name}`));
}

/** The module path given to a provided file. It is hidden, so it cannot collide with a student's file. */
export function providedPath(name: string): string {
  return `.provided/${name}`;
}

/** Identifies a file, however an editor or a download has changed its spacing and line ends. */
export function hashIgnoringSpacing(text: string): string {
  return createHash("sha256").update(text.replace(/\s/g, "")).digest("hex").slice(0, 16);
}
