// Writing files, with the checks that come first so that a refusal leaves nothing half done.

import { accessSync, constants, existsSync, lstatSync, mkdirSync, statSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Throws unless a file could be made at a path without replacing anything. */
export function requireNew(path: string): void {
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (!statSync(folder).isDirectory())
    throw new Error(`${folder}: it is a file, where a folder is needed`);
  if (lstatSync(path, { throwIfNoEntry: false })) {
    throw new Error(`${path}: it already exists, so nothing was written; choose another name`);
  }
  accessSync(folder, constants.W_OK);
}

export function save(path: string, content: string | Buffer, flag: "w" | "wx" = "w"): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag });
}
