// The squares that a depth-first search has yet to enter.

/**
 * A stack that holds each square once: pushing it again moves it to the top. So its size is that
 * of the board, however many turns lead to each square.
 */
export class Agenda {
  // A ring of links, which starts and ends at `head`. A square that is not in it links to itself.
  private readonly below: Int32Array;
  private readonly above: Int32Array;
  private readonly depths: Int32Array;
  private readonly head: number;

  constructor(lastSquare: number) {
    this.head = lastSquare + 1;
    this.depths = new Int32Array(this.head + 1);
    this.below = this.depths.map((_, square) => square);
    this.above = this.below.slice();
  }

  /** Puts a square on top, with the depth of the search at which it was found. */
  push(square: number, depth: number): void {
    this.remove(square);
    this.link(this.below[this.head]!, square);
    this.link(square, this.head);
    this.depths[square] = depth;
  }

  pop(): { square: number; depth: number } | undefined {
    const square = this.below[this.head]!;
    if (square === this.head) return undefined;
    this.remove(square);
    return { square, depth: this.depths[square]! };
  }

  private remove(square: number): void {
    this.link(this.below[square]!, this.above[square]!);
    this.link(square, square);
  }

  private link(lower: number, upper: number): void {
    this.above[lower] = upper;
    this.below[upper] = lower;
  }
}
