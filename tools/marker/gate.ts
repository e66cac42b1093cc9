// The gate: a person's items are inspected only if none of die, player and game earned 0.

import { type Note, type Result, sumOf, withNotes } from "./result";
import { closesGate, heldBack, isGating, type ItemResult } from "./rubric/rubric";

/** Turns a result that was marked with no gate into the one that the marker reports under it. */
export function behindGate<One extends Result>(result: One): One {
  if (!closesGate(result.items)) return result;
  const items = result.items.map(heldBack);
  return { ...withNotes(result, nearMissIn(result)), items, total: sumOf(items, "marks") };
}

/** Says so if one slip closes the gate, so that a person can decide what the rest of the work is worth. */
export function nearMissIn({ items, shape }: Result): Note[] {
  // What is seen of the set-up and the turn in a game that failed is often the same slip again.
  const gameFailed = items.some(({ id, marks }) => id === "game" && marks === 0);
  const echoes = ["tests", ...(gameFailed ? ["methods", "turn"] : [])];
  const [slip, another] = items.filter((item) => hasOwnFault(item) && !echoes.includes(item.id));
  // Work has a shape only if all three files are there and the game is written.
  const isWhole = shape !== undefined && !another;
  const holdsBack = items.some(({ decidedBy }) => decidedBy === "person");
  if (!slip || !isGating(slip) || !isWhole || !holdsBack) return [];
  const follows = ({ id, checks }: ItemResult): boolean =>
    (gameFailed && (id === "methods" || id === "turn")) || checks.some((check) => check.follows);
  const mended = items.map((item) =>
    item === slip || follows(item) ? { ...item, marks: item.max } : item,
  );
  const total = `${gameFailed ? "up to " : ""}${sumOf(mended, "marks")}`;
  const text = `near miss: one fault, under "${slip.id}", closes the gate; without it the total would be ${total}`;
  return [{ kind: "near miss", text }];
}

function hasOwnFault({ marks, checks }: ItemResult): boolean {
  return marks === 0 && checks.some(({ status, follows }) => status === "failed" && !follows);
}
