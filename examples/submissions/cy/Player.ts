/* This file is the player. */

/* This class stores a player. */
export class Player {
  name: string;
  symbol: string;
  position: number;

  //constructor
  constructor() {
    this.name = "";
    this.symbol = "";
    this.position = 1;
  }

  //sets name
  setName(name: string): void {
    this.name = name;
  }

  //returns name
  getName(): string {
    return this.name;
  }

  //sets symbol
  setSymbol(): void {
    const alphabet: string = "abcdefghijklmnopqrstuvwxyz";
    const number: number = Math.floor(Math.random() * 26);
    const letter: string = alphabet.substring(number, number + 1);
    this.symbol = letter;
  }

  //returns symbol
  getSymbol(): string {
    return this.symbol;
  }

  //sets position
  setPosition(position: number): void {
    this.position = position;
  }

  //returns position
  getPosition(): number {
    return this.position;
  }

  //returns text
  toString(): string {
    const text: string = this.name + " (" + this.symbol + "): " + this.position;
    return text;
  }
}
