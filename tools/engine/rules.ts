// What a game is made of, each layout's own rules, and the limits on them.

import { printable, quote, requireRange } from "../../internal/errors";
import type { SLBoard } from "../../SLBoard";

/** The words that each option accepts. */
export const CHOICES = {
  layout: ["classroom", "basic", "extended"],
  overshoot: ["clamp", "stay", "bounce"],
  onMax: ["none", "add", "again"],
  until: ["first", "last"],
} as const;

type Choice<Option extends keyof typeof CHOICES> = (typeof CHOICES)[Option][number];

/** A kind of file, which also picks the game's output and its default rules. */
export type Layout = Choice<"layout">;

export interface Rules {
  /** The faces on each die. */
  readonly faces: number;
  /** The dice whose sum is one roll. */
  readonly dice: number;
  /** What a move past the last square does. */
  readonly overshoot: Choice<"overshoot">;
  /** What the highest roll does. */
  readonly onMax: Choice<"onMax">;
  /** Whether play ends at the first finisher, or goes on until one player is left. */
  readonly until: Choice<"until">;
  /** The turns, of all players together, after which a game is stopped. */
  readonly maxTurns: number;
}

/** Options that override both the file and the layout's defaults. */
export interface GameOptions extends Partial<Rules> {
  readonly layout?: Layout;
  readonly players?: readonly string[];
}

/** A game that is ready to play. Playing does not change it. */
export interface Game {
  readonly layout: Layout;
  readonly board: SLBoard;
  readonly players: readonly string[];
  /** The square on which everyone starts. */
  readonly start: number;
  readonly rules: Rules;
  /** A sentence about how the file was read, if it could have meant something else. */
  readonly note?: string;
}

export const CLASSROOM_PLAYERS = ["Aaron", "Quinn"] as const;
export const MAX_ROLL = 120;
export const MAX_PLAYERS = 1000;
const MAX_SYMBOLS = 26;
const MAX_SQUARES_TO_STUDY = 10_000;

const DEFAULTS: Record<Layout, Pick<Rules, "overshoot" | "onMax" | "until">> = {
  classroom: { overshoot: "clamp", onMax: "none", until: "first" },
  basic: { overshoot: "stay", onMax: "none", until: "first" },
  extended: { overshoot: "stay", onMax: "add", until: "last" },
};

/** Returns a layout's rules with the options applied, or throws if they are not allowed. */
export function rulesFor(layout: Layout, options: GameOptions): Rules {
  for (const [option, allowed] of Object.entries<readonly string[]>(CHOICES)) {
    const value = options[option as keyof typeof CHOICES];
    if (value !== undefined && !allowed.includes(value)) {
      throw new RangeError(`${option} is ${quote(`${value}`)}; use ${allowed.join(", ")}`);
    }
  }
  const { faces = 6, dice = 1, maxTurns = 1_000_000 } = options;
  const { onMax = DEFAULTS[layout].onMax, until = DEFAULTS[layout].until } = options;
  requireRange("the number of faces", faces, 1, MAX_ROLL);
  requireRange("the number of dice", dice, 1, MAX_ROLL);
  requireRange(`the highest roll, ${dice} dice × ${faces} faces,`, dice * faces, 1, MAX_ROLL);
  requireRange("the turn limit", maxTurns, 1, Number.MAX_SAFE_INTEGER);
  return { faces, dice, overshoot: overshootOf(layout, options), onMax, until, maxTurns };
}

/** Returns the overshoot rule, which a board needs when it is made. */
export function overshootOf(layout: Layout, options: GameOptions): Rules["overshoot"] {
  return options.overshoot ?? DEFAULTS[layout].overshoot;
}

/** Puts a game together. The board must have been made with the same overshoot rule. */
export function makeGame(
  layout: Layout,
  board: SLBoard,
  rules: Rules,
  names: readonly string[],
): Game {
  const classroom = layout === "classroom";
  requireRange("the number of players", names.length, 1, classroom ? MAX_SYMBOLS : MAX_PLAYERS);
  const players: string[] = [];
  for (const name of names) players.push(checkedName(name, players));
  return { layout, board, players, start: classroom ? 1 : 0, rules };
}

/** Returns a name with its spacing tidied, or throws if it is empty, unprintable or taken. */
export function checkedName(text: string, taken: readonly string[]): string {
  const name = text.replace(/[^\S\n-\r]+/g, " ").replace(/^ | $/g, "");
  if (name === "") throw new RangeError("a name is empty; every player needs one");
  if (printable(name) !== name) {
    throw new RangeError(`the name ${quote(name)} holds a control character; use plain text`);
  }
  if (taken.includes(name)) {
    throw new RangeError(`two players are named ${quote(name)}; names must differ`);
  }
  return name;
}

/** Throws if a board has too many squares to analyse or draw. */
export function requireSmall(squares: number, purpose: string): void {
  requireRange(`for ${purpose}, the number of squares`, squares, 2, MAX_SQUARES_TO_STUDY);
}
