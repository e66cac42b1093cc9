// The games that every submission plays. Between them they force each rare event.

import type { Config } from "../../../internal/config";
import { SLBoard } from "../../../SLBoard";
import { type Game, makeGame, rulesFor } from "../../game/rules";
import type { Assignment } from "../assignment";
import type { GameScenario } from "./child/protocol";
import { throwsEnding } from "./endings";

export interface Script extends Omit<GameScenario, "boardFile"> {
  readonly game: Game;
}

// prettier-ignore
const [SAMPLE, BIG, SMALL]: [Config, Config, Config] = [
  { width: 6, snakes: [[14, 3], [23, 10], [31, 13], [34, 25]], ladders: [[17, 28], [8, 29], [24, 26]] },
  { width: 11, snakes: [[38, 12], [66, 59], [104, 95], [117, 108]], ladders: [[4, 33], [15, 56], [40, 63], [61, 101], [70, 99]] },
  { width: 4, snakes: [[13, 6], [9, 3]], ladders: [[2, 8], [5, 11]] },
];

/**
 * Each game's last throw comes after the win, and lets the loser finish in the other way: exactly
 * if the winner passed the end, and by passing it if not. So a game that misses either kind of win
 * names the wrong winner.
 */
const GAMES: [Config, string][] = [
  [SAMPLE, "61166651"], // The first player wins, with several too many.
  [SAMPLE, "321531366"], // The second, exactly.
  [SAMPLE, "642543446254342616"], // The first, exactly.
  [SAMPLE, "13645341641"], // The second, with one too many.
  [BIG, "1522611635432552356325634221"], // The first, with one too many.
  [BIG, "3536233556234164666"], // The second, exactly.
  [SMALL, "1255114234161"], // The second, with several too many.
  [SMALL, "555656"], // The first, exactly.
];

/** How many times running the second symbol equals the first, from one game to the next. */
const REPEATS = [0, 1, 2, 6];
/** In one more game every throw is a 1, and the first player to move is then put elsewhere. */
export const NUDGE = { name: "game with a nudge", from: 2, to: 18 } as const;

export function classroomGame(
  { width, snakes, ladders }: Config,
  players: readonly string[],
): Game {
  return makeGame(
    "classroom",
    new SLBoard(width, snakes, ladders),
    rulesFor("classroom", {}),
    players,
  );
}

/** Returns the games on boards of the course's size, then the other games and the nudge. */
export function scriptsFor({ board, players }: Assignment): Script[] {
  const own = classroomGame(board, players);
  const fixed = GAMES.map(([config, faces]) => ({
    game: classroomGame(config, players),
    faces: [...faces].map(Number),
    mostThrows: 500,
  }));
  const endings =
    `${own.board}` === `${fixed[0]!.game.board}`
      ? []
      : ([
          [0, false],
          [1, true],
          [0, true],
          [1, false],
        ] as const);
  const made = endings.flatMap(([seat, exactly]) => {
    const faces = throwsEnding(own.board, seat, exactly);
    return faces ? { game: own, faces, mostThrows: 5000 } : [];
  });
  const isSameSize = ({ game }: { game: Game }): boolean => game.board.getWidth() === board.width;
  const all = [...made, ...fixed.filter(isSameSize), ...fixed.filter((one) => !isSameSize(one))];
  // Stacks are slow to take, so only one game with each kind of ending is traced.
  const scripts = all.map((one, i): Script => ({
    ...one,
    name: `game ${i + 1}`,
    repeats: REPEATS[i % REPEATS.length]!,
    trace: i < 2,
  }));
  const nudge = {
    ...fixed[0]!,
    name: NUDGE.name,
    faces: Array(8).fill(1),
    repeats: 0,
    trace: false,
    nudge: NUDGE,
  };
  return [...scripts, nudge];
}
