// Work in many steps that starts other processes.

import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Shows a bar on a terminal. A signal leaves through process.exit, whose listeners end the processes. */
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
  process.setMaxListeners(0); // Each running process has a listener.
  bar?.start(steps, 0);
  try {
    return await work(() => bar?.increment());
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}
