// Finds out from which squares the last square can be reached.

import type { Game } from "./rules";
import { possibleTurns } from "./turn";

// A square's mark is one of these, or its place (from 1) among the squares still being searched.
const UNSEEN = 0;
const FINISHES = -1;
const STUCK = -2;

const marksByGame = new WeakMap<Game, Int32Array>();

/** Tells whether a player whose turn ends on a square can still finish. */
export function canFinish(game: Game, square: number): boolean {
  let marks = marksByGame.get(game);
  if (!marks) {
    marks = new Int32Array(game.board.getLength() + 1);
    marks[game.board.getLength()] = FINISHES;
    marksByGame.set(game, marks);
  }
  if (marks[square] === UNSEEN) search(game, square, marks);
  return marks[square] === FINISHES;
}

/** Throws unless the last square can be reached from the start. */
export function requireWinnable(game: Game): void {
  if (canFinish(game, game.start)) return;
  throw new RangeError(
    `this board cannot be won: square ${game.board.getLength()} cannot be reached from square ` +
      `${game.start} under these rules`,
  );
}

/**
 * Searches depth first, highest roll first, and stops at the first square known to finish.
 * It tracks strongly connected groups (the path-based method), so that every square it opens gets
 * a final answer and none is searched twice: a group that runs out of moves is stuck, and on
 * success every open square leads to the current path.
 */
function search(game: Game, from: number, marks: Int32Array): void {
  const open: number[] = [];
  const groupStarts: number[] = [];
  const todo = [from]; // A square to enter, or ~square to leave.
  for (let square; (square = todo.pop()) !== undefined;) {
    if (square < 0) {
      if (groupStarts.at(-1) !== marks[~square]) continue;
      for (const member of open.splice(groupStarts.pop()! - 1)) marks[member] = STUCK;
    } else if (marks[square] === UNSEEN) {
      marks[square] = open.push(square);
      groupStarts.push(open.length);
      const ends = possibleTurns(game, square).map((turn) => turn.to);
      if (ends.some((end) => marks[end] === FINISHES)) break;
      todo.push(~square, ...ends);
    } else if (marks[square] !== STUCK) {
      while (groupStarts.at(-1)! > marks[square]!) groupStarts.pop();
    }
  }
  for (const square of open) marks[square] = FINISHES;
}
