// The turn. Playing, checking, analysing and marking all get their turns from here.

import type { Game, Rules } from "./rules";

export interface Move {
  /** The steps taken: one roll, or under `add` the sum of several. */
  readonly roll: number;
  readonly from: number;
  /** The square reached before any jump; null if an overshoot stopped the move. */
  readonly landing: number | null;
  readonly to: number;
}

export interface Turn {
  readonly from: number;
  readonly to: number;
  readonly rolls: readonly number[];
  readonly moves: readonly Move[];
  /** Whether a third highest roll sent the player back to where the turn began. */
  readonly cancelled: boolean;
}

export function highestRoll(rules: Pick<Rules, "dice" | "faces">): number {
  return rules.dice * rules.faces;
}

/** Works out one turn from a square, calling `roll` for as many rolls as the rules ask for. */
export function playTurn({ board, rules }: Game, from: number, roll: () => number): Turn {
  const rolls: number[] = [];
  const moves: Move[] = [];
  for (let at = from, steps = 0; ;) {
    const rolled = roll();
    rolls.push(rolled);
    steps += rolled;
    const again = rules.onMax !== "none" && rolled === highestRoll(rules);
    if (again && rolls.length === 3) return { from, to: from, rolls, moves, cancelled: true };
    if (again && rules.onMax === "add") continue;
    const to = board.move(at, steps);
    moves.push({ roll: steps, from: at, landing: board.getLanding(at, steps), to });
    if (!again || to === board.getLength()) return { from, to, rolls, moves, cancelled: false };
    at = to;
    steps = 0;
  }
}

/** Lists every turn that can be played from a square. */
export function possibleTurns(game: Game, from: number): Turn[] {
  const turns: Turn[] = [];
  eachTurn(game, from, (turn) => turns.push(turn));
  return turns;
}

/**
 * Visits every turn that can be played from a square. It counts up through the rolls as an
 * odometer does and lets playTurn say how many it uses, so it needs to know no rule.
 */
export function eachTurn(game: Game, from: number, visit: (turn: Turn) => void): void {
  const script: number[] = [];
  let used = 0;
  const roll = (): number => {
    if (used === script.length) script.push(game.rules.dice); // The lowest roll.
    return script[used++]!;
  };
  do {
    used = 0;
    visit(playTurn(game, from, roll));
    while (script.at(-1) === highestRoll(game.rules)) script.pop();
    if (script.length > 0) script[script.length - 1]!++;
  } while (script.length > 0);
}
