import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock } from "proper-lockfile";

const RETRY_MS = 100;
const CLOCK_SKEW_MS = 60_000;

/**
 * Runs `work` while holding the lock at `path`, and calls `onWait` once if it has to wait. If the
 * holder is killed, its lock expires after ten seconds.
 */
export async function withLock<T>(
  path: string,
  work: () => T | Promise<T>,
  onWait?: () => void,
): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  // A lock also expires while a machine sleeps. Carrying on is safe, because no record is ever overwritten.
  const options = { lockfilePath: path, realpath: false, onCompromised: () => {} };
  for (let tries = 0; ; tries++) {
    const release = await lock(path, options).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ELOCKED") throw error;
    });
    if (release) {
      try {
        return await work();
      } finally {
        await release().catch(() => {});
      }
    }
    if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() + CLOCK_SKEW_MS)
      throw new Error(
        `${path}: this lock is dated in the future; if nobody else is using the course, delete the lock`,
      );
    if (tries === 0) onWait?.();
    await setTimeout(RETRY_MS);
  }
}
