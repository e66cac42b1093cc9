// Checks that a printed game names its winner, in whatever words.

import { quote } from "../../internal/errors";
import { finishLine, formatEvent, squash } from "../formats/lines";
import type { Game } from "../game/rules";
import type { Findings } from "./findings";
import { namedIn, quoteEnd, type Said } from "./lenient";

const WINS = /\b(win(s|ner)?|won|champion|victor\w*|congrat\w*)\b/i;

/** `said` is the winning move. */
export function checkWinner(game: Game, said: Said, found: Findings): void {
  const { name, symbol = "", after } = said;
  const right = finishLine(game, { name, symbol }, 1);
  const naming = after.filter(({ text }) => namedIn(game, text).length > 0);
  const line =
    naming.find(({ text }) => WINS.test(text)) ??
    naming.findLast(({ text }) => namedIn(game, text).includes(name)) ??
    naming[0];
  const isOnMove = after.some(({ number, text }) => number === said.number && WINS.test(text));
  if (line && !winnersIn(game, line.text).includes(name))
    found.fault("win", line, `it should be ${quote(right)}`);
  // The extended format's published sample has no line for the winner.
  else if (!line && !isOnMove && game.layout !== "extended")
    found.fault("win", said, `no line follows to name the winner, as in ${quote(right)}`);
  else if (line && squash(line.text) !== squash(right))
    found.note("win", `It prints ${quoteEnd(line.text)} for ${quote(right)}.`);

  const ending = formatEvent(game, { type: "end", winner: { seat: 0, name, symbol } });
  const usual = [right, ...ending].map(squash);
  found.noteExtra(
    after.find(
      (other) =>
        other !== line && other.number !== said.number && !usual.includes(squash(other.text)),
    ),
  );
}

/** Returns who a line says has won: the first name in the clause that speaks of winning, or else any. */
function winnersIn(game: Game, text: string): string[] {
  const clause = text
    .split(/[.!;,]/)
    .find((part) => WINS.test(part) && namedIn(game, part).length > 0);
  return clause ? namedIn(game, clause).slice(0, 1) : namedIn(game, text);
}
