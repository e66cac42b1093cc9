// What one part of a printed game shows.

import { type Line, quoteEnd } from "../lines";
import type { Rule } from "./movement";

export interface Fault {
  readonly rule: Rule;
  readonly line: number;
  readonly message: string;
  /** If this other rule is also broken, it is the likelier cause, and this fault is dropped. */
  readonly unless?: Rule;
  /** True if it may only be unusual wording, with no later move to confirm it. */
  readonly isUnconfirmed?: boolean;
}

export type Observation =
  /** A case of a rule came up, such as "snakes", or "SL" for a chain. */
  | { readonly seen: string }
  | { readonly fault: Fault }
  /** One example is kept of each topic. */
  | { readonly topic: string; readonly wording: string };

export function fault(
  rule: Rule,
  { number, text }: Line,
  why: string,
  doubts: Pick<Fault, "unless" | "isUnconfirmed"> = {},
): Observation {
  const message = `line ${number} says ${quoteEnd(text)}, but ${why}`;
  return { fault: { rule, line: number, message, ...doubts } };
}

export function extraLine(line: Line | undefined): Observation[] {
  const wording = line && `It prints other lines, such as ${quoteEnd(line.text)}.`;
  return wording ? [{ topic: "extra", wording }] : [];
}
