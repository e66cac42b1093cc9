// Plays a game's throws again on the engine, and matches each turn to a printed line.

import type { Rules } from "../../engine/rules";
import { playTurn, type Turn } from "../../engine/turn";
import type { GameRecord, Shown } from "./gameRecord";

/** A turn as the engine plays it from the game's own throws. */
export interface DueTurn {
  /** Counted from 1. */
  readonly number: number;
  readonly name: string;
  /** How many throws came before it. */
  readonly start: number;
  /** Absent if the game made no more throws. */
  readonly turn?: Turn;
  /** How many throws it takes, which may be more than the game made. */
  readonly throws: number;
}

export interface BadTurn extends DueTurn {
  /** The line that was meant for this turn, if any, and how many of the turn's throws came before it. */
  readonly shown?: Shown;
  readonly made: number;
}

export interface Replay {
  /** The turns that were played and printed rightly, up to the win or the first bad one. */
  readonly right: readonly DueTurn[];
  readonly bad?: BadTurn;
}

export function hasOneThrowATurn({ dice, onMax }: Pick<Rules, "dice" | "onMax">): boolean {
  return dice === 1 && onMax === "none";
}

const replays = new WeakMap<GameRecord, Replay>();

export function replayOf(record: GameRecord): Replay {
  if (!replays.has(record)) replays.set(record, replay(record));
  return replays.get(record)!;
}

function replay(record: GameRecord): Replay {
  const { game, moves, faces, roster, starts } = record;
  const right: DueTurn[] = [];
  if (!starts) return { right }; // The check on the set-up reports a bad starting square.
  const positions = [...starts];
  // A turn's square may be printed more than once, so the next turn's lines may begin at several places.
  for (let start = 0, firstLines = [0]; ;) {
    const seat = right.length % 2;
    const played = turnFrom(record, positions[seat]!, start);
    const due = { number: right.length + 1, name: roster[seat]!.name, start, ...played };
    const scans = firstLines.map((first) => scan(record, due, positions, first));
    if (!due.turn && scans.some(({ stop }) => stop === moves.length)) return { right };
    const nextLines = [...new Set(scans.flatMap(({ ends }) => ends))];
    if (nextLines.length === 0) {
      const bad = blame(record, due, firstLines.at(-1)!, scans.at(-1)!.stop);
      const wasCutShort = record.stop && !bad.shown && start + due.throws >= faces.length;
      return wasCutShort ? { right } : { right, bad };
    }
    right.push(due);
    if (due.turn!.to === game.board.getLength()) return { right };
    positions[seat] = due.turn!.to;
    start += due.throws;
    firstLines = nextLines.sort((a, b) => a - b).slice(-MOST_PLACES);
  }
}

/** Limits the search, in case a game prints one line thousands of times. */
const MOST_PLACES = 8;

function turnFrom(
  { game, faces }: GameRecord,
  from: number,
  start: number,
): Pick<DueTurn, "turn" | "throws"> {
  if (start >= faces.length) return { throws: 1 };
  let throws = 0;
  const turn = playTurn(game, from, () => {
    let roll = 0;
    for (let die = 0; die < game.rules.dice; die++) roll += faces[start + throws++] ?? 1;
    return roll;
  });
  return { turn, throws };
}

/**
 * Reads lines from `first` until one that cannot belong to the turn, which is `stop`. `ends` has
 * the place after each line that shows the turn's end.
 */
function scan(
  record: GameRecord,
  due: DueTurn,
  positions: readonly number[],
  first: number,
): { ends: number[]; stop: number } {
  const { moves, roster, game } = record;
  const { name, turn, throws } = due;
  const ends: number[] = [];
  let stop = first;
  for (; stop < moves.length; stop++) {
    const line = moves[stop]!;
    const made = throwsBefore(record, due, line);
    const shows = (who: string, square: unknown): boolean =>
      line.name === who && line.position === `${square}`;
    // With one throw a turn, a line printed after the next throw can still be matched to its turn.
    const isLate = made > throws && stop === first && hasOneThrowATurn(game.rules);
    if (turn && shows(name, turn.to) && (made === throws || isLate)) {
      ends.push(stop + 1);
      continue;
    }
    // A program may print extra lines: a player's position, the square landed on before a jump, or progress
    // within a turn.
    const isExtra =
      roster.some((player, seat) => shows(player.name, positions[seat])) ||
      (turn && turn.moves.some(({ landing }) => landing !== turn.to && shows(name, landing))) ||
      (turn && turn.rolls.length > 1 && line.name === name && made <= throws);
    if (!isExtra || (ends.length > 0 && made > throws)) break;
  }
  return { ends, stop };
}

/** Output that is held back and printed at the end cannot show when the throws were made. */
function throwsBefore({ moves, seen, setUpThrows }: GameRecord, due: DueTurn, line: Shown): number {
  const isLive = moves.length <= 2 || moves[0]!.throws < seen.faces.length;
  return isLive ? line.throws - setUpThrows - due.start : due.throws;
}

/** Of the lines that could be meant for a turn, picks the last that was printed during it. */
function blame(record: GameRecord, due: DueTurn, first: number, stop: number): BadTurn {
  const lines = record.moves.slice(first, stop + 1);
  const made = (line: Shown): number => throwsBefore(record, due, line);
  const own = lines.filter((line) => line.name === due.name && made(line) > 0);
  const shown =
    own.findLast((line) => made(line) <= due.throws) ??
    own[0] ??
    lines.find((line) => made(line) > 0) ??
    lines[0];
  // A line from the middle of a turn is not its end, if the game went on to play the whole turn.
  const later = record.moves[stop];
  const wentOn = later ? made(later) > due.throws : due.start + due.throws <= record.faces.length;
  const isInner = shown && own.includes(shown) && made(shown) < due.throws && wentOn;
  return shown && !isInner ? { ...due, shown, made: made(shown) } : { ...due, made: due.throws };
}

/** Finds the first turn after which the players are not where they should be, whatever was printed. */
export function misplacedTurn(record: GameRecord): BadTurn | undefined {
  const { game, faces, roster, starts, seen, setUpThrows } = record;
  if (!starts) return undefined;
  const positions = [...starts];
  for (let start = 0, number = 1; ; number++) {
    const seat = (number - 1) % 2;
    const { turn, throws } = turnFrom(record, positions[seat]!, start);
    const { name } = roster[seat]!;
    const isShort = start + throws > faces.length;
    const standings = seen.standings[setUpThrows + Math.min(start + throws, faces.length)];
    const player = standings?.find((one) => one.name === name);
    if (!turn || !player || (isShort && record.stop)) return undefined;
    if (isShort || player.position !== `${turn.to}`) {
      const shown = { ...player, text: "", throws: 0, prefix: "", byToString: false };
      return {
        number,
        name,
        start,
        turn,
        throws,
        shown,
        made: Math.min(throws, faces.length - start),
      };
    }
    if (turn.to === game.board.getLength()) return undefined;
    positions[seat] = turn.to;
    start += throws;
  }
}
