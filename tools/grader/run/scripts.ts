// The games that every submission plays. Between them they force each rare event.

import { type Jump, SLBoard } from "../../../SLBoard";
import { type Game, makeGame, rulesFor } from "../../game/rules";
import type { GameScenario } from "./child/protocol";

export interface Script extends Omit<GameScenario, "boardFile"> {
  readonly game: Game;
}

export function classroomGame(width: number, snakes: Jump[], ladders: Jump[]): Game {
  return makeGame("classroom", new SLBoard(width, snakes, ladders), rulesFor("classroom", {}));
}

// prettier-ignore
const [SAMPLE, BIG, SMALL] = [
  classroomGame(6, [[14, 3], [23, 10], [31, 13], [34, 25]], [[17, 28], [8, 29], [24, 26]]),
  classroomGame(11, [[38, 12], [66, 59], [104, 95], [117, 108]], [[4, 33], [15, 56], [40, 63], [61, 101], [70, 99]]),
  classroomGame(4, [[13, 6], [9, 3]], [[2, 8], [5, 11]]),
];

function script(name: string, game: Game, faces: string, repeats: number, trace = false): Script {
  return { name: `game ${name}`, game, faces: [...faces].map(Number), repeats, trace };
}

/**
 * Each game's last throw comes after the win, and lets the loser finish in the other way: exactly
 * if the winner passed the end, and by passing it if not. So a game that misses either kind of win
 * names the wrong winner. Stacks are slow to take, so only one game with each ending is traced.
 */
export const SCRIPTS: readonly Script[] = [
  script("won by Aaron with several too many", SAMPLE, "61166651", 0, true),
  script("won exactly by Quinn", SAMPLE, "321531366", 1, true),
  script("won exactly by Aaron", SAMPLE, "642543446254342616", 2),
  script("won by Quinn with one too many", SAMPLE, "13645341641", 6),
  script("on a big board, won by Aaron", BIG, "1522611635432552356325634221", 0),
  script("on a big board, won by Quinn", BIG, "3536233556234164666", 1),
  script("on a small board, won by Quinn", SMALL, "1255114234161", 2),
  script("on a small board, won by Aaron", SMALL, "555656", 0),
];

/** Every throw is a 1, and the first player to move is then put on square 18. */
export const NUDGE: Script = {
  ...script("with a nudge", SAMPLE, "11111111", 0),
  nudge: { from: 2, to: 18 },
};
