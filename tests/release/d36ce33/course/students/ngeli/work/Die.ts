// The die that the players share.

/** The luck of an ordinary die: a random number from 0 up to but not 1. */
function chance(): number {
  return Math.random();
}

/** A fair die that remembers which face is up. */
export class Die {
  private readonly faces: number;
  private readonly random: () => number; // A function that takes nothing and gives a number.
  private faceUp: number = 1;

  /** Makes a die. `new Die()` takes the defaults; a test can pass its own `random` function. */
  constructor(faces: number = 6, random: () => number = chance) {
    if (!Number.isInteger(faces) || faces < 1) {
      throw new RangeError(`a die cannot have ${faces} faces; use a whole number, 1 or more`);
    }
    this.faces = faces;
    this.random = random;
  }

  /** Throws the die and returns the face that lands up. A method may be named `throw`. */
  throw(): number {
    this.faceUp = Math.floor(this.random() * this.faces) + 1;
    return this.faceUp;
  }

  /** Returns the face that is up, which is 1 until the first throw. */
  getFaceUp(): number {
    return this.faceUp;
  }
}
