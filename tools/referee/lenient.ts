// Reads what happened from a printed game, whatever its wording.

import { stripVTControlCharacters } from "node:util";
import { quote } from "../../internal/errors";
import type { Game } from "../game/rules";
import { NODE_WARNING } from "./transcript";

export interface Line {
  readonly number: number;
  readonly text: string;
}

/** A line that tells of a move. What it does not say is undefined. */
export interface Said extends Line {
  readonly name: string;
  readonly symbol?: string;
  readonly roll?: number;
  readonly from?: number;
  /** Undefined if the player did not move. */
  readonly to?: number;
  /** Whether it says that the turn was cancelled. */
  readonly cancelled?: boolean;
  /** The other lines up to the next move, starting with whatever follows the move on its own. */
  readonly after: Line[];
}

const MOST_MOVES = 20_000;
const LONGEST_LINE = 1000;
const ROLL = /\b(?:rolled|rolls|threw|throws)\b[^\d]{0,20}?(-?\d+(?:\.\d+)?)(?!\d| times)/i;
const FROM_TO = /\bfrom\D{1,12}?(-?\d+)\W*(?:to\b|>)\D{0,12}?(-?\d+)|(-?\d+) ?(?:->|→) ?(-?\d+)/i;
const TO =
  /\b(?:to|land(?:s|ed) on|now (?:at|on)) (?:square|position|cell|tile|space)?\W{0,2}?(-?\d+)/i;
const REFUSED =
  /\b(can.?t|cannot|could ?n.?t|not|unable|needs?|stays?|stayed|remains?|remained)\b/i;

/** Returns the moves, and the lines that come before the first. */
export function readLeniently(game: Game, text: string): { before: Line[]; moves: Said[] } {
  const before: Line[] = [];
  const moves: Said[] = [];
  const introduced = new Set<string>();
  for (const [index, raw] of stripVTControlCharacters(text)
    .split(/\r\n?|\n/)
    .entries()) {
    const line = { number: index + 1, text: raw.slice(-LONGEST_LINE).replace(/\s+/g, " ").trim() };
    if (line.text === "" || NODE_WARNING.test(line.text) || moves.length === MOST_MOVES) continue;
    const last = moves.at(-1);
    const said =
      game.layout === "classroom"
        ? standingOn(game, line, last ? undefined : introduced)
        : moveOn(game, line, last);
    // A roll may be announced on one line, and its move given on the next.
    const completes =
      said &&
      last &&
      last.to === undefined &&
      !last.cancelled &&
      last.name === said.name &&
      last.roll === said.roll;
    if (completes && (said.to !== undefined || last.roll !== game.rules.dice * game.rules.faces))
      moves.pop();
    if (said) moves.push(said);
    else (last?.after ?? before).push(line);
  }
  // Rolls with never a square are wording that cannot be read, not a broken rule.
  return { before, moves: moves.some(({ to }) => to !== undefined) ? moves : [] };
}

/** Quotes the end of a line, since prompts may fill its start. */
export function quoteEnd(text: string): string {
  return quote(text.length > 80 ? `...${text.slice(-77)}` : text);
}

/** Lists the players whom a text names, in the order in which it does. */
export function namedIn({ players }: Game, text: string): string[] {
  const names = players
    .toSorted((a, b) => b.length - a.length)
    .map((name) =>
      name.replace(/[^\p{L}\p{N}]/gu, (mark) =>
        /[\\^$.*+?()[\]{}|/]/.test(mark) ? `\\${mark}` : mark,
      ),
    );
  const found =
    text.match(new RegExp(`(?<![\\p{L}\\p{N}])(?:${names.join("|")})(?![\\p{L}\\p{N}])`, "giu")) ??
    [];
  return found.flatMap(
    (word) =>
      players.find((name) => name === word) ??
      players.find((name) => name.toLowerCase() === word.toLowerCase()) ??
      [],
  );
}

function moveOn(game: Game, line: Line, last: Said | undefined): Said | undefined {
  const rolled = ROLL.exec(line.text);
  const waiting = last?.to === undefined && !last?.cancelled ? last : undefined;
  if (!rolled && !waiting) return undefined;
  const name =
    namedIn(game, line.text.slice(0, rolled?.index)).at(-1) ?? (rolled ? undefined : waiting!.name);
  if (!name) return undefined;
  const rest = rolled ? line.text.slice(rolled.index + rolled[0].length) : line.text;
  const said = {
    ...line,
    name,
    roll: rolled ? Number(rolled[1]) : waiting!.roll,
    after: [] as Line[],
  };
  if (rolled && /three times|thrice|cancel/i.test(rest)) return { ...said, cancelled: true };
  const path = FROM_TO.exec(rest) ?? TO.exec(rest);
  const [to, from] =
    path
      ?.slice(1)
      .filter((part) => part !== undefined)
      .map(Number)
      .reverse() ?? [];
  if (!path || (REFUSED.test(rest.slice(0, path.index)) && to !== from))
    return rolled ? said : undefined;
  if (name !== waiting?.name && !rolled) return undefined;
  return { ...said, from, to, after: [{ ...line, text: rest.slice(path.index + path[0].length) }] };
}

/** The classroom game shows a player after each turn, and once before any, while `introduced` is given. */
function standingOn(game: Game, line: Line, introduced: Set<string> | undefined): Said | undefined {
  const shown = /\( ?(\S?) ?\) ?:? ?(-?\d+)/.exec(line.text);
  const name = shown && namedIn(game, line.text.slice(0, shown.index)).at(-1);
  if (!name || /\b(winner|wins|won)\b/i.test(line.text.slice(0, shown.index))) return undefined;
  const to = Number(shown[2]);
  if (introduced && !introduced.has(name) && (to === game.start || /player ?\d/i.test(line.text))) {
    introduced.add(name);
    return undefined;
  }
  return {
    ...line,
    name,
    symbol: shown[1],
    to,
    after: [{ ...line, text: line.text.slice(shown.index + shown[0].length) }],
  };
}
