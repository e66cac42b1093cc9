// What a game's steps show about whose turn it is. Some turns may have no line.

import { rollChances } from "../../engine/dice";
import type { Game } from "../../engine/rules";
import { highestRoll } from "../../engine/turn";
import { remarkAfter } from "../events";
import { quoteEnd } from "../lines";
import { namedIn } from "../phrases";
import { fault, type Observation } from "./observation";
import { isStuck, mayOvershoot, type Step } from "./steps";

export interface TurnOrder {
  readonly observations: Observation[];
  /** The number of turns, including those that the program did not print. */
  readonly turns: number;
  /** The logarithm of the chance that fair dice would have shown no overshoot in these turns. */
  readonly logChanceOfNoOvershoot: number;
}

export function observeTurns(game: Game, steps: readonly Step[]): TurnOrder {
  const { players, board, rules } = game;
  const observations: Observation[] = [];
  const latest = new Map<string, Step>();
  const squareOf = (name: string): number => {
    const step = latest.get(name);
    return step?.cancelledTo ?? step?.to ?? game.start;
  };
  const isPlaying = (name: string): boolean =>
    !latest.get(name)?.isOut && !isStuck(game, squareOf(name));
  // A program that prints one overshoot with its roll should print them all.
  const tellsOvershoots = steps.some(
    (step) => isOvershoot(game, step) && step.move.roll! <= highestRoll(rules),
  );
  const chances = rollChances(rules);
  let [seat, turns, logChanceOfNoOvershoot] = [0, 0, 0];

  for (const [i, step] of steps.entries()) {
    const { name, line, symbol } = step.move;
    const before = steps[i - 1];
    observations.push({ seen: players.length > 2 ? "more players" : "two players" });
    if (latest.get(name)?.isOut)
      observations.push(fault("turns", line, `${name} has no more turns`));
    for (; !latest.get(name)?.isOut && players[seat] !== name; seat = (seat + 1) % players.length) {
      const due = players[seat]!;
      if (!isPlaying(due)) continue;
      const isNamed = before?.move.after.some(({ text }) => namedIn(game, text).includes(due));
      const mayStay =
        mayOvershoot(game, squareOf(due)) && (!tellsOvershoots || !!isNamed || !!step.isUnprinted);
      observations.push(...skip(game, due, step, before, mayStay));
      turns++;
    }
    const twin =
      symbol &&
      [...latest.values()].find(({ move }) => move.name !== name && move.symbol === symbol);
    if (twin) observations.push(fault("turns", line, `${twin.move.name} has that symbol`));
    if (step.turn === "impossible") observations.push(impossibleRoll(game, step));

    // If this player overshot and nothing was printed, we would notice only because another player, too far
    // back to overshoot, then moves twice in a row.
    const wouldShow = players.some(
      (other) => other !== name && isPlaying(other) && !mayOvershoot(game, squareOf(other)),
    );
    const room = board.getLength() - step.from;
    if (wouldShow && step.isFirstOfTurn && game.layout !== "classroom" && room >= rules.dice)
      logChanceOfNoOvershoot += Math.log(
        chances.slice(0, room + 1).reduce((sum, one) => sum + one),
      );

    latest.set(name, step);
    if (step.turn === "begun") continue;
    turns++;
    seat = (players.indexOf(name) + 1) % players.length;
  }
  return { observations, turns, logChanceOfNoOvershoot };
}

function isOvershoot({ board }: Game, { move, from, to }: Step): boolean {
  return !move.isCancelled && to === from && from + (move.roll ?? 0) > board.getLength();
}

/** A program may print nothing for a player only if their turn could have left them on the same square. */
function* skip(
  game: Game,
  due: string,
  step: Step,
  before: Step | undefined,
  mayStay: boolean,
): Iterable<Observation> {
  const { line } = step.move;
  const isBegun = before?.turn === "begun" && before.move.name === due;
  const hasRemark = before && remarkAfter(before.move);
  // Under `add`, a cancelled turn has no move, and so may have only a remark.
  const isCancelled = isBegun
    ? before.cancelledTo !== undefined
    : game.rules.onMax === "add" && hasRemark;
  if (mayStay) yield { seen: "overshoot" };
  if (mayStay || isCancelled) {
    const wording = `A turn with no move has no line of the usual form, as before ${quoteEnd(line.text)}.`;
    return yield { topic: "silent", wording };
  }
  yield fault("turns", line, `it is ${due}'s ${isBegun ? "roll again" : "turn"}`);
}

function impossibleRoll({ rules }: Game, { move: { line, roll, isCancelled } }: Step): Observation {
  const highest = highestRoll(rules);
  const isOnMax = isCancelled || (rules.onMax !== "none" && roll! > 0 && roll! % highest === 0);
  return isOnMax
    ? fault(
        "turns",
        line,
        `that is not what a roll of ${highest} does under --on-max ${rules.onMax}`,
      )
    : fault("die", line, `a roll is a whole number from ${rules.dice} to ${highest}`);
}
