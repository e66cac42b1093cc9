// Decides on which square a printed move ended. A program may print a jump on a later line, or not at all, so
// the start of the player's next move is the best evidence.

import type { Game } from "../../engine/rules";
import type { MoveEvent } from "../events";
import { WINS } from "../phrases";
import { pathFrom } from "./movement";

export interface End {
  readonly to: number;
  /** Whether another square fits the text just as well. */
  readonly isUnsure?: boolean;
}

export function endOfMove(game: Game, move: MoveEvent, from: number, next?: MoveEvent): End {
  const { board } = game;
  const { roll } = move;
  if (roll === undefined) return { to: move.squares[0]! };
  const squares = reached(move, from);
  const path = pathOf(game, from, roll);
  const right = path.at(-1)!;
  const told = toldEnd(game, move, from, path);
  if (next?.from === told) return { to: told };
  const [first] = squares;
  const isOnWay = first === undefined || path.includes(first) || first > board.getLength();
  const readings = new Set([
    told,
    ...(isOnWay ? path.toReversed() : []),
    ...squares,
    ...(move.hasRefusal ? [from] : []),
  ]);
  // Numbers printed after a win, such as a count of rolls, are not a move.
  const isLast = !next || (told === board.getLength() && next.squares.length === 0);
  if (isLast) return { to: told, isUnsure: told !== right && readings.has(right) };
  const [to = told, rival] = [...readings].filter((square) => startsFrom(game, next, square));
  return { to, isUnsure: rival !== undefined };
}

/**
 * Lists the squares that a move reached, without its starting square, which some programs print too:
 * "old position 3, new position 7".
 */
function reached({ squares, from }: MoveEvent, start: number): number[] {
  return from === undefined && squares[0] === start && squares.length > 1
    ? squares.slice(1)
    : squares;
}

/** Lists the squares on which a move lands and then jumps, by the rules. */
function pathOf({ board }: Game, from: number, roll: number): number[] {
  const landing = board.getLanding(from, roll);
  return landing === null ? [from] : pathFrom(board, landing);
}

/** Reads the end from the move's own lines. */
function toldEnd({ board }: Game, move: MoveEvent, from: number, path: readonly number[]): number {
  const { roll, after, isRefused, hasRefusal } = move;
  const squares = reached(move, from);
  const [first] = squares;
  const [right, last] = [path.at(-1)!, board.getLength()];
  const mentions = (square: number): boolean =>
    squares.includes(square) || after.some(({ text }) => text.match(/\d+/g)?.includes(`${square}`));
  const declaresWin = after.some(({ text }) => WINS.test(text));
  if (right === last && declaresWin && (first === undefined || path.includes(first))) return last;
  if (first === undefined) return !hasRefusal && mentions(right) ? right : from;
  const isHeldBack = (isRefused && from + roll! >= last) || (hasRefusal && first > last);
  if (isHeldBack && !(declaresWin && first === last))
    return right !== last && squares.includes(right) ? right : from;
  return path.includes(first) && mentions(right) ? right : first;
}

/** Tells whether a move could have started on a square. */
export function startsFrom(game: Game, move: MoveEvent, square: number): boolean {
  const { from, roll, squares, hasRefusal } = move;
  const last = game.board.getLength();
  if (from !== undefined) return from === square;
  if (roll === undefined || !Number.isInteger(roll) || move.isCancelled) return true;
  if (square < 0 || square >= last) return false;
  const path = pathOf(game, square, roll);
  if (squares.length === 0) return square + roll > last || !hasRefusal;
  const isPastEnd = square + roll > last && (move.isRefused || squares[0] === square + roll);
  return path.includes(reached(move, square)[0]!) || !!isPastEnd;
}
