// Finds out from which squares the last square can be reached.

import { Agenda } from "./agenda";
import type { Game } from "./rules";
import { eachTurn } from "./turn";

// A square's mark is one of these, or its place (from 1) among the squares still being searched.
const UNSEEN = 0;
const FINISHES = -1;
const STUCK = -2;

const searches = new WeakMap<Game, { marks: Int32Array; agenda: Agenda }>();

/** Tells whether a player whose turn ends on a square can still finish. */
export function canFinish(game: Game, square: number): boolean {
  let state = searches.get(game);
  if (!state) {
    const last = game.board.getLength();
    state = { marks: new Int32Array(last + 1).fill(FINISHES, last), agenda: new Agenda(last) };
    searches.set(game, state);
  }
  if (state.marks[square] === UNSEEN) search(game, square, state.marks, state.agenda);
  return state.marks[square] === FINISHES;
}

/** Returns the lowest square that a player can reach and cannot finish from, if there is one. */
export function lowestStuckSquare(game: Game): number | undefined {
  const reached = new Set([game.start]);
  for (const square of reached) {
    if (square < game.board.getLength()) eachTurn(game, square, ({ to }) => reached.add(to));
  }
  return [...reached].sort((a, b) => a - b).find((square) => !canFinish(game, square));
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
function search(game: Game, from: number, marks: Int32Array, agenda: Agenda): void {
  const open: number[] = [];
  const path: number[] = [];
  const groupStarts: number[] = [];
  let finishes = false;

  function enter(square: number): void {
    marks[square] = open.push(square);
    groupStarts.push(open.length);
    const depth = path.push(square);
    eachTurn(game, square, ({ to }) => {
      const mark = marks[to]!;
      if (mark === FINISHES) finishes = true;
      else if (mark === UNSEEN) agenda.push(to, depth);
      else if (mark !== STUCK) while (groupStarts.at(-1)! > mark) groupStarts.pop();
    });
  }

  function backTo(depth: number): void {
    while (path.length > depth) {
      if (marks[path.pop()!] !== groupStarts.at(-1)) continue;
      for (const member of open.splice(groupStarts.pop()! - 1)) marks[member] = STUCK;
    }
  }

  agenda.push(from, 0);
  for (let next = agenda.pop(); next; next = agenda.pop()) {
    if (finishes) continue; // Leaves the agenda empty for the next search.
    backTo(next.depth);
    enter(next.square);
  }
  for (const square of open) marks[square] = finishes ? FINISHES : STUCK;
}
