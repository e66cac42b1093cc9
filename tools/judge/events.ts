// Parses printed lines into move events, whatever their wording. Nothing is judged here.

import type { Game } from "../engine/rules";
import { highestRoll } from "../engine/turn";
import { type Line, linesOf } from "./lines";
import {
  ADDED_THROW,
  BETWEEN_MOVES,
  CANCEL,
  JUMP,
  LISTED_THROW,
  MOVES,
  namedIn,
  REFUSAL,
  ROLLS,
  STANDING,
  TURN,
  WINS,
} from "./phrases";

/** A move as the program printed it. Anything that it did not print is undefined. */
export interface MoveEvent {
  /** The line that first gives a square, or else the one with the roll. */
  line: Line;
  readonly name: string;
  readonly symbol?: string;
  roll?: number;
  /** How many throws were added up to make the roll. */
  throws: number;
  from?: number;
  /** Each square that the player is said to reach, in order. */
  readonly squares: number[];
  /**
   * `isRefused` is true if words such as "cannot move" came before the first square, and `hasRefusal`
   * if they came anywhere.
   */
  isRefused?: boolean;
  hasRefusal?: boolean;
  readonly isCancelled?: boolean;
  /** The other lines up to the next move, starting with whatever follows the move on its own. */
  after: Line[];
}

export interface Events {
  /** The lines that come before the first move. */
  readonly before: readonly Line[];
  readonly moves: readonly MoveEvent[];
  /** Whether someone moved who is not one of the players. */
  readonly hasStrangers: boolean;
}

/** Returns the first line after a move's own that comes before the next move, if there is one. */
export function remarkAfter({ after, line }: MoveEvent): Line | undefined {
  return after.find(({ number }) => number !== line.number);
}

const MOST_MOVES = 20_000;
const LONGEST_LINE = 1000;
/** White space that is anything but a single space. */
const OTHER_SPACING = /\s{2,}|[^\S ]/g;

export function eventsOf(game: Game, output: string): Events {
  const before: Line[] = [];
  const moves: MoveEvent[] = [];
  const introduced = new Set<string>();
  let hasStrangers = false;
  for (const line of clausesOf(output)) {
    if (moves.length === MOST_MOVES) break;
    const last = moves.at(-1);
    const others = last?.after ?? before;
    const move =
      game.layout === "classroom"
        ? standingOn(game, line, last ? undefined : introduced)
        : rollOn(game, line, others);
    if (move === "stranger") hasStrangers = true;
    if (move && move !== "stranger") moves.push(move);
    else if (last && game.layout !== "classroom" && !move) continueMove(game, last, line);
    else others.push(line);
  }
  // If no line gives a square, the wording could not be read. That is not a broken rule.
  const isReadable = moves.some(({ squares }) => squares.length > 0);
  return { before, moves: isReadable ? joined(game, moves) : [], hasStrangers };
}

/** Gives each line with single spaces, and in parts if it holds several rolls. */
function* clausesOf(output: string): Iterable<Line> {
  for (const { number, text: whole } of linesOf(output)) {
    const text = whole.slice(-LONGEST_LINE).replace(OTHER_SPACING, " ").trim();
    const parts = BETWEEN_MOVES.test(text) ? text.split(BETWEEN_MOVES) : [text];
    const hasSeveral = parts.length > 1 && parts.filter(rollIn).length > 1;
    for (const part of hasSeveral ? parts : [text]) yield { number, text: part };
  }
}

function rollIn(text: string): RegExpExecArray | undefined {
  for (const roll of ROLLS) {
    const match = roll.exec(text);
    if (match) return match;
  }
  return undefined;
}

/** Reads a line that has a roll. `earlier` are the lines since the last one. */
function rollOn(
  game: Game,
  line: Line,
  earlier: readonly Line[],
): MoveEvent | "stranger" | undefined {
  const match = rollIn(line.text);
  if (!match) return undefined;
  const name =
    namedIn(game, line.text.slice(0, match.index)).at(-1) ??
    namedIn(game, line.text)[0] ??
    whoseTurn(game, earlier);
  const afterRoll = line.text.slice(match.index + match[0].length);
  if (!name) return movesIn(afterRoll).length > 0 ? "stranger" : undefined;
  const { throws, rest } = throwsIn(game, Number(match[1]), afterRoll);
  const roll = throws.reduce((sum, face) => sum + face);
  const isCancelled = CANCEL.test(rest) && roll % highestRoll(game.rules) === 0;
  const move: MoveEvent = {
    line,
    name,
    roll,
    throws: throws.length,
    squares: [],
    isCancelled,
    after: [],
  };
  if (!isCancelled) readSquares(move, line, rest);
  return move;
}

