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
    error: `${subject} stopped with an error: ${detail.slice(0, 300)}`,
    exit: `${subject} ended early, through process.exit or process.exitCode, with status ${detail}.`,
    input: `${subject} waits for input: it ${detail}. It must run without asking for anything.`,
    output: `${subject} prints without end, and was stopped at the limit on output. Look for an endless loop.`,
    loop: `${subject} never ends: ${detail}. Look for an endless loop.`,
    timeout: `${subject} did not finish within the time limit of ${detail} s. Look for an endless loop.`,
    memory: `${subject} ran out of memory. Look for an endless loop that keeps adding to something.`,
  };
  return { message: messages[cause]!, ...(source ?? code.placeOf(at)) };
}
