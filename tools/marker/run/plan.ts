// Works out throws that take both players through every kind of turn that a board and its rules allow.

import type { Game, Rules } from "../../engine/rules";
import { highestRoll, type Move, possibleTurns, type Turn } from "../../engine/turn";

/** Who wins a game, and by how many squares they would pass the end: 0, 1, or 2 for several. */
export type Ending = readonly [seat: 0 | 1, excess: 0 | 1 | 2];

/** A turn, with a bit set for each of its kinds. */
interface ClassifiedTurn {
  readonly turn: Turn;
  readonly kinds: number;
}

/** One player's turns, last first, with the kinds of them all. */
interface Path {
  readonly kinds: number;
  readonly turn?: Turn;
  readonly before?: Path;
}

/** The squares on which a player can be after some turns, each with the best path there. */
type Layer = Map<number, Path>;

/** A game is this much longer than the shortest, which leaves room for the rare turns. */
const SPARE_TURNS = 6;

/**
 * Returns the throws of one game for each ending that the board allows, and of a second game if that
 * adds a kind of turn. After the winning throw come throws that would let the loser finish, so a
 * program that misses the win names the wrong winner.
 */
export function plannedThrows(game: Game, endings: readonly Ending[]): number[][] {
  const planner = new Planner(game);
  return [...endings, ...endings].flatMap((ending, i) => {
    const before = planner.kindsPlayed();
    const rolls = planner.plan(ending, i)?.flatMap((turn) => turn.rolls);
    const isNeeded = i < endings.length || planner.kindsPlayed() !== before;
    return rolls && isNeeded ? [rolls.flatMap((roll) => facesOf(roll, game.rules))] : [];
  });
}

/** Says, for each kind of turn that a program may get wrong, whether this turn is of that kind. */
function kindsOf({ board, rules }: Game, turn: Turn): boolean[] {
  const { from, to, rolls, moves, cancelled } = turn;
  const [last, highest, first] = [board.getLength(), highestRoll(rules), rolls[0]!];
  const excess = (move: Move): number => move.from + move.roll - last;
  const jumps = (move: Move): number => move.to - (move.landing ?? move.to);
  const firstMeetsJump = board.isSnake(from + first) || board.isLadder(from + first);
  return [
    moves.some((move) => jumps(move) < 0),
    moves.some((move) => jumps(move) > 0),
    to === last - 1,
    moves.some((move) => excess(move) === 1),
    moves.some((move) => excess(move) > 1),
    moves.some((move) => excess(move) > 0 && jumps(move) < 0),
    moves.some((move) => excess(move) > 0 && jumps(move) > 0),
    moves.some((move) => excess(move) >= last),
    rolls.length === 2,
    rolls.length === 3 && !cancelled,
    cancelled,
    cancelled && moves.some((move) => jumps(move) !== 0),
    cancelled && board.move(moves.at(-1)?.to ?? from, (3 - moves.length) * highest) === last,
    rolls.length > 1 && !cancelled && firstMeetsJump,
    rolls.length > 1 && from + first === last,
    rolls.length > 1 && from + first > last,
    rolls.length > 1 && !cancelled && moves.some((move) => excess(move) > 0 && move.from !== from),
    to === last && rolls.at(-1) === highest,
    to === last && rolls.length > 1,
    // Rolls that a program may take for the highest: a six, one die's highest, and doubles.
    first === 6,
    first === rules.faces,
    first > rules.faces && first % rules.dice !== 0,
    first < highest && first % rules.dice === 0,
  ];
}

class Planner {
  private readonly last: number;
  private readonly steps = new Map<number, ClassifiedTurn[]>();
  /** For each seat, the kinds of turn that it has had in the games so far. */
  private readonly played: [number, number] = [0, 0];

  constructor(private readonly game: Game) {
    this.last = game.board.getLength();
  }

  kindsPlayed(): number {
    return this.played[0] | this.played[1];
  }

