// What an interactive game shows: the board with its pieces, and what just happened.

import pc from "picocolors";
import type { SLBoard } from "../../SLBoard";
import { formatEvent } from "../engine/formats/lines";
import { cellOf, rowCount } from "../engine/grid";
import type { GameEvent, Seat } from "../engine/race";
import type { Game } from "../engine/rules";
import type { Move } from "../engine/turn";

const PIECE_COLOURS = ["cyan", "yellow", "magenta", "blue", "white"] as const;
/** The lines kept free below the board, for the key, the players, the news and the prompt. */
const LINES_BELOW = 10;

export class Screen {
  private readonly colours: ReturnType<typeof pc.createColors>;
  private readonly positions: number[];
  private readonly letters: string[];
  private news: string[] = [];
  private mover = 0;

  constructor(
    private readonly game: Game,
    private readonly players: readonly Seat[],
    coloured: boolean,
  ) {
    this.colours = pc.createColors(coloured);
    this.positions = players.map(() => game.start);
    const initials = players.map(({ name, symbol }) => symbol || name.charAt(0));
    const usable =
      new Set(initials.filter((letter) => /[a-z]/i.test(letter))).size === players.length;
    this.letters = usable
      ? initials
      : players.map(({ seat }) => String.fromCharCode(65 + (seat % 26)));
  }

  /** Updates the screen's state. A turn replaces the message under the board, and later events add to it. */
  update(event: GameEvent): void {
    if (event.type !== "turn") {
      this.news.push(...formatEvent(this.game, event).map(this.colours.bold));
      return;
    }
    const { name, seat } = event.player;
    this.mover = seat;
    this.positions[seat] = event.to;
    this.news = event.moves.map(
      (move) => `${name} rolls ${move.roll} and ${outcomeOf(this.game.board, move)}.`,
    );
    if (event.cancelled) {
      this.news.push(`${name} rolls ${event.rolls[0]} three times and goes back to ${event.to}.`);
    }
  }

  /** Draws everything, for a terminal of the given size. */
  draw(columns: number, rows: number): string {
    const { red, green } = this.colours;
    const standings = around(this.players, this.mover, 4).map(
      ({ seat, name }) => `${this.piece(seat)} ${name} on ${this.positions[seat]}`,
    );
    return [
      ...this.grid(columns, Math.max(3, rows - LINES_BELOW)),
      "",
      `${green("^n")} ladder up to n   ${red("vn")} snake down to n`,
      standings.join("   "),
      "",
      ...this.news,
    ].join("\n");
  }

  /** Draws the board with square 1 at the bottom; of a big board, the part round the mover. */
  private grid(columns: number, rows: number): string[] {
    const { board } = this.game;
    const digits = String(board.getLength()).length;
    const cellWidth = 2 * digits + 2;
    const focus = cellOf(board, Math.max(1, this.positions[this.mover]!));
    const indexes = (length: number): number[] => Array.from({ length }, (_, i) => i);
    const fit = Math.max(1, Math.floor(columns / cellWidth));
    const shown = around(indexes(board.getWidth()), focus.column, fit);
    return around(indexes(rowCount(board)), focus.row, rows)
      .reverse()
      .map((row) => {
        const squares = indexes(board.getWidth()).map((i) => row * board.getWidth() + i + 1);
        squares.sort((a, b) => cellOf(board, a).column - cellOf(board, b).column);
        return shown.map((column) => this.cell(squares[column]!, digits)).join("");
      });
  }

  private cell(square: number, digits: number): string {
    const { board } = this.game;
    const { red, green, dim } = this.colours;
    if (square > board.getLength()) return " ".repeat(2 * digits + 2);
    const here = this.players.filter(({ seat }) => this.positions[seat] === square);
    const pieces = here.map(({ seat }) => this.piece(seat));
    if (pieces.length > digits + 1) pieces.splice(digits, Infinity, "+");
    // No piece ends a turn where a jump starts, so pieces and jumps can use the same space in a cell.
    let mark = { text: pieces.join(""), width: pieces.length };
    if (board.isSnake(square) || board.isLadder(square)) {
      const up = board.isLadder(square);
      const text = up ? `^${board.getLadderTop(square)}` : `v${board.getSnakeTail(square)}`;
      mark = { text: (up ? green : red)(text), width: text.length };
    }
    return dim(String(square).padStart(digits)) + mark.text + " ".repeat(digits + 2 - mark.width);
  }

  private piece(seat: number): string {
    const colour = this.colours[PIECE_COLOURS[seat % PIECE_COLOURS.length]!];
    return this.colours.inverse(colour(this.letters[seat]));
  }
}

/** Tells a move in words, jump by jump. */
function outcomeOf(board: SLBoard, { roll, from, landing }: Move): string {
  if (landing === null) return `cannot move from ${from}`;
  const bounced = landing < Math.min(from + roll, board.getLength());
  const parts = [`${bounced ? "bounces back" : "moves"} to ${landing}`];
  for (let at = landing; board.isSnake(at) || board.isLadder(at);) {
    const up = board.isLadder(at);
    at = up ? board.getLadderTop(at) : board.getSnakeTail(at);
    parts.push(`${up ? "climbs a ladder" : "slides down a snake"} to ${at}`);
  }
  return parts.join(", then ");
}

/** Returns up to `count` neighbouring items, as nearly centred on `index` as the ends allow. */
function around<T>(items: readonly T[], index: number, count: number): T[] {
  const first = Math.max(0, Math.min(index - Math.floor(count / 2), items.length - count));
  return items.slice(first, first + count);
}
