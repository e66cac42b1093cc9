// Works out a student's standing: their marks after rulings and decisions, and whether those are still the
// marks that a person saw.

import { type GatedMarks, heldBack, type Marks, marksOf, sumOfMarks } from "../marker/gate";
import { attentionIn, type Result, sumOf } from "../marker/result";
import type { CheckResult, ItemResult } from "../marker/rubric/rubric";
import type { Decision, Seen } from "./record/decisions";
import { inForce } from "./record/history";
import { checkKey, type Ruling, type RulingsInForce } from "./record/rulings";

/** Everything that a student's marks depend on. */
export interface MarkInputs {
  readonly result: Result;
  readonly gate: boolean;
  /** The `codeHash` of the current work. */
  readonly work: string;
  readonly decisions: readonly Decision[];
  /** The current rulings, apart from those that exclude this student. */
  readonly rulings: RulingsInForce;
}

/** "final" needs no decision: no item of the course is a person's, and the work needs no attention. */
export type State = "to do" | "settled" | "changed" | "clash" | "final" | "not marked";

export interface Standing extends GatedMarks {
  readonly state: State;
  /** The marker's items, without the suggestions that a closed gate holds back. */
  readonly items: readonly ItemResult[];
  /** The marks that a person gave, and that still count. */
  readonly given: Marks;
  /** The rulings on the checks that the student fails, and the marks that those give. */
  readonly rulings: readonly Ruling[];
  readonly ruled: Marks;
  /** The checks that the student fails on which two rulings clash. */
  readonly disputed: readonly string[];
  /** The items that have no suggestion, and wait for a person's mark. */
  readonly unmarked: readonly ItemResult[];
  /** What has changed since the last decision, in words. */
  readonly changes: readonly string[];
  readonly adjust: number;
  readonly comment: string;
  /** Null while an item is unmarked. */
  readonly total: number | null;
  readonly max: number;
}

type Check = Omit<CheckResult, "findings">;

/** The class page asks for each student's standing several times. */
const cache = new WeakMap<MarkInputs, Standing>();

/** If a student is not settled, the marks are those that settling would give. */
export function standingOf(student: MarkInputs): Standing {
  if (!cache.has(student)) {
    const [decision, rival] = inForce(student.decisions);
    const standing = standingUnder(student, rival ? undefined : decision);
    const isClash = rival || standing.disputed.length > 0;
    cache.set(student, isClash ? { ...standing, state: "clash", total: null } : standing);
  }
  return cache.get(student)!;
}

/** Returns the standing that a student would have if this were their last decision. */
export function standingUnder(student: MarkInputs, decision: Decision | undefined): Standing {
  const { result, gate } = student;
  const maxima = maximaOf(result);
  // A person's mark is dropped if its item's maximum has changed.
  const given = Object.fromEntries(
    Object.entries(decision?.marks ?? {}).filter(([id]) => maxima[id] === decision!.max[id]),
  );
  const ruled = ruledMarks(result.items, student.rulings);
  const { marks, isGateClosed } = marksOf(result.items, gate, given, ruled);
  const items = isGateClosed ? result.items.map(heldBack) : result.items;
  const isError = result.status === "error";
  const unmarked = items.filter(({ id }) => marks[id] === null && (isError || !isGateClosed));
  const changes = decision
    ? changesSince(decision, student, { marks, isGateClosed, unmarked })
    : [];

  const { adjust = 0, comment = "" } = decision ?? {};
  const max = sumOf(items, "max");
  // Marks typed for earlier work must not give a total to new work that could not be opened.
  const hasTotal = unmarked.length === 0 && !(isError && changes.length > 0);
  const total = hasTotal ? totalOf(marks, adjust, max) : null;
  const state = stateOf(result, decision, changes);
  const facts = { state, items, marks, given, ruled, isGateClosed, unmarked, changes };
  return { ...facts, ...rulingsOn(items, student.rulings), adjust, comment, total, max };
}

function totalOf(marks: Standing["marks"], adjust: number, max: number): number {
  return Math.min(max, Math.max(0, sumOfMarks(marks, adjust)));
}

function stateOf(
  result: Result,
  decision: Decision | undefined,
  changes: readonly string[],
): State {
  if (changes.length > 0) return "changed";
  if (decision) return decision.settles ? "settled" : "to do";
  if (result.status === "error") return "not marked";
  const hasPersonsItem = result.items.some(({ decidedBy }) => decidedBy === "person");
  return hasPersonsItem || attentionIn(result).length > 0 ? "to do" : "final";
}

