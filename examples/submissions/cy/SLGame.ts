/* This file is the game. This sample is model-written, and has forgotten the snakes. */

import { boardData } from "./boardData";
import { Die } from "./Die";
import { Player } from "./Player";
import { SLBoard } from "./SLBoard";

/* This moves a player. */
export function takeTurn(player: Player, die: Die, board: SLBoard): void {
  die.throw();
  const from: number = player.getPosition();
  const steps: number = die.getFaceUp();
  let to: number = Math.min(from + steps, board.getLength());
  if (board.isLadder(to)) {
    to = board.getLadderTop(to);
  }
  player.setPosition(to);
  console.log(player.toString());
}

/* This runs the game. */
export function main(): void {
  const board = boardData("boardConfig.txt");
  const die: Die = new Die();
  const player1: Player = new Player();
  const player2: Player = new Player();

  console.log("SNAKES AND LADDERS");
  console.log("The board:");
  console.log("");
  console.log(board.toString());

  player1.setName("Aaron");
  player1.setSymbol();
  player2.setName("Quinn");
  player2.setSymbol();
  while (player1.getSymbol() === player2.getSymbol()) {
    player1.setSymbol();
  }
  console.log("Player 1 = " + player1.toString());
  console.log("Player 2 = " + player2.toString());

  let winner: string = "";
  while (winner === "") {
    takeTurn(player1, die, board);
    if (player1.getPosition() === board.getLength()) {
      winner = player1.getName() + " " + player1.getSymbol();
    }
    if (winner === "") {
      takeTurn(player2, die, board);
      if (player2.getPosition() === board.getLength()) {
        winner = player2.getName() + " " + player2.getSymbol();
      }
    }
  }
  console.log("WINNER " + winner);
}

if (require.main === module) main();
