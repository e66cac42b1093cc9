// Makes, changes and withdraws rulings.

import type { Course } from "../marker/assignment";
import { checkedComment, checkedMarks, OutOfDateForm, withDecisionLock } from "./decide";
import { nextEntry, undoing, versionOfHistory } from "./record/history";
import { checkKey, itemOf, keyOf, readRulings, type Ruling, saveRuling } from "./record/rulings";

/** The parts of a ruling that a person fills in. */
export type Terms = Pick<
  Ruling,
  "check" | "says" | "mark" | "max" | "comment" | "leftOut" | "isWithdrawn"
>;

/** Lists a check's rulings and their changes, oldest first. */
export function historyOf(all: readonly Ruling[], key: string): Ruling[] {
  return all.filter((ruling) => keyOf(ruling) === key);
}

/** Returns the maximum of a check's item, which is 0 if the course has no such item. */
export function maxFor({ marks }: Course, check: string): number {
  return new Map(Object.entries(marks)).get(itemOf(check)) ?? 0;
}

/** Saves a ruling in place of any that its check has. `seen` is the version that the person saw. */
export function rule(course: string, terms: Terms, seen?: string): Promise<Ruling> {
  const { check, says, mark, max, leftOut, isWithdrawn } = terms;
  return addRuling(course, checkKey(check, says), (history) => {
    if (seen !== undefined && seen !== versionOfHistory(history))
      throw new OutOfDateForm("the ruling has changed since you opened the page");
    checkedMarks({ [itemOf(check)]: mark }, { [itemOf(check)]: max });
    const comment = checkedComment(terms.comment);
    if (mark === null && comment === "" && !isWithdrawn)
      throw new Error("a ruling needs a mark, a comment or both");
    return { ...nextEntry(history), check, says, mark, max, comment, leftOut, isWithdrawn };
  });
}

export function undoRuling(course: string, key: string, id: string): Promise<Ruling> {
  return addRuling(course, key, (history) => undoing(history, id));
}

function addRuling(
  course: string,
  key: string,
  next: (history: Ruling[]) => Ruling,
): Promise<Ruling> {
  return withDecisionLock(course, () => {
    const ruling = next(historyOf(readRulings(course), key));
    saveRuling(course, ruling);
    return ruling;
  });
}
