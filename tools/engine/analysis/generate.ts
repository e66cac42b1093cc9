// Generates boards with a given size, number of jumps and mean length.

import { requireRange } from "../../../internal/errors";
import { type Jump, MAX_SQUARES, SLBoard } from "../../../SLBoard";
import { type Random, randomFrom } from "../dice";
import { cellOf } from "../grid";
import {
  CLASSROOM_PLAYERS,
  type Game,
  type Layout,
  makeGame,
  requireSmall,
  rulesFor,
} from "../rules";
import { canFinish } from "../stuck";
import { chainOf } from "./chain";
import type { Progress } from "./progress";
import { momentsOf } from "./solve";

export interface Order {
  readonly width: number;
  readonly snakes: number;
  readonly ladders: number;
  readonly layout: Layout;
  /** The wanted mean of one player's turns. */
  readonly turns?: number;
  readonly seed?: number;
}

/** A shuffled list of the squares that a jump may use. The first pairs in the list are the jumps' two ends. */
type Plan = number[];

const TOLERANCE = 0.01;
/** The search ends after trying this many squares' worth of boards, or MIN_TRIES if more. */
const BUDGET = 300_000;
const MIN_TRIES = 100;
/** After this many tries with no gain, it starts again from a new board. */
const MOST_FAILURES = 700;

/** Makes a game in which no two jumps share a square and nobody can get stuck. */
export function generate(order: Order, progress?: Progress): Game {
  const { width, snakes, ladders, turns } = order;
  requireRange("the width", width, 2, Math.sqrt(MAX_SQUARES));
  const room = Math.floor((width * width - 2) / 2);
  if (snakes + ladders > room) {
    throw new RangeError(
      `${snakes} snakes and ${ladders} ladders do not fit a width of ${width}; ` +
        `the nearest is ${room} in all`,
    );
  }
  const random = randomFrom(order.seed);
  if (turns === undefined) return gameOf(order, firstPlan(order, random));
  requireSmall(width * width, "--turns");
  return tune(order, turns, random, progress);
}

/** Scatters the jumps at random, where nobody can get stuck. */
function firstPlan(order: Order, random: Random): Plan {
  const ends = 2 * (order.snakes + order.ladders);
  const plan = Array.from({ length: order.width ** 2 - 2 }, (_, i) => i + 2);
  for (let attempt = 0; attempt < 5; attempt++) {
    steepen(shuffle(plan, random), ends, new SLBoard(order.width));
    if (isSafe(gameOf(order, plan))) return plan;
  }
  // The board is crowded. Pairing neighbours never puts two snakes' heads in a row.
  const sorted = plan.slice(0, ends).sort((a, b) => a - b);
  const pairs = Array.from({ length: ends / 2 }, (_, i) => sorted.slice(2 * i, 2 * i + 2));
  return [...shuffle(pairs, random).flat(), ...plan.slice(ends)];
}

/** Where possible, makes each jump steep and no longer than half the board, because that looks better when drawn. */
function steepen(plan: Plan, ends: number, board: SLBoard): void {
  for (let i = 0; i < ends; i += 2) {
    const start = cellOf(board, plan[i]!);
    const better = plan.slice(i + 1, i + 30).findIndex((square) => {
      const { row, column } = cellOf(board, square);
      const height = Math.abs(row - start.row);
      return Math.abs(column - start.column) <= height && height <= board.getWidth() / 2;
    });
    if (better > 0) swap(plan, i + 1, i + 1 + better);
  }
}

/** Moves the ends of jumps at random, keeping each change that brings the mean no further off. */
function tune(order: Order, turns: number, random: Random, progress?: Progress): Game {
  const ends = 2 * (order.snakes + order.ladders);
  const tries = ends === 0 ? 0 : Math.max(MIN_TRIES, BUDGET / Math.max(100, order.width ** 2));
  const rate = (plan: Plan): { plan: Plan; game: Game; mean: number; miss: number } => {
    const game = gameOf(order, plan);
    const mean = isSafe(game) ? momentsOf(chainOf(game)).mean : NaN;
    return { plan, game, mean, miss: Math.abs(mean - turns) };
  };
  let current = rate(firstPlan(order, random));
  let best = current;
  for (let i = 0, stalled = 0; i < tries && !(best.miss <= TOLERANCE * turns); i++) {
    progress?.("Trying boards", i / tries);
    const restart = stalled === MOST_FAILURES;
    const plan = restart ? firstPlan(order, random) : changed(current.plan, ends, random);
    // Keep the jumps steep only in the first few tries. Those are enough for most requests.
    if (i < tries / 20) steepen(plan, ends, current.game.board);
    const next = rate(plan);
    stalled = restart || next.miss < current.miss ? 0 : stalled + 1;
    if (restart || next.miss <= current.miss) current = next;
    if (current.miss < best.miss) best = current;
  }
  if (best.miss <= TOLERANCE * turns) return best.game;
  throw new RangeError(
    `no board with a mean within 1% of ${turns} turns was found; the nearest has ` +
      `${Number(best.mean.toPrecision(4))}. Change the width, or the number of snakes or ladders`,
  );
}

/** Returns a copy of a plan with one end moved, or sometimes several, to get off a plateau. */
function changed(original: Plan, ends: number, random: Random): Plan {
  const plan = original.slice();
  const below = (limit: number): number => Math.floor(random() * limit);
  for (let moves = Math.round((ends / 2) ** (random() ** 3)); moves > 0; moves--) {
    // Very long and very short games need jumps side by side, so often go next to another end.
    const beside = plan.indexOf(plan[below(ends)]! + below(5) - 2);
    swap(plan, below(ends), beside >= 0 && random() < 0.5 ? beside : below(plan.length));
  }
  return plan;
}

function gameOf({ width, snakes, ladders, layout }: Order, plan: Plan): Game {
  const pairs = Array.from({ length: snakes + ladders }, (_, i) => plan.slice(2 * i, 2 * i + 2));
  const inOrder = (jumps: Jump[]): Jump[] => jumps.sort((a, b) => a[0] - b[0]);
  const down = inOrder(
    pairs.slice(0, snakes).map((ends) => [Math.max(...ends), Math.min(...ends)]),
  );
  const up = inOrder(pairs.slice(snakes).map((ends) => [Math.min(...ends), Math.max(...ends)]));
  const rules = rulesFor(layout, {});
  return makeGame(
    layout,
    new SLBoard(width, down, up, { overshoot: rules.overshoot }),
    rules,
    CLASSROOM_PLAYERS,
  );
}

/** Tells whether a player could finish from every square on which a turn might end. */
function isSafe(game: Game): boolean {
  const { board } = game;
  for (let square = board.getLength() - 1; square >= game.start; square--) {
    if (!board.isSnake(square) && !board.isLadder(square) && !canFinish(game, square)) return false;
  }
  return true;
}

function shuffle<T>(items: T[], random: Random): T[] {
  for (let i = items.length - 1; i > 0; i--) swap(items, i, Math.floor(random() * (i + 1)));
  return items;
}

function swap<T>(items: T[], i: number, j: number): void {
  [items[i], items[j]] = [items[j]!, items[i]!];
}
