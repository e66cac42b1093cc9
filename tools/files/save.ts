// Writing files. Checks come before any write, so that a refusal leaves nothing half written.

import { randomUUID } from "node:crypto";
import { accessSync, constants, copyFileSync, existsSync, lstatSync, mkdirSync } from "node:fs";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
// @ts-expect-error It is an ES module, which Node 20.19 can require, but "module": "node16" does not know that.
import * as atomically from "atomically";
import { naming } from "../../internal/errors";

const RETRY_MS = 4000;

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

/** Windows refuses to read or replace a file while a virus scanner or a synced drive has it open. */
function onceFree<T>(path: string, retrying: () => T): T {
  try {
    return retrying();
  } catch (error) {
    if (!/^(EPERM|EBUSY|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
    const why = "it is read-only, or another program has it open, so it is left as it was";
    throw new Error(`${path}: ${why}; close it or make it writable, and try again`, {
      cause: error,
    });
  }
}

/** Reads a file that is about to be replaced. */
export function readOld(path: string): Buffer {
  return onceFree(path, () => atomically.readFileSync(path, { timeout: RETRY_MS }) as Buffer);
}

/** Writes a file quickly, without the safety of `save`. Use it only in a scratch or temporary folder. */
export function put(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  naming(path, () => writeFileSync(path, text));
}

/** Writes a file whole or not at all, even if the process is killed. */
export function save(path: string, content: string | Buffer): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) return writeFileSync(path, content); // A device or a pipe cannot be renamed over.
  const options = {
    timeout: RETRY_MS,
    fsync: false,
    tmpCreate: (target: string) => join(dirname(target), `.${randomUUID()}.tmp`),
    // The library's own write does not notice if a full disk takes only a part of it.
    tmpCreated: (temp: string) => writeFileSync(temp, content),
  };
  onceFree(path, () => atomically.writeFileSync(path, undefined, options));
}

/** Removes a file or folder if it is there, and tries again while another program has it open. */
export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 7, retryDelay: 100 });
}

/** Saves a file. If it replaces different content, that is kept, and the backup's path returned. */
export function saveWithBackup(
  path: string,
  content: string | Buffer,
  keptAs?: string,
): string | undefined {
  const old = statSync(path, { throwIfNoEntry: false });
  const holdsText = old?.isFile() && old.size > 0;
  if (holdsText && readOld(path).equals(Buffer.from(content))) return undefined;
  const backup = holdsText ? backUp(path, keptAs) : undefined;
  save(path, content);
  return backup;
}

/** Copies a file to a name that is free, and returns that. */
export function backUp(path: string, keptAs = path): string {
  let backup = `${keptAs}.bak`;
  for (let copy = 2; existsSync(backup); copy++) backup = `${keptAs}.${copy}.bak`;
  mkdirSync(dirname(backup), { recursive: true });
  copyFileSync(path, backup, constants.COPYFILE_EXCL);
  return backup;
}

/** The backup path for a file in a folder that is handed out: feedback/a.txt is backed up in feedback.bak/. */
export function outsideFolder(path: string): string {
  const folder = dirname(path);
  return join(folder, "..", `${basename(resolve(folder))}.bak`, basename(path));
}

/** Writes files into a folder, unless any of them is there already. */
export function saveAllNew(folder: string, files: ReadonlyMap<string, string | Buffer>): void {
  for (const path of files.keys()) requireNew(join(folder, path));
  for (const [path, text] of files) save(join(folder, path), text);
}
