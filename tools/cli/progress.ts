// Progress for long work. It is shown on a terminal only, and never in the output.

import type { SingleBar } from "cli-progress";
import type { Progress } from "../analysis/progress";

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
