/* This file is the die. */

/* This class rolls numbers. */
export class Die {
  face: number;

  //constructor
  constructor() {
    this.face = 1;
  }

  //throws the die
  throw(): void {
    const random: number = Math.random() * 6;
    const whole: number = Math.floor(random);
    this.face = whole + 1;
  }

  //returns face
  getFaceUp(): number {
    return this.face;
  }
}
