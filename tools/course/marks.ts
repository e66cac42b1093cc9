// What is their mark? The one place that works it out, from the marker's result, the rulings
// and people's decisions.

import { isDeepStrictEqual } from "node:util";
import { nearMissIn } from "../marker/gate";
import { type Result, sumOf } from "../marker/result";
import {
  awaitsPerson,
  type CheckResult,
  closesGate,
  heldBack,
  type ItemResult,
} from "../marker/rubric/rubric";
import type { Decision } from "./record/decisions";
import { inForce } from "./record/history";
import { checkKey, type Ruling, type RulingsInForce } from "./record/rulings";

/** All that a mark follows from. */
export interface Case {
  readonly result: Result;
  readonly gate: boolean;
  /** The fingerprint of the work that stands. */
  readonly work: string;
  readonly decisions: readonly Decision[];
  /** Those that do not leave the student out. */
  readonly rulings: RulingsInForce;
}

/** "final" needs no decision: the gate is closed on more than one slip, or no item is a person's. */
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
  /** The rulings on the checks that the student fails, and the marks that those give. */
  readonly rulings: readonly Ruling[];
  readonly ruled: Marks;
  /** The checks that the student fails on which two rulings clash. */
  readonly disputed: readonly string[];
  readonly isGateClosed: boolean;
  /** Whether the gate would be the other way but for a ruling. */
  readonly isGateRuled: boolean;
  /** The items that wait for a person to give or agree a mark. */
  readonly waiting: readonly ItemResult[];
  readonly adjust: number;
  readonly comment: string;
  /** Null while a mark is missing that has no suggestion. */
  readonly total: number | null;
  readonly max: number;
}

/** Where a student stands. If they are not settled, the marks are those that settling would give. */
export function standingOf(student: Case): Standing {
  const [decision, rival] = inForce(student.decisions);
  const standing = standingUnder(student, rival ? undefined : decision);
  return rival || standing.disputed.length > 0
    ? { ...standing, state: "clash", total: null }
    : standing;
}

/** Where a student would stand if this were their last decision. */
export function standingUnder(student: Case, decision: Decision | undefined): Standing {
  const { result } = student;
  const maxima = maximaOf(result);
  const isSameWork =
    decision?.work === student.work && isDeepStrictEqual({ ...decision.max }, maxima);
  // A person's mark lasts as long as its item's maximum, and their agreement as long as the work.
  const lasting = Object.fromEntries(
    Object.entries(decision?.marks ?? {}).filter(([id]) => maxima[id] === decision!.max[id]),
  );
  const { isGateClosed, isGateRuled } = gateOf(student, lasting);
  // A ruling has the same effect on the gate for everyone, whether they are settled or not.
  const isHeldBack = isGateClosed && (isGateRuled || decision?.isGateRuled);
  const agreed = isSameWork && !isHeldBack ? decision.accepted : {};
  // A mark for an item of the course's own stands in place of an agreement, and is held back with those.
  const wasOpen = decision?.isGateRuled || Object.keys(decision?.accepted ?? {}).length > 0;
  const given = { ...lasting };
  if (isHeldBack && wasOpen)
    for (const { id } of result.items.filter(awaitsPerson)) delete given[id];

  const items = isGateClosed ? result.items.map(heldBack) : result.items;
  const ruled = ruledMarks(items, student.rulings);
  const marks = Object.fromEntries(
    items.map(({ id, marks }) => [id, given[id] ?? ruled[id] ?? agreed[id] ?? marks]),
  );
  const waiting = items.filter(
    ({ id, decidedBy }) =>
      !(id in given || id in agreed) &&
      (result.status === "error" || (decidedBy === "person" && !isGateClosed)),
  );

  const { adjust = 0, comment = "" } = decision ?? {};
  const max = sumOf(items, "max");
  const sum = sumOfMarks(marks, adjust);
  const hasTotal =
    result.status === "marked" ? !waiting.some(awaitsPerson) : isSameWork && waiting.length === 0;
  const total = hasTotal ? Math.min(max, Math.max(0, Math.round(100 * sum) / 100)) : null;
  const facts = { items, marks, given, agreed, ruled, isGateClosed, isGateRuled, waiting };
  const state = stateOf(result, decision, isSameWork, facts);
  return { state, ...facts, ...rulingsOn(items, student.rulings), adjust, comment, total, max };
}

