// Goes through a printed game, and lays each fault to one rule. After a fault it believes what was
// printed, so that what follows from the fault is not another.

import { quote } from "../../internal/errors";
import { MAX_SQUARES, SLBoard } from "../../SLBoard";
import { finishLine, formatEvent, squash, turnLines } from "../formats/lines";
import type { Game } from "../game/rules";
import { canFinish } from "../game/stuck";
import { highestRoll, possibleTurns } from "../game/turn";
import { type Line, namedIn, quoteEnd, readLeniently, type Said } from "./lenient";
import { type Judged, judgeRolled, judgeUnrolled, pathFrom, type Rule } from "./movement";

export interface Fault {
  readonly rule: Rule;
  readonly line: number;
  readonly message: string;
  /** Whether it is about the square on which a player began. */
  readonly isStart?: boolean;
}

export interface Audit {
  readonly faults: Fault[];
  /** The cases that came up: a rule, or for chains a kind such as "SL". */
  readonly seen: Set<string>;
  /** Each turn's first roll, where every roll would have been shown as clearly. */
  readonly rolls: (number | undefined)[];
  /** An example of each way in which the wording differs. */
  readonly wording: Map<string, string>;
  readonly turns: number;
  readonly winner: string | null;
  /** The fault of stopping here, if the game is not over. */
  readonly unfinished?: Fault;
}

interface Runner {
  readonly name: string;
  square: number;
  symbol?: string;
  /** Their last move, unless it was at fault. */
  last?: Judged | "faulty";
  isOut?: boolean;
}

const WINS = /\b(win(s|ner)?|won|champion|victor\w*|congrat\w*)\b/i;

export function audit(game: Game, text: string): Audit {
  return new Auditor(game, text).run();
}

/** Returns who a line says has won: the first name in the clause that speaks of winning, or else any. */
function winnersIn(game: Game, text: string): string[] {
  const clause = text
    .split(/[.!;,]/)
    .find((part) => WINS.test(part) && namedIn(game, part).length > 0);
  return clause ? namedIn(game, clause).slice(0, 1) : namedIn(game, text);
}

class Auditor {
  private readonly faults: Fault[] = [];
  private readonly seen = new Set<string>();
  private readonly rolls: Audit["rolls"] = [];
  private readonly wording = new Map<string, string>();
  private readonly moves: Said[];
  private readonly runners: Runner[];
  private readonly finishers: Runner[] = [];
  /** The lines of rolls that make a whole turn, as the engine plays it on an endless board. */
  private readonly shapes: Set<string>;
  /** Who is to play, and the rolls and start of a turn that has begun. */
  private seat = 0;
  private turn = { rolls: [] as (number | string)[], from: 0 };
  private turns = 0;

  constructor(
    private readonly game: Game,
    text: string,
  ) {
    const { before, moves } = readLeniently(game, text);
    this.moves = moves;
    this.runners = game.players.map((name) => ({ name, square: game.start }));
    const open = { ...game, board: new SLBoard(Math.sqrt(MAX_SQUARES)) };
    this.shapes = new Set(
      possibleTurns(open, 0).map(({ moves, cancelled }) =>
        [...moves.map(({ roll }) => roll), ...(cancelled ? ["x"] : [])].join(),
      ),
    );
    if (game.layout !== "classroom" && before[0]) this.noteExtra(before[0]);
  }

  run(): Audit {
    let isStopped = false;
    for (const [index, said] of this.moves.entries()) {
      if (this.isOver()) {
        if (this.finishers.length > 0)
          this.fault(
            "win",
            said,
            `the game ended when ${this.finishers.at(-1)!.name} reached the last square`,
          );
        if (this.finishers.length > 0 || this.turns > 1000) isStopped = true;
        if (isStopped) break;
      }
      this.take(said, index);
    }
    const last = this.moves.at(-1);
    const isExcused =
      isStopped ||
      this.isOver() ||
      this.turns === this.game.rules.maxTurns ||
      this.runners.some(({ square }) => square > this.game.board.getLength());
    const standings = this.runners.map(({ name, square }) => `${name} is on ${square}`).join(", ");
    const line = last?.after.at(-1)?.number ?? last?.number ?? 0;
    const message = `the output ends at line ${line}, but the game is not over: ${standings}`;
    const { faults, seen, rolls, wording, turns } = this;
    return {
      faults,
      seen,
      rolls,
      wording,
      turns,
      winner: this.finishers[0]?.name ?? null,
      unfinished: isExcused ? undefined : { rule: "win", line: line + 1, message },
    };
  }

