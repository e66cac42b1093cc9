// One player's game as a Markov chain: a state is the square on which a turn begins.

import { rollChances } from "../dice";
import type { Game } from "../rules";
import { canFinish } from "../stuck";
import { possibleTurns, type Turn } from "../turn";
import type { Progress } from "./progress";

/** Where one turn from a state leads. The chances, with `finish` and `stuck`, add up to 1. */
export interface Transitions {
  readonly targets: readonly number[];
  readonly chances: readonly number[];
  readonly finish: number;
  readonly stuck: number;
}

export interface Chain {
  /**
   * A row for each reachable square from which the game can be won: first the tails, which are the
   * squares that a turn can go back to, then the others, each in board order.
   */
  readonly rows: readonly Transitions[];
  /** How many of the rows are tails. */
  readonly tails: number;
  /** The starting square's row. */
  readonly start: number;
  readonly stuckSquares: readonly number[];
  /** The turns of one shortest game. */
  readonly shortest: readonly Turn[];
}

/** Builds the chain of a game that can be won. */
export function chainOf(game: Game, progress?: Progress): Chain {
  const last = game.board.getLength();
  const chanceOfRoll = rollChances(game.rules);
  const arrivals = new Map<number, Turn | null>([[game.start, null]]);
  const ends = new Map<number, Map<number, number>>();
  const tails = new Set<number>();
  for (const square of arrivals.keys()) {
    if (square === last) continue;
    progress?.("Listing turns", ends.size / last);
    const chances = new Map<number, number>();
    for (const turn of possibleTurns(game, square)) {
      const chance = turn.rolls.reduce((product, roll) => product * chanceOfRoll[roll]!, 1);
      chances.set(turn.to, (chances.get(turn.to) ?? 0) + chance);
      if (turn.to < square) tails.add(turn.to);
      if (!arrivals.has(turn.to)) arrivals.set(turn.to, turn);
    }
    ends.set(square, chances);
  }

  const squares = [...ends.keys()].sort((a, b) => a - b);
  const live = squares
    .filter((square) => canFinish(game, square))
    .sort((a, b) => Number(tails.has(b)) - Number(tails.has(a)));
  const states = new Map(live.map((square, state) => [square, state]));
  const shortest: Turn[] = [];
  for (let turn = arrivals.get(last); turn; turn = arrivals.get(turn.from)) shortest.push(turn);
  return {
    rows: live.map((square) => rowOf(ends.get(square)!, states, last)),
    tails: live.filter((square) => tails.has(square)).length,
    start: states.get(game.start)!,
    stuckSquares: squares.filter((square) => !states.has(square)),
    shortest: shortest.reverse(),
  };
}

function rowOf(ends: Map<number, number>, states: Map<number, number>, last: number): Transitions {
  const row = { targets: [] as number[], chances: [] as number[], finish: 0, stuck: 0 };
  ends.forEach((chance, square) => {
    const state = states.get(square);
    if (state === undefined) {
      row[square === last ? "finish" : "stuck"] += chance;
    } else {
      row.targets.push(state);
      row.chances.push(chance);
    }
  });
  return row;
}
