// Explains what is wrong with a game's moves, by the engine's own turn.

import { highestRoll, type Move, type Turn } from "../../engine/turn";
import { inBatches, listed } from "../../lists";
import type { Finding, Work } from "./check";
import type { Place } from "./code";
import { type GameRecord, uncalledMethodIn } from "./gameRecord";
import { type BadTurn, hasOneThrowATurn, replayOf } from "./replay";
import { placeOfGameLoop, placeOfMove, placeOfTurn } from "./sourceLocation";
import { quoted, rulesNeeded } from "./turnRules";

/** Says which test board a finding is about. */
export function onBoard({ script }: GameRecord): string {
  return script.isCourseBoard
    ? "(This was on the assignment's own board.)"
    : `(This was on a test board of width ${script.game.board.getWidth()}, with other snakes and ladders than the assignment's.)`;
}

/** Explains the first turn, up to the win, that is not played by the rules and then printed. */
export function firstBadTurn(record: GameRecord, work: Work): Finding | undefined {
  const { bad } = replayOf(record);
  const rule = bad?.shown && quoted(rulesNeeded(record, bad, work).at(-1)!, work);
  return neverThrown(record, work) ?? (bad && badMove(record, bad, work, { quoted: rule }));
}

export function neverThrown({ roster, moves, faces }: GameRecord, work: Work): Finding | undefined {
  if (roster.length < 2 || moves.length === 0 || faces.length > 0) return undefined;
  const message = "The game moves the players without ever calling the die's throw method.";
  return { message, ...placeOfTurn(work) };
}

/** `quoted` gives the rule that the turn breaks. */
export function badMove(
  record: GameRecord,
  bad: BadTurn,
  work: Work,
  { quoted = "", isAboutRolls = false } = {},
): Finding {
  const { message, place } = faultOf(record, bad, work, isAboutRolls);
  return inTurn(record, bad, `${message} ${quoted}`.trim(), place);
}

/** Explains a turn that was played rightly, but not printed when it ended. */
export function badPrint(record: GameRecord, bad: BadTurn, work: Work): Finding {
  const { name, shown, turn, made, throws } = bad;
  const isStale = shown?.name === name && made === throws;
  const fault = isStale
    ? `${thrown(record, bad)}. The turn ended on ${turn!.to}, but the game printed ${shown.position}. Move the player first, then print.`
    : noLine(record, { ...bad, made: throws });
  return inTurn(record, bad, fault, placeOfTurn(work));
}

export function extraThrow(record: GameRecord, bad: BadTurn, work: Work): Finding {
  const fault = `${thrown(record, bad)}, and so had won, but the game threw the die again. A win ends the turn.`;
  return inTurn(record, bad, fault, placeOfTurn(work));
}

function inTurn(record: GameRecord, { number }: BadTurn, fault: string, place: Place): Finding {
  return { message: `Turn ${number}: ${fault} ${onBoard(record)}`, ...place };
}

function noLine(record: GameRecord, bad: BadTurn): string {
  const isOneThrow = hasOneThrowATurn(record.game.rules);
  const uncalled = uncalledMethodIn(record) ? " Put () after toString to call it." : "";
  const advice = `Print the player after every ${isOneThrow ? "move" : "turn"}.${uncalled}`;
  const what = isOneThrow ? "for that move" : "when that turn ended";
  return `${thrown(record, bad)}, but the game printed no line ${what}. ${advice}`;
}

/** Explains how play went on after a win, if it did. */
export function playAfterWin(record: GameRecord, work: Work): Finding | undefined {
  const last = record.game.board.getLength();
  const won = replayOf(record).right.at(-1);
  if (won?.turn?.to !== last || won.start + won.throws === record.faces.length) return undefined;
  if (
    record.game.rules.onMax === "again" &&
    won.turn.rolls.at(-1) === highestRoll(record.game.rules)
  ) {
    const next = record.moves.find(
      ({ throws }) => throws > record.setUpThrows + won.start + won.throws,
    );
    if (next?.name === won.name) return extraThrow(record, { ...won, made: won.throws }, work);
  }
  const fault = `${won.name} reached square ${last} on turn ${won.number}, but play went on.`;
  const message = `${fault} Check for a winner after every turn, using the board's length: a player wins by being on that square, and never passes it. ${onBoard(record)}`;
  return { message, ...placeOfGameLoop(work) };
}

interface TurnFault {
  readonly message: string;
  readonly place: Place;
}

function faultOf(record: GameRecord, bad: BadTurn, work: Work, isAboutRolls: boolean): TurnFault {
  const { name, turn, shown, made, throws } = bad;
  const isOneThrow = hasOneThrowATurn(record.game.rules);
  const inTurnFunction = (message: string): TurnFault => ({ message, place: placeOfTurn(work) });
  if (!shown || (shown.name !== name && made > throws && !isOneThrow))
    return inTurnFunction(noLine(record, bad));
  const line = `"${shown.dump || !shown.text ? `${shown.name} on ${shown.position}` : shown.text}"`;
  const usual = isOneThrow
    ? " A turn is one throw and one move, and then the player is printed."
    : "";
  if (!turn || (bad.number > 1 && made < 1))
    return inTurnFunction(`the game printed ${line} without a new throw of the die.${usual}`);
  if (made > throws && isOneThrow)
    return inTurnFunction(`the die was thrown ${made} times before ${line} was printed.${usual}`);
  if (shown.name !== name) return outOfOrder(record, bad, line, work);
  if (made > throws) {
    return inTurnFunction(
      `${thrown(record, bad)}, which ends the turn on ${turn.to}, but the game threw the die again before it printed ${line}.`,
    );
  }
  if (made > 0 && made < throws) {
    return inTurnFunction(
      `${thrown(record, bad)}. The game then ended the turn with ${line}, but it must throw the die again first.`,
    );
  }
  const found = shown.text ? `the game printed ${shown.position}` : `is on ${shown.position}`;
  const message = `${thrown(record, bad)}. ${why(record, turn)}, so ${name} should be on ${turn.to}, but ${found}.`;
  return { message, place: isAboutRolls ? placeOfTurn(work) : placeOfMove(work) };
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
    return { message, place: placeOfGameLoop(work) };
  const ended = `The turn before had ended: ${thrown(record, { ...before, made: before.throws })}.`;
  return { message: `${message} ${ended}`, place: placeOfTurn(work) };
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
