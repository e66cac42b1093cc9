// Turns the marks and comment that a person gives into a decision, and saves it.

import { quote } from "../../internal/errors";
import { withLock } from "../files/lock";
import { hash } from "../hash";
import { listed } from "../lists";
import type { Marks } from "../marker/gate";
import { shownName } from "./identity/studentIndex";
import { maximaOf, ruledMarks, seenIn, type Standing, standingOf, standingUnder } from "./marks";
import type { Student } from "./record/classList";
import { type Decision, saveDecision } from "./record/decisions";
import { studentsPath } from "./record/files";
import { authorOf, inForce, nextEntry, undoing, versionOfHistory } from "./record/history";
import type { OpenCourse } from "./record/results";
import { type MarkedStudent, readStudent } from "./record/students";

/** What a person asks for. A field that is left out keeps its value from the last decision. */
export interface Changes {
  /** Null removes a person's mark, so that the marker's counts again. */
  readonly marks?: Readonly<Record<string, number | null>>;
  readonly adjust?: number;
  readonly comment?: string;
  /** Saves the decision without settling the student. */
  readonly reopen?: boolean;
  /** Which of the decisions that clash to start from, counting from 1. */
  readonly keep?: number;
}

/** Someone else has decided, or new work has come, since the person last looked. */
export class OutOfDateForm extends Error {}

const MAX_COMMENT = 10_000;

/**
 * A version string for what the student's page shows, so that a form from an out-of-date page can be
 * refused. The part before the dot covers the decisions, and the rest covers the work and its marks.
 */
export function versionOf({ decisions, work, gate, result, rulings }: MarkedStudent): string {
  const marks = [
    result.items.map(({ marks, max }) => [marks, max]),
    ruledMarks(result.items, rulings),
  ];
  return `${versionOfHistory(decisions)}.${hash([work, gate, marks])}`;
}

/** Stops two people from saving a decision at the same moment, which would make their decisions clash. */
export function withDecisionLock<T>(course: string, work: () => T): Promise<T> {
  return withLock(studentsPath(course, ".settling"), work);
}

/** Saves a decision. It is refused if `seen` is given and is no longer the student's `versionOf`. */
export function decide(
  course: OpenCourse,
  who: Student,
  changesTo: (student: MarkedStudent) => Changes,
  seen?: string,
): Promise<MarkedStudent> {
  return withDecisionLock(course.folder, () => {
    const student = readStudent(course, who);
    if (seen !== undefined && seen !== versionOf(student))
      throw new OutOfDateForm(`${shownName(student)} has changed since you opened the page`);
    const [check] = standingOf(student).disputed;
    if (check) {
      const where = `choose one on its page in snakes review`;
      throw new Error(`two rulings on ${check} clash, which ${shownName(student)} fails; ${where}`);
    }
    return addDecision(course.folder, student, decisionOn(student, changesTo(student)));
  });
}

export function undoDecision(course: OpenCourse, who: Student, id: string): Promise<MarkedStudent> {
  return withDecisionLock(course.folder, () => {
    const student = readStudent(course, who);
    return addDecision(course.folder, student, undoing(student.decisions, id));
  });
}

/** Saves a decision. The caller must hold the decision lock. */
export function addDecision(
  course: string,
  student: MarkedStudent,
  decision: Decision,
): MarkedStudent {
  const { folder } =
    student.uploads.find(({ id }) => id === (decision.owner ?? decision.upload)) ?? student;
  saveDecision(course, folder!, decision);
  return { ...student, decisions: [...student.decisions, decision] };
}

/** Returns the decision that these changes would make, without saving it. */
export function decisionOn(student: MarkedStudent, changes: Changes): Decision {
  const { result, gate } = student;
  const before = standingUnder(student, startingPoint(student, changes));
  const { adjust = before.adjust, comment = before.comment } = changes;
  const unsettled: Decision = {
    ...nextEntry(student.decisions),
    upload: student.latest[0]!,
    owner: student.anchor,
    settles: false,
    work: student.work,
    max: maximaOf(result),
    marks: checkedMarks({ ...before.given, ...changes.marks }, maximaOf(result)),
    adjust,
    comment: checkedComment(comment),
    seen: { gate, isGateClosed: before.isGateClosed, items: seenIn(result) },
  };
  const { marks, total, isGateClosed, unmarked } = standingUnder(student, unsettled);
  if (result.status === "error" && unmarked.length > 0 && !changes.reopen) {
    const missing = listed(unmarked.map(({ id }) => id));
    throw new Error(
      `the marker could not mark ${shownName(student)}, so give a mark for ${missing}`,
    );
  }
  // If this decision opens the gate, it reveals suggestions that nobody has seen, so it cannot settle the
  // student.
  const hasUnseen = before.items.some(
    ({ id, isHeldBack }) => isHeldBack && !(id in unsettled.marks) && !isGateClosed,
  );
  return {
    ...unsettled,
    settles: !changes.reopen && !hasUnseen && unmarked.length === 0,
    seen: { ...unsettled.seen, isGateClosed },
    stood: { marks, total },
  };
}

