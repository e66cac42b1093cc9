// Decides whether a program played on the board that it was given. If it did not, that game cannot fail any
// rule.

import { squash } from "../../engine/formats/lines";
import type { Game } from "../../engine/rules";
import { highestRoll } from "../../engine/turn";
import type { Events } from "../events";
import { pathFrom } from "./movement";
import type { Step } from "./steps";

export interface BoardSigns {
  /** How many of the board's snakes and ladders were taken, even if wrongly. */
  readonly ownJumps: number;
  /** How many distinct long moves match none of the board's snakes and ladders. */
  readonly otherJumps: number;
  /** Whether the output repeats the input: the players' names or, in the classroom game, the board. */
  readonly echoes: boolean;
  /** Whether someone moved who is not one of the players, which shows that the input was misread. */
  readonly hasStrangers: boolean;
  /** Whether someone went further past the last square than one move can. */
  readonly isBigger: boolean;
}

export function boardSigns(
  game: Game,
  events: Events,
  steps: readonly Step[],
  output: string,
): BoardSigns {
  const { board, rules, players, layout } = game;
  const last = board.getLength();
  // Generous, so that a wrong move, or one under other rules, is not taken for a jump.
  const reach = 3 * highestRoll(rules) + 1;
  const [own, others] = [new Set<number>(), new Set<string>()];
  for (const step of steps.filter(({ move, isUnprinted }) => !move.isCancelled && !isUnprinted)) {
    const { from, to, move } = step;
    const jump = jumpTaken(game, step);
    const mayGoBack = from + reach > last || (move.roll === undefined && rules.onMax === "again");
    if (jump !== undefined) own.add(jump);
    else if (to > from + reach || (to < from && !mayGoBack))
      others.add(`${from + (move.roll ?? 0)} ${to}`);
  }
  const movers = new Set(steps.map(({ move }) => move.name));
  const echoes =
    layout === "classroom"
      ? squash(output).includes(squash(board.toString()))
      : movers.size >= Math.min(2, players.length);
  const isBigger = steps.some(({ to }) => to > last + reach);
  return {
    ownJumps: own.size,
    otherJumps: others.size,
    echoes,
    hasStrangers: events.hasStrangers,
    isBigger,
  };
}

/** Returns the start of the board's jump that a step took: rightly, backwards, or from a square beside it. */
function jumpTaken({ board, rules }: Game, { move, from, to }: Step): number | undefined {
  const most = highestRoll(rules) * (rules.onMax === "none" ? 1 : 3);
  const [lowest, highest] = move.roll === undefined ? [1, most] : [move.roll, move.roll];
  const isLanding = (square: number): boolean =>
    square >= from + lowest - 1 && square <= from + highest + 1;
  if (isLanding(to)) return undefined;
  return [...board.getSnakes(), ...board.getLadders()].find(
    ([start, end]) =>
      (isLanding(start) && pathFrom(board, end).includes(to)) || (isLanding(end) && to === start),
  )?.[0];
}

/**
 * Tells whether the game's jumps are this board's. One match is not enough, as another board may share
 * a jump by chance.
 */
export function showsJumps({ ownJumps, otherJumps, hasStrangers }: BoardSigns): boolean {
  return !hasStrangers && ownJumps >= 2 + 2 * otherJumps;
}

export function showsBoard(signs: BoardSigns): boolean {
  return showsJumps(signs) || (signs.echoes && signs.otherJumps === 0 && !signs.hasStrangers);
}
