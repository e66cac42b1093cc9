// Finds the input format that a program expects, by trying each on one small board.

import { availableParallelism } from "node:os";
import { quote } from "../../internal/errors";
import { formatEvent } from "../engine/formats/lines";
import { play } from "../engine/race";
import type { Game } from "../engine/rules";
import { inBatches, listed } from "../lists";
import type { Program } from "./candidate";
import { showsBoard, showsJumps } from "./evidence/board";
import { AS_SET, type InputShape, otherShapes } from "./inputs";
import { namedIn, ROLLS } from "./phrases";
import { problemOf, type Trial, trialOf } from "./trial";

export interface Search {
  /** Absent if the program read none. */
  readonly shape?: InputShape;
  /** The run in that shape or, if there is none, the one that says most about why. */
  readonly trial: Trial;
}

/** No more shapes are tried after this many runs have met the time limit. */
const MOST_HANGS = 8;
const LACKS_FILE =
  /ENOENT|FileNotFound|NoSuchFile|no such file|(cannot|can't|could not|unable to|failed to) (open|find|read)/i;

export async function findInput(game: Game, program: Program): Promise<Search> {
  const attempt = async (shape: InputShape, isGuess = true): Promise<Required<Search>> => {
    const input = shape.write(game);
    return {
      shape,
      trial: trialOf({ game, input, run: await program(input, { ...shape, isGuess }) }),
    };
  };
  const first = await attempt(AS_SET, false);
  if (showsJumps(first.trial.board)) return first;
  const tried = [first];
  const shapes = missingFile(first.trial) === undefined ? otherShapes(game) : [];
  for (const batch of inBatches(shapes, availableParallelism())) {
    const results = await Promise.all(batch.map((shape) => attempt(shape)));
    const clean = results.find(({ trial }) => readsAll(trial));
    if (clean) return clean;
    tried.push(...results);
    if (tried.filter(({ trial }) => trial.run.failure?.kind === "hang").length >= MOST_HANGS) break;
  }
  // A program with faulty jumps plays no format correctly, so take the one with fewest faults.
  const [best] = tried
    .filter(({ trial }) => readsSome(trial))
    .sort((a, b) => a.trial.faults.length - b.trial.faults.length);
  if (best) return best;
  if (first.trial.turns > 0 && showsBoard(first.trial.board)) return first;
  // Prefer a run that ended normally in unreadable wording to one that crashed, as it explains more.
  const unreadable = first.trial.run.failure && tried.find(({ trial }) => seemsToPlay(trial));
  return { trial: (unreadable ?? first).trial };
}

/** Tells whether a program plays a game's board when it is given it in that game's own layout. */
export async function readsBoard(game: Game, program: Program): Promise<boolean> {
  const input = AS_SET.write(game);
  return readsSome(trialOf({ game, input, run: await program(input, { isGuess: true }) }));
}

/** A wrong format can still put a few jumps in the right places, so any sign of another board rules it out. */
function readsSome({ board }: Trial): boolean {
  return showsJumps(board) && board.echoes && board.otherJumps === 0 && !board.isBigger;
}

function readsAll(trial: Trial): boolean {
  return (
    readsSome(trial) && !trial.faults.some(({ rule }) => rule === "snakes" || rule === "ladders")
  );
}

/** Returns the name of a file that the program could not open, or "" if its error does not give the name. */
function missingFile({ run: { stdout, stderr }, turns }: Trial): string | undefined {
  const line = `${stderr}\n${stdout}`
    .split("\n")
    .find((text) => LACKS_FILE.test(text.slice(0, 500)));
  if (!line || turns > 0) return undefined;
  return (
    /[\w./-]*\w\.(txt|json|csv|in|dat|cfg|conf|ini|ya?ml|properties)\b/.exec(
      line.slice(0, 500),
    )?.[0] ?? ""
  );
}

/** Says why a program could not be judged in any shape, and what to try. */
export function whyUnread(trial: Trial): string {
  const { game, run, turns, board } = trial;
  if (turns > 0 && run.failure && board.otherJumps === 0 && !board.hasStrangers)
    return problemOf(
      trial,
      `The program ${run.failure.words}, before it had shown that it read the board.`,
    );
  if (turns > 0) {
    const advice =
      "If it opens a file, name that with --board-file; if it takes a path, write {board} in the command. If its board is in its code, it cannot be judged.";
    return problemOf(
      trial,
      `The program did not play the board that it was given, so no rule is judged. ${advice}`,
    );
  }
  const crashed = run.failure ? `${run.failure.words}, and ` : "";
  const roll = run.stdout
    .split("\n")
    .find((line) => ROLLS.some((one) => one.test(line.slice(0, 500))));
  if (roll && !namedIn(game, roll)[0] && !seemsToPlay(trial))
    return problemOf(
      trial,
      `The program ${crashed}did not use the names that it was given, ${listed(game.players)}. It printed ${quote(roll.trim())}.`,
    );
  return problemOf(trial, [`The program ${crashed}printed no move.`, ...adviceOn(trial)].join(" "));
}

/** Gives advice only where the run shows a cause. */
function adviceOn(trial: Trial): string[] {
  const { game, run } = trial;
  const file = missingFile(trial);
  if (game.layout !== "classroom" && /boardConfig|S1H/.test(run.stdout + run.stderr))
    return ["For the classroom game, add --layout classroom."];
  if (file) return [`It could not open ${file}, so try --board-file ${file}.`];
  if (run.failure) return [];
  const [example] = [...play(game, { seed: 1 })].flatMap((event) =>
    event.type === "turn" ? formatEvent(game, event) : [],
  );
  const expected = `Lines such as ${quote(example!)} were expected.`;
  return seemsToPlay(trial)
    ? [expected, "It seems to play, so try a script round it that rewords its moves."]
    : [expected];
}

function seemsToPlay({ game, run, turns }: Trial): boolean {
  return !run.failure && turns === 0 && namedIn(game, run.stdout).length > 10;
}