  /** Returns both players' turns in the order of play. `variety` makes one game differ from the next. */
  plan([seat, excess]: Ending, variety: number): Turn[] | undefined {
    const other = seat === 0 ? 1 : 0;
    const winners = this.layers(seat, 2 * variety + 1);
    const losers = this.layers(other, 2 * variety + 2);
    const games = winners.flatMap((layer, turns) => {
      const won = this.finish(layer, seat, excess);
      const waiting = losers[turns + seat] ?? new Map<number, Path>();
      const next = this.finish(waiting, other, excess === 0 ? 2 : 0);
      const lost = next?.before ?? [...waiting.values()][0];
      return won && lost ? [{ won, lost, next }] : [];
    });
    const chosen = games.findLast(({ next }) => next) ?? games.at(-1);
    if (!chosen) return undefined;
    this.played[seat] |= chosen.won.kinds;
    this.played[other] |= chosen.lost.kinds;
    const [won, lost] = [turnsOf(chosen.won), turnsOf(chosen.next ?? chosen.lost)];
    const [first, second] = seat === 0 ? [won, lost] : [lost, won];
    return first.flatMap((turn, i) => [turn, second[i] ?? []].flat());
  }

  /** Returns a layer for each number of turns, none of which finishes. */
  private layers(seat: 0 | 1, variety: number): Layer[] {
    const layers: Layer[] = [new Map([[this.game.start, { kinds: 0 }]])];
    for (let spare = SPARE_TURNS; spare > 0 && layers.at(-1)!.size > 0;) {
      const next: Layer = new Map();
      let canFinish = false;
      for (const [from, before] of layers.at(-1)!) {
        const steps = this.stepsFrom(from);
        for (let i = 0; i < steps.length; i++) {
          const { turn, kinds } = steps[(i + variety * (from + layers.length)) % steps.length]!;
          const path = { kinds: kinds | before.kinds, turn, before };
          const rival = next.get(turn.to);
          if (turn.to === this.last) canFinish = true;
          else if (!rival || this.newKinds(seat, path) > this.newKinds(seat, rival))
            next.set(turn.to, path);
        }
      }
      if (canFinish || spare < SPARE_TURNS) spare--;
      layers.push(next);
    }
    return layers;
  }

  /** Returns the path that finishes from a layer: nearest to this excess, and then with most that is new. */
  private finish(layer: Layer, seat: 0 | 1, excess: number): Path | undefined {
    let best: { path: Path; score: number } | undefined;
    for (const [from, before] of layer) {
      for (const { turn, kinds } of this.stepsFrom(from)) {
        if (turn.to !== this.last) continue;
        const move = turn.moves.at(-1)!;
        const miss = Math.abs(Math.min(2, move.from + move.roll - this.last) - excess);
        const path = { kinds: kinds | before.kinds, turn, before };
        const score = this.newKinds(seat, path) - 100 * miss;
        if (!best || score > best.score) best = { path, score };
      }
    }
    return best?.path;
  }

  private newKinds(seat: 0 | 1, { kinds }: Path): number {
    let count = 0;
    for (let bits = kinds & ~this.played[seat]; bits > 0; bits >>= 1) count += bits & 1;
    return count;
  }

  private stepsFrom(square: number): ClassifiedTurn[] {
    if (!this.steps.has(square)) {
      const steps = possibleTurns(this.game, square).map((turn) => ({
        turn,
        kinds: kindsOf(this.game, turn).reduce((bits, isSo) => 2 * bits + Number(isSo), 0),
      }));
      this.steps.set(square, steps);
    }
    return this.steps.get(square)!;
  }
}

function turnsOf(path: Path): Turn[] {
  const turns: Turn[] = [];
  for (let at = path; at.turn; at = at.before!) turns.push(at.turn);
  return turns.reverse();
}

/** Splits a roll among the dice: into equal faces if it can be, and otherwise the highest first. */
export function facesOf(roll: number, { dice, faces }: Pick<Rules, "dice" | "faces">): number[] {
  if (roll % dice === 0) return Array(dice).fill(roll / dice);
  let left = roll;
  return Array.from({ length: dice }, (_, i) => {
    const face = Math.min(faces, left - (dice - 1 - i));
    left -= face;
    return face;
  });
}
