// Tracks the players' positions through a printed game. After a wrong move it continues from the printed
// square, so that one fault is not reported many times.

import { MAX_SQUARES, SLBoard } from "../../../SLBoard";
import type { Game } from "../../engine/rules";
import { canFinish } from "../../engine/stuck";
import { highestRoll, possibleTurns } from "../../engine/turn";
import { type MoveEvent, remarkAfter } from "../events";
import { namedIn, STUCK, WINS } from "../phrases";
import { type End, endOfMove, startsFrom } from "./endOfMove";

/** One move, with the squares that we take it to have started and ended on. */
export interface Step {
  readonly move: MoveEvent;
  /** The square where the player's last move ended. In a correct game it equals `from`. */
  readonly was: number;
  readonly from: number;
  readonly to: number;
  /** The same player's step before. */
  readonly previous?: Step;
  readonly isFirstOfTurn: boolean;
  /** Whether the rolls so far make a whole turn, the start of one, or no turn that the rules allow. */
  readonly turn: "whole" | "begun" | "impossible";
  /** Whether the player has finished or dropped out. */
  readonly isOut: boolean;
  /** True if the program's wording is ambiguous, so we may have misread the square `from` (or `to`). */
  readonly isFromUnsure?: boolean;
  readonly isToUnsure?: boolean;
  /** A winning move that has no line of its own. */
  readonly isUnprinted?: boolean;
  /** The square that the player went back to, if a later line of output says that the turn was cancelled. */
  cancelledTo?: number;
}

export interface Play {
  readonly steps: readonly Step[];
  /** The events after the end of the game. */
  readonly surplus: readonly MoveEvent[];
  readonly squares: ReadonlyMap<string, number>;
  readonly isOver: boolean;
}

/** How long a game in which everyone is stuck is followed. */
const MOST_STUCK_STEPS = 1000;

export function follow(game: Game, moves: readonly MoveEvent[]): Play {
  return new Follower(game, moves).run();
}

/** A player who cannot finish may drop out or play on. */
export function isStuck(game: Game, square: number): boolean {
  return square >= 0 && square < game.board.getLength() && !canFinish(game, square);
}

/** Tells whether the engine can play a move: it starts on the board, and any roll is a whole number. */
export function isPlayable({ board }: Game, { roll = 0 }: MoveEvent, from: number): boolean {
  return from >= 0 && from <= board.getLength() && Number.isInteger(roll);
}

/** Tells whether a turn could leave a player where they are, for rolling too much. */
export function mayOvershoot({ board, rules }: Game, square: number): boolean {
  const most = highestRoll(rules) * (rules.onMax === "add" ? 3 : 1);
  return rules.overshoot === "stay" && square + most > board.getLength();
}

class Follower {
  private readonly steps: Step[] = [];
  private readonly squares: Map<string, number>;
  private readonly latest = new Map<string, Step>();
  /** Maps each move to the same player's next move. */
  private readonly nextOf = new Map<MoveEvent, MoveEvent>();
  private readonly lastMoves = new Map<string, MoveEvent>();
  /** The lists of rolls that make a whole turn, with "x" for a roll that cancels it. */
  private readonly shapes: string[];
  private turn = { rolls: [] as (number | "x")[], from: 0 };
  private finishers = 0;

  constructor(
    private readonly game: Game,
    private readonly moves: readonly MoveEvent[],
  ) {
    this.squares = new Map(game.players.map((name) => [name, game.start]));
    for (const move of moves) {
      if (this.lastMoves.has(move.name)) this.nextOf.set(this.lastMoves.get(move.name)!, move);
      this.lastMoves.set(move.name, move);
    }
    const endless = { ...game, board: new SLBoard(Math.sqrt(MAX_SQUARES)) };
    this.shapes = possibleTurns(endless, 0).map(({ moves, cancelled }) =>
      [...moves.map(({ roll }) => roll), ...(cancelled ? ["x"] : [])].join(),
    );
  }

  run(): Play {
    let taken = 0;
    for (const move of this.moves) {
      if (this.isOver() && (this.finishers > 0 || taken > MOST_STUCK_STEPS)) break;
      this.endTurnBefore(move);
      this.take(move);
      taken++;
      while (!this.isOver() && this.takeUnprintedWin());
    }
    const surplus = this.finishers > 0 ? this.moves.slice(taken) : [];
    return { steps: this.steps, surplus, squares: this.squares, isOver: this.isOver() };
  }

  private isOver(): boolean {
    const playing = this.game.players.filter((name) => !this.latest.get(name)?.isOut);
    if (playing.every((name) => isStuck(this.game, this.squares.get(name)!))) return true;
    return this.finishers > 0 && (this.game.rules.until === "first" || playing.length <= 1);
  }

