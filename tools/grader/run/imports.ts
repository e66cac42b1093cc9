// Decides which file an import means, forgiving the ways that names change in a hand-in.

import { posix } from "node:path";
import { ROLES } from "./child/protocol";
import { isSource, stem } from "../collect/names";
import { PROVIDED } from "../provided";
import type { Sources } from "../collect/sources";

/** Returns the path of the student's file, or the name of the provided file, that is imported. */
export function resolveImport(
  { files, roles }: Sources,
  from: string,
  name: string,
): string | undefined {
  if (!name.startsWith(".")) return undefined;
  const target = posix.join(posix.dirname(from), name);
  if (name.endsWith(".json")) return files.has(target) ? target : undefined;
  const role = ROLES.find((role) => stem(role) === stem(name));
  if (role) return roles[role];
  const own =
    [`${target.replace(/\.[jt]s$/, "")}.ts`, posix.join(target, "index.ts")].find((path) =>
      files.has(path),
    ) ?? [...files.keys()].find((path) => isSource(path) && stem(path) === stem(name));
  const provided = PROVIDED.find((file) => stem(file) === stem(name));
  if (provided === "boardData.ts" && own && isOwnReader(files.get(own)!)) return own;
  return provided ? providedPath(provided) : own;
}

/** Where a provided file stands among a submission's modules; no student's path can be the same. */
export function providedPath(name: string): string {
  return `.provided/${name}`;
}

/** A boardData.ts that exports something else altogether is the student's own config reader. */
function isOwnReader(text: string): boolean {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  return /\bexport\b/.test(code) && !/\bboardData\b/.test(code);
}
