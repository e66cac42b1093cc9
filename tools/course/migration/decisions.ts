// Works out what a person saw, for a decision that an earlier release saved without it.

import { marksOf } from "../../marker/gate";
import { type MarkInputs, seenIn } from "../marks";
import type { Decision, SavedDecision } from "../record/decisions";

/**
 * Fills in `seen`. Anything that the old decision did not record is taken from the current result, if
 * the work is the same.
 */
export function withSeen(decision: SavedDecision, now: Omit<MarkInputs, "decisions">): Decision {
  const { seen, work, marks: given, accepted = {}, stood, max } = decision;
  if (seen) return { ...decision, seen };
  const isSameWork = work === now.work;
  // For the same work, prefer the accepted suggestion: the mark in `stood` may have come from a ruling.
  const marks = isSameWork ? { ...stood?.marks, ...accepted } : { ...accepted, ...stood?.marks };
  const items = seenIn(now.result)
    .filter(({ id }) => id in max)
    .map((item) => ({
      ...item,
      max: max[item.id]!,
      marks: marks[item.id] ?? item.marks,
      checks: isSameWork ? item.checks : [],
    }));
  const isGateClosed = items.some(
    ({ id, decidedBy }) => decidedBy === "person" && !(id in accepted || id in given),
  );
  // If suggestions were accepted although a 0 would have closed the gate, the gate must have been off.
  const gate = isGateClosed || (now.gate && !marksOf(items, true, given).isGateClosed);
  return { ...decision, seen: { items, gate, isGateClosed } };
}
