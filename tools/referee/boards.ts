// The boards that a program is judged on. Each is dense in one rule's cases, and differs from the
// others, so that even a program with a fixed seed meets them all.

import { type Jump, SLBoard } from "../../SLBoard";
import { CLASSROOM_PLAYERS, type Game, type GameOptions, makeGame, rulesFor } from "../game/rules";
import { canFinish } from "../game/stuck";

const ROUNDS = 8;
const NAMES = ["Ann", "Bob", "Cy", "Dee"];
/** Every order of three jumps, which also holds every order of two. */
const ORDERS = ["SSS", "SSL", "SLS", "SLL", "LSS", "LSL", "LLS", "LLL"];

export function gamesToJudge(options: GameOptions): Game[] {
  const { layout = "basic" } = options;
  const rules = rulesFor(layout, options);
  const isClassroom = layout === "classroom";
  return plansFor(isClassroom)
    .map(([width, jumps], run) => {
      const [snakes, ladders] = [-1, 1].map((sign) =>
        jumps.filter(([start, end]) => Math.sign(end - start) === sign),
      );
      const board = new SLBoard(width, snakes, ladders, {
        overshoot: rules.overshoot,
        sharedSquares: isClassroom ? "leave-out" : "chain",
      });
      return makeGame(
        layout,
        board,
        rules,
        options.players ?? (isClassroom ? CLASSROOM_PLAYERS : NAMES.slice(0, 2 + (run % 3))),
      );
    })
    .filter((game) => canFinish(game, game.start));
}

/** Returns each board's width and jumps. */
function plansFor(isClassroom: boolean): [number, Jump[]][] {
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
  // These give small evidence of the usual faults in chains.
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

/** A chain in each block of squares from the first, on every second square so that none is a wall. */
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
