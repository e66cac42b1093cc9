// Judges a game's printed moves by the engine's own turn.

import { playTurn, type Turn } from "../../game/turn";
import type { Shown, Story } from "./story";

/** Says which test board a finding is about. */
export function onBoard({ script }: Story): string {
  return `(Test board of width ${script.game.board.getWidth()}.)`;
}

/** Explains the first turn, up to the win, that is not one throw and one legal, printed move. */
export function firstBadTurn(story: Story): string | undefined {
  const { game, moves, faces, roster, warmUps } = story;
  if (roster.length < 2) return undefined; // The check on the set-up reports this.
  if (moves.length > 0 && faces.length === 0)
    return "The game moves the players without ever calling the die's throw method.";
  const positions = roster.map(({ position }) => Number(position));
  // Where output is held back and printed in batches, it cannot show when the throws were made.
  const isLive = moves.length <= 2 || moves[0]!.throws < story.seen.faces.length;
  let next = 0;
  for (let i = 0; i < faces.length || next < moves.length; i++) {
    const [face, { name }, from] = [faces[i], roster[i % 2]!, positions[i % 2]!];
    const turn = face === undefined ? undefined : playTurn(game, from, () => face);
    const shows = (line: Shown | undefined, who: string, square: unknown): boolean =>
      line?.name === who && line.position === `${square}`;
    // An extra line may say where a player is, or where this one landed before a jump.
    const isExtra = (line: Shown | undefined): boolean =>
      !shows(line, name, turn?.to) &&
      (shows(line, name, turn?.moves[0]!.landing) ||
        roster.some((player, seat) => shows(line, player.name, positions[seat])));
    const throwsBefore = (line: Shown): number => (isLive ? line.throws - warmUps - i : 1);
    let ahead = next;
    while (isExtra(moves[ahead])) ahead++;
    if (!turn && ahead === moves.length) return undefined;
    if (
      turn &&
      shows(moves[ahead], name, turn.to) &&
      (ahead === next || throwsBefore(moves[ahead]!) === 1)
    ) {
      if (turn.to === game.board.getLength()) return undefined;
      positions[i % 2] = turn.to;
      next = ahead + 1;
      continue;
    }
    // Of the lines that could be meant for this turn, blame the last that was printed during it.
    const candidates = moves.slice(next, ahead + 1);
    const shown =
      candidates.findLast((line) => line.name === name && throwsBefore(line) === 1) ??
      candidates[0];
    if (!shown && story.stop && i === faces.length - 1) return undefined;
    return `Turn ${i + 1}: ${faultOf(story, i, turn, shown, shown && throwsBefore(shown))} ${onBoard(story)}`;
  }
  return undefined;
}

function faultOf(
  story: Story,
  i: number,
  turn: Turn | undefined,
  shown: Shown | undefined,
  throws = 1,
): string {
  const { name } = story.roster[i % 2]!;
  const threw = `${name} was on ${turn?.from} and threw ${turn?.rolls[0]}`;
  const rule = "A turn is one throw and one move, and then the player is printed.";
  const uncalled = story.extras.some(({ text }) => /^\[Function|native code/.test(text))
    ? " Put () after toString to call it."
    : "";
  if (!shown)
    return `${threw}, but the game printed no line for that move. Print the player after every move.${uncalled}`;
  const line = `"${shown.dump ? `${shown.name} on ${shown.position}` : shown.text}"`;
  if (!turn || (i > 0 && throws < 1))
    return `the game printed ${line} without a new throw of the die. ${rule}`;
  if (throws > 1) return `the die was thrown ${throws} times before ${line} was printed. ${rule}`;
  if (shown.name !== name)
    return `it was ${name}'s turn, but the game printed ${line}. The players take one turn each, in order.`;
  const after = story.seen.standings[story.warmUps + i + 1]?.find((player) => player.name === name);
  const printedEarly = shown.position === `${turn.from}` && after?.position === `${turn.to}`;
  const hint = printedEarly ? " Move the player first, then print." : "";
  return `${threw}. ${why(turn)}, so ${name} should be on ${turn.to}, but the game printed ${shown.position}.${hint}`;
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
  const { game, moves, seen, warmUps } = story;
  const last = game.board.getLength();
  // The standings are taken before each throw, and once more at the end.
  const index = seen.standings
    .slice(0, -1)
    .findIndex((players) => players.some(({ position }) => Number(position) >= last));
  const won = moves.find(({ position }) => Number(position) >= last);
  if (!won || (index < 0 && won.throws >= seen.faces.length)) return undefined;
  const fault = `${won.name} reached square ${last} on turn ${(index < 0 ? won.throws : index) - warmUps}, but play went on.`;
  return `${fault} Check for a winner after every turn, using the board's length: a player wins by being on that square, and never passes it. ${onBoard(story)}`;
}
