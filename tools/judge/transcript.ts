// Decides whether a printed game is legal, by replaying it through the engine.

import { quote } from "../../internal/errors";
import { formatEvent, heading, introduction, squash, turnLines } from "../engine/formats/lines";
import { Race, type Seat } from "../engine/race";
import type { Game } from "../engine/rules";
import { requireWinnable } from "../engine/stuck";
import { possibleTurns, type Turn } from "../engine/turn";
import { ranges } from "../lists";
import { type Line, linesOf } from "./lines";

export type Verdict =
  | {
      readonly legal: true;
      readonly turns: number;
      /** Null if nobody could finish, or if the game stopped at the turn limit first. */
      readonly winner: string | null;
    }
  | {
      readonly legal: false;
      /** The first bad line, from 1; for a transcript that ends too soon, the line after its last. */
      readonly line: number;
      /** What that line says, or null if the transcript has ended. */
      readonly found: string | null;
      /** The lines that would have been legal there; none if the game was over. */
      readonly possible: readonly string[];
      readonly message: string;
    };

/** Checks a transcript against a game, ignoring spacing, blank lines and colours. */
export function checkTranscript(game: Game, text: string): Verdict {
  requireWinnable(game);
  const transcript = new Transcript(linesOf(text));
  try {
    return replay(game, transcript);
  } catch (error) {
    if (error instanceof Illegal) return error.verdict;
    throw error;
  }
}

function replay(game: Game, transcript: Transcript): Verdict {
  const race = new Race(game, readSeats(game, transcript));
  let turns = 0;
  let winner: string | null = null;
  for (let next = race.next(); next; next = race.next()) {
    if (transcript.text === null && race.isHopeless()) break;
    const turn = readTurn(game, next.player, next.from, transcript);
    // The interview problem never asks that a stuck player drop out.
    const [dropsOut] = formatEvent(game, { type: "stuck", player: next.player, square: turn.to });
    turns++;
    const [, ...results] = race.advance(turn, !transcript.says(dropsOut!));
    for (const event of results) {
      const wins = event.type === "finish" && event.place === 1;
      if (wins) winner = event.player.name;
      for (const line of formatEvent(game, event)) {
        // The extended format's published sample has no "wins the game" line.
        if (wins && game.layout === "extended") transcript.accept(line);
        else transcript.expect(line);
      }
    }
  }
  if (transcript.text !== null) transcript.reject([], `the game has ended, after ${turns} turns`);
  return { legal: true, turns, winner };
}

/** Reads the classroom game's set-up, which is where its symbols come from. */
function readSeats(game: Game, transcript: Transcript): Seat[] {
  if (game.layout !== "classroom")
    return game.players.map((name, seat) => ({ seat, name, symbol: "" }));
  // A transcript copied from a terminal also holds the notes that went to stderr.
  for (const note of game.board.getNotes()) transcript.accept(note);
  for (const line of heading(game)) if (line !== "") transcript.expect(line);
  const free = new Set("abcdefghijklmnopqrstuvwxyz");
  return game.players.map((name, seat) => {
    const line = (symbol: string): string => introduction(game, { seat, name, symbol });
    const symbol = [...free].find((letter) => transcript.accept(line(letter)));
    if (symbol === undefined) {
      const reason = `it must be ${quote(line("?"))}, where ? is a letter a to z that nobody else has`;
      return transcript.reject([...free].map(line), reason);
    }
    free.delete(symbol);
    return { seat, name, symbol };
  });
}

/** Reads one turn, keeping at each line the possible turns that would have printed it. */
function readTurn(game: Game, player: Seat, from: number, transcript: Transcript): Turn {
  let options = possibleTurns(game, from).map((turn) => ({
    turn,
    lines: turnLines(game, player, turn),
  }));
  for (let i = 0; ; i++) {
    const matches = options.filter(({ lines }) => transcript.says(lines[i]!));
    if (matches.length === 0) {
      const possible = [...new Set(options.map(({ lines }) => lines[i]!))];
      const turns = options.map(({ turn }) => turn);
      transcript.reject(possible, whatWasPossible(game, player, turns, i, transcript.text));
    }
    transcript.advance();
    const complete = matches.find(({ lines }) => lines.length === i + 1);
    if (complete) return complete.turn;
    options = matches;
  }
}

/** Explains what line `i` of a turn could have been, as narrowly as the bad line allows. */
function whatWasPossible(
  game: Game,
  player: Seat,
  turns: Turn[],
  i: number,
  found: string | null,
): string {
  const first = turns[0]!;
  const where = `${player.name} is to play from ${first.moves[i]?.from ?? first.from}`;
  if (game.layout === "classroom") {
    const example = quote(turnLines(game, player, first)[0]!);
    return `${where} and can reach only ${ranges(turns.map((turn) => turn.to))}, as in ${example}`;
  }
  const roll = Number(/rolleda(\d+)/.exec(squash(found ?? ""))?.[1]);
  const same = turns.find((turn) => turn.moves[i]?.roll === roll);
  const example = quote(turnLines(game, player, same ?? first)[i]!);
  if (same) return `${where}, and a roll of ${roll} gives ${example}`;
  const rolls = turns.flatMap((turn) => turn.moves[i]?.roll ?? []);
  return `${where} and can move by only ${ranges(rolls)}, as in ${example}`;
}

class Illegal extends Error {
  constructor(readonly verdict: Verdict) {
    super("illegal transcript");
  }
}

/** Walks through the lines of a transcript. */
class Transcript {
  /** The current line, or null at the end. */
  text: string | null = null;
  private squashed: string | null = null;
  private number = 0;

  constructor(private readonly rest: Iterator<Line, void>) {
    this.advance();
  }

  advance(): void {
    const { value: line } = this.rest.next();
    this.number = line?.number ?? this.number + 1;
    this.text = line?.text ?? null;
    this.squashed = line ? squash(line.text) : null;
  }

  says(line: string): boolean {
    return squash(line) === this.squashed;
  }

  /** Moves past the current line if it is the given one. */
  accept(line: string): boolean {
    const found = this.says(line);
    if (found) this.advance();
    return found;
  }

  expect(line: string): void {
    if (!this.accept(line)) this.reject([line], `it must be ${quote(line.trim())}`);
  }

  reject(possible: string[], reason: string): never {
    const found = this.text;
    const message =
      found === null
        ? `line ${this.number} is missing: ${reason}`
        : `line ${this.number} says ${quote(found)}, but ${reason}`;
    throw new Illegal({ legal: false, line: this.number, found, possible, message });
  }
}