  /**
   * Closes an unfinished turn when another player moves. An earlier line of output may have said that
   * it was cancelled.
   */
  private endTurnBefore({ name }: MoveEvent): void {
    const last = this.steps.at(-1);
    if (last?.turn !== "begun" || last.move.name === name) return;
    const { rolls, from } = this.turn;
    const next = this.nextOf.get(last.move);
    const mayCancel = remarkAfter(last.move) && this.shapes.includes([...rolls, "x"].join());
    if (mayCancel && (!next || startsFrom(this.game, next, from))) {
      last.cancelledTo = from;
      this.squares.set(last.move.name, from);
    }
    this.turn.rolls = [];
  }

  private take(move: MoveEvent): void {
    const { game } = this;
    const previous = this.latest.get(move.name);
    const was = this.squares.get(move.name)!;
    const from = move.from ?? was;
    const isFirstOfTurn = this.turn.rolls.length === 0;
    if (isFirstOfTurn) this.turn.from = from;
    const { to, isUnsure } = this.endOf(move, from);
    const isFromUnsure = previous?.isToUnsure && move.from === undefined;
    const isFinish = to === game.board.getLength();
    const dropsOut = move.after.some(({ text }) => STUCK.test(text)) && isStuck(game, to);
    const shape = this.addRoll(move);
    this.add({
      move,
      was,
      from,
      to,
      previous,
      isFirstOfTurn,
      isFromUnsure,
      turn: isFinish && shape === "begun" ? "whole" : shape,
      isOut: isFinish || dropsOut || !!previous?.isOut,
      isToUnsure: isUnsure || (isFromUnsure && to === from),
    });
  }

  private endOf(move: MoveEvent, from: number): End {
    if (move.isCancelled) return { to: this.turn.from };
    if (!isPlayable(this.game, move, from)) return { to: move.squares[0] ?? from };
    return endOfMove(this.game, move, from, this.nextOf.get(move));
  }

  private addRoll({ roll, isCancelled }: MoveEvent): Step["turn"] {
    if (roll === undefined) return "whole";
    this.turn.rolls.push(isCancelled ? "x" : roll);
    const shape = this.turn.rolls.join();
    if (this.shapes.includes(shape)) return "whole";
    return this.shapes.some((whole) => whole.startsWith(`${shape},`)) ? "begun" : "impossible";
  }

  private add(step: Step): void {
    this.steps.push(step);
    this.latest.set(step.move.name, step);
    this.squares.set(step.move.name, step.to);
    if (step.turn !== "begun") this.turn.rolls = [];
    if (step.to === this.game.board.getLength()) this.finishers++;
  }

  /**
   * Some programs print "Ann wins" without printing the winning move. Accept that if it was Ann's turn
   * and she could reach the last square.
   */
  private takeUnprintedWin(): boolean {
    const { game } = this;
    const { move, turn } = this.steps.at(-1)!;
    const at = move.after.findIndex(
      ({ number, text }) => number !== move.line.number && WINS.test(text),
    );
    const name = at < 0 ? undefined : namedIn(game, move.after[at]!.text)[0];
    const previous = this.latest.get(name ?? "");
    if (!name || previous?.isOut || this.lastMoves.get(name) !== previous?.move) return false;
    const [from, to] = [this.squares.get(name)!, game.board.getLength()];
    const isInReach =
      from >= 0 && from < to && possibleTurns(game, from).some((one) => one.to === to);
    const isDue = (turn === "begun" && name === move.name) || this.mayAllPass(move.name, name);
    if (!isInReach || !isDue) return false;
    const after = move.after.splice(at);
    const unprinted = {
      line: { ...after[0]!, number: after[0]!.number - 0.5 },
      name,
      throws: 0,
      squares: [to],
      after,
    };
    this.add({
      move: unprinted,
      was: from,
      from,
      to,
      previous,
      isFirstOfTurn: turn !== "begun",
      turn: "whole",
      isOut: true,
      isUnprinted: true,
    });
    return true;
  }

  /** Tells whether every player seated between these two could have had a turn that the program did not print. */
  private mayAllPass(mover: string, next: string): boolean {
    const { players } = this.game;
    const start = players.indexOf(mover) + 1;
    const inOrder = [...players.slice(start), ...players.slice(0, start)];
    return inOrder
      .slice(0, inOrder.indexOf(next))
      .every(
        (name) => this.latest.get(name)?.isOut || mayOvershoot(this.game, this.squares.get(name)!),
      );
  }
}
