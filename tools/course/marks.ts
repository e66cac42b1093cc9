// What is their mark? The one place that works it out, from the marker's result and people's decisions.

import { isDeepStrictEqual } from "node:util";
import { type Result, sumOf } from "../grader/result";
import { closesGate, heldBack, type ItemResult } from "../grader/rubric/rubric";
import { type Decision, latestOf } from "./record/decisions";

/** All that a mark follows from. */
export interface Case {
  readonly result: Result;
  readonly gate: boolean;
  /** The fingerprint of the work that stands. */
  readonly work: string;
  readonly decisions: readonly Decision[];
}

/** "final" needs no decision: the gate is closed, or no item is a person's. */
export type State = "to do" | "settled" | "changed" | "clash" | "final" | "not marked";

export type Marks = Readonly<Record<string, number>>;

export interface Standing {
  readonly state: State;
  /** The marker's items, without the suggestions that a closed gate holds back. */
  readonly items: readonly ItemResult[];
  /** By item. Null is an item that was not inspected, which counts as 0. */
  readonly marks: Readonly<Record<string, number | null>>;
  /** The marks that a person gave, and the suggestions that they agreed with, that still count. */
  readonly given: Marks;
  readonly agreed: Marks;
  readonly isGateClosed: boolean;
  /** The items that wait for a person to give or agree a mark. */
  readonly waiting: readonly ItemResult[];
  readonly adjust: number;
  readonly comment: string;
  readonly total: number | null;
  readonly max: number;
}

/** Where a student stands. If they are not settled, the marks are those that settling would give. */
export function standingOf(student: Case): Standing {
  const [decision, rival] = latestOf(student.decisions);
  if (!rival) return standingUnder(student, decision);
  return { ...standingUnder(student, undefined), state: "clash", total: null };
}

/** Where a student would stand if this were their last decision. */
export function standingUnder(student: Case, decision: Decision | undefined): Standing {
  const { result, gate } = student;
  const maxima = maximaOf(result);
  const isSameWork =
    decision?.work === student.work && isDeepStrictEqual({ ...decision.max }, maxima);
  // A person's mark lasts as long as its item's maximum, and their agreement as long as the work.
  const given = Object.fromEntries(
    Object.entries(decision?.marks ?? {}).filter(([id]) => maxima[id] === decision!.max[id]),
  );
  const agreed = isSameWork ? decision.accepted : {};

  // Format 1 told people that their marks do not move the gate, and they decided accordingly.
  const movers = decision?.isFormat1 ? {} : given;
  const isGateClosed =
    gate && closesGate(result.items.map((one) => ({ ...one, marks: movers[one.id] ?? one.marks })));
  const items = isGateClosed ? result.items.map(heldBack) : result.items;
  const marks = Object.fromEntries(
    items.map(({ id, marks }) => [id, given[id] ?? agreed[id] ?? marks]),
  );
  const waiting = items.filter(
    ({ id, decidedBy }) =>
      !(id in given || id in agreed) &&
      (result.status === "error" || (decidedBy === "person" && !isGateClosed)),
  );

  const { adjust = 0, comment = "" } = decision ?? {};
  const max = sumOf(items, "max");
  const sum = Object.values(marks).reduce((all: number, mark) => all + (mark ?? 0), adjust);
  const hasTotal = result.status === "marked" || (isSameWork && waiting.length === 0);
  const total = hasTotal ? Math.min(max, Math.max(0, Math.round(100 * sum) / 100)) : null;
  const state = stateOf(result, decision, isSameWork, waiting.length > 0);
  return { state, items, marks, given, agreed, isGateClosed, waiting, adjust, comment, total, max };
}

function stateOf(
  { status }: Result,
  decision: Decision | undefined,
  isSameWork: boolean,
  isWaiting: boolean,
): State {
  if (!decision) return status === "error" ? "not marked" : isWaiting ? "to do" : "final";
  if (!isSameWork) return "changed";
  if (!decision.settles) return "to do";
  return isWaiting ? "changed" : "settled";
}

export function needsPerson({ state }: Standing): boolean {
  return state !== "settled" && state !== "final";
}

export function maximaOf({ items }: Result): Marks {
  return Object.fromEntries(items.map(({ id, max }) => [id, max]));
}

/** Tells whether the gate has opened on a result in format 1, which kept no suggestions behind it. */
export function lacksSuggestions(student: Case): boolean {
  const { waiting } = standingOf(student);
  return student.result.status === "marked" && waiting.some(({ marks }) => marks === null);
}

/** Returns a result as the marker reports it when no person has decided anything. */
export function withGate({ result, gate }: Pick<Case, "result" | "gate">): Result {
  const { items, total } = standingUnder({ result, gate, work: "", decisions: [] }, undefined);
  return { ...result, items, total };
}
