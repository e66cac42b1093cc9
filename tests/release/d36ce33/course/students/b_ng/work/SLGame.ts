// Plays a game of Snakes and Ladders between Aaron and Quinn.
// Run it with: npx ts-node SLGame.ts [FILE]. The number that main returns is its exit status.

import { boardData, findConfig, requireNoTrap } from "./boardData";
import { Die } from "./Die";
import { Player } from "./Player";
import { SLBoard } from "./SLBoard";

const MAX_TURNS: number = 1_000_000; // A game that lasts this long is given up.
export { boardData }; // So that a test program can import the whole game from this one file.

/** Plays one turn: throws the die, moves the player and prints where they are. */
export function takeTurn(player: Player, die: Die, board: SLBoard): void {
  die.throw();
  player.setPosition(board.getLanding(player.getPosition(), die.getFaceUp()));
  console.log(player.toString());
}

/** Names the two players, and gives them symbols that differ. */
function setUp(first: Player, second: Player): void {
  first.setName("Aaron");
  second.setName("Quinn");
  first.setSymbol();
  second.setSymbol();
  while (second.getSymbol() === first.getSymbol()) second.setSymbol();
}

/** Gives the players a turn each until one wins, and returns that player, or null at the limit. */
function playToWinner(first: Player, second: Player, die: Die, board: SLBoard): Player | null {
  for (let turn = 1; turn <= MAX_TURNS; turn++) {
    const player = turn % 2 === 1 ? first : second; // The first player has the odd turns.
    takeTurn(player, die, board);
    if (player.getPosition() === board.getLength()) return player;
  }
  return null;
}

/** Plays one game on a board. Returns 0 after a win, or 1 if the game was given up. */
function play(board: SLBoard): number {
  const first = new Player();
  const second = new Player();
  setUp(first, second);
  console.log(`SNAKES AND LADDERS\nThe board:\n\n${board.toString()}\n`);
  console.log(`Player 1 = ${first.toString()}`);
  console.log(`Player 2 = ${second.toString()}`);
  const winner = playToWinner(first, second, new Die(), board);
  if (winner === null) {
    console.error(`The game was stopped after ${MAX_TURNS} turns without a winner.`);
    return 1;
  }
  console.log(`WINNER ${winner.getName()} ${winner.getSymbol()}`);
  return 0;
}

/** Plays on a file's board, or returns 2 if the file is bad. __dirname is this program's folder. */
export function main(file: string = findConfig(__dirname)): number {
  let board: SLBoard;
  try {
    board = boardData(file);
    requireNoTrap(board, file);
  } catch (error) {
    console.error((error as Error).message); // `as` tells TypeScript what kind of thing it is.
    return 2;
  }
  for (const note of board.getNotes()) console.error(note);
  return play(board);
}

// Play when this file is run, but not when a test imports it. argv is [node, this file, FILE].
if (require.main === module) process.exitCode = main(process.argv[2]);
