// The games that every submission plays. Between them they force each rare event.

import type { Config } from "../../../internal/config";
import type { Game } from "../../engine/rules";
import { lowestStuckSquare } from "../../engine/stuck";
import { playTurn } from "../../engine/turn";
import { type Assignment, gameOf, hasUsualRules } from "../assignment";
import type { GameScenario } from "./child/protocol";
import { type Ending, plannedThrows } from "./plan";
import { trialsFor } from "./trials";

export interface Script extends Omit<GameScenario, "boardText"> {
  readonly game: Game;
  readonly isTrial?: boolean;
  readonly isCourseBoard?: boolean;
}

// prettier-ignore
const [SAMPLE, BIG, SMALL]: [Config, Config, Config] = [
  { width: 6, snakes: [[14, 3], [23, 10], [31, 13], [34, 25]], ladders: [[17, 28], [8, 29], [24, 26]] },
  { width: 11, snakes: [[38, 12], [66, 59], [104, 95], [117, 108]], ladders: [[4, 33], [15, 56], [40, 63], [61, 101], [70, 99]] },
  { width: 4, snakes: [[13, 6], [9, 3]], ladders: [[2, 8], [5, 11]] },
];

/**
 * The games for the usual rules. They are written by hand because they are shorter than planned ones,
 * cover more endings, and take no time to work out. The last throw of each comes after the win, and
 * would let the loser finish, so a program that misses the win names the wrong winner.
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

/** The endings of the games that are planned for a course's own board, or for other rules. */
// prettier-ignore
const ENDINGS: Ending[] = [[0, 2], [1, 0], [0, 0], [1, 1]];

/** For each game in turn, how many times in a row the second player's symbol is made to equal the first's. */
const REPEATS = [0, 1, 2, 6];
/** A game that compares symbols with < or > can go wrong only at the ends of the alphabet. */
const FIRST_SYMBOLS = [undefined, undefined, "z", "a"];
export const NUDGE_GAME = "game with a nudge";

type Throws = Pick<Script, "game" | "faces" | "mostThrows">;

/** Returns the games on boards of the course's size, then the other games, the nudge and the trials. */
export function scriptsFor(assignment: Assignment): Script[] {
  const games = gamesFor(assignment);
  const isSameSize = ({ game }: Throws): boolean =>
    game.board.getWidth() === assignment.board.width;
  const all = [...games.filter(isSameSize), ...games.filter((one) => !isSameSize(one))];
  const dieFaces = assignment.rules.faces;
  const courseBoard = `${gameOf(assignment).board}`;
  // Stacks are slow to take, so only one game with each kind of ending is traced.
  const scripts = all.map((one, i): Script => ({
    ...one,
    name: `game ${i + 1}`,
    dieFaces,
    repeats: REPEATS[i % REPEATS.length]!,
    firstSymbol: FIRST_SYMBOLS[i],
    trace: i < 2,
    isCourseBoard: `${one.game.board}` === courseBoard,
  }));
  const { game, from, to } = nudgeFor(assignment);
  const faces = Array(8 * game.rules.dice).fill(1);
  const short = { mostThrows: 5000, dieFaces, repeats: 0, trace: false, endsEarly: true };
  const trials = trialsFor(assignment).map((one, i): Script => ({
    ...short,
    ...one,
    name: `game on trial ${i + 1}`,
    isTrial: true,
  }));
  return [...scripts, { ...short, game, faces, name: NUDGE_GAME, nudge: { from, to } }, ...trials];
}

/** Plans one more game, in which every throw is a 1 and the marker moves a player between turns. */
export function nudgeFor(assignment: Assignment): { game: Game; from: number; to: number } {
  const game = gameOf(assignment, SAMPLE);
  return { game, from: playTurn(game, game.start, () => game.rules.dice).to, to: 18 };
}

function gamesFor(assignment: Assignment): Throws[] {
  const own = gameOf(assignment);
  const isOwn = (game: Game): boolean => `${game.board}` === `${own.board}`;
  if (hasUsualRules(assignment)) {
    const fixed = GAMES.map(([config, faces]) => ({
      game: gameOf(assignment, config),
      faces: [...faces].map(Number),
      mostThrows: 500,
    }));
    return isOwn(fixed[0]!.game) ? fixed : [...planned(own, ENDINGS), ...fixed];
  }
  const others = [SAMPLE, BIG, SMALL]
    .map((config) => gameOf(assignment, withWayBack(config, assignment.rules.dice)))
    .filter((game) => !isOwn(game) && lowestStuckSquare(game) === undefined);
  return [
    ...planned(own, ENDINGS),
    ...others.flatMap((game) => planned(game, ENDINGS.slice(0, 2))),
  ];
}

function planned(game: Game, endings: readonly Ending[]): Throws[] {
  return plannedThrows(game, endings).map((faces) => ({
    game,
    faces,
    mostThrows: Math.max(5000, 2 * faces.length),
  }));
}

/** Puts a snake on each square that is nearer to the end than the lowest roll, where there is room. */
function withWayBack(config: Config, lowestRoll: number): Config {
  const used = new Set([...config.snakes, ...config.ladders].flat());
  const last = config.width ** 2;
  const free = Array.from({ length: last - 2 }, (_, i) => i + 2).filter((one) => !used.has(one));
  const heads = free.filter((square) => last - square < lowestRoll);
  const tails = free.filter((square) => last - square >= lowestRoll).slice(-heads.length);
  const added = heads.slice(0, tails.length).map((head, i): [number, number] => [head, tails[i]!]);
  return { ...config, snakes: [...config.snakes, ...added] };
}
