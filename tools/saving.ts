// Writing files, with the checks that come first so that a refusal leaves nothing half done.

import { randomInt, randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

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

/** Names the hidden place where something is written before it is put in its own. */
function draftOf(path: string): string {
  return join(dirname(path), `${draftPrefix(path)}${randomUUID()}.${process.pid}.tmp`);
}

function draftPrefix(path: string): string {
  return `.${basename(path).slice(0, 40)}.`;
}

function draftsOf(path: string): string[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(draftPrefix(path)) && name.endsWith(".tmp"))
    .map((name) => join(dirname(path), name));
}

/** Removes the drafts in a folder that were left by a process that was killed. */
export function removeLostDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\..*\.(\d+)\.tmp$/.exec(name)?.[1];
    try {
      if (pid) process.kill(Number(pid), 0); // This only asks whether it is running.
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ESRCH")
        rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
}

/** Writes a file in a scratch or draft folder, where it need not be whole at every moment. */
export function put(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Writes a file whole or not at all, even if the process is killed. */
export function save(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true });
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) return writeFileSync(path, content); // A device or a pipe.
  const target = old ? realpathSync(path) : path;
  const draft = draftOf(target);
  try {
    writeFileSync(draft, content, { mode: old?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Does some work once no other process on this machine holds the same lock. Each leaves a lock file
 * beside `path`, and then looks for another's. `onWait` is told of that once.
 */
export async function withLock<T>(
  path: string,
  work: () => T | Promise<T>,
  onWait?: (lockFile: string) => void,
): Promise<T> {
  const lockFile = draftOf(path);
  for (let tries = 0; ; tries++) {
    put(lockFile, "");
    try {
      removeLostDrafts(dirname(path));
      // A killed process may have had this one's id, as often happens in a container.
      const other = draftsOf(path).find((draft) => !draft.endsWith(`.${process.pid}.tmp`));
      if (!other) return await work();
      if (tries === 0) onWait?.(other);
    } finally {
      rmSync(lockFile, { force: true });
    }
    await setTimeout(randomInt(200));
  }
}

/** Replaces a folder by one of these files. A kill leaves the old one, the new one or neither. */
export function saveFolder(folder: string, files: ReadonlyMap<string, string>): void {
  const [draft, old] = [draftOf(folder), draftOf(folder)];
  try {
    for (const [path, text] of files) put(join(draft, path), text);
    if (existsSync(folder)) renameSync(folder, old);
    renameSync(draft, folder);
    removeLostDrafts(dirname(folder));
  } finally {
    for (const path of [draft, old]) rmSync(path, { recursive: true, force: true });
  }
}

/** Saves a file. If it replaces different content, that is kept, and the backup's path returned. */
export function saveWithBackup(path: string, content: string | Buffer): string | undefined {
  const old = statSync(path, { throwIfNoEntry: false });
  const holdsText = old?.isFile() && old.size > 0;
  if (holdsText && readFileSync(path).equals(Buffer.from(content))) return undefined;
  const backup = holdsText ? backUp(path) : undefined;
  save(path, content);
  return backup;
}

/** Copies a file to a name that is free, and returns that. */
export function backUp(path: string): string {
  let backup = `${path}.bak`;
  for (let copy = 2; existsSync(backup); copy++) backup = `${path}.${copy}.bak`;
  copyFileSync(path, backup, constants.COPYFILE_EXCL);
  return backup;
}

/** Writes files into a folder, unless any of them is there already. */
export function saveAllNew(folder: string, files: ReadonlyMap<string, string | Buffer>): void {
  for (const path of files.keys()) requireNew(join(folder, path));
  for (const [path, text] of files) save(join(folder, path), text);
}

/** Returns a file name that is safe, and distinct from those taken even where case is ignored. */
export function freeName(wanted: string, taken: Set<string>): string {
  const safe = wanted.normalize().replace(/[^\p{L}\p{M}\p{N} ()'.,+=_-]|^\./gu, "_");
  const base = safe.slice(0, 60).replace(/\p{Cs}$/u, "") || "_";
  let name = base;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
  taken.add(name.toLowerCase());
  return name;
}