/** Adds up some marks, before the total is rounded and kept in range. */
export function sumOfMarks(marks: Standing["marks"], adjust = 0): number {
  return Object.values(marks).reduce((sum: number, mark) => sum + (mark ?? 0), adjust);
}

function gateOf(
  { result: { items }, gate, rulings }: Case,
  given: Marks,
): Pick<Standing, "isGateClosed" | "isGateRuled"> {
  const isClosedUnder = (marks: Marks): boolean =>
    gate && closesGate(items.map((item) => ({ ...item, marks: marks[item.id] ?? item.marks })));
  const isGateClosed = isClosedUnder({ ...ruledMarks(items, rulings), ...given });
  return { isGateClosed, isGateRuled: isGateClosed !== isClosedUnder(given) };
}

/** An item on which a ruling gives a mark earns the least that any of its failed checks is worth. */
export function ruledMarks(items: readonly ItemResult[], rulings: RulingsInForce): Marks {
  const ruled: Record<string, number> = {};
  for (const item of items) {
    const failed = failedChecks(item);
    const marks = failed.map((check) => {
      const [ruling, rival] = rulingsCovering(check, rulings);
      return ruling && !rival && ruling.max === item.max ? ruling.mark : null;
    });
    if (marks.some((mark) => mark !== null))
      ruled[item.id] = Math.min(...marks.map((mark, i) => mark ?? failed[i]!.worth ?? item.marks!));
  }
  return ruled;
}

function rulingsOn(
  items: readonly ItemResult[],
  inForce: RulingsInForce,
): Pick<Standing, "rulings" | "disputed"> {
  const all = [
    ...new Set(items.flatMap(failedChecks).map((check) => rulingsCovering(check, inForce))),
  ];
  return {
    rulings: all.flatMap((versions) => (versions.length === 1 ? versions : [])),
    disputed: all.filter((versions) => versions.length > 1).map(([first]) => first!.check),
  };
}

function rulingsCovering(
  { id, says, partOf = "" }: CheckResult,
  rulings: RulingsInForce,
): readonly Ruling[] {
  return rulings.get(checkKey(id, says)) ?? rulings.get(partOf) ?? [];
}

export function failedChecks({ checks }: ItemResult): CheckResult[] {
  return checks.filter(({ status }) => status === "failed");
}

function stateOf(
  result: Result,
  decision: Decision | undefined,
  isSameWork: boolean,
  {
    waiting,
    isGateClosed,
    isGateRuled,
  }: Pick<Standing, "waiting" | "isGateClosed" | "isGateRuled">,
): State {
  if (!decision && result.status === "error") return "not marked";
  const isNearMiss = isGateClosed && nearMissIn(result).length > 0;
  if (!decision) return waiting.length > 0 || isNearMiss ? "to do" : "final";
  if (!isSameWork) return "changed";
  if (!decision.settles) return "to do";
  if (waiting.length === 0) return "settled";
  return isGateRuled ? "to do" : "changed";
}

/** The student's own comment, and then each ruling's, once. */
export function allComments({ comment, rulings }: Standing): string {
  const comments = new Set([comment, ...rulings.map((ruling) => ruling.comment)]);
  return [...comments].filter(Boolean).join("\n");
}

/** Returns the items with the marks that stand in place of the marker's. */
export function itemsAsMarked({ items, marks }: Standing): ItemResult[] {
  return items.map((item) => ({ ...item, marks: marks[item.id] ?? null }));
}

export function needsPerson({ state }: Standing): boolean {
  return state !== "settled" && state !== "final";
}

export function maximaOf({ items }: Result): Marks {
  return Object.fromEntries(items.map(({ id, max }) => [id, max]));
}
