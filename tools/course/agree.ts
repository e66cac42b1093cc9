// Agreeing with the suggestions of many students in one act, and undoing that act.

import { randomUUID } from "node:crypto";
import { groupBy } from "../lists";
import { attentionIn } from "../marker/result";
import { addDecision, decisionOn, withDecisionLock } from "./decide";
import { standingOf } from "./marks";
import type { Decision } from "./record/decisions";
import { inForce, nextEntry } from "./record/history";
import type { Student } from "./record/students";

/** Tells whether a student is to do only because nobody has yet agreed with their suggestions. */
export function isRoutine(student: Student): boolean {
  const { state, total, isGateClosed } = standingOf(student);
  const isUntouched = inForce(student.decisions).length === 0;
  const needsLook = isGateClosed || attentionIn(student.result).length > 0;
  return state === "to do" && total !== null && isUntouched && !needsLook;
}

/** Settles those who are still routine. `read` is called once nobody else can be deciding. */
export function agreeWithAll(
  course: string,
  read: () => readonly Student[],
): Promise<{ batch: string; settled: number }> {
  return withDecisionLock(course, () => {
    const batch = randomUUID();
    const students = read().filter(isRoutine);
    for (const student of students)
      addDecision(course, student, { ...decisionOn(student, {}), batch });
    return { batch, settled: students.length };
  });
}

/** Lists, by the id of each such act, the students on whom nobody has decided since. */
export function batchesIn(
  students: readonly Student[],
): Map<string, { student: Student; decision: Decision }[]> {
  const standing = students.flatMap((student) => {
    const [decision, rival] = inForce(student.decisions);
    return decision?.batch && !rival ? { student, decision } : [];
  });
  return groupBy(standing, ({ decision }) => decision.batch!);
}

/** Returns how many students are to do again. */
export function undoAgreement(
  course: string,
  read: () => readonly Student[],
  batch: string,
): Promise<number> {
  return withDecisionLock(course, () => {
    const standing = batchesIn(read()).get(batch) ?? [];
    for (const { student, decision } of standing) {
      const undoing = { ...decision, ...nextEntry(student.decisions), undoes: decision.id };
      addDecision(course, student, undoing);
    }
    return standing.length;
  });
}
