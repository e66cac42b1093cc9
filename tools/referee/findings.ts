// What an audit has found so far: the first fault of each rule, the cases, and the wording.

import { type Line, quoteEnd } from "./lenient";
import type { Rule } from "./movement";

export interface Fault {
  readonly rule: Rule;
  readonly line: number;
  readonly message: string;
  /** Whether it is about the square on which a player began. */
  readonly isStart?: boolean;
}

export class Findings {
  readonly faults: Fault[] = [];
  /** The cases that came up: a rule, or for chains a kind such as "SL". */
  readonly seen = new Set<string>();
  /** An example of each way in which the wording differs. */
  readonly wording = new Map<string, string>();

  fault(rule: Rule, { number, text }: Line, why: string, isStart?: boolean): void {
    if (this.faults.some((other) => other.rule === rule && other.isStart === isStart)) return;
    const message = `line ${number} says ${quoteEnd(text)}, but ${why}`;
    this.faults.push({ rule, line: number, message, isStart });
  }

  note(kind: string, sentence: string): void {
    if (!this.wording.has(kind)) this.wording.set(kind, sentence);
  }

  noteExtra(line: Line | undefined): void {
    if (line) this.note("extra", `It prints other lines, such as ${quoteEnd(line.text)}.`);
  }
}
