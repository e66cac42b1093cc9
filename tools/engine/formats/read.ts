// Reads a game from a file in any layout, and works out which layout that is.

import { configOn } from "../../../internal/config";
import { naming, quote } from "../../../internal/errors";
import { readText } from "../../../internal/files";
import {
  belowTitle,
  dataLines,
  isData,
  type Line,
  type Lines,
  numbersOn,
} from "../../../internal/lines";
import { MAX_SQUARES, SLBoard } from "../../../SLBoard";
import {
  CLASSROOM_PLAYERS,
  type Game,
  type GameOptions,
  type Layout,
  makeGame,
  rulesFor,
} from "../rules";
import { requireWinnable } from "../stuck";
import { type Contents, readBasic, readExtended } from "./counted";

const ABOUT_SIZE = /size|squares|cells|length/i;

/** One way to read a file. */
interface LayoutReading {
  readonly layout: Layout;
  readonly read: () => Contents;
}

/** Reads a game from a file, or throws an error that names the file, the line and the fault. */
export function readGame(path: string, options: GameOptions = {}): Game {
  return naming(path, () => parseGame(readText(path), options));
}

/** Reads a game from the text of a file, or throws an error that names the line and the fault. */
export function parseGame(text: string, options: GameOptions = {}): Game {
  const game = parseLayout(text, options);
  requireWinnable(game);
  return game;
}

/** Reads a game without asking whether it can be won. */
export function parseLayout(text: string, options: GameOptions = {}): Game {
  // Bad options are refused first, so that the file is not blamed for them.
  rulesFor("classroom", { ...options, faces: options.faces ?? 1 });
  const lines = dataLines(text);
  return belowTitle(lines, (data) => {
    const { layout, board, players, faces, isSizeAssumed } = firstFit(data, options);
    const rules = rulesFor(layout, { ...options, faces: options.faces ?? faces });
    const game = makeGame(layout, board, rules, options.players ?? players);
    const title = lines.slice(0, lines.length - data.length);
    const note = isSizeAssumed ? titleNote(title, board) : layout === "basic" && sizeNote(data[0]);
    return note ? { ...game, note } : game;
  });
}

/** Returns the game from the first layout that fits. If none fits, throws the error from the likeliest layout. */
function firstFit(lines: Lines, options: GameOptions): Contents & { layout: Layout } {
  const faults: Error[] = [];
  for (const { layout, read } of readingsOf(lines, options)) {
    if (options.layout && options.layout !== layout) continue;
    try {
      return { ...read(), layout };
    } catch (error) {
      if (!options.layout)
        (error as Error).message += ` (no layout fits; ${layout} is the closest)`;
      faults.push(error as Error);
    }
  }
  throw faults[0];
}

/** Lists every way to read the lines, with the one that they look most like first. */
function readingsOf(lines: Lines, options: GameOptions): LayoutReading[] {
  const numbers = (index: number): string[] => numbersOn(lines[index]?.text ?? "");
  const isWords = (line?: Line): boolean => !!line && /^"?\p{L}/u.test(line.text) && !isData(line);
  const classroom = [{ layout: "classroom", read: () => readClassroom(lines, options) }] as const;
  const basic = (hasSize: boolean): LayoutReading => ({
    layout: "basic",
    read: () => readBasic(lines, options, hasSize),
  });
  const extended = (shareLine: boolean): LayoutReading => ({
    layout: "extended",
    read: () => readExtended(lines, options, shareLine),
  });
  // If the file gives no size, its first number is the count of snakes, so it is either 0 or followed by a
  // pair.
  const hasSize = numbers(0)[0] !== "0" && numbers(1).length === 1;
  const shareLine = numbers(3).length > 0;
  const basics = [basic(hasSize), basic(!hasSize)];
  const extendeds = [extended(shareLine), extended(!shareLine)];
  if (lines.length <= 3 || numbers(1).length > 3) return [...classroom, ...basics, ...extendeds];
  return isWords(lines[2])
    ? [...extendeds, ...basics, ...classroom]
    : [...basics, ...extendeds, ...classroom];
}

function readClassroom(lines: Lines, { overshoot }: GameOptions): Contents {
  const { width, snakes, ladders } = configOn(lines);
  return { board: new SLBoard(width, snakes, ladders, { overshoot }), players: CLASSROOM_PLAYERS };
}

/** Says which size was used, if a line of the title may have been meant to give another. */
function titleNote(title: Line[], board: SLBoard): string | undefined {
  const highest = Math.max(2, ...board.getSnakes().flat(), ...board.getLadders().flat());
  const line = title.findLast(({ text }) => {
    const lowest = ABOUT_SIZE.test(text) ? 2 : highest;
    return [...text.matchAll(/(\d+)(?: ?(?:[x×]|by) ?(\d+))?/gi)]
      .map(([, number, times = 1]) => Number(number) * Number(times))
      .some((size) => size >= lowest && size <= MAX_SQUARES && size !== board.getLength());
  });
  return (
    line &&
    `Note: line ${line.number}, ${quote(line.text)}, was read as a title, so the board has ` +
      `${board.getLength()} squares. For another size, put the number on a line of its own.`
  );
}

/** The basic layout needs no size, so a line such as `Spring 2026` fits as one and as a title. */
function sizeNote(line: Line): string | undefined {
  if (isData(line) || ABOUT_SIZE.test(line.text)) return undefined;
  return `Note: line ${line.number}, ${quote(line.text)}, was read as the number of squares. If it is a title, put # before it.`;
}
