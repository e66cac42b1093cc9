// Goes through a printed game, and lays each fault to one rule. After a fault it believes what was
// printed, so that what follows from the fault is not another.

import { quote } from "../../internal/errors";
import { squash, turnLines } from "../formats/lines";
import type { Game } from "../game/rules";
import { highestRoll } from "../game/turn";
import { type Fault, Findings } from "./findings";
import { quoteEnd, readLeniently, type Said } from "./lenient";
import { type Judged, judgeRolled, judgeUnrolled, pathFrom } from "./movement";
import { Order, type Runner } from "./order";
import { checkWinner } from "./winner";

export interface Audit extends Pick<Findings, "faults" | "seen" | "wording"> {
  /** Each turn's first roll, where every roll would have been shown as clearly. */
  readonly rolls: (number | undefined)[];
  readonly turns: number;
  readonly winner: string | null;
  /** The fault of stopping here, if the game is not over. */
  readonly unfinished?: Fault;
}

/** How long a game in which everyone is stuck is followed. */
const MOST_STUCK_TURNS = 1000;

export function audit(game: Game, text: string): Audit {
  return new Auditor(game, text).run();
}

class Auditor {
  private readonly found = new Findings();
  private readonly rolls: Audit["rolls"] = [];
  private readonly moves: Said[];
  private readonly order: Order;

  constructor(
    private readonly game: Game,
    text: string,
  ) {
    const { before, moves } = readLeniently(game, text);
    this.moves = moves;
    this.order = new Order(game, this.found, moves);
    if (game.layout !== "classroom") this.found.noteExtra(before[0]);
  }

  run(): Audit {
    const { order, found, rolls } = this;
    for (const [index, said] of this.moves.entries()) {
      if (order.isOver() && (order.finishers.length > 0 || order.turns > MOST_STUCK_TURNS)) break;
      this.take(said, index);
    }
    const winner = order.finishers[0]?.name ?? null;
    return { ...found, rolls, turns: order.turns, winner, unfinished: this.unfinished() };
  }

  /** Faults any move after the last. What only looks like one, such as a count of rolls, is a remark. */
  private endAt(index: number): void {
    const [said, ...later] = this.moves.slice(index) as [Said, ...Said[]];
    const extra = later.find(({ to }) => to !== undefined);
    if (extra)
      this.found.fault("win", extra, `the game ended when ${said.name} reached the last square`);
    else said.after.push(...later.flatMap((line) => [line, ...line.after]));
  }

  private unfinished(): Fault | undefined {
    const { order, game } = this;
    const isPastEnd = order.runners.some(({ square }) => square > game.board.getLength());
    if (order.isOver() || order.turns === game.rules.maxTurns || isPastEnd) return undefined;
    const standings = order.runners.map(({ name, square }) => `${name} is on ${square}`).join(", ");
    const last = this.moves.at(-1);
    const line = last?.after.at(-1)?.number ?? last?.number ?? 0;
    const message = `the output ends at line ${line}, but the game is not over: ${standings}`;
    return { rule: "win", line: line + 1, message };
  }

  private take(said: Said, index: number): void {
    const { order, game, found } = this;
    const runner = order.runners.find(({ name }) => name === said.name)!;
    order.passTo(runner, said, this.moves[index - 1]);
    const isFirst = order.turn.rolls.length === 0;
    if (isFirst) order.turn.from = said.from ?? runner.square;
    if (said.cancelled) {
      if (isFirst) this.countRoll(runner.square, highestRoll(game.rules));
      runner.square = order.turn.from;
    } else {
      this.checkMove(said, runner, index, isFirst);
    }
    const isFinish = runner.square === game.board.getLength();
    if (isFinish) {
      runner.isOut = true;
      order.finishers.push(runner);
      if (order.isOver()) this.endAt(index);
      if (order.finishers.length === 1) checkWinner(game, said, found);
    } else if (said.after.some(({ text }) => /\bstuck\b/i.test(text)) && order.isStuck(runner)) {
      runner.isOut = true;
    } else if (runner.square < game.board.getLength()) {
      found.noteExtra(said.after.find(({ number }) => number !== said.number));
    }
    order.after(runner, said, isFinish);
  }

  private checkMove(said: Said, runner: Runner, index: number, isFirst: boolean): void {
    const { game, found } = this;
    const { name, square, last } = runner;
    const from = said.from ?? square;
    if (from !== square && last !== "faulty") {
      const why = `${name} ${last ? "was left on" : "starts on"} ${square}`;
      found.fault(last?.rule ?? "turns", said, why, !last);
    }
    runner.square = said.to ?? from;
    runner.last = "faulty";
    if (from > game.board.getLength() || from < 0 || !Number.isInteger(said.roll ?? 0)) return;

    const later = this.jumpedLater(said, from, index);
    runner.square = later ?? runner.square;
    const judged =
      said.roll === undefined
        ? judgeUnrolled(game, from, runner.square)
        : judgeRolled(game, from, said.roll, runner.square);
    if (isFirst) this.countRoll(from, judged.roll);
    this.countCase(judged);

    const right = this.lineFor(said, from, judged);
    if (judged.fault) {
      const should = right ? `, so it should be ${quote(right)}` : "";
      const goesOn = later === undefined ? "" : `${name} then plays on from ${later}, while `;
      return found.fault(judged.rule, said, goesOn + judged.fault + should);
    }
    runner.last = judged;
    const kind = judged.to === from ? "stay" : "move";
    if (later !== undefined)
      found.note(
        "later",
        `A move first gives the square before its jump, as in ${quoteEnd(said.text)}.`,
      );
    else if (right && squash(right) !== squash(said.text))
      found.note(kind, `It prints ${quoteEnd(said.text)} for ${quote(right)}.`);
  }

  private countCase({ rule, kind = "", to }: Judged): void {
    const { seen } = this.found;
    seen.add(rule === "win" ? "win exactly" : rule);
    if (rule === "chains") seen.add(kind.length > 2 ? "long chain" : kind);
    if (to === this.game.board.getLength() && kind.endsWith("L")) seen.add("win by a ladder");
  }

  /** A line may stop short of a jump. Returns how far a later one shows that the player went. */
  private jumpedLater(
    { name, roll, to, after }: Said,
    from: number,
    index: number,
  ): number | undefined {
    if (roll === undefined || to === undefined) return undefined;
    const path = pathFrom(this.game.board, this.game.board.getLanding(from, roll) ?? from);
    const rest = path.includes(to) ? path.slice(path.indexOf(to) + 1) : [];
    const next = this.moves
      .slice(index + 1, index + 3 * this.order.runners.length + 1)
      .find((later) => later.name === name);
    if (next?.from !== undefined) return rest.find((square) => square === next.from);
    const end = rest.at(-1);
    return after.some(({ text }) => text.match(/\d+/g)?.includes(`${end}`)) ? end : undefined;
  }

  /** Near the end, a program may say nothing of a high roll, which would make a fair die look unfair. */
  private countRoll(from: number, roll: number | undefined): void {
    const { board, rules } = this.game;
    const highest = highestRoll(rules);
    const isClear = from + highest * (rules.onMax === "add" ? 3 : 1) <= board.getLength();
    this.rolls.push(isClear && roll !== undefined ? Math.min(roll, highest) : undefined);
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
}