  /** A player who cannot finish may drop out or play on, so only the others are waited for. */
  private isOver(): boolean {
    const live = this.runners.filter((runner) => !runner.isOut && !this.isStuck(runner));
    if (this.finishers.length === 0) return live.length === 0;
    return (
      this.game.rules.until === "first" ||
      this.runners.filter(({ isOut }) => !isOut).length <= 1 ||
      live.length === 0
    );
  }

  private isStuck({ square }: Runner): boolean {
    return square >= 0 && square < this.game.board.getLength() && !canFinish(this.game, square);
  }

  private take(said: Said, index: number): void {
    const runner = this.runners.find(({ name }) => name === said.name)!;
    this.checkOrder(said, runner, this.moves[index - 1]);
    if (this.turn.rolls.length === 0) this.turn.from = said.from ?? runner.square;
    if (said.cancelled) {
      if (this.turn.rolls.length === 0)
        this.rolls.push(
          this.isFarFromEnd(runner.square) ? highestRoll(this.game.rules) : undefined,
        );
      runner.square = this.turn.from;
    } else {
      this.checkMove(said, runner, index);
    }
    const isFinish = runner.square === this.game.board.getLength();
    if (isFinish) this.checkFinish(said, runner);
    if (!isFinish && said.after.some(({ text }) => /\bstuck\b/i.test(text)) && this.isStuck(runner))
      runner.isOut = true;
    else if (!isFinish) this.noteExtra(said.after.find(({ number }) => number !== said.number));
    if (this.endsTurn(said) || isFinish) {
      this.turns++;
      this.turn.rolls = [];
      this.seat = (this.runners.indexOf(runner) + 1) % this.runners.length;
    }
  }

  /** Someone may be passed over without a word only if their turn could have left them in place. */
  private checkOrder(said: Said, runner: Runner, previous: Said | undefined): void {
    const { board, rules } = this.game;
    this.seen.add(this.runners.length > 2 ? "more players" : "two players");
    if (runner.isOut) return this.fault("turns", said, `${runner.name} has no more turns`);
    for (
      let due;
      (due = this.runners[this.seat]!) !== runner;
      this.seat = (this.seat + 1) % this.runners.length
    ) {
      const isBegun = this.turn.rolls.length > 0;
      const mayStay =
        rules.overshoot === "stay" && due.square + highestRoll(rules) > board.getLength();
      const mayCancel =
        rules.onMax !== "none" && previous?.after.some(({ number }) => number !== previous.number);
      const isCancelled = mayCancel && this.shapes.has([...this.turn.rolls, "x"].join());
      if (isBegun && isCancelled && !mayStay) due.square = this.turn.from;
      this.turn.rolls = [];
      if (due.isOut || this.isStuck(due)) continue;
      if (mayStay) this.seen.add("overshoot");
      if (mayStay || isCancelled)
        this.note(
          "silent",
          `A turn with no move has no line of the usual form, as before ${quoteEnd(said.text)}.`,
        );
      else this.fault("turns", said, `it is ${due.name}'s ${isBegun ? "roll again" : "turn"}`);
      this.turns++;
    }
    runner.symbol ??= said.symbol;
    const twin =
      said.symbol && this.runners.find((other) => other !== runner && other.symbol === said.symbol);
    if (twin) this.fault("turns", said, `${twin.name} has that symbol`);
  }

  /** Tells whether a line is the last of its turn, and faults rolls that no turn is made of. */
  private endsTurn(said: Said): boolean {
    if (said.roll === undefined) return true;
    const { rules } = this.game;
    const shape = (this.turn.rolls = [...this.turn.rolls, said.cancelled ? "x" : said.roll]).join();
    if (this.shapes.has(shape)) return true;
    if ([...this.shapes].some((whole) => whole.startsWith(`${shape},`))) return false;
    const highest = highestRoll(rules);
    const isOnMax =
      said.cancelled || (rules.onMax !== "none" && said.roll > 0 && said.roll % highest === 0);
    if (isOnMax)
      this.fault(
        "turns",
        said,
        `that is not what a roll of ${highest} does under --on-max ${rules.onMax}`,
      );
    else this.fault("die", said, `a roll is a whole number from ${rules.dice} to ${highest}`);
    return true;
  }

