// Agreeing with the suggestions of many students in one act, and undoing that act.

import { randomUUID } from "node:crypto";
import { groupBy } from "../lists";
import { attentionIn } from "../marker/result";
import { addDecision, decisionOn, withDecisionLock } from "./decide";
import { standingOf } from "./marks";
import type { Decision } from "./record/decisions";
import { inForce, undoing } from "./record/history";
import type { Student } from "./record/students";

/** Tells whether all that a student needs is for someone to agree with their suggestions. */
export function isRoutine(student: Student): boolean {
  const { state, total, isGateClosed } = standingOf(student);
  const [decision] = inForce(student.decisions);
  const needsLook = attentionIn(student.result).length > 0;
  if (total === null) return false;
  if (!decision) return state === "to do" && !needsLook;
  // Whoever settled this work has looked at it, unless the gate has moved since.
  const { settles, work, marks, seen } = decision;
  const isOnlyAgreed = settles && work === student.work && Object.keys(marks).length === 0;
  return state === "changed" && isOnlyAgreed && (seen.isGateClosed === isGateClosed || !needsLook);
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
    if (standing.length === 0) throw new Error("that has been undone already, or decided over");
    for (const { student, decision } of standing)
      addDecision(course, student, undoing(student.decisions, decision.id));
    return standing.length;
  });
}
