// Explains what is wrong with a game's moves, by the engine's own turn.

import { highestRoll, type Move, type Turn } from "../../game/turn";
import { inBatches, listed } from "../../lists";
import { hasUsualRules } from "../assignment";
import { type RuleName, ruleWords } from "../ruleWords";
import type { Finding, Work } from "./check";
import type { Place } from "./code";
import { missedRule } from "./otherRules";
import { placeOfGameLoop, placeOfMove, placeOfTurn } from "./sourceLocation";
import { type BadTurn, hasOneThrowATurn, replayOf } from "./replay";
import type { GameRecord } from "./gameRecord";

/** Says which test board a finding is about. */
export function onBoard({ script }: GameRecord): string {
  return `(Test board of width ${script.game.board.getWidth()}.)`;
}

/** Explains the first turn, up to the win, that is not played by the rules and then printed. */
export function firstBadTurn(record: GameRecord, work: Work): Finding | undefined {
  const { bad } = replayOf(record);
  if (record.roster.length >= 2 && record.moves.length > 0 && record.faces.length === 0) {
    const message = "The game moves the players without ever calling the die's throw method.";
    return { message, ...placeOfTurn(work) };
  }
  if (!bad) return undefined;
  const { message, place, rules } = faultOf(record, bad, work);
  const parts = [`Turn ${bad.number}:`, message, ...quotedRules(work, rules), onBoard(record)];
  return { message: parts.join(" "), ...place };
}

/** Explains how play went on after a win, if it did. */
export function playAfterWin(record: GameRecord, work: Work): Finding | undefined {
  const last = record.game.board.getLength();
  const won = replayOf(record).right.at(-1);
  if (won?.turn?.to !== last || won.start + won.throws === record.faces.length) return undefined;
  const fault = `${won.name} reached square ${last} on turn ${won.number}, but play went on.`;
  const message = `${fault} Check for a winner after every turn, using the board's length: a player wins by being on that square, and never passes it. ${onBoard(record)}`;
  return { message, ...placeOfGameLoop(work) };
}

/** What went wrong in a turn, and the rules that bear on it. */
interface TurnFault {
  readonly message: string;
  readonly place: Place;
  readonly rules: readonly RuleName[];
}