  private checkMove(said: Said, runner: Runner, index: number): void {
    const { game } = this;
    const from = said.from ?? runner.square;
    if (from !== runner.square && runner.last !== "faulty") {
      const rule = !runner.last ? "turns" : runner.last.rule;
      this.fault(
        rule,
        said,
        `${runner.name} ${runner.last ? "was left on" : "starts on"} ${runner.square}`,
        !runner.last,
      );
    }
    runner.square = said.to ?? from;
    runner.last = "faulty";
    if (from > game.board.getLength() || from < 0 || !Number.isInteger(said.roll ?? 0)) return;

    const isFirst = this.turn.rolls.length === 0;
    if (said.roll !== undefined && this.jumpsLater(said, from, index))
      runner.square = game.board.move(from, said.roll);
    const judged =
      said.roll === undefined
        ? judgeUnrolled(game, from, runner.square)
        : judgeRolled(game, from, said.roll, runner.square);
    if (isFirst)
      this.rolls.push(
        this.isFarFromEnd(from) && judged.roll !== undefined
          ? Math.min(judged.roll, highestRoll(game.rules))
          : undefined,
      );
    this.seen.add(judged.rule === "win" ? "win exactly" : judged.rule);
    if (judged.rule === "chains")
      this.seen.add(judged.kind!.length > 2 ? "long chain" : judged.kind!);
    if (judged.to === game.board.getLength() && judged.kind?.endsWith("L"))
      this.seen.add("win by a ladder");

    const right = this.lineFor(said, from, judged);
    if (judged.fault)
      return this.fault(
        judged.rule,
        said,
        right ? `${judged.fault}, so it should be ${quote(right)}` : judged.fault,
      );
    runner.last = judged;
    if (right && squash(right) !== squash(said.text)) {
      this.note(
        judged.to === from ? "stay" : "move",
        `It prints ${quoteEnd(said.text)} for ${quote(right)}.`,
      );
    }
  }

  /** A line may stop at the landing square, if a later one shows that the jump was taken. */
  private jumpsLater({ name, roll, to, after }: Said, from: number, index: number): boolean {
    const path = pathFrom(this.game.board, this.game.board.getLanding(from, roll!) ?? from);
    if (to === undefined || !path.slice(0, -1).includes(to)) return false;
    const next = this.moves
      .slice(index + 1, index + 3 * this.runners.length + 1)
      .find((later) => later.name === name);
    if (next?.from !== undefined) return next.from === path.at(-1);
    return after.some(({ text }) => text.match(/\d+/g)?.includes(`${path.at(-1)}`));
  }

  private checkFinish(said: Said, runner: Runner): void {
    runner.isOut = true;
    if (this.finishers.push(runner) > 1) return;
    const { game } = this;
    const right = finishLine(game, { name: runner.name, symbol: said.symbol ?? "" }, 1);
    const naming = said.after.filter(({ text }) => namedIn(game, text).length > 0);
    const line =
      naming.find(({ text }) => WINS.test(text)) ??
      naming.findLast(({ text }) => namedIn(game, text).includes(runner.name)) ??
      naming[0];
    const isOnMove = said.after.some(
      ({ number, text }) => number === said.number && WINS.test(text),
    );
    if (line && !winnersIn(game, line.text).includes(runner.name))
      this.fault("win", line, `it should be ${quote(right)}`);
    // The extended format's published sample has no line for the winner.
    else if (!line && !isOnMove && game.layout !== "extended")
      this.fault("win", said, `no line follows to name the winner, as in ${quote(right)}`);
    else if (line && squash(line.text) !== squash(right))
      this.note("win", `It prints ${quoteEnd(line.text)} for ${quote(right)}.`);
    const usual = [
      right,
      ...formatEvent(game, { type: "end", winner: { seat: 0, name: "", symbol: "" } }),
    ].map(squash);
    this.noteExtra(
      said.after.find(
        (other) =>
          other !== line && other.number !== said.number && !usual.includes(squash(other.text)),
      ),
    );
  }

  /** Near the end, a program may say nothing of a high roll, which would make a fair die look unfair. */
  private isFarFromEnd(square: number): boolean {
    return (
      square + highestRoll(this.game.rules) * (this.game.rules.onMax === "add" ? 3 : 1) <=
      this.game.board.getLength()
    );
  }

  private lineFor(
    { name, symbol = "" }: Said,
    from: number,
    { to, roll = 0 }: Judged,
  ): string | undefined {
    if (to === undefined) return undefined;
    const move = { roll, from, landing: this.game.board.getLanding(from, roll), to };
    return turnLines(
      this.game,
      { seat: 0, name, symbol },
      { from, to, rolls: [roll], moves: [move], cancelled: false },
    )[0];
  }

  private fault(rule: Rule, { number, text }: Line, why: string, isStart?: boolean): void {
    if (this.faults.some((other) => other.rule === rule && other.isStart === isStart)) return;
    this.faults.push({
      rule,
      line: number,
      message: `line ${number} says ${quoteEnd(text)}, but ${why}`,
      isStart,
    });
  }

  private note(kind: string, sentence: string): void {
    if (!this.wording.has(kind)) this.wording.set(kind, sentence);
  }

  private noteExtra(line: Line | undefined): void {
    if (line) this.note("extra", `It prints other lines, such as ${quoteEnd(line.text)}.`);
  }
}
