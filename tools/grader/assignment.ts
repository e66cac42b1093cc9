// What the marker knows of an assignment. It is plain data, so that it can travel with the marker.

import type { Config } from "../../internal/config";

export type ItemId = "die" | "player" | "game" | "methods" | "turn" | "docs" | "tests";

export interface Assignment {
  readonly players: readonly [string, string];
  /** The board that students are given. */
  readonly board: Config;
  /** Each item's maximum. An item worth 0 is left out. */
  readonly marks: Readonly<Record<ItemId, number>>;
  /** Whether a person's items are inspected only if none of die, player and game earned 0. */
  readonly gate: boolean;
  /** Whether an item with only details wrong earns half. */
  readonly partialCredit: boolean;
  /** Whether students must work out a move without the board's `move`. */
  readonly ownMove: boolean;
  /** The instructor's tests. A student's copy of the marker has none. */
  readonly tests?: Tests;
}

export interface Tests {
  /** The files of the tests folder by their path in it, with TypeScript already compiled. */
  readonly files: Readonly<Record<string, string>>;
  /** The names of the tests in each test file, as the model answer showed them. */
  readonly names: Readonly<Record<string, readonly string[]>>;
  /** The folder from which jest is found. */
  readonly jestFrom: string;
}

/** Picks what decides a mark, other than the tests, out of something bigger such as a course. */
export function markingRules(assignment: Assignment): Omit<Assignment, "tests"> {
  const { players, board, marks, gate, partialCredit, ownMove } = assignment;
  return { players, board, marks, gate, partialCredit, ownMove };
}
