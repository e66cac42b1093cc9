// Plays a game of Snakes and Ladders between Aaron and Quinn.
// Run it with: npx ts-node SLGame.ts [FILE]

import { boardData, findConfig, requireNoTrap } from "./boardData";
import { Die } from "./Die";
import { Player } from "./Player";
import { SLBoard } from "./SLBoard";

export { boardData };

const MAX_TURNS: number = 1_000_000;

/** Plays one turn: throws the die, moves the player and prints where they are. */
export function takeTurn(player: Player, die: Die, board: SLBoard): void {
  die.throw();
  player.setPosition(board.move(player.getPosition(), die.getFaceUp()));
  console.log(player.toString());
}

/** Makes a player whose symbol differs from those of the other players. */
function makePlayer(name: string, others: Player[]): Player {
  const player = new Player();
  player.setName(name);
  do {
    player.setSymbol();
  } while (others.some((other) => other.getSymbol() === player.getSymbol()));
  return player;
}

/** Prints the title, the board and the players. */
function printSetUp(board: SLBoard, players: Player[]): void {
  for (const note of board.getNotes()) console.error(note);
  console.log(`SNAKES AND LADDERS\nThe board:\n\n${board.toString()}\n`);
  players.forEach((player, i) => console.log(`Player ${i + 1} = ${player.toString()}`));
}

/** Gives each player a turn in order, until one wins; returns the exit status. */
function playToWinner(players: Player[], die: Die, board: SLBoard): number {
  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const player = players[turn % players.length]!;
    takeTurn(player, die, board);
    if (player.getPosition() === board.getLength()) {
      console.log(`WINNER ${player.getName()} ${player.getSymbol()}`);
      return 0;
    }
    if (!process.stdout.writable) return 0; // Nobody is reading any more, as after `| head`.
  }
  console.error(`The game was stopped after ${MAX_TURNS} turns without a winner.`);
  return 1;
}

/** Plays a game on the board in a file; returns 0, or 1 at the turn limit, or 2 for a bad file. */
export function main(file: string = findConfig(__dirname)): number {
  let board: SLBoard;
  try {
    board = boardData(file);
    requireNoTrap(board, file);
  } catch (error) {
    console.error((error as Error).message);
    return 2;
  }
  const aaron = makePlayer("Aaron", []);
  const quinn = makePlayer("Quinn", [aaron]);
  printSetUp(board, [aaron, quinn]);
  return playToWinner([aaron, quinn], new Die(), board);
}

// Play when this file is run, but not when a test imports it.
/* istanbul ignore next -- tests/program.test.ts runs this line, out of the coverage tool's sight */
if (require.main === module) process.exitCode = main(process.argv[2]);
