// Short games that each reach one rule of a turn by plain moves alone, so that a fault in one rule
// cannot hide a fault in another. Each is stopped when its rolls run out.

import type { Config } from "../../../internal/config";
import type { Game } from "../../engine/rules";
import { highestRoll, playTurn } from "../../engine/turn";
import { type Assignment, gameOf } from "../assignment";
import { facesOf } from "./plan";

/** The rolls of each turn, with the players in turn. */
type Turns = number[][];

export function trialsFor(assignment: Assignment): { game: Game; faces: number[] }[] {
  const { rules, board } = assignment;
  const [low, high, last] = [rules.dice, highestRoll(rules), board.width ** 2];
  const big = Math.max(low, high - 1);
  const bare = { width: board.width, snakes: [], ladders: [] };
  const trial = (turns: Turns, config?: Config): { game: Game; faces: number[] } => {
    // Add spare rolls, so that a program that throws too often does not run out.
    const all = [...turns, [low], [low], [low]];
    const game = gameOf(assignment, config ?? withJumpsAside(gameOf(assignment, bare), all));
    return { game, faces: all.flat().flatMap((roll) => facesOf(roll, rules)) };
  };

  const trials = [];
  const [bottom, head] = [1 + 2 * big, 1 + 3 * low];
  if (Math.max(bottom + 1, head) < last) {
    const jumps: Config = { ...bare, snakes: [[head, 2]], ladders: [[bottom, bottom + 1]] };
    trials.push(trial([[big], [low], [big], [low], [low], [low]], jumps));
  }
  const walk = rollsFor(last - 2, low, big);
  if (walk) trials.push(trial([...walk.flatMap((roll) => [[roll], [low]]), [Math.max(2, big)]]));
  if (rules.onMax !== "none") {
    const again = [high, low];
    // The first of these trials catches a program that does not reset its count of highest rolls between
    // turns.
    trials.push(trial([again, again, again, [high, ...again], again]));
    trials.push(trial([[low], [low], [high, high, high]]));
  }
  return trials;
}

/** Splits a distance into as few rolls as it can, if it can. */
function rollsFor(distance: number, low: number, big: number): number[] | undefined {
  const count = Math.ceil(distance / big);
  if (count * low > distance) return undefined;
  return Array.from({ length: count }, (_, i) => Math.floor((distance + i) / count));
}

/**
 * A student's own board reader may need at least one snake and one ladder, so put them on squares
 * where nobody lands.
 */
function withJumpsAside(game: Game, turns: Turns): Config {
  const positions = [game.start, game.start];
  const landed = turns.flatMap((rolls, i) => {
    const left = [...rolls];
    const turn = playTurn(game, positions[i % 2]!, () => left.shift() ?? game.rules.dice);
    positions[i % 2] = turn.to;
    return turn.moves.map(({ to }) => to);
  });
  const squares = Array.from({ length: game.board.getLength() - 2 }, (_, i) => i + 2);
  const [a, b, c, d] = squares.filter((square) => !landed.includes(square));
  const width = game.board.getWidth();
  return d ? { width, snakes: [[b!, a!]], ladders: [[c!, d]] } : { width, snakes: [], ladders: [] };
}
