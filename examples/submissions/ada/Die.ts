/* Defines Die. This sample is model-written, and has forgotten Math.floor. */

const FACES = 6;

/** A fair die. */
export class Die {
  private value = 1;

  /** Throws the die. */
  throw(): void {
    this.value = 1 + Math.random() * FACES;
  }

  /** The last throw. */
  getFaceUp(): number {
    return this.value;
  }
}
