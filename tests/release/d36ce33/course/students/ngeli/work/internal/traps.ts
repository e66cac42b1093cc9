// Finds the squares from which a player with one die can never finish.

import { printable } from "./errors";

interface Board {
  getLength(): number;
  move(from: number, steps: number): number;
}

const FACES = 6;

/** Throws unless a player with one die can finish from every square that they can reach. */
export function requireNoTrap(board: Board, path: string): void {
  const trap = lowestTrap(board);
  if (trap < 0) return;
  const fault = trap === 1 ? "this board cannot be won" : "a player could get stuck";
  const cause = `square ${board.getLength()} cannot be reached from square ${trap}`;
  throw new Error(`${printable(path)}: ${fault}: ${cause}; look for six snake heads in a row`);
}

/** Follows every move forward from square 1, then back from the last square. -1 means no trap. */
function lowestTrap(board: Board): number {
  const last = board.getLength();
  // The moves that end on each square, as linked lists. A move's number is 6 × its start + face − 1.
  const latestTo = new Int32Array(last + 1);
  const earlier = new Int32Array((last + 1) * FACES);
  const unsafe = new Uint8Array(last + 1).fill(1, 1, 2);
  const reached = [1];
  for (const from of reached) {
    for (let face = 1; face <= FACES; face++) {
      const to = board.move(from, face);
      const move = FACES * from + face - 1;
      earlier[move] = latestTo[to]!;
      latestTo[to] = move;
      if (!unsafe[to]) reached.push(to);
      unsafe[to] = 1;
    }
  }
  const safe = [last];
  unsafe[last] = 0;
  for (const to of safe) {
    for (let move = latestTo[to]; move; move = earlier[move]) {
      const from = Math.floor(move / FACES);
      if (unsafe[from]) safe.push(from);
      unsafe[from] = 0;
    }
  }
  return unsafe.indexOf(1);
}
