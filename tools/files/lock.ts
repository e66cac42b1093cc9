// A lock between the processes on one machine.

import { randomInt } from "node:crypto";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { put } from "./save";
import { remove, removeLostTempFiles, tempFileFor, tempFilesFor } from "./tempFiles";

/**
 * Does some work once no other process on this machine holds the same lock. Each leaves a lock file
 * beside `path`, and then looks for another's. `onWait` is told of that once.
 */
export async function withLock<T>(
  path: string,
  work: () => T | Promise<T>,
  onWait?: (lockFile: string) => void,
): Promise<T> {
  const lockFile = tempFileFor(path);
  for (let tries = 0; ; tries++) {
    put(lockFile, "");
    try {
      removeLostTempFiles(dirname(path));
      // A killed process may have had this one's id, as often happens in a container.
      const other = tempFilesFor(path).find((file) => !file.endsWith(`.${process.pid}.tmp`));
      if (!other) return await work();
      if (tries === 0) onWait?.(other);
    } finally {
      remove(lockFile);
    }
    await setTimeout(randomInt(200));
  }
}
