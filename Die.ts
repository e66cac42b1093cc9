// The die that the players share.

/** A fair die that remembers which face is up. */
export class Die {
  private readonly faces: number;
  private readonly random: () => number;
  private faceUp: number = 1;

  /**
   * Makes a die. `new Die()` takes both defaults: six faces, and Math.random for its luck.
   * A test can pass its own `random`: a function that gives numbers from 0 up to but not 1.
   */
  constructor(faces: number = 6, random: () => number = () => Math.random()) {
    if (!Number.isInteger(faces) || faces < 1) {
      throw new RangeError(`a die cannot have ${faces} faces; use a whole number, 1 or more`);
    }
    this.faces = faces;
    this.random = random;
  }

  /** Throws the die and returns the face that lands up. */
  throw(): number {
    this.faceUp = Math.floor(this.random() * this.faces) + 1;
    return this.faceUp;
  }

  /** Returns the face that is up, which is 1 until the first throw. */
  getFaceUp(): number {
    return this.faceUp;
  }
}
