/* Snakes and Ladders. */

import { boardData } from "./boardData";
import { Die } from "./Die";
import { Player } from "./Player";
import { SLBoard } from "./SLBoard";

/** A single turn. */
export function takeTurn(player: Player, die: Die, board: SLBoard): void {
  die.throw();
  player.setPosition(board.move(player.getPosition(), die.getFaceUp()));
  console.log(`${player}`);
}

/** True on the last square. */
function hasWon(player: Player, board: SLBoard): boolean {
  return player.getPosition() === board.getLength();
}

/** A whole game. */
export function main(): void {
  const board = boardData("boardConfig.txt");
  const die = new Die();
  const aaron = new Player();
  const quinn = new Player();

  console.log("SNAKES AND LADDERS");
  console.log(`The board:\n\n${board}`);

  aaron.setName("Aaron");
  quinn.setName("Quinn");
  do {
    aaron.setSymbol();
    quinn.setSymbol();
  } while (aaron.getSymbol() === quinn.getSymbol());

  console.log(`Player 1 = ${aaron}`);
  console.log(`Player 2 = ${quinn}`);

  let current = aaron;
  takeTurn(current, die, board);
  while (!hasWon(current, board)) {
    current = current === aaron ? quinn : aaron;
    takeTurn(current, die, board);
  }
  console.log(`WINNER ${current.getName()} ${current.getSymbol()}`);
}

if (require.main === module) main();
