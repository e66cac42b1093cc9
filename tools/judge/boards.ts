// The boards that a program is judged on. Each has many cases of one rule, and they all differ, so that even
// a program with a fixed seed meets every case.

import { type Jump, SLBoard } from "../../SLBoard";
import {
  CLASSROOM_PLAYERS,
  type Game,
  type GameOptions,
  makeGame,
  rulesFor,
} from "../engine/rules";
import { canFinish } from "../engine/stuck";

type BoardPlan = [width: number, jumps: Jump[]];

const ROUNDS = 8;
const NAMES = ["Ann", "Bob", "Cy", "Dee"];
/** Every order of three jumps, which also holds every order of two. */
const ORDERS = ["SSS", "SSL", "SLS", "SLL", "LSS", "LSL", "LLS", "LLL"];

/** "more" gives a second set, which is played if the first has left a rule untested. */
export function gamesToJudge(options: GameOptions, set?: "more"): Game[] {
  const plans = set
    ? forcingPlans(options.layout === "classroom")
    : plansFor(options.layout === "classroom");
  return plans
    .map((plan, run) => gameOn(options, plan, run))
    .filter((game) => canFinish(game, game.start));
}

/**
 * The first board shows in one game whether a program has read it: nobody gets past its two rows
 * of ladders, and few get past its snakes.
 */
export function firstGame(options: GameOptions): Game {
  const six = [0, 1, 2, 3, 4, 5];
  const ladders = six.flatMap((i): Jump[] => [
    [2 + i, 27 - 2 * i],
    [58 + i, 85 - 2 * i],
  ]);
  const snakes = six.map((i): Jump => [38 + 2 * i, 29 + 2 * i]);
  const game = gameOn(options, [10, [...snakes, ...ladders]], 0);
  const [playable] = canFinish(game, game.start) ? [game] : gamesToJudge(options);
  if (playable) return playable;
  throw new Error("none of the judge's boards can be won under these rules");
}

function gameOn(options: GameOptions, [width, jumps]: BoardPlan, run: number): Game {
  const { layout = "basic" } = options;
  const rules = rulesFor(layout, options);
  const isClassroom = layout === "classroom";
  const [snakes, ladders] = [-1, 1].map((sign) =>
    jumps.filter(([start, end]) => Math.sign(end - start) === sign),
  );
  const board = new SLBoard(width, snakes, ladders, {
    overshoot: rules.overshoot,
    sharedSquares: isClassroom ? "leave-out" : "chain",
  });
  const players =
    options.players ?? (isClassroom ? CLASSROOM_PLAYERS : NAMES.slice(0, 2 + (run % 3)));
  return makeGame(layout, board, rules, players);
}

/** Each board shifts its jumps by one square, so that a program with a fixed seed meets different cases. */
function forcingPlans(isClassroom: boolean): BoardPlan[] {
  return Array.from({ length: 12 }, (_, shift): BoardPlan[] => {
    const toNearEnd = [0, 1, 2, 3, 4, 5].map((i): Jump => [2 + i, 94 - shift - i]);
    const nearEnd: BoardPlan = [10, [[30, 21], ...toNearEnd]];
    if (isClassroom) return [nearEnd, [12, simple(shift, 144)]];
    const chains = chainsOf(
      Array(6).fill(ORDERS[shift % 8]!.slice(0, 2 + (shift % 3 === 0 ? 1 : 0))),
      2 + shift,
    );
    return [nearEnd, [10, shift % 2 ? chains : toTheEnd(shift + 8, 100)]];
  }).flat();
}

function plansFor(isClassroom: boolean): BoardPlan[] {
  if (isClassroom) {
    return Array.from({ length: 5 * ROUNDS }, (_, run) => {
      const [width, shift] = [[10, 10, 8, 12][run % 4]!, Math.floor(run / 2)];
      return [width, run % 2 === 0 ? sparse(shift) : simple(shift, width * width)];
    });
  }
  const rounds = Array.from({ length: ROUNDS }, (_, shift) => [
    sparse(shift),
    simple(shift, 100),
    chained(shift),
    toTheEnd(shift, 100),
    chained(shift + 4),
  ]);
  // Small boards, so that a fault in chains can be shown with a short example.
  const small = ["SS", "SL", "LS", "LL"].map((order) => chainsOf([order, order], 3));
  return [...rounds.flat(), ...small].map((jumps) => [10, jumps]);
}

/** One of each, so that nearly every move is a plain one. */
function sparse(shift: number): Jump[] {
  return [
    [30 + shift, 21 + shift],
    [8 + shift, 19 + shift],
  ];
}

/** A short snake and a short ladder in each 12 squares, no two of which share a square. */
function simple(shift: number, last: number): Jump[] {
  const jumps: Jump[] = [];
  for (let first = 3 + (shift % 6); first + 16 < last; first += 12)
    jumps.push([first + 7, first], [first + 2, first + 10]);
  return jumps;
}

function chained(shift: number): Jump[] {
  const orders = [
    ...ORDERS.slice(shift % 8),
    ...ORDERS.slice(0, shift % 8),
    shift % 2 ? "LSLSLS" : "SLLSSL",
  ];
  return chainsOf(orders, 3 + (shift % 3));
}

/**
 * Puts one chain of jumps in each block of squares, from square `first`. It uses every second square,
 * so that a player can get past.
 */
function chainsOf(orders: string[], first: number): Jump[] {
  return orders.flatMap((order) => {
    // A ladder starts on the lowest square left, and a snake on the highest.
    const left = Array.from({ length: order.length + 1 }, (_, i) => first + 2 * i);
    first += 2 * left.length + 1;
    const path = [
      ...[...order].map((kind) => (kind === "L" ? left.shift()! : left.pop()!)),
      left[0]!,
    ];
    return path.slice(1).map((end, i): Jump => [path[i]!, end]);
  });
}

/** Ladders to the last square. */
function toTheEnd(shift: number, last: number): Jump[] {
  return [[20 + shift, 11], ...[0, 1, 3, 4, 6, 8].map((step): Jump => [40 + shift + step, last])];
}
