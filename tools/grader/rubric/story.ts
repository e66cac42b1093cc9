// Makes sense of one observed game: which lines are which, what was played and who won.

import { stripVTControlCharacters } from "node:util";
import { SLBoard } from "../../../SLBoard";
import { heading, squash } from "../../formats/lines";
import type { Game } from "../../game/rules";
import type { GameSeen, Outcome, Standing, Stop } from "../run/child/protocol";
import { classroomGame, type Script } from "../run/scripts";

/** A printed line that shows a player. */
export interface Shown extends Standing {
  readonly text: string;
  /** How many throws there had been when it was printed. */
  readonly throws: number;
  /** What comes before the player on the line, such as "Player 1 =". */
  readonly prefix: string;
  readonly byToString: boolean;
}

export interface Story {
  readonly script: Script;
  readonly seen: GameSeen;
  /** Why the game ended early; process.exit(0) is an ordinary end. */
  readonly stop?: Stop;
  /** The game on the board that the program really used, so that a wrong board is one fault. */
  readonly game: Game;
  readonly lines: readonly string[];
  readonly introductions: readonly Shown[];
  /** The players at the start: as introduced, or else as their objects held them. */
  readonly roster: readonly Standing[];
  readonly moves: readonly Shown[];
  /** How many throws were made during the set-up, and the throws after them. */
  readonly warmUps: number;
  readonly faces: readonly number[];
  /** Lines that the assignment does not ask for. */
  readonly extras: readonly string[];
  /** The first player to reach the last square. */
  readonly winner?: Standing;
}

const INTRODUCTION = /^player ?\d\W*/i;
const STANDING = /([^\s(]*) ?\( ?([^()]{0,9}?) ?\) ?: ?(\S+)$/;

export function storyOf(script: Script, outcome: Outcome<GameSeen> & { seen: GameSeen }): Story {
  const { seen, stop } = outcome;
  const { board } = seen;
  const game = board
    ? classroomGame(new SLBoard(board.width, board.snakes, board.ladders))
    : script.game;
  const lines = seen.lines
    .map(({ text, throws }) => ({ text: tidy(text), throws }))
    .filter(({ text }) => text);
  const described = new Map(seen.descriptions.map((player) => [tidy(player.text), player]));
  const parsed = lines.map(({ text, throws }) => shownOn(text, throws, described));
  const shown = parsed.filter((line) => line !== undefined);

  let introductions = shown.filter((line) => INTRODUCTION.test(line.prefix)).slice(0, 2);
  if (introductions.length === 0 && seen.faces.length > 0) {
    introductions = shown.filter((line) => line.throws === 0).slice(0, 2);
  }
  const moves = shown.slice(shown.indexOf(introductions.at(-1)!) + 1);
  const throwsAtStart = introductions.at(-1)?.throws ?? 0;
  const warmUps = throwsAtStart < (moves[0]?.throws ?? 0) ? throwsAtStart : 0;
  const asked = new Set([...heading(game), ...game.board.getNotes()].map(squash));
  const hasFinished = ({ position }: Standing): boolean =>
    Number(position) >= game.board.getLength();
  return {
    script,
    seen,
    stop: stop?.cause === "exit" && stop.detail === "0" ? undefined : stop,
    game,
    lines: lines.map(({ text }) => text),
    introductions,
    roster: introductions.length === 2 ? introductions : (seen.standings[warmUps] ?? []),
    moves,
    warmUps,
    faces: seen.faces.slice(warmUps),
    extras: lines
      .slice(0, -1)
      .flatMap(({ text }, i) => (parsed[i] || asked.has(squash(text)) ? [] : [text])),
    winner: moves.find(hasFinished) ?? seen.standings.flat().find(hasFinished),
  };
}

/** Reduces a line to single spaces, without colours. */
export function tidy(text: string): string {
  return stripVTControlCharacters(text).replace(/\s+/g, " ").trim().slice(0, 2000);
}

/** Reads a player from a line: as the student's toString wrote it, or else in the assigned form. */
function shownOn(
  text: string,
  throws: number,
  described: Map<string, Standing>,
): Shown | undefined {
  const label = described.has(text) ? "" : (INTRODUCTION.exec(text)?.[0] ?? "");
  const own = described.get(text.slice(label.length));
  if (own) return { ...own, text, throws, prefix: label.trim(), byToString: true };
  const match = STANDING.exec(text.slice(-200));
  if (!match || /^winner/i.test(text)) return undefined;
  const [whole, name, symbol, position] = match as unknown as [string, string, string, string];
  const prefix = text.slice(0, -whole.length).trim();
  return { name, symbol, position, text, throws, prefix, byToString: described.has(whole) };
}
