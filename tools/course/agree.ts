// The review's Agree button: settles many students with their suggested marks at once, and undoes that.

import { randomUUID } from "node:crypto";
import { groupBy } from "../lists";
import { attentionIn } from "../marker/result";
import { addDecision, decisionOn, withDecisionLock } from "./decide";
import { standingOf } from "./marks";
import type { Decision } from "./record/decisions";
import { inForce, undoing } from "./record/history";
import type { MarkedStudent } from "./record/students";

/** Tells whether all that a student needs is for someone to agree with their suggestions. */
export function isRoutine(student: MarkedStudent): boolean {
  const { state, total, isGateClosed } = standingOf(student);
  const [decision] = inForce(student.decisions);
  const needsLook = attentionIn(student.result).length > 0;
  if (total === null) return false;
  if (!decision) return state === "to do" && !needsLook;
  // A person has already looked at this work, so it needs another look only if the gate has since opened or
  // closed.
  const { settles, work, marks, seen } = decision;
  const isOnlyAgreed = settles && work === student.work && Object.keys(marks).length === 0;
  return state === "changed" && isOnlyAgreed && (seen.isGateClosed === isGateClosed || !needsLook);
}

/** Settles the students who are still routine. `read` is called with the lock held, so its answer is current. */
export function agreeWithAll(
  course: string,
  read: () => readonly MarkedStudent[],
): Promise<{ batch: string; settled: number }> {
  return withDecisionLock(course, () => {
    const batch = randomUUID();
    const students = read().filter(isRoutine);
    for (const student of students)
      addDecision(course, student, { ...decisionOn(student, {}), batch });
    return { batch, settled: students.length };
  });
}

/** Groups students by the press of Agree that settled them, leaving out anyone with a later decision. */
export function batchesIn(
  students: readonly MarkedStudent[],
): Map<string, { student: MarkedStudent; decision: Decision }[]> {
  const standing = students.flatMap((student) => {
    const [decision, rival] = inForce(student.decisions);
    return decision?.batch && !rival ? { student, decision } : [];
  });
  return groupBy(standing, ({ decision }) => decision.batch!);
}

/** Returns how many students are to do again. */
export function undoAgreement(
  course: string,
  read: () => readonly MarkedStudent[],
  batch: string,
): Promise<number> {
  return withDecisionLock(course, () => {
    const standing = batchesIn(read()).get(batch) ?? [];
    if (standing.length === 0)
      throw new Error(
        "there is nothing to undo, as it was undone already or those students have later decisions",
      );
    for (const { student, decision } of standing)
      addDecision(course, student, undoing(student.decisions, decision.id));
    return standing.length;
  });
}
