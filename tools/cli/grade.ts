// snakes grade

import { constants } from "node:os";
import { setFlagsFromString } from "node:v8";
import { SingleBar } from "cli-progress";
import { printable } from "../../internal/errors";
import { findSubmissions } from "../grader/collect/find";
import { markAll } from "../grader/mark";
import { feedback, json, summary } from "../grader/report/text";
import { type OutputOptions, planOutputs } from "./outputs";

type Options = OutputOptions & {
  json?: boolean;
  single?: boolean;
  gate: boolean;
  timeout?: number;
};

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export async function run(path: string, options: Options): Promise<number> {
  const skip = [options.csv, options.feedback, options.gradescope].flatMap(
    (output) => output ?? [],
  );
  const { submissions, strays } = await findSubmissions(path, {
    single: options.single,
    skip,
  }).catch((error: Error) => {
    throw new Error(`${path}: ${error.message}`, { cause: error });
  });
  const writeOutputs = planOutputs(submissions, options);
  for (const stray of strays) console.error(printable(`Note: ${stray}.`));

  // These keep memory flat. By default V8 lets the compiler's garbage grow to four times what is in
  // use, and after a thousand submissions spends 70 MB on optimising its largest functions.
  setFlagsFromString("--heap-growing-percent=60 --max-optimized-bytecode-size=8000");
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => interruption.abort(signal);
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const isClass = submissions.length > 1;
  const bar = isClass
    ? new SingleBar({ format: "Marking {bar} {value}/{total}", linewrap: true })
    : undefined;
  bar?.start(submissions.length, 0);
  const results = await markAll(submissions, {
    ...options,
    signal: interruption.signal,
    onMarked: () => bar?.increment(),
  });
  bar?.stop();
  for (const signal of SIGNALS) process.off(signal, interrupt);
  if (interruption.signal.aborted) {
    console.error("Marking was interrupted, and no report was written.");
    return 128 + constants.signals[interruption.signal.reason as NodeJS.Signals];
  }

  writeOutputs(results);
  process.stdout.write(
    options.json ? json(results) : isClass ? summary(results) : feedback(results[0]!),
  );
  return 0;
}
