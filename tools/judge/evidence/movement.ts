// Judges one printed move by the engine, and says which rule it is a case of.

import type { SLBoard } from "../../../SLBoard";
import type { Game } from "../../engine/rules";
import { highestRoll, possibleTurns } from "../../engine/turn";
import { ranges } from "../../lists";

export const RULES = [
  "turns",
  "moves",
  "snakes",
  "ladders",
  "chains",
  "overshoot",
  "win",
  "die",
] as const;
export type Rule = (typeof RULES)[number];

export interface Judged {
  readonly rule: Rule;
  /** For a chain, its jumps, as in "SL" for a snake and then a ladder. */
  readonly kind?: string;
  /** Where the move should end, if the roll is known. */
  readonly to?: number;
  readonly roll?: number;
  /** Why it is wrong, if it is. */
  readonly fault?: string;
}

/** Lists the squares that a piece passes through after landing, the landing included. */
export function pathFrom(board: SLBoard, landing: number): number[] {
  const path = [landing];
  for (let at = landing; board.isSnake(at) || board.isLadder(at); path.push(at)) {
    at = board.isSnake(at) ? board.getSnakeTail(at) : board.getLadderTop(at);
  }
  return path;
}

/** Judges a move whose roll is printed. */
export function judgeRolled({ board }: Game, from: number, roll: number, printed: number): Judged {
  const [last, to] = [board.getLength(), board.move(from, roll)];
  const path = pathFrom(board, board.getLanding(from, roll) ?? from);
  const kind = path
    .slice(1)
    .map((square, i) => (square < path[i]! ? "S" : "L"))
    .join("");
  const judged = (rule: Rule, why: string): Judged => ({
    rule,
    kind,
    to,
    roll,
    fault: printed === to ? undefined : why,
  });
  if (from + roll > last) return judged("overshoot", `${from} + ${roll} is past square ${last}`);
  if (kind.length > 1) return judged("chains", `the jumps lead ${path.join(" to ")}`);
  if (kind === "S") return judged("snakes", `a snake leads from ${path[0]} to ${to}`);
  if (kind === "L") return judged("ladders", `a ladder leads from ${path[0]} to ${to}`);
  // A jump that is taken backwards is a fault of jumps, not of plain moves.
  if (printed !== to && board.getSnakeTail(printed) === to)
    return judged("snakes", `square ${to} is a snake's tail, not its head`);
  if (printed !== to && board.getLadderTop(printed) === to)
    return judged("ladders", `square ${to} is a ladder's top, not its bottom`);
  return to === last
    ? judged("win", `${from} + ${roll} lands exactly on the last square`)
    : judged("moves", `${from} + ${roll} is ${to}, where no jump starts`);
}

/** Judges a classroom turn, of which only the end is printed. */
export function judgeUnrolled(game: Game, from: number, printed: number): Judged {
  const { board, rules } = game;
  const turns = possibleTurns(game, from);
  const fits = turns.filter(({ to }) => to === printed);
  if (fits.length > 0) {
    // If several rolls could end on this square, assume the highest.
    const move = fits.at(-1)!.moves.at(-1);
    const { rule, kind } = move
      ? judgeRolled(game, move.from, move.roll, printed)
      : ({ rule: "turns", kind: "" } as const);
    const isClear =
      rules.onMax === "none" && new Set(turns.map(({ to }) => to)).size === turns.length;
    return { rule, kind, to: printed, roll: isClear ? move!.roll : undefined };
  }
  const fault = `from ${from}, a turn can end only on ${ranges(turns.map(({ to }) => to))}`;
  if (board.isSnake(printed)) return { rule: "snakes", fault };
  if (board.isLadder(printed)) return { rule: "ladders", fault };
  if (from + highestRoll(rules) > board.getLength()) return { rule: "overshoot", fault };
  const isJustOut = [rules.dice - 1, highestRoll(rules) + 1].some(
    (roll) => board.move(from, roll) === printed,
  );
  return { rule: isJustOut ? "die" : "moves", fault };
}
