// Words for why a student's code stopped early.

import type { Stop } from "../run/child/protocol";
import type { Finding, Work } from "./check";

/** `subject` is what was being run. */
export function explainStop(
  { code }: Work,
  subject: string,
  { cause, detail, at, source }: Stop,
): Finding {
  const messages: Record<string, string> = {
    missing: `${subject} cannot run: ${detail}.`,
    syntax: `${subject} cannot run: ${source?.file} has a syntax error: ${detail}`,
    error: `${subject} stopped with an error: ${explainError(detail.slice(0, 300))}`,
    exit: `${subject} ended early, through process.exit or process.exitCode, with status ${detail}.`,
    input: `${subject} waits for input: it ${detail}. It must run without asking for anything.`,
    output: `${subject} prints without end, and was stopped at the limit on output. Look for an endless loop.`,
    loop: `${subject} never ends: ${detail}. Look for an endless loop.`,
    timeout: `${subject} did not finish within the time limit of ${detail} s. Look for an endless loop.`,
    memory: `${subject} ran out of memory. Look for an endless loop that keeps adding to something.`,
  };
  return { message: messages[cause]!, ...(source ?? code.placeOf(at)) };
}

/** Takes the compiler's own names, such as `(0 , Die_1.Die)`, out of an error, and adds a hint. */
export function explainError(error: string): string {
  const [, file, name] = /\b(\w+)_\d+\.(\w+)\)? is not a (constructor|function)/.exec(error) ?? [];
  if (name === "default") {
    return `${file}.ts has no default export. Put braces in the import: import { ${file} } from "./${file}".`;
  }
  if (file)
    return `${file}.ts does not export a ${name} that can be used so. Check the name, and the word export.`;
  return error.endsWith("is not a function")
    ? `${error}. Check its spelling, capitals included.`
    : error;
}
