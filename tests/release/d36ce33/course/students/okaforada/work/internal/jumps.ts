// Puts snakes and ladders on a board: which are allowed, which are left out, and where each leads.

import { isInRange, requireRange } from "./errors";

/** A snake, as [head, tail], or a ladder, as [bottom, top]. */
export type Jump = readonly [start: number, end: number];
export type Kind = "snake" | "ladder";

/** Rules for other versions of the game. The classroom game needs none of them. */
export interface BoardRules {
  /** How many squares there are, if not width × width. */
  squares?: number;
  /** A move past the last square stops on it (the default), is not made, or bounces back. */
  overshoot?: "clamp" | "stay" | "bounce";
  /** Of two jumps that share a square, the later is left out (the default), or they chain. */
  sharedSquares?: "leave-out" | "chain";
}

/** The most squares that a board may have. */
export const MAX_SQUARES: number = 1_000_000;

export interface Placed {
  /** The tail of the snake, and the top of the ladder, that starts on a square. */
  readonly snakes: Map<number, number>;
  readonly ladders: Map<number, number>;
  /** Where a piece that lands on the start of a jump comes to rest. */
  readonly rests: Map<number, number>;
  /** A sentence about each jump that was left out. */
  readonly notes: string[];
}

/** Places the snakes, then the ladders, or throws an error whose `cause` is the jump at fault. */
export function placeJumps(
  width: number,
  snakes: readonly Jump[],
  ladders: readonly Jump[],
  { squares = width * width, sharedSquares }: BoardRules = {},
): Placed {
  requireRange("the width", width, 2, Math.sqrt(MAX_SQUARES));
  requireRange("the number of squares", squares, 2, MAX_SQUARES);
  const chained = sharedSquares === "chain";
  const placed: Placed = { snakes: new Map(), ladders: new Map(), rests: new Map(), notes: [] };
  const taken = new Set<number>();

  function place(kind: Kind, jump: Jump): void {
    const [start, end] = jump;
    const name = `the ${kind} ${start} to ${end}`;
    let fault = faultOf(kind, jump, chained, squares);
    if (chained && endOf(placed, start)) fault ??= `is a second jump from ${start}; one is allowed`;
    if (fault) throw new RangeError(`${name} ${fault}`, { cause: jump });
    const clash = jump.find((square) => taken.has(square));
    if (clash) {
      placed.notes.push(`Note: ${name} is left out, because square ${clash} is already used.`);
      return;
    }
    placed[`${kind}s`].set(start, end);
    if (!chained) taken.add(start).add(end);
  }

  for (const snake of snakes) place("snake", snake);
  for (const ladder of ladders) place("ladder", ladder);
  for (const jump of [...snakes, ...ladders]) followChain(placed, jump);
  return placed;
}

function faultOf(kind: Kind, jump: Jump, chained: boolean, last: number): string | undefined {
  const [start, end] = jump;
  const [low, high] = chained ? [1, last] : [2, last - 1];
  if (!isInRange(start, low, high) || !isInRange(end, low, high)) {
    return `is out of range; its ends must be squares from ${low} to ${high}`;
  }
  if (kind === "snake" && end >= start) return "must go down: its head first, then its tail";
  if (kind === "ladder" && end <= start) return "must go up: its bottom first, then its top";
  return start === last ? "starts on the last square, where no snake may start" : undefined;
}

function endOf({ snakes, ladders }: Placed, start: number): number | undefined {
  return snakes.get(start) ?? ladders.get(start);
}

/** Records where a piece comes to rest after a jump and any others that follow on from it. */
function followChain(placed: Placed, jump: Jump): void {
  const path = new Set<number>();
  let square = jump[0];
  for (let end; (end = endOf(placed, square)) && !placed.rests.has(square); square = end) {
    if (path.has(square)) {
      const fault = `leads into a loop through square ${square}; every chain of jumps must end`;
      throw new RangeError(`the jump ${jump[0]} to ${jump[1]} ${fault}`, { cause: jump });
    }
    path.add(square);
  }
  for (const start of path) placed.rests.set(start, placed.rests.get(square) ?? square);
}
