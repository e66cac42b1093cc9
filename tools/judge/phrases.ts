// Patterns for the ways in which programs describe a move. To support another wording, add a row.

import type { Game } from "../engine/rules";

const SQUARE = String.raw`(?:(?:square|position|pos|cell|tile|space|box)\b\W{0,3})?#?(-?\d+)(?![\d.]\d)`;
const ARROW = String.raw`(?:[-=]{1,3}>|[→⇒➜➡])`;
/** Words between "rolled" and a number that make it no roll, as in "rolled past 100". */
const NO_ROLL = String.raw`\D*\b(?:past|over\w*|too|needs?|beyond|exceed\w*|more|high\w*|exact\w*)\b`;
const NUMBER = String.raw`(-?\d+(?:\.\d+)?)(?!\d| times)`;

const once = (source: string): RegExp => new RegExp(source, "i");
const phrase = (source: string): RegExp => new RegExp(source, "gi");

/** Each gives the roll, or the first of several throws. The first row that fits a line is used. */
export const ROLLS = [
  once(String.raw`\b(?:rolled|rolls|threw|throws)\b(?!${NO_ROLL})\D{0,25}?${NUMBER}`),
  once(
    String.raw`(?<!\b(?:needs?|must|exact\w*)\b.*)\b(?:roll|dice|die|got|gets)\b(?: value| is| shows| an?)?\W{1,3}?${NUMBER}`,
  ),
];

/** The rest of a roll whose throws are printed apart. Only a plus is sure to join throws. */
export const ADDED_THROW = /^ ?\+ ?(\d+)/;
export const LISTED_THROW = new RegExp(
  String.raw`^(?:,? and(?: an?)?|,| &) ?(\d+)(?! ?(?:\d|to\b|${ARROW}))`,
);

/** Each gives the square that a piece leaves and the square that it reaches, or only the latter. */
export const MOVES = [
  phrase(String.raw`\bfrom\D{1,12}?(-?\d+)\W*(?:(?:up|down|back) )?(?:to\b|>)\D{0,12}?(-?\d+)`),
  phrase(String.raw`(-?\d+) ?${ARROW} ?(-?\d+)`),
  phrase(String.raw`${ARROW} ?${SQUARE}`),
  phrase(
    String.raw`\b(?:to|onto|reach(?:es|ed)|(?:land|end|stop|stay|remain|arriv)\w*(?: up)? (?:at|on)) ${SQUARE}`,
  ),
  phrase(String.raw`\b(?:now|is|still) (?:at|on)\W{1,2}${SQUARE}`),
  phrase(
    String.raw`(?<![a-z])(?:position|pos|square|score|new|to)(?: is)?(?: now)?\W{1,3}?(-?\d+)`,
  ),
];

/** Before a move on its line, these make it a jump, which starts where the piece has landed. */
export const JUMP = /snake|ladder|climb|slid|\bbit(ten|e)?\b|jump/i;
export const REFUSAL =
  /\b(can.?t|cannot|could ?n.?t|not|no move|unable|needs?|stay\w*|remain\w*|over(shoot|shot)\w*|exceed\w*|would|too (high|far|big|much|many)|past|beyond|exact\w*|invalid|skip\w*)\b/i;
/** What parts two moves that share a line. */
export const BETWEEN_MOVES = / ?[|;] ?|(?<=[.!]) /;
export const CANCEL = /three times|thrice|cancel/i;
export const STUCK = /\bstuck\b/i;
/** A line that says whose turn it is, for a roll that does not. */
export const TURN = /\bturn\b/i;
export const WINS = /\b((?<!to )win|wins|winner|won|champion|victor\w*|congrat\w*)\b/i;

/** The classroom game's line for a player, which gives their symbol and their square. */
export const STANDING = /\( ?(\S?) ?\) ?:? ?(-?\d+)/;

const namePatterns = new WeakMap<readonly string[], RegExp>();

/** Lists the players whom a text names, in the order in which it does. */
export function namedIn({ players }: Game, text: string): string[] {
  if (!namePatterns.has(players)) {
    const names = players
      .toSorted((a, b) => b.length - a.length)
      .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    const pattern = `(?<![\\p{L}\\p{N}])(?:${names.join("|")})(?![\\p{L}\\p{N}])`;
    namePatterns.set(players, new RegExp(pattern, "giu"));
  }
  const words: string[] = text.match(namePatterns.get(players)!) ?? [];
  const playerCalled = (word: string): string | undefined =>
    players.includes(word)
      ? word
      : players.find((name) => name.toLowerCase() === word.toLowerCase());
  return words.map(playerCalled).filter((name) => name !== undefined);
}
