// The rules of a turn, and which of them are involved in a given turn.

import { highestRoll } from "../../engine/turn";
import { hasUsualRules } from "../assignment";
import { type RuleName, ruleWords } from "../ruleWords";
import type { Work } from "./check";
import type { GameRecord } from "./gameRecord";
import { type BadTurn, replayOf } from "./replay";

/** Ordered from the simplest rule to the one that depends on most others. */
export const RULES = ["move", "jumps", "overshoot", "again", "third", "stops", "printed"] as const;
export type TurnRule = (typeof RULES)[number];

const NAMES: Partial<Record<TurnRule, RuleName>> = {
  move: "Roll",
  jumps: "Snakes and ladders",
  overshoot: "Overshoot",
  again: "Highest roll",
  third: "Three in a row",
};

export function quoted(rule: TurnRule, { assignment }: Work): string {
  const name = NAMES[rule];
  // The usual rules need no quoting.
  if (!name || hasUsualRules(assignment)) return "";
  return `This breaks the rule "${name}": ${ruleWords(assignment.rules)[name]}`;
}

/** Lists the rules that apply to a turn, and any others that the program seems to have applied to it. */
export function rulesNeeded(record: GameRecord, bad: BadTurn, work: Work): TurnRule[] {
  const { board, rules } = record.game;
  const { right } = replayOf(record);
  // If the wrong player moves, blame the previous turn, which failed to end.
  const isOutOfOrder = bad.shown && bad.shown.name !== bad.name;
  const turn = (isOutOfOrder && right.at(-1)?.turn) || bad.turn;
  const { moves = [], rolls = [] } = turn ?? {};
  const hasAgain = rules.onMax !== "none";
  const isAgain = hasAgain && rolls[0] === highestRoll(rules);
  const rollsAgainAtTimes =
    hasAgain &&
    bad.made > bad.throws &&
    work.trials.some((one) => replayOf(one).right[0]?.turn!.rolls.length === 1);
  // A turn that ends where it began, after other highest rolls, was cancelled too soon.
  const standings = record.seen.standings[record.setUpThrows + bad.start + bad.made];
  const ended = bad.shown ?? standings?.find(({ name }) => name === bad.name);
  const seemsCancelled =
    isAgain &&
    ended?.position === `${turn!.from}` &&
    (rolls.length > 2 || right.some((one) => one.turn!.rolls.includes(highestRoll(rules))));
  const needs: Partial<Record<TurnRule, boolean>> = {
    move: true,
    jumps: moves.some(({ landing, to }) => landing !== null && landing !== to),
    overshoot: moves.some(({ from, roll }) => from + roll > board.getLength()),
    again: isAgain || rollsAgainAtTimes,
    third: turn?.cancelled || seemsCancelled,
  };
  return RULES.filter((rule) => needs[rule]);
}
