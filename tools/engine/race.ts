// A race of any number of players: whose turn it is, who has finished, and when it ends.

import { Die } from "../../Die";
import { Player } from "../../Player";
import { type Random, randomFrom, scriptedDie } from "./dice";
import type { Game } from "./rules";
import { canFinish, requireWinnable } from "./stuck";
import { playTurn, type Turn } from "./turn";

/** Who a player is. Seats count from 0, and only the classroom layout has symbols. */
export interface Seat {
  readonly seat: number;
  readonly name: string;
  readonly symbol: string;
}

export type GameEvent =
  | { readonly type: "start"; readonly players: readonly Seat[] }
  | ({ readonly type: "turn"; readonly player: Seat } & Turn)
  | { readonly type: "stuck"; readonly player: Seat; readonly square: number }
  | { readonly type: "finish"; readonly player: Seat; readonly place: number }
  | { readonly type: "end"; readonly winner: Seat | null }
  | { readonly type: "limit"; readonly turns: number };

export interface PlayOptions {
  /** Makes the throws and the symbols the same on every run. */
  readonly seed?: number;
  /** The face of each die, in the order thrown. */
  readonly throws?: readonly number[];
}

/** Keeps the state of a race, wherever its turns come from: dice or a transcript. */
export class Race {
  private readonly waiting: { seat: Seat; player: Player }[];
  private readonly finishers: Seat[] = [];
  private turns = 0;

  constructor(
    private readonly game: Game,
    seats: readonly Seat[],
  ) {
    this.waiting = seats.map((seat) => ({ seat, player: new Player() }));
    for (const { player } of this.waiting) player.setPosition(game.start);
  }

  /** Returns who plays next and from where, or undefined once the race has ended. */
  next(): { player: Seat; from: number } | undefined {
    if (this.isDecided() || this.turns === this.game.rules.maxTurns) return undefined;
    const { seat, player } = this.waiting[0]!;
    return { player: seat, from: player.getPosition() };
  }

  /** Applies the next player's turn, and returns that event and those that follow from it.
   * A player who can no longer finish drops out, unless `playsOn`. */
  advance(turn: Turn, playsOn = false): GameEvent[] {
    const mover = this.waiting.shift()!;
    const player = mover.seat;
    mover.player.setPosition(turn.to);
    this.turns++;
    const events: GameEvent[] = [{ type: "turn", player, ...turn }];
    if (turn.to === this.game.board.getLength()) {
      events.push({ type: "finish", player, place: this.finishers.push(player) });
    } else if (playsOn || canFinish(this.game, turn.to)) {
      this.waiting.push(mover);
    } else {
      events.push({ type: "stuck", player, square: turn.to });
    }
    if (this.isDecided()) events.push({ type: "end", winner: this.finishers[0] ?? null });
    else if (this.turns === this.game.rules.maxTurns)
      events.push({ type: "limit", turns: this.turns });
    return events;
  }

  /** Tells whether those who are still playing are all stuck, so that a game may just as well stop. */
  isHopeless(): boolean {
    return this.waiting.every(({ player }) => !canFinish(this.game, player.getPosition()));
  }

  private isDecided(): boolean {
    if (this.finishers.length === 0) return this.waiting.length === 0;
    return this.game.rules.until === "first" || this.waiting.length <= 1;
  }
}

/** Plays a game, one event at a time. The last event is `end` or `limit`. */
export function* play(game: Game, options: PlayOptions = {}): Generator<GameEvent, void> {
  requireWinnable(game);
  const { faces, dice } = game.rules;
  const random = randomFrom(options.seed);
  const die = options.throws ? scriptedDie(faces, options.throws) : new Die(faces, random);
  const roll = (): number => {
    let sum = 0;
    for (let i = 0; i < dice; i++) sum += die.throw();
    return sum;
  };
  const players = takeSeats(game, random);
  yield { type: "start", players };
  const race = new Race(game, players);
  for (let next = race.next(); next; next = race.next())
    yield* race.advance(playTurn(game, next.from, roll));
}

function takeSeats(game: Game, random: Random): Seat[] {
  const symbols = new Set<string>();
  return game.players.map((name, seat) => {
    const player = new Player(random);
    if (game.layout === "classroom") {
      do player.setSymbol();
      while (symbols.has(player.getSymbol()));
      symbols.add(player.getSymbol());
    }
    return { seat, name, symbol: player.getSymbol() };
  });
}
