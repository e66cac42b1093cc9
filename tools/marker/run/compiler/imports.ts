// Resolves a student's import. It tolerates what an upload or another system changes: folders, backslashes,
// letter case, and endings such as "-1".

import { posix } from "node:path";
import { ownFile } from "../../../home";
import { internalFileAt, PROVIDED, providedPath } from "../../provided";
import { isSource, stem } from "../../sources";
import { ROLES } from "../child/protocol";
import type { Files } from "./protocol";

interface Target {
  readonly path: string;
  /** Undefined for the marker's own copy of a provided file. */
  readonly text?: string;
  readonly provided?: boolean;
}

export function resolveImport(
  files: ReadonlyMap<string, string>,
  { roles, provided: kept }: Omit<Files, "files">,
  from: string,
  written: string,
): Target | undefined {
  const name = written.replaceAll("\\", "/"); // Backslashes work on a student's Windows machine.
  if (!name.startsWith(".")) return undefined;
  const at = (path: string | undefined): Target | undefined =>
    path !== undefined && files.has(path) ? { path, text: files.get(path) } : undefined;
  const target = posix.join(posix.dirname(from), name).replace(/\.[jt]s$/, "");
  if (name.endsWith(".json")) return at(target);
  const internal = internalFileAt(`${target}.ts`);
  if (internal) return { path: providedPath(internal), text: ownFile(internal), provided: true };

  const isMeant = (path: string): boolean =>
    stem(path) === stem(name) &&
    posix.basename(path).toLowerCase().startsWith(posix.basename(target).toLowerCase());
  const own =
    at(`${target}.ts`) ??
    at(`${target}/index.ts`) ??
    at([...files.keys()].find((path) => isSource(path) && isMeant(path)));
  const role = ROLES.find((role) => stem(role) === stem(name));
  if (role) return own || isMeant(role) ? at(roles[role]) : undefined;
  const provided = PROVIDED.find((file) => stem(file) === stem(name) && (own || isMeant(file)));
  if (!provided || (provided === "boardData.ts" && own && isOwnReader(own.text!))) return own;
  const copy = at(kept?.find((path) => stem(path) === stem(name)));
  return { path: providedPath(provided), text: copy?.text, provided: true };
}

/** Tells whether an import that was taken to mean `found` would also find it on Linux. */
export function isExact(
  files: ReadonlyMap<string, string>,
  from: string,
  written: string,
  found: string,
): boolean {
  const target = posix.join(posix.dirname(from), written).replace(/\.[jt]s$/, "");
  // A download may have added to a file's name, and the provided files need not be handed in.
  const isBeside = /^\.\/(internal\/)?[^/]+$/.test(written);
  if (isBeside && posix.basename(found).startsWith(posix.basename(target))) return true;
  return [...files.keys()].some((path) => path.startsWith(target));
}

/** A boardData.ts that exports something else altogether is the student's own config reader. */
function isOwnReader(text: string): boolean {
  const code = text.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  return /\bexport\b/.test(code) && !/\bboardData\b/.test(code);
}
