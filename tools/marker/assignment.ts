// What the marker knows of an assignment. It is plain data, so that it can travel with the marker.

import type { Config } from "../../internal/config";
import { SLBoard } from "../../SLBoard";
import { type Game, makeGame, type Rules, rulesFor } from "../engine/rules";

export type ItemId = "die" | "player" | "game" | "methods" | "turn" | "docs" | "tests";

/** The engine's rules that a course may set. */
export type CourseRules = Pick<Rules, "faces" | "dice" | "overshoot" | "onMax">;

export const USUAL_RULES: CourseRules = { faces: 6, dice: 1, overshoot: "clamp", onMax: "none" };

/** An item that a course adds, for a person to mark with no suggestion. */
export interface OwnItem {
  readonly id: string;
  readonly max: number;
  readonly says: string;
}

export interface Assignment {
  readonly players: readonly [string, string];
  /** The board that students are given. */
  readonly board: Config;
  readonly rules: CourseRules;
  /** Each item's maximum. An item worth 0 is left out. */
  readonly marks: Readonly<Record<ItemId, number>>;
  readonly items: readonly OwnItem[];
  /** Whether a type error costs nothing, or is a detail of `game`. */
  readonly typeErrors: "free" | "detail";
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
  const { rules, items, typeErrors } = assignment;
  return { players, board, marks, gate, partialCredit, ownMove, rules, items, typeErrors };
}

export function hasUsualRules({ rules }: Pick<Assignment, "rules">): boolean {
  return Object.entries(USUAL_RULES).every(([rule, usual]) => Reflect.get(rules, rule) === usual);
}

/** Returns the engine's game for an assignment's players and rules, on its own board or another. */
export function gameOf(
  { board, players, rules }: Pick<Assignment, "board" | "rules"> & Pick<Game, "players">,
  { width, snakes, ladders }: Config = board,
): Game {
  const made = new SLBoard(width, snakes, ladders, { overshoot: rules.overshoot });
  return makeGame("classroom", made, rulesFor("classroom", rules), players);
}

/** An assignment, with the title, board file and other details that the handout needs. */
export interface Course extends Assignment {
  /** Undefined for the default assignment. */
  readonly folder?: string;
  readonly title: string;
  readonly due?: string;
  /** Whether the starter carries the marker. */
  readonly selfCheck: boolean;
  /** The board's file, as students get it. */
  readonly boardText: string;
}