function faultOf(record: GameRecord, bad: BadTurn, work: Work): TurnFault {
  const { name, turn, shown, made, throws } = bad;
  const isOneThrow = hasOneThrowATurn(record.game.rules);
  const inTurnFunction = (message: string, ...rules: RuleName[]): TurnFault => ({
    message,
    place: placeOfTurn(work),
    rules,
  });
  if (!shown || (shown.name !== name && made > throws && !isOneThrow)) {
    const uncalled = record.extras.some(({ text }) => /^\[Function|native code/.test(text))
      ? " Put () after toString to call it."
      : "";
    const advice = `Print the player after every ${isOneThrow ? "move" : "turn"}.${uncalled}`;
    const what = isOneThrow ? "for that move" : "when that turn ended";
    return inTurnFunction(
      `${thrown(record, bad)}, but the game printed no line ${what}. ${advice}`,
    );
  }
  const line = `"${shown.dump ? `${shown.name} on ${shown.position}` : shown.text}"`;
  const usual = isOneThrow
    ? " A turn is one throw and one move, and then the player is printed."
    : "";
  if (!turn || (bad.number > 1 && made < 1))
    return inTurnFunction(`the game printed ${line} without a new throw of the die.${usual}`);
  if (made > throws && isOneThrow)
    return inTurnFunction(
      `the die was thrown ${made} times before ${line} was printed.${usual}`,
      "Roll",
    );
  if (shown.name !== name) return outOfOrder(record, bad, line, work);
  if (made > throws) {
    const fault = `${thrown(record, bad)}, which ends the turn, but the game threw the die again before it printed ${line}.`;
    return inTurnFunction(fault, ruleThatEnds(record, turn));
  }
  if (made > 0 && made < throws) {
    const fault = `${thrown(record, bad)}. The game then ended the turn with ${line}, but it must throw the die again first.`;
    return inTurnFunction(fault, made % record.game.rules.dice === 0 ? "Highest roll" : "Roll");
  }
  return wrongSquare(record, bad, turn, work);
}

/** Says, as in "Ann was on 4 and threw 6 and 6, then 1 and 2", what the game threw in a turn. */
function thrown({ faces, game }: GameRecord, { name, turn, start, throws, made }: BadTurn): string {
  const own = faces.slice(start, start + (made > 0 ? Math.min(made, throws) : throws));
  const rolls = inBatches(own, game.rules.dice).map((roll) => listed(roll.map(String)));
  return `${name} was on ${turn?.from} and threw ${rolls.join(", then ")}`;
}

function outOfOrder(record: GameRecord, { name }: BadTurn, line: string, work: Work): TurnFault {
  const message = `it was ${name}'s turn, but the game printed ${line}. The players take one turn each, in order.`;
  const before = replayOf(record).right.at(-1);
  const everAlternates = work.records.some((one) => replayOf(one).right.length > 1);
  if (!before || !everAlternates || hasOneThrowATurn(record.game.rules))
    return { message, place: placeOfGameLoop(work), rules: [] };
  const ended = `The turn before had ended: ${thrown(record, { ...before, made: before.throws })}.`;
  const rules = [ruleThatEnds(record, before.turn!)];
  return { message: `${message} ${ended}`, place: placeOfTurn(work), rules };
}

function ruleThatEnds({ game }: GameRecord, { cancelled }: Turn): RuleName {
  if (cancelled) return "Three in a row";
  return game.rules.onMax === "none" ? "Roll" : "Highest roll";
}

function wrongSquare(record: GameRecord, bad: BadTurn, turn: Turn, work: Work): TurnFault {
  const { name, start, throws } = bad;
  const { position } = bad.shown!;
  const after = record.seen.standings[record.setUpThrows + start + throws]?.find(
    (one) => one.name === name,
  );
  const message = `${thrown(record, bad)}. ${why(record, turn)}, so ${name} should be on ${turn.to}, but the game printed ${position}.`;
  if (position === `${turn.from}` && after?.position === `${turn.to}`)
    return {
      message: `${message} Move the player first, then print.`,
      place: placeOfTurn(work),
      rules: [],
    };
  const rules = rulesIn(record, turn, work);
  const isAboutRolls = turn.rolls.length > 1 && !/Overshoot|Snakes/.test(missedRule(work) ?? "");
  return { message, place: isAboutRolls ? placeOfTurn(work) : placeOfMove(work), rules };
}

/** Names the rules of a turn that may be why it went wrong. A program that gets no move right has another fault. */
function rulesIn({ game }: GameRecord, { rolls, moves, cancelled }: Turn, work: Work): RuleName[] {
  const right = work.records.flatMap((one) => replayOf(one).right).map(({ turn }) => turn!);
  const moved = right.filter(({ from, to }) => from !== to);
  if (moved.length === 0) return [];
  if (cancelled) return ["Three in a row"];
  const names: RuleName[] = [];
  if (moves.some(({ from, roll }) => from + roll > game.board.getLength())) names.push("Overshoot");
  if (rolls.length > 1 && !moved.some((one) => one.rolls.length > 1)) names.push("Highest roll");
  return names;
}

/** Quotes the rule that was missed or, if that is not known, those that bear on the turn. The usual ones need no quoting. */
function quotedRules(work: Work, bearing: readonly RuleName[]): string[] {
  if (hasUsualRules(work.assignment)) return [];
  const words = ruleWords(work.assignment.rules);
  const missed = missedRule(work);
  if (missed) return [`This breaks the rule "${missed}": ${words[missed]}`];
  return bearing.map((name) => `See the rule "${name}": ${words[name]}`);
}

function why({ game }: GameRecord, { rolls, moves, cancelled }: Turn): string {
  if (cancelled) return `A third roll of ${highestRoll(game.rules)} cancels the turn`;
  const clauses = moves.map((move) => whyOfMove(move, game.board.getLength(), moves.length > 1));
  if (rolls.length > moves.length)
    clauses.unshift(`the rolls add up to a move of ${moves[0]!.roll}`);
  const text = clauses.join(moves.length > 1 ? "; then " : "; ");
  return text[0]!.toUpperCase() + text.slice(1);
}

function whyOfMove(
  { from, roll, landing, to }: Move,
  last: number,
  isOneOfSeveral: boolean,
): string {
  if (landing === null) return "a move past the last square is not made";
  const jump = to !== landing && (to < landing ? "a snake's head" : "a ladder's bottom");
  if (from + roll > last && landing === last) return "a move past the last square stops on it";
  if (from + roll > last)
    return `a move past the last square bounces back to ${landing}${jump ? `, which is ${jump}` : ""}`;
  if (jump) return `square ${landing} is ${jump}${isOneOfSeveral ? `, which leads to ${to}` : ""}`;
  return isOneOfSeveral
    ? `a move of ${roll} ends on ${to}`
    : `no snake or ladder starts on square ${landing}`;
}
