// Reads a game from a file in any layout, and works out which layout that is.

import { belowTitle, classroomBoard, dataLines, type Line, mayBeTitle } from "../../boardData";
import { naming, readText, valuesOn } from "../../boardData";
import { CHOICES, type Game, type GameOptions, type Layout } from "../game/rules";
import { makeGame, rulesFor } from "../game/rules";
import { requireWinnable } from "../game/stuck";
import { readBasic, Reader, readExtended } from "./counted";

/** A failed try at reading the file. The one with the most progress is the closest. */
type Failure = { layout: Layout; error: Error; progress: number };
type Attempt = { game: Game } | Failure;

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
  rulesFor("classroom", { ...options, faces: options.faces ?? 1 }); // A bad option is no reason to doubt the layout.
  const lines = belowTitle(dataLines(text));
  const layouts = options.layout ? [options.layout] : CHOICES.layout;
  // A first line such as "Board 6" is a count if the file makes sense that way, else a title.
  const firsts = mayBeTitle(lines[0]) && lines[1] ? [0, 1] : [0];
  const failures: Failure[] = [];
  // No file fits two layouts: classroom is shorter than the others, and those two part ways at
  // their first list. So the first fit is the only one.
  for (const first of firsts) {
    for (const layout of layouts) {
      for (const attempt of tryLayout(layout, lines, first, options)) {
        if ("game" in attempt) return attempt.game;
        failures.push(attempt);
      }
    }
  }
  const { layout, error } = failures.reduce((best, other) =>
    other.progress > best.progress ? other : best,
  );
  // An error with no line is about the options, not the file.
  if (options.layout || !error.cause) throw error;
  throw new Error(`${error.message} (no layout fits; ${layout} is the closest)`);
}

function tryLayout(layout: Layout, lines: Line[], first: number, options: GameOptions): Attempt[] {
  if (layout === "classroom") return first === 0 ? [tryClassroom(lines, options)] : [];
  const read = layout === "basic" ? readBasic : readExtended;
  return [true, false].map((variant) => {
    const reader = new Reader(lines, first);
    try {
      return { game: read(reader, options, variant) };
    } catch (error) {
      // Names on the third line break a tie in favour of extended.
      const named = layout === "extended" && /^[^-\d([]/.test(lines[first + 2]?.text ?? "");
      return { layout, error: error as Error, progress: reader.progress() + (named ? 0.5 : 0) };
    }
  });
}

function tryClassroom(lines: Line[], options: GameOptions): Attempt {
  const layout = "classroom";
  try {
    const board = classroomBoard(lines, { overshoot: options.overshoot });
    return { game: makeGame(layout, board, rulesFor(layout, options), options.players) };
  } catch (error) {
    // No other layout is this short, or has a list of squares so near the top.
    const isList = (line: Line): boolean =>
      valuesOn(line.text).length > 3 && !/[a-z]{2}/i.test(line.text);
    const likely = lines.length <= 3 || isList(lines[1]!) || !(error as Error).cause;
    return { layout, error: error as Error, progress: likely ? Infinity : -1 };
  }
}
