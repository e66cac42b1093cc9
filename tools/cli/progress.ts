// Progress for long work. It is shown on a terminal only, and never in the output.

import { constants } from "node:os";
import type { SingleBar } from "cli-progress";
import type { Progress } from "../engine/analysis/progress";

const PATIENCE_MS = 500;

/** Runs work that does not yield to Node, with a bar if it takes long. */
export async function withProgress<T>(work: (progress?: Progress) => T): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const format = "{stage} {bar} {percentage}%";
  const { SingleBar } = await import("cli-progress");
  const start = performance.now();
  let bar: SingleBar | undefined;
  try {
    return work((stage, share) => {
      if (bar) return bar.update(share, { stage });
      if (performance.now() - start < PATIENCE_MS) return;
      bar = new SingleBar({ format, linewrap: true, clearOnComplete: true });
      bar.start(1, share, { stage });
    });
  } finally {
    bar?.stop();
  }
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs work with a progress bar on a terminal. A signal calls process.exit, whose listeners kill the
 * child processes.
 */
export async function interruptibly<T>(
  doing: string,
  steps: number,
  work: (step: () => void) => Promise<T>,
): Promise<T> {
  const bar =
    steps > 1 && process.stderr.isTTY
      ? new (await import("cli-progress")).SingleBar({
          format: `${doing} {bar} {value}/{total}`,
          linewrap: true,
        })
      : undefined;
  const leave = (signal: NodeJS.Signals): never => {
    bar?.stop();
    console.error(`${doing} was interrupted, and there is no report.`);
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, leave);
  process.setMaxListeners(0); // Each child process adds an exit listener.
  bar?.start(steps, 0);
  try {
    return await work(() => bar?.increment());
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}