/** Picks the parts of the marker's result that are saved with a decision. */
export function seenIn({ items }: Result): Seen["items"] {
  return items.map(({ id, max, marks, decidedBy, checks }) => {
    const failed = failedChecks({ checks }).map(({ id, says, worth, partOf }) => ({
      id,
      says,
      status: "failed" as const,
      worth,
      partOf,
    }));
    return { id, max, marks, decidedBy, checks: failed };
  });
}

/** Returns the marks that a person saw when deciding, updated by any rulings since. */
export function marksDecided(
  { seen, marks: given, adjust }: Decision,
  rulings: RulingsInForce,
): Pick<Standing, "marks" | "total"> {
  const { marks } = marksOf(seen.items, seen.gate, given, ruledMarks(seen.items, rulings));
  return { marks, total: totalOf(marks, adjust, sumOf(seen.items, "max")) };
}

function changesSince(
  decision: Decision,
  { work, result, rulings }: MarkInputs,
  now: Pick<Standing, "marks" | "isGateClosed" | "unmarked">,
): string[] {
  const maxima = maximaOf(result);
  const changes = rubricChanges(decision, maxima);
  if (decision.work !== work) return ["new work has come", ...changes];
  if (!decision.settles) return changes;
  if (decision.seen.isGateClosed && !now.isGateClosed) return [...changes, "the gate has opened"];
  const before = marksDecided(decision, rulings).marks;
  const ofMarks = Object.entries(now.marks).flatMap(([id, mark]) => {
    if (now.unmarked.some((item) => item.id === id)) return `${id} now has no suggested mark`;
    if (mark === before[id] || decision.max[id] !== maxima[id]) return [];
    return `${id} was ${before[id] ?? "held back"}, and is now ${mark ?? "held back"}`;
  });
  return [...changes, ...ofMarks];
}

function rubricChanges({ max: before, marks: given }: Decision, now: Marks): string[] {
  return Object.keys({ ...before, ...now })
    .filter((id) => before[id] !== now[id])
    .map((id) => {
      const dropped =
        id in given ? `, so the mark of ${given[id]} that was typed in no longer counts` : "";
      return `${id} was out of ${before[id] ?? 0}, and is now out of ${now[id] ?? 0}${dropped}`;
    });
}

/** Returns the marks that rulings give. If an item has several failed checks, it gets the lowest of their marks. */
export function ruledMarks(
  items: readonly (Pick<ItemResult, "id" | "max" | "marks"> & { checks: readonly Check[] })[],
  rulings: RulingsInForce,
): Marks {
  const ruled: Record<string, number> = {};
  for (const item of items) {
    const failed = failedChecks(item);
    const marks = failed.map((check) => {
      const [ruling, rival] = rulingsCovering(check, rulings).at(-1) ?? [];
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
  const failed = items.flatMap(failedChecks);
  const all = [...new Set(failed.flatMap((check) => rulingsCovering(check, inForce)))];
  return {
    rulings: all.flatMap((versions) => (versions.length === 1 ? versions : [])),
    disputed: all.filter((versions) => versions.length > 1).map(([first]) => first!.check),
  };
}

/**
 * Returns the check's own ruling and, unless that gives a mark, the one on "any rule of a turn". Each
 * is a list, since two versions may clash.
 */
function rulingsCovering(
  { id, says, partOf = "" }: Check,
  rulings: RulingsInForce,
): (readonly Ruling[])[] {
  const own = rulings.get(checkKey(id, says));
  const wider = own?.some(({ mark }) => mark !== null) ? undefined : rulings.get(partOf);
  return [own, wider].filter((versions) => versions !== undefined);
}

export function failedChecks<One extends Check>({ checks }: { checks: readonly One[] }): One[] {
  return checks.filter(({ status }) => status === "failed");
}

/** The student's own comment, and then each ruling's, once. */
export function allComments({ comment, rulings }: Standing): string {
  const comments = new Set([comment, ...rulings.map((ruling) => ruling.comment)]);
  return [...comments].filter(Boolean).join("\n");
}

/** Returns the items with the student's actual marks in place of the marker's. */
export function itemsAsMarked({ items, marks }: Standing): ItemResult[] {
  return items.map((item) => ({ ...item, marks: marks[item.id] ?? null }));
}

export function needsPerson({ state }: Standing): boolean {
  return state !== "settled" && state !== "final";
}

export function maximaOf({ items }: Result): Marks {
  return Object.fromEntries(items.map(({ id, max }) => [id, max]));
}
