// Judges a game's printed moves by the engine's own turn.

import { playTurn, type Turn } from "../../game/turn";
import type { Story } from "./story";

/** Says which test board a finding is about. */
export function onBoard({ script }: Story): string {
  return `(Test board of width ${script.game.board.getWidth()}.)`;
}

/** Explains the first turn, up to the win, that is not one throw and one legal, printed move. */
export function firstBadTurn(story: Story): string | undefined {
  const { game, moves, faces, seen, roster, warmUps } = story;
  if (roster.length < 2) return undefined; // The check on the set-up reports this.
  if (moves.length > 0 && faces.length === 0)
    return "The game moves the players without ever calling the die's throw method.";
  const positions = roster.map(({ position }) => Number(position));
  // Where output is held back and printed in batches, it cannot show when the throws were made.
  const isLive = moves.every((move, i) => move.throws < seen.faces.length || i >= moves.length - 2);
  const throwsIn = (i: number): number => moves[i]!.throws - (moves[i - 1]?.throws ?? warmUps);
  for (let i = 0; i < Math.max(moves.length, faces.length); i++) {
    const [shown, face, { name }, from] = [moves[i], faces[i], roster[i % 2]!, positions[i % 2]!];
    const turn = face === undefined ? undefined : playTurn(game, from, () => face);
    const say = (fault: string): string => `Turn ${i + 1}: ${fault} ${onBoard(story)}`;
    if (turn && shown?.name === name && shown.position === `${turn.to}`) {
      if (turn.to === game.board.getLength()) return undefined;
      positions[i % 2] = turn.to;
    } else if (!shown) {
      if (story.stop && i === faces.length - 1) return undefined;
      return say(
        `${name} was on ${from} and threw ${face}, but the game printed no line for that move. Print the player after every move.`,
      );
    } else if (!turn || (isLive && i > 0 && throwsIn(i) === 0)) {
      return say(
        `the game printed "${shown.text}" without a new throw of the die. A turn is one throw and one printed line.`,
      );
    } else if (isLive && throwsIn(i) > 1) {
      return say(
        `the die was thrown ${throwsIn(i)} times before "${shown.text}" was printed. A turn is one throw and one printed line.`,
      );
    } else if (shown.name !== name) {
      return say(
        `it was ${name}'s turn, but the game printed "${shown.text}". The players take one turn each, in order.`,
      );
    } else {
      const after = seen.standings[warmUps + i + 1]?.find((player) => player.name === name);
      const printedEarly = shown.position === `${from}` && after?.position === `${turn.to}`;
      const hint = printedEarly ? " Move the player first, then print." : "";
      return say(
        `${name} was on ${from} and threw ${face}. ${why(turn)}, so ${name} should be on ${turn.to}, but the game printed ${shown.position}.${hint}`,
      );
    }
  }
  return undefined;
}

function why({ from, to, rolls, moves }: Turn): string {
  const landing = moves[0]!.landing!;
  if (to < landing) return `Square ${landing} is a snake's head`;
  if (to > landing) return `Square ${landing} is a ladder's bottom`;
  if (landing < from + rolls[0]!) return "A move past the last square stops on it";
  return `No snake or ladder starts on square ${landing}`;
}

/** Explains how play went on after a win, if it did. */
export function playAfterWin(story: Story): string | undefined {
  const { game, moves, faces } = story;
  const last = game.board.getLength();
  const index = moves.findIndex(({ position }) => Number(position) >= last);
  if (index < 0 || faces.length <= index + 1 || moves.length === index + 1) return undefined;
  const fault = `${moves[index]!.name} reached square ${last} on turn ${index + 1}, but play went on.`;
  return `${fault} Check for a winner after every turn, using the board's length. ${onBoard(story)}`;
}
