// The chance of finishing on each turn, and the figures that need it.

import type { Chain } from "./chain";
import type { Progress } from "./progress";
import type { Moments } from "./solve";

/** The most work to do, in multiplications, and the most turns to follow. */
const MAX_STEPS = 300_000_000;
const MAX_TURNS = 1_000_000;
/** Chances this close, relative to their size, count as equal. */
const TOLERANCE = 1e-12;
/** Smaller chances are dropped, because arithmetic near underflow is very slow. */
const NEGLIGIBLE = 1e-280;

/** A figure is null unless the turns that were not followed could not have changed it. */
export interface Distribution {
  /** Given that the player finishes, the chance that it is on turn 1, 2, and so on. */
  readonly chances: readonly number[];
  readonly median: number | null;
  readonly mode: number | null;
  readonly winBySeat: readonly number[] | null;
  /** The most turns that the budget allows on this board. */
  readonly budget: number;
}

export function distributionOf(
  chain: Chain,
  moments: Moments,
  seats: number,
  progress?: Progress,
): Distribution {
  const steps = chain.rows.reduce((sum, row) => sum + row.targets.length + 1, 0);
  const budget = Math.min(MAX_TURNS, Math.floor(MAX_STEPS / steps));
  const { finishProbability, mean } = moments;
  const nextTurn = follower(chain, moments);
  const chances: number[] = [];
  const wins = new Array<number>(seats).fill(0);
  let median: number | null = null;
  let peak = { turn: 0, chance: 0 };
  let left = 1;
  let winsKnown = seats === 1;
  let modeKnown = false;
  const isKnown = (): boolean => winsKnown && modeKnown && left <= 0.01;
  const unfinished = (share: number): number => 1 - finishProbability + finishProbability * share;
  while (mean <= budget && chances.length < budget && !isKnown()) {
    progress?.("Following the game", chances.length / budget);
    const before = unfinished(left);
    const turn = nextTurn();
    left = turn.left;
    chances.push(turn.chance);
    if (left <= 0.5 + TOLERANCE) median ??= chances.length;
    if (turn.chance > peak.chance * (1 + TOLERANCE))
      peak = { turn: chances.length, chance: turn.chance };
    modeKnown ||= turn.isFading() || left <= peak.chance;
    if (winsKnown || turn.chance === 0) continue;
    // A seat wins now if those before it have failed on this turn, and those after on the last.
    const after = unfinished(left);
    for (let seat = 0; seat < seats; seat++) {
      wins[seat]! += finishProbability * turn.chance * after ** seat * before ** (seats - 1 - seat);
    }
    winsKnown = finishProbability * left * after ** (seats - 1) <= TOLERANCE * wins.at(-1)!;
  }
  const knownWins = winsKnown ? wins : null;
  return {
    chances,
    median,
    mode: modeKnown ? peak.turn : null,
    winBySeat: seats === 1 ? [finishProbability] : knownWins,
    budget,
  };
}

/**
 * Returns a function that advances the chain by one turn. It gives the chance of finishing on that
 * turn, and later. `isFading` is true once no state's probability has grown, after which none can.
 */
function follower(
  { rows, start }: Chain,
  { finishFrom, finishProbability }: Moments,
): () => { chance: number; left: number; isFading: () => boolean } {
  const targets = Uint16Array.from(rows.flatMap((row) => row.targets));
  const chances = Float64Array.from(rows.flatMap((row) => row.chances));
  const lengths = Uint16Array.from(rows, (row) => row.targets.length);
  const finishes = Float64Array.from(rows, (row) => row.finish);
  let now = new Float64Array(rows.length);
  let next = new Float64Array(rows.length);
  now[start] = 1 / finishProbability;
  return () => {
    const [from, to] = [now, next.fill(0)];
    let [chance, left] = [0, 0];
    for (let state = 0, i = 0; state < from.length; state++) {
      const here = from[state]!;
      const end = i + lengths[state]!;
      if (here > NEGLIGIBLE) {
        chance += here * finishes[state]!;
        for (; i < end; i++) to[targets[i]!]! += here * chances[i]!;
      }
      i = end;
    }
    for (let state = 0; state < to.length; state++) left += to[state]! * finishFrom[state]!;
    [now, next] = [to, from];
    return { chance, left, isFading: () => to.every((share, state) => share <= from[state]!) };
  };
}
