// Which mark each item gets, and the gate: a person's items wait until die, player and game have each
// earned something. The reports, the review and the export all take their marks from `marksOf`.

import { listed } from "../lists";
import { addUp, type Note, notesOf, type Result, sumOf, withNotes } from "./result";
import { isGating, type ItemResult } from "./rubric/rubric";

/** Marks by the id of their item. */
export type Marks = Readonly<Record<string, number>>;

export interface GatedMarks {
  /** Null is an item that has no mark: the gate holds it back, or the marker has no suggestion. */
  readonly marks: Readonly<Record<string, number | null>>;
  readonly isGateClosed: boolean;
}

/**
 * An item's mark is a person's, else a ruling's, else the marker's. Then, if the course has a gate and
 * those marks close it, it holds back each of a person's items that no person has marked.
 */
export function marksOf(
  items: readonly Pick<ItemResult, "id" | "decidedBy" | "marks">[],
  hasGate: boolean,
  given: Marks = {},
  ruled: Marks = {},
): GatedMarks {
  const markOf = ({ id, marks }: (typeof items)[number]): number | null =>
    given[id] ?? ruled[id] ?? marks;
  const gated = items.filter(({ decidedBy }) => decidedBy === "person");
  const isGateClosed =
    hasGate && gated.length > 0 && items.some((item) => isGating(item) && markOf(item) === 0);
  const marks = Object.fromEntries(items.map((item) => [item.id, markOf(item)]));
  if (isGateClosed) for (const { id } of gated) marks[id] = given[id] ?? null;
  return { marks, isGateClosed };
}

export function sumOfMarks(marks: GatedMarks["marks"], adjust = 0): number {
  return addUp([adjust, ...Object.values(marks)]);
}

/** Returns the marker's result as it is reported where no person has yet decided anything. */
export function underGate<One extends Result>(result: One, hasGate: boolean): One {
  if (!marksOf(result.items, hasGate).isGateClosed) return result;
  const items = result.items.map(heldBack);
  return { ...withNotes(result, gateNote(result.items)), items, total: sumOf(items, "marks") };
}

/** Returns an item as it is shown behind a closed gate. */
export function heldBack(item: ItemResult): ItemResult {
  if (item.decidedBy !== "person") return item;
  const checks = item.checks.map((check) => ({
    ...check,
    status: "skipped" as const,
    findings: [],
  }));
  return { ...item, marks: null, isHeldBack: true, findings: [], checks };
}

/** Tells a person what the gate costs a student for whom it is closed. */
export function gateNote(items: readonly ItemResult[], given?: Marks, ruled?: Marks): Note[] {
  const { marks } = marksOf(items, false, given, ruled);
  const unmarked = Object.keys(marks).filter((id) => marks[id] === null);
  const more = unmarked.length > 0 ? `, plus a person's marks for ${listed(unmarked)}` : "";
  return notesOf("gate", [
    `the gate is closed; without it the total would be ${sumOfMarks(marks)}${more}`,
  ]);
}
