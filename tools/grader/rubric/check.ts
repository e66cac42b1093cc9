// What a check is, and what it has to go on.

import { printable } from "../../../internal/errors";
import type { DieSeen, Frame, Outcome, PlayerSeen, Stop } from "../run/child/protocol";
import type { Compiled } from "../run/compile";
import type { Sources } from "../collect/sources";
import type { Story } from "./story";

export interface Finding {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

/** Everything known about one submission. */
export interface Work {
  readonly sources: Sources;
  readonly compiled: Compiled;
  readonly die: Outcome<DieSeen>;
  readonly player: Outcome<PlayerSeen>;
  readonly games: readonly Outcome[];
  /** The games that lived to report. */
  readonly stories: readonly Story[];
}

/** What is wrong: nothing, a sentence, or sentences with their places. */
export type Fault = undefined | false | string | Finding | Finding[];

export interface Check {
  /** What is true of a submission that passes. */
  readonly says: string;
  /** If true, the item's later checks are skipped when this fails, as they would only echo it. */
  readonly needed?: boolean;
  readonly fault: (work: Work) => Fault;
}

/** Returns the first fault that any of the items has. */
export function firstFault<T>(
  items: readonly T[],
  fault: (item: T, index: number) => Fault,
): Fault {
  for (const [index, item] of items.entries()) {
    const found = fault(item, index);
    if (found) return found;
  }
  return undefined;
}

/** Returns the file and line of a frame, to spread into a finding. */
export function placeOf({ compiled }: Work, frame: Frame | undefined): Omit<Finding, "message"> {
  if (!frame) return {};
  const { file, line } = compiled.locate(frame);
  return { file, line };
}

/** Explains why the student's code stopped early. `subject` is what was being run. */
export function explainStop(
  work: Work,
  subject: string,
  { cause, detail, at, source }: Stop,
): Finding {
  const messages: Record<Stop["cause"], string> = {
    missing: `${subject} cannot run: ${detail}.`,
    syntax: `${subject} cannot run: ${source?.file} has a syntax error: ${detail}`,
    error: `${subject} stopped with an error: ${printable(detail.slice(0, 300))}`,
    exit: `${subject} ended early, through process.exit or process.exitCode, with status ${detail}.`,
    input: `${subject} waits for input: it ${detail}. It must run without asking for anything.`,
    output: `${subject} prints without end, and was stopped at the limit on output. Look for an endless loop.`,
    loop: `${subject} never ends: ${detail}. Look for an endless loop.`,
    timeout: `${subject} did not finish within the time limit of ${detail} s. Look for an endless loop.`,
    memory: `${subject} ran out of memory. Look for an endless loop that keeps adding to something.`,
  };
  return { message: messages[cause], ...(source ?? placeOf(work, at)) };
}

/** Pearson's statistic for how unevenly values fall among `kinds` equally likely kinds. */
export function unevenness(values: readonly string[], kinds: number): number {
  const squares = [...tally(values).values()].reduce((sum, count) => sum + count ** 2, 0);
  return (squares * kinds) / values.length - values.length;
}

/** Names the rarest and the commonest value. */
export function extremes(values: readonly string[]): string {
  const counts = [...tally(values)].sort((a, b) => a[1] - b[1]);
  const [rare, common] = [counts[0]!, counts.at(-1)!];
  return `${rare[0]} came up ${rare[1]} times and ${common[0]} came up ${common[1]} times`;
}

/** Pairs each value with the next. */
export function successions(values: readonly string[]): string[] {
  return values.slice(1).map((value, i) => `${values[i]} then ${value}`);
}

export function tally(values: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
