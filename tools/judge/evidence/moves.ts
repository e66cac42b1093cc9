// What a game's steps show about moves, jumps, overshoots and the die.

import { quote } from "../../../internal/errors";
import { squash, turnLines } from "../../engine/formats/lines";
import type { Game } from "../../engine/rules";
import { highestRoll, possibleTurns } from "../../engine/turn";
import { remarkAfter } from "../events";
import { quoteEnd } from "../lines";
import { startsFrom } from "./endOfMove";
import { type Judged, judgeRolled, judgeUnrolled } from "./movement";
import { extraLine, fault, type Observation } from "./observation";
import { isPlayable, type Step } from "./steps";

/** Judges a step by the engine, unless too little is known of it. */
function judgedOf(game: Game, { move, from, to, isUnprinted }: Step): Judged | undefined {
  if (move.isCancelled || isUnprinted || !isPlayable(game, move, from)) return undefined;
  return move.roll === undefined
    ? judgeUnrolled(game, from, to)
    : judgeRolled(game, from, move.roll, to);
}

export function* observeMoves(game: Game, steps: readonly Step[]): Iterable<Observation> {
  const lastSteps = new Set(new Map(steps.map((step) => [step.move.name, step])).values());
  for (const step of steps) {
    const { move, to, isFromUnsure, isToUnsure } = step;
    yield* observeStart(game, step);
    if (step.isUnprinted) yield* observeUnprinted(game, step);
    if (!step.isOut && to < game.board.getLength()) yield* extraLine(remarkAfter(move));
    const judged = judgedOf(game, step);
    if (!judged || (isFromUnsure && judged.fault)) continue;
    if (!isToUnsure || !judged.fault) yield* casesOf(game, judged);
    if (!judged.fault) yield* wordingOf(game, step, judged);
    else if (!isToUnsure || lastSteps.has(step)) yield wrongMove(game, step, judged);
  }
}

/** A move must start where the player's last move ended. If it does not, blame the rule that the last move used. */
function* observeStart(game: Game, { move, was, from, previous }: Step): Iterable<Observation> {
  if (from === was) return;
  if (!previous)
    return yield fault("turns", move.line, `${move.name} starts on ${was}`, { unless: "moves" });
  const before = judgedOf(game, previous);
  if (before && !before.fault)
    yield fault(before.rule, move.line, `${move.name} was left on ${was}`);
}

function wrongMove(game: Game, step: Step, judged: Judged): Observation {
  const { move, to, previous, isToUnsure } = step;
  if (!previous && move.from === undefined && move.roll && startsFrom(game, move, game.start + 1))
    return fault("turns", move.line, `${move.name} starts on ${game.start}`, { unless: "moves" });
  const right = lineFor(game, step, judged);
  const should = right ? `, so it should be ${quote(right)}` : "";
  const isToldLater = move.squares[0] !== undefined && move.squares[0] !== to && !move.isRefused;
  const goesOn = isToldLater ? `${move.name} then plays on from ${to}, while ` : "";
  return fault(judged.rule, move.line, goesOn + judged.fault + should, {
    isUnconfirmed: isToUnsure,
  });
}

function* casesOf({ board }: Game, { rule, kind = "", to }: Judged): Iterable<Observation> {
  yield { seen: rule === "win" ? "win exactly" : rule };
  if (rule === "chains") yield { seen: kind.length > 2 ? "long chain" : kind };
  if (to === board.getLength() && kind.endsWith("L")) yield { seen: "win by a ladder" };
}

function* observeUnprinted(game: Game, { move, from, to }: Step): Iterable<Observation> {
  yield {
    topic: "unprinted",
    wording: `The winning move has no line, before ${quoteEnd(move.line.text)}.`,
  };
  const ways = possibleTurns(game, from).filter((turn) => turn.to === to);
  const landings = ways.map(({ moves }) => moves.at(-1)!.landing);
  if (landings.every((landing) => landing === to)) yield { seen: "win exactly" };
  if (landings.every((landing) => landing !== to)) yield { seen: "win by a ladder" };
}

function* wordingOf(game: Game, step: Step, judged: Judged): Iterable<Observation> {
  const { move, from, to } = step;
  const right = lineFor(game, step, judged);
  const printed = move.line.text;
  if (printed === right) return;
  if (to !== from && move.squares[0] !== undefined && move.squares[0] !== to)
    yield {
      topic: "later",
      wording: `A move first gives the square before its jump, as in ${quoteEnd(printed)}.`,
    };
  else if (right && squash(right) !== squash(printed))
    yield {
      topic: to === from ? "stay" : "move",
      wording: `It prints ${quoteEnd(printed)} for ${quote(right)}.`,
    };
}

function lineFor(game: Game, { move, from }: Step, { to, roll = 0 }: Judged): string | undefined {
  if (to === undefined) return undefined;
  const moves = [{ roll, from, landing: game.board.getLanding(from, roll), to }];
  const player = { seat: 0, name: move.name, symbol: move.symbol ?? "" };
  return turnLines(game, player, { from, to, rolls: [roll], moves, cancelled: false })[0];
}

/**
 * Gives each turn's first roll. Near the last square it is undefined, because a program may not print
 * a roll that overshoots.
 */
export function firstRolls(game: Game, steps: readonly Step[]): (number | undefined)[] {
  const { board, rules } = game;
  const highest = highestRoll(rules);
  const reach = highest * (rules.onMax === "add" ? 3 : 1);
  return steps
    .filter(({ isFirstOfTurn }) => isFirstOfTurn)
    .map((step) => {
      const roll = step.move.isCancelled ? highest : judgedOf(game, step)?.roll;
      const isClear = roll !== undefined && step.from + reach <= board.getLength();
      return isClear ? Math.min(roll, highest) : undefined;
    });
}
