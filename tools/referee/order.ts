// Follows whose turn it is in a printed game, in which some turns may have no line.

import { MAX_SQUARES, SLBoard } from "../../SLBoard";
import type { Game } from "../game/rules";
import { canFinish } from "../game/stuck";
import { highestRoll, possibleTurns } from "../game/turn";
import type { Findings } from "./findings";
import { namedIn, quoteEnd, type Said } from "./lenient";
import type { Judged } from "./movement";

export interface Runner {
  readonly name: string;
  square: number;
  symbol?: string;
  /** Their last move, unless it was at fault. */
  last?: Judged | "faulty";
  isOut?: boolean;
}

export class Order {
  readonly runners: Runner[];
  readonly finishers: Runner[] = [];
  /** The rolls and the start of a turn that has begun; "x" is a roll that cancels it. */
  readonly turn = { rolls: [] as (number | "x")[], from: 0 };
  turns = 0;
  private seat = 0;
  /** The lines of rolls that make a whole turn, as the engine plays it on an endless board. */
  private readonly shapes: Set<string>;
  /** Whether some overshoot has a line with its roll, so that the others should have too. */
  private readonly tellsOvershoots: boolean;

  constructor(
    private readonly game: Game,
    private readonly found: Findings,
    moves: readonly Said[],
  ) {
    this.runners = game.players.map((name) => ({ name, square: game.start }));
    const squares = new Map<string, number>();
    this.tellsOvershoots = moves.some(({ name, roll = 0, to, cancelled }) => {
      const from = squares.get(name) ?? game.start;
      squares.set(name, to ?? from);
      return (
        !cancelled &&
        (to ?? from) === from &&
        roll <= highestRoll(game.rules) &&
        from + roll > game.board.getLength()
      );
    });
    const open = { ...game, board: new SLBoard(Math.sqrt(MAX_SQUARES)) };
    this.shapes = new Set(
      possibleTurns(open, 0).map(({ moves, cancelled }) =>
        [...moves.map(({ roll }) => roll), ...(cancelled ? ["x"] : [])].join(),
      ),
    );
  }

  /** A player who cannot finish may drop out or play on, so only the others are waited for. */
  isOver(): boolean {
    const playing = this.runners.filter(({ isOut }) => !isOut);
    if (playing.every((runner) => this.isStuck(runner))) return true;
    return this.finishers.length > 0 && (this.game.rules.until === "first" || playing.length <= 1);
  }

  isStuck({ square }: Runner): boolean {
    return square >= 0 && square < this.game.board.getLength() && !canFinish(this.game, square);
  }

  /** Goes on to the player of a line. */
  passTo(runner: Runner, said: Said, previous: Said | undefined): void {
    const { runners, found } = this;
    found.seen.add(runners.length > 2 ? "more players" : "two players");
    if (runner.isOut) return found.fault("turns", said, `${runner.name} has no more turns`);
    while (runners[this.seat] !== runner) {
      this.passOver(runners[this.seat]!, said, previous);
      this.seat = (this.seat + 1) % runners.length;
    }
    runner.symbol ??= said.symbol;
    const twin =
      said.symbol && runners.find((other) => other !== runner && other.symbol === said.symbol);
    if (twin) found.fault("turns", said, `${twin.name} has that symbol`);
  }

  /** Ends the turn if a line is its last. */
  after(runner: Runner, said: Said, isFinish: boolean): void {
    if (!this.endsTurn(said) && !isFinish) return;
    this.turns++;
    this.turn.rolls = [];
    this.seat = (this.runners.indexOf(runner) + 1) % this.runners.length;
  }

  /** Someone may be passed over without a word only if their turn could have left them in place. */
  private passOver(due: Runner, said: Said, previous: Said | undefined): void {
    const { board, rules } = this.game;
    const isBegun = this.turn.rolls.length > 0;
    const isNamed = previous?.after.some(({ text }) => namedIn(this.game, text).includes(due.name));
    const mayStay =
      rules.overshoot === "stay" &&
      due.square + highestRoll(rules) > board.getLength() &&
      (!this.tellsOvershoots || isNamed);
    const mayCancel =
      rules.onMax !== "none" && previous?.after.some(({ number }) => number !== previous.number);
    const isCancelled = mayCancel && this.shapes.has([...this.turn.rolls, "x"].join());
    if (isBegun && isCancelled && !mayStay) due.square = this.turn.from;
    this.turn.rolls = [];
    if (due.isOut || this.isStuck(due)) return;
    if (mayStay) this.found.seen.add("overshoot");
    const silent = `A turn with no move has no line of the usual form, as before ${quoteEnd(said.text)}.`;
    if (mayStay || isCancelled) this.found.note("silent", silent);
    else this.found.fault("turns", said, `it is ${due.name}'s ${isBegun ? "roll again" : "turn"}`);
    this.turns++;
  }

  /** Tells whether a line is the last of its turn, and faults rolls that no turn is made of. */
  private endsTurn(said: Said): boolean {
    if (said.roll === undefined) return true;
    const { rules } = this.game;
    this.turn.rolls.push(said.cancelled ? "x" : said.roll);
    const shape = this.turn.rolls.join();
    if (this.shapes.has(shape)) return true;
    if ([...this.shapes].some((whole) => whole.startsWith(`${shape},`))) return false;
    const highest = highestRoll(rules);
    const isOnMax =
      said.cancelled || (rules.onMax !== "none" && said.roll > 0 && said.roll % highest === 0);
    const onMax = `that is not what a roll of ${highest} does under --on-max ${rules.onMax}`;
    if (isOnMax) this.found.fault("turns", said, onMax);
    else this.found.fault("die", said, `a roll is a whole number from ${rules.dice} to ${highest}`);
    return true;
  }
}