/**
 * Returns the earlier decision to build on. If two clash, the person must pick one with `keep`, or
 * override everything in which they differ.
 */
function startingPoint(student: MarkedStudent, changes: Changes): Decision | undefined {
  const latest = inForce(student.decisions);
  const name = shownName(student);
  if (changes.keep !== undefined) {
    if (latest.length < 2) throw new Error(`${name} has no clash, so there is nothing to keep`);
    if (latest[changes.keep - 1]) return latest[changes.keep - 1];
    throw new Error(`${name} has ${latest.length} decisions to choose from, numbered from 1`);
  }
  const outcomes = latest.map((decision) => {
    const { given, adjust, comment } = standingUnder(student, decision);
    const unsaid = Object.entries(given)
      .filter(([id]) => !(id in (changes.marks ?? {})))
      .sort();
    return hash([unsaid, changes.adjust ?? adjust, changes.comment ?? comment]);
  });
  if (new Set(outcomes).size <= 1) return latest.at(-1);
  throw new Error(`${name} has a clash: ${describeClash(student)}; choose one with --keep 1 or 2`);
}

/** Says why a decision that was meant to settle a student has left them to do. */
export function whyStillToDo(before: Standing, after: Standing): string {
  const unmarked = after.unmarked.map(({ id }) => id);
  const reasons = [
    before.isGateClosed && "the gate is now open",
    unmarked.length > 0 && `${listed(unmarked)} must be given a mark`,
  ];
  return reasons.filter(Boolean).join(", and ");
}

export function describeClash(student: MarkedStudent): string {
  const described = inForce(student.decisions).map((decision, i) => {
    const { total, max } = standingUnder(student, decision);
    const parts = [...partsOf(decision), ...(decision.comment ? [quote(decision.comment)] : [])];
    return `(${i + 1}) ${authorOf(decision)}, gave ${total ?? "no total"} of ${max}: ${parts.join(", ")}`;
  });
  return described.join("; ");
}

/** Says what a decision did to the marks. */
export function partsOf({ marks, adjust, settles, undoes }: Decision): string[] {
  if (undoes) return ["undid the previous decision"];
  const parts = Object.entries(marks).map(([id, mark]) => `${id} ${mark}`);
  if (adjust !== 0) parts.push(`adjusted by ${adjust}`);
  if (!settles) parts.push("left to do");
  return parts.length > 0 ? parts : ["agreed with the marker"];
}

export function checkedMarks(said: Readonly<Record<string, number | null>>, max: Marks): Marks {
  const marks: Record<string, number> = {};
  for (const [id, mark] of Object.entries(said)) {
    if (!Object.hasOwn(max, id))
      throw new Error(`${quote(id)} is not an item; the items are ${listed(Object.keys(max))}`);
    if (mark === null) continue;
    if (!(mark >= 0 && mark <= max[id]!))
      throw new Error(`${id} is ${mark}; it must be from 0 to ${max[id]}`);
    marks[id] = mark;
  }
  return marks;
}

export function checkedComment(typed: string): string {
  const comment = typed.replace(/\r\n?/g, "\n").trim();
  if (comment.length <= MAX_COMMENT) return comment;
  throw new Error(`the comment is over the limit of ${MAX_COMMENT} characters`);
}

/** Reads a mark or an adjustment as a person types it, with a point or a comma. */
export function numberFrom(what: string, text: string): number {
  if (/^[-+]?(\d{1,4}([.,]\d\d?)?|[.,]\d\d?)$/.test(text.trim()))
    return Number(text.replace(",", "."));
  throw new Error(`${what} is ${quote(text)}; it must be a number with at most two decimals`);
}
