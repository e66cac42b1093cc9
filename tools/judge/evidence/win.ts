// What a game's steps show about its end: that the winner is named, in whatever words, and that play stops.

import { quote } from "../../../internal/errors";
import { finishLine, formatEvent, squash } from "../../engine/formats/lines";
import type { Game } from "../../engine/rules";
import { type Line, quoteEnd } from "../lines";
import { namedIn, WINS } from "../phrases";
import { extraLine, fault, type Observation } from "./observation";
import type { Play, Step } from "./steps";

export function winningStep({ board }: Game, { steps }: Play): Step | undefined {
  return steps.find(({ to }) => to === board.getLength());
}

export function* observeWin(game: Game, play: Play): Iterable<Observation> {
  const won = winningStep(game, play);
  if (!won) return;
  const last = play.steps.at(-1)!;
  // Ignore a line that only looks like a move, such as a count of rolls.
  const extra = play.surplus.find(
    ({ squares, roll = 0 }) => squares.length > 0 && roll <= 3 * game.rules.faces * game.rules.dice,
  );
  if (extra)
    yield fault("win", extra.line, `the game ended when ${last.move.name} reached the last square`);
  const remarks = won !== last ? [] : play.surplus.flatMap(({ line, after }) => [line, ...after]);
  yield* observeWinner(game, won, [...won.move.after, ...remarks]);
}

function* observeWinner(game: Game, { move }: Step, after: readonly Line[]): Iterable<Observation> {
  const { name, symbol = "" } = move;
  const right = finishLine(game, { name, symbol }, 1);
  const naming = after.filter(({ text }) => namedIn(game, text).length > 0);
  const line =
    naming.find(({ text }) => WINS.test(text)) ??
    naming.findLast(({ text }) => namedIn(game, text).includes(name)) ??
    naming[0];
  // A word of winning with no name, straight after the move, is about the one who made it.
  const isImplied = after
    .slice(0, 2)
    .some(({ text }) => WINS.test(text) && namedIn(game, text).length === 0);
  if (line && !winnersIn(game, line.text).includes(name) && (WINS.test(line.text) || !isImplied))
    yield fault("win", line, `it should be ${quote(right)}`);
  // The extended format's published sample has no line for the winner.
  else if (!line && !isImplied && game.layout !== "extended")
    yield fault("win", move.line, `no line follows to name the winner, as in ${quote(right)}`);
  else if (line && squash(line.text) !== squash(right))
    yield { topic: "win", wording: `It prints ${quoteEnd(line.text)} for ${quote(right)}.` };

  const ending = formatEvent(game, { type: "end", winner: { seat: 0, name, symbol } });
  const usual = [right, ...ending].map(squash);
  const isOther = (other: Line): boolean =>
    other !== line && other.number !== move.line.number && !usual.includes(squash(other.text));
  yield* extraLine(after.find(isOther));
}

/** Returns who a line says has won: the first name in the clause that speaks of winning, or else any. */
function winnersIn(game: Game, text: string): string[] {
  const clause = text
    .split(/[.!;,]/)
    .find((part) => WINS.test(part) && namedIn(game, part).length > 0);
  return clause ? namedIn(game, clause).slice(0, 1) : namedIn(game, text);
}
