// The board: its squares, its snakes and ladders, and where a move ends.

/** A snake, as [head, tail], or a ladder, as [bottom, top]. */
export type Jump = readonly [start: number, end: number];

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

/** A Snakes and Ladders board, whose squares are numbered from 1. */
export class SLBoard {
  private readonly width: number;
  private readonly rules: Required<BoardRules>;
  private readonly jumps = new Map<number, number>();
  private readonly chainEnds = new Map<number, number>();
  private readonly notes: string[] = [];

  /** Makes a board, or throws an error whose `cause` is the jump at fault, if a jump is. */
  constructor(
    width: number,
    snakes: readonly Jump[] = [],
    ladders: readonly Jump[] = [],
    { squares = width * width, overshoot = "clamp", sharedSquares = "leave-out" }: BoardRules = {},
  ) {
    requireRange("the width", width, 2, Math.sqrt(MAX_SQUARES));
    requireRange("the number of squares", squares, 2, MAX_SQUARES);
    this.width = width;
    this.rules = { squares, overshoot, sharedSquares };
    const taken = new Set<number>();
    for (const snake of snakes) this.place("snake", snake, taken);
    for (const ladder of ladders) this.place("ladder", ladder, taken);
    for (const jump of [...snakes, ...ladders]) this.followChain(jump);
  }

  /** Returns the number of squares, which is also the number of the winning square. */
  getLength(): number {
    return this.rules.squares;
  }

  /** Returns the number of squares in a row. */
  getWidth(): number {
    return this.width;
  }

  /** Tells whether a snake's head is on a square. */
  isSnake(square: number): boolean {
    return this.getSnakeTail(square) < square;
  }

  /** Returns the tail of the snake whose head is on a square, or that square if there is none. */
  getSnakeTail(square: number): number {
    return Math.min(square, this.jumps.get(square) ?? square);
  }

  /** Tells whether a ladder's bottom is on a square. */
  isLadder(square: number): boolean {
    return this.getLadderTop(square) > square;
  }

  /** Returns the top of the ladder whose bottom is on a square, or that square if there is none. */
  getLadderTop(square: number): number {
    return Math.max(square, this.jumps.get(square) ?? square);
  }

  /** Returns the snakes that are on the board, in the order of their labels. */
  getSnakes(): Jump[] {
    return [...this.jumps].filter(([start]) => this.isSnake(start));
  }

  /** Returns the ladders that are on the board, in the order of their labels. */
  getLadders(): Jump[] {
    return [...this.jumps].filter(([start]) => this.isLadder(start));
  }

  /** Returns a sentence about each snake or ladder that was left out. */
  getNotes(): string[] {
    return [...this.notes];
  }

  /** Returns the square that a piece lands on before any jump, or null if it may not move. */
  getLanding(from: number, steps: number): number | null {
    const excess = from + steps - this.getLength();
    if (excess <= 0) return from + steps;
    if (this.rules.overshoot === "stay") return null;
    if (this.rules.overshoot === "bounce") return Math.max(1, this.getLength() - excess);
    return this.getLength();
  }

  /** Returns the square that a piece ends on, after its steps and any snake or ladder. */
  move(from: number, steps: number): number {
    const landing = this.getLanding(from, steps);
    return landing === null ? from : (this.chainEnds.get(landing) ?? landing);
  }

  /** Draws the board as tab-separated rows that wind down from square 1 at the top left. */
  toString(): string {
    const labels = this.labels();
    const rows: string[] = [];
    for (let first = 1; first <= this.getLength(); first += this.width) {
      const cells = Array.from({ length: this.width }, (_, column) => first + column).map(
        (square) => (square > this.getLength() ? "" : (labels.get(square) ?? square)),
      );
      if (rows.length % 2 === 1) cells.reverse();
      rows.push(cells.join("\t").trimEnd());
    }
    return rows.join("\n");
  }

  /** Labels the ends of the jumps: S1H and S1T for the first snake, L1B and L1T for a ladder. */
  private labels(): Map<number, string> {
    const labels = new Map<number, string>();
    const add = (square: number, label: string): void =>
      void labels.set(square, labels.has(square) ? `${labels.get(square)}/${label}` : label);
    this.getSnakes().forEach(([head, tail], i) => {
      add(head, `S${i + 1}H`);
      add(tail, `S${i + 1}T`);
    });
    this.getLadders().forEach(([bottom, top], i) => {
      add(bottom, `L${i + 1}B`);
      add(top, `L${i + 1}T`);
    });
    return labels;
  }

  /** Puts a jump on the board, unless one of its ends is on a square that is already taken. */
  private place(kind: "snake" | "ladder", jump: Jump, taken: Set<number>): void {
    const name = `${kind} ${jump[0]} to ${jump[1]}`;
    const fault = this.findFault(kind, jump);
    if (fault) throw new RangeError(`the ${name} ${fault}`, { cause: jump });
    const clash = jump.find((square) => taken.has(square));
    if (clash !== undefined) {
      this.notes.push(`Note: the ${name} is left out, because square ${clash} is already used.`);
      return;
    }
    this.jumps.set(jump[0], jump[1]);
    if (this.rules.sharedSquares === "leave-out") taken.add(jump[0]).add(jump[1]);
  }

  /** Says what is wrong with a jump, or returns "" if nothing is. */
  private findFault(kind: "snake" | "ladder", [start, end]: Jump): string {
    const chained = this.rules.sharedSquares === "chain";
    const [low, high] = chained ? [1, this.getLength()] : [2, this.getLength() - 1];
    if (!isInRange(start, low, high) || !isInRange(end, low, high)) {
      return `is out of range; its ends must be squares from ${low} to ${high}`;
    }
    if (kind === "snake" && end >= start) return "must go down: its head first, then its tail";
    if (kind === "ladder" && end <= start) return "must go up: its bottom first, then its top";
    if (start === this.getLength()) return "starts on the last square, where no snake may start";
    if (chained && this.jumps.has(start)) return `is a second jump from ${start}; one is allowed`;
    return "";
  }

  /** Records where a piece comes to rest after a jump and any others that follow on from it. */
  private followChain(jump: Jump): void {
    const path = new Set<number>();
    let square = jump[0];
    while (this.jumps.has(square) && !this.chainEnds.has(square)) {
      if (path.has(square)) {
        const fault = `leads into a loop through square ${square}; every chain of jumps must end`;
        throw new RangeError(`the jump ${jump[0]} to ${jump[1]} ${fault}`, { cause: jump });
      }
      path.add(square);
      square = this.jumps.get(square)!;
    }
    for (const start of path) this.chainEnds.set(start, this.chainEnds.get(square) ?? square);
  }
}

/** Tells whether a value is a whole number from low to high. */
function isInRange(value: number, low: number, high: number): boolean {
  return Number.isInteger(value) && value >= low && value <= high;
}

/** @internal Throws unless a value is a whole number from low to high. */
export function requireRange(what: string, value: number, low: number, high: number): void {
  if (!isInRange(value, low, high)) {
    throw new RangeError(`${what} is ${value}; it must be a whole number from ${low} to ${high}`);
  }
}