function whoseTurn(game: Game, earlier: readonly Line[]): string | undefined {
  const banner = earlier
    .slice(-3)
    .findLast(({ text }) => TURN.test(text) && namedIn(game, text)[0]);
  return banner && namedIn(game, banner.text).at(-1);
}

function throwsIn(
  { rules }: Game,
  first: number,
  text: string,
): { throws: number[]; rest: string } {
  const throws = [first];
  let rest = text;
  for (;;) {
    const mayList = throws.length < rules.dice && first <= rules.faces;
    const more = ADDED_THROW.exec(rest) ?? (mayList ? LISTED_THROW.exec(rest) : null);
    if (!more) return { throws, rest };
    throws.push(Number(more[1]));
    rest = rest.slice(more[0].length);
  }
}

/** A line with no roll continues the last move, unless it is about another player. */
function continueMove(game: Game, move: MoveEvent, line: Line): void {
  const isAboutOther = ({ text }: Line): boolean =>
    namedIn(game, text).some((name) => name !== move.name);
  const isOver =
    move.isCancelled || move.after.length > 20 || [...move.after, line].some(isAboutOther);
  if (isOver) move.after.push(line);
  else readSquares(move, line, line.text);
}

/** Adds what some text, which is all or the end of a line, says about a move. */
function readSquares(move: MoveEvent, line: Line, text: string): void {
  const matches = movesIn(text);
  const [first] = matches;
  const opening = text.slice(0, first?.index);
  const isFirstSquare = move.squares.length === 0;
  if (REFUSAL.test(text)) move.hasRefusal = true;
  if (isFirstSquare && REFUSAL.test(opening + (first?.[0] ?? ""))) move.isRefused = true;
  for (const match of matches) move.squares.push(Number(match.at(-1)));
  if (!first || !isFirstSquare) {
    move.after.push({ number: line.number, text });
    return;
  }
  const givesStart = first.length === 3 && !JUMP.test(opening);
  if (givesStart) move.from = Number(first[1]);
  move.line = line;
  move.after.push({ number: line.number, text: text.slice(first.index + first[0].length) });
}

/**
 * Finds the phrases that describe a move, in the order of the text. If two overlap, the one listed
 * first in MOVES is used.
 */
function movesIn(text: string): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  const end = (match: RegExpExecArray): number => match.index + match[0].length;
  const overlapsFound = (match: RegExpExecArray): boolean =>
    found.some((other) => match.index < end(other) && other.index < end(match));
  // matchAll would copy each pattern for each line, which takes longer than the search.
  for (const phrase of MOVES) {
    for (let match = phrase.exec(text); match; match = phrase.exec(text)) {
      if (!overlapsFound(match)) found.push(match);
    }
  }
  return found.sort((a, b) => a.index - b.index);
}

/** Joins a roll that is announced to its move, and the throws of a roll that have a line each. */
function joined({ rules }: Game, moves: readonly MoveEvent[]): MoveEvent[] {
  const isBare = ({ squares, isCancelled, hasRefusal }: MoveEvent): boolean =>
    squares.length === 0 && !isCancelled && !hasRefusal;
  const follows = (move: MoveEvent, last?: MoveEvent): last is MoveEvent =>
    !!last && isBare(last) && last.name === move.name && !move.isCancelled;
  const hasLineAThrow =
    rules.dice > 1 &&
    moves.every((move) => !isBare(move) || move.roll! <= rules.faces || move.throws > 1) &&
    moves.some((move, i) => follows(move, moves[i - 1]) && move.roll !== moves[i - 1]!.roll);
  const all: MoveEvent[] = [];
  for (const move of moves) {
    const last = all.at(-1);
    if (!follows(move, last)) all.push(move);
    else if (hasLineAThrow && last.throws < rules.dice && move.roll! <= rules.faces)
      all.splice(-1, 1, { ...move, roll: last.roll! + move.roll!, throws: last.throws + 1 });
    else if (last.roll === move.roll && (!isBare(move) || move.roll !== highestRoll(rules)))
      all.splice(-1, 1, move);
    else all.push(move);
  }
  return all;
}

/** The classroom game shows a player after each turn, and once before any, while `introduced` is given. */
function standingOn(
  game: Game,
  line: Line,
  introduced: Set<string> | undefined,
): MoveEvent | undefined {
  const shown = STANDING.exec(line.text);
  const opening = line.text.slice(0, shown?.index);
  const name = shown && namedIn(game, opening).at(-1);
  if (!name || WINS.test(opening)) return undefined;
  const to = Number(shown[2]);
  if (introduced && !introduced.has(name) && (to === game.start || /player ?\d/i.test(line.text))) {
    introduced.add(name);
    return undefined;
  }
  const after = [{ ...line, text: line.text.slice(shown.index + shown[0].length) }];
  return { line, name, symbol: shown[1], throws: 0, squares: [to], after };
}
