// One player of Snakes and Ladders.

const LETTERS: string = "abcdefghijklmnopqrstuvwxyz";

/** The luck of an ordinary player: a random number from 0 up to but not 1. */
function chance(): number {
  return Math.random();
}

/** A player, who has a name, a one-letter symbol and a position on the board. */
export class Player {
  private readonly random: () => number; // A function that takes nothing and gives a number.
  private name: string = "";
  private symbol: string = "";
  private position: number = 1;

  /** Makes a player on square 1. A test can pass its own `random` function, as for a Die. */
  constructor(random: () => number = chance) {
    this.random = random;
  }

  /** Gives the player a name. */
  setName(name: string): void {
    this.name = name;
  }

  /** Returns the player's name. */
  getName(): string {
    return this.name;
  }

  /** Gives the player a random letter, from a to z, as a symbol. */
  setSymbol(): void {
    this.symbol = LETTERS.charAt(Math.floor(this.random() * LETTERS.length));
  }

  /** Returns the player's symbol. */
  getSymbol(): string {
    return this.symbol;
  }

  /** Puts the player on a square. */
  setPosition(position: number): void {
    this.position = position;
  }

  /** Returns the square that the player is on. */
  getPosition(): number {
    return this.position;
  }

  /** Describes the player, as in `Aaron (q): 1`. */
  toString(): string {
    return `${this.name} (${this.symbol}): ${this.position}`;
  }
}
