/* Defines Player. */

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

/** Someone playing. */
export class Player {
  private name = "";
  private symbol = "";
  private position = 1;

  /** Changes the name. */
  setName(name: string): void {
    this.name = name;
  }

  /** The name. */
  getName(): string {
    return this.name;
  }

  /** Chooses a symbol. */
  setSymbol(): void {
    const index = Math.floor(Math.random() * ALPHABET.length);
    this.symbol = ALPHABET.charAt(index);
  }

  /** The symbol. */
  getSymbol(): string {
    return this.symbol;
  }

  /** Changes the square. */
  setPosition(position: number): void {
    this.position = position;
  }

  /** The square. */
  getPosition(): number {
    return this.position;
  }

  /** A summary. */
  toString(): string {
    return `${this.name} (${this.symbol}): ${this.position}`;
  }
}
