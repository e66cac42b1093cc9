// The hidden files in which something is written before it is put in its own place.

import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Names a new temporary file beside a path. */
export function tempFileFor(path: string): string {
  return join(dirname(path), `${prefixFor(path)}${randomUUID()}.${process.pid}.tmp`);
}

/** Lists the temporary files that any process has beside a path. */
export function tempFilesFor(path: string): string[] {
  return readdirSync(dirname(path))
    .filter((name) => name.startsWith(prefixFor(path)) && name.endsWith(".tmp"))
    .map((name) => join(dirname(path), name));
}

function prefixFor(path: string): string {
  return `.${basename(path).slice(0, 40)}.`;
}

/** Removes the temporary files in a folder that were left by a process that was killed. */
export function removeLostTempFiles(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\..*\.(\d+)\.tmp$/.exec(name)?.[1];
    try {
      if (pid) process.kill(Number(pid), 0); // This only asks whether it is running.
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ESRCH") remove(join(folder, name));
    }
  }
}

/** Removes a file or folder if it is there, and tries again while another program has it open. */
export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 7, retryDelay: 100 });
}
