// The games that every submission plays. Between them they force each rare event.

import { type Jump, SLBoard } from "../../../SLBoard";
import { play } from "../../game/race";
import { type Game, makeGame, rulesFor } from "../../game/rules";
import type { Turn } from "../../game/turn";

export interface Script {
  readonly game: Game;
  readonly faces: number[];
  readonly repeats: number;
  readonly trace: boolean;
}

/** The sample's width first, then a bigger and a smaller, as [width, snakes, ladders]. */
// prettier-ignore
const BOARDS: [number, Jump[], Jump[]][] = [
  [6, [[14, 3], [23, 10], [31, 13], [34, 25]], [[17, 28], [8, 29], [24, 26]]],
  [11, [[38, 12], [66, 59], [104, 95], [117, 108]], [[4, 33], [15, 56], [40, 63], [61, 101], [70, 99]]],
  [4, [[13, 6], [9, 3]], [[2, 8], [5, 11]]],
];

/** By board. Each kind of win takes a game, so all but the first share them between the seats. */
const SKIPPED_WINS = [
  undefined,
  /0 wins (ex|by sev)|1 wins by one/,
  /1 wins (ex|by sev)|0 wins by one/,
];

const SEEDS = 200;
/** How many times running the second symbol equals the first, from one game to the next. */
const REPEATS = [0, 1, 2, 6];

export function classroomGame(board: SLBoard): Game {
  return makeGame("classroom", board, rulesFor("classroom", {}));
}

/** Picks, from the engine's own seeded games, a few in which every kind of event happens. */
export function scripts(): Script[] {
  const chosen = BOARDS.flatMap((spec, index) => {
    const game = classroomGame(new SLBoard(...spec));
    const pool = Array.from({ length: SEEDS }, (_, seed) => {
      const turns = [...play(game, { seed })].filter((event) => event.type === "turn");
      return { game, turns, events: eventsIn(game.board, turns) };
    }).sort((a, b) => a.turns.length - b.turns.length);
    const wanted = new Set(
      pool.flatMap(({ events }) => events).filter((event) => !SKIPPED_WINS[index]?.test(event)),
    );
    const gain = ({ events }: (typeof pool)[number]): number =>
      events.filter((event) => wanted.has(event)).length;
    const picks: typeof pool = [];
    while (wanted.size > 0) {
      const best = pool.reduce((most, other) => (gain(other) > gain(most) ? other : most));
      for (const event of best.events) wanted.delete(event);
      picks.push(best);
    }
    return picks;
  });
  // Stacks are slow to take. The first game has the most events; a second has the other ending.
  const overshoots = chosen.map(({ events }) => events.some((event) => event.endsWith("too many")));
  const traced = [overshoots.indexOf(true), overshoots.indexOf(false)];
  return chosen.map(({ game, turns }, i) => ({
    game,
    // The six at the end lets the loser finish too, in a game that fails to stop.
    faces: [...turns.map((turn) => turn.rolls[0]!), 6],
    repeats: REPEATS[i % REPEATS.length]!,
    trace: traced.includes(i),
  }));
}

/** Names the events of a game that a student's code might get wrong, each with its seat. */
function eventsIn(board: SLBoard, turns: readonly Turn[]): string[] {
  const last = board.getLength();
  const events = turns.flatMap(({ from, to, rolls, moves }, i) => {
    const [face, landing] = [rolls[0]!, moves[0]!.landing!];
    const other = turns[i - 1]?.to ?? 1;
    const happened = {
      [`throws ${face}`]: true,
      "takes a snake": to < landing,
      "takes a ladder": to > landing,
      "lands on a tail": board.getSnakes().some(([, tail]) => tail === landing),
      "lands on a top": board.getLadders().some(([, top]) => top === landing),
      "joins the other player": to === other,
      "stops one short": to === last - 1,
      "wins exactly": from + face === last,
      "wins by one too many": from + face === last + 1,
      "wins by several too many": from + face > last + 1,
      "wins with the other close behind": to === last && other + 6 >= last,
    };
    return Object.keys(happened)
      .filter((event) => happened[event])
      .map((event) => `${i % 2} ${event}`);
  });
  return [...new Set(events)];
}
