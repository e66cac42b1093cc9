// The board: its squares, its snakes and ladders, and where a move ends.
// The code that it uses from internal/ is beyond the course; you need not read it.

import { requireWhole } from "./internal/errors";
import { type BoardRules, type Jump, placeJumps } from "./internal/jumps";
import { drawBoard } from "./internal/picture";

// A Jump is a pair of squares: [head, tail] for a snake, or [bottom, top] for a ladder.
// BoardRules are for other versions of the game, and MAX_SQUARES is the size of the biggest board.
export { type BoardRules, type Jump, MAX_SQUARES } from "./internal/jumps";

/** A Snakes and Ladders board, whose squares are numbered from 1. */
export class SLBoard {
  private readonly width: number;
  private readonly length: number;
  private readonly overshoot: string; // What a move past the last square does.
  private readonly snakes: Map<number, number>; // From each head to its tail.
  private readonly ladders: Map<number, number>; // From each bottom to its top.
  private readonly rests: Map<number, number>; // From each head or bottom to where a piece stops.
  private readonly notes: string[];

  /** Makes a board. A bad snake or ladder throws an error, and is kept in its `cause` field. */
  constructor(
    width: number,
    snakes: readonly Jump[] = [],
    ladders: readonly Jump[] = [],
    rules: BoardRules = {},
  ) {
    const placed = placeJumps(width, snakes, ladders, rules);
    this.width = width;
    this.length = rules.squares ?? width * width; // a ?? b means a if there is one, or else b.
    this.overshoot = rules.overshoot ?? "clamp";
    this.snakes = placed.snakes;
    this.ladders = placed.ladders;
    this.rests = placed.rests;
    this.notes = placed.notes;
  }

  /** Returns the number of squares, which is also the number of the winning square. */
  getLength(): number {
    return this.length;
  }

  /** Returns the number of squares in a row. */
  getWidth(): number {
    return this.width;
  }

  /** Tells whether a snake's head is on a square. */
  isSnake(square: number): boolean {
    return this.snakes.has(square);
  }

  /** Returns the tail of the snake whose head is on a square, or that square if there is none. */
  getSnakeTail(square: number): number {
    return this.snakes.get(square) ?? square;
  }

  /** Tells whether a ladder's bottom is on a square. */
  isLadder(square: number): boolean {
    return this.ladders.has(square);
  }

  /** Returns the top of the ladder whose bottom is on a square, or that square if there is none. */
  getLadderTop(square: number): number {
    return this.ladders.get(square) ?? square;
  }

  /** Returns a list of the snakes that are on the board, in the order of their labels. */
  getSnakes(): Jump[] {
    return Array.from(this.snakes);
  }

  /** Returns a list of the ladders that are on the board, in the order of their labels. */
  getLadders(): Jump[] {
    return Array.from(this.ladders);
  }

  /** Returns a sentence about each snake or ladder that was left out for sharing a square. */
  getNotes(): string[] {
    return Array.from(this.notes);
  }

  /** Returns the square that a piece lands on before any jump, or null if it may not move. */
  getLanding(from: number, steps: number): number | null {
    requireWhole("from", from); // Throws an error unless it is a whole number.
    requireWhole("steps", steps);
    const excess = from + steps - this.getLength(); // How far the move would pass the last square.
    if (excess <= 0) return from + steps;
    // Other versions of the game refuse such a move, or count the extra steps backwards.
    if (this.overshoot === "stay") return null;
    if (this.overshoot === "bounce") return Math.max(1, this.getLength() - excess);
    // The classroom game stops on the last square.
    return this.getLength();
  }

  /** Returns the square that a piece ends on, after its steps and any snake or ladder. */
  move(from: number, steps: number): number {
    const landing = this.getLanding(from, steps);
    if (landing === null) return from;
    return this.rests.get(landing) ?? landing; // The end of a snake or ladder, if one starts there.
  }

  /** Draws the board, from square 1 at the top left. S1H is snake 1's head, L1B ladder 1's bottom. */
  toString(): string {
    return drawBoard(this.width, this.getLength(), this.getSnakes(), this.getLadders());
  }
}
