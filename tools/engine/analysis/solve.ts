// The chance of finishing, and the mean and spread of the turns that it takes.

import type { Chain, Transitions } from "./chain";
import type { Progress } from "./progress";

export interface Moments {
  readonly finishProbability: number;
  /** Each state's chance of finishing. */
  readonly finishFrom: Float64Array;
  /** These two are not finite if they are beyond floating point. */
  readonly mean: number;
  readonly sd: number;
}

interface Sparse {
  readonly states: Uint16Array;
  readonly values: Float64Array;
}

export function momentsOf(
  { rows, tails, start, stuckSquares }: Chain,
  progress?: Progress,
): Moments {
  const solve = factorise(rows, tails, progress);
  // With T the turns taken and F = 1 if the player finishes, h is E[F] and u is E[T × F].
  const h =
    stuckSquares.length === 0
      ? new Float64Array(rows.length).fill(1)
      : solve(Float64Array.from(rows, (row) => row.finish));
  const u = solve(h);
  const finishProbability = h[start]!;
  const mean = u[start]! / finishProbability;
  // Solving once more gives E[T(T + 1)/2 × F]. It is scaled so that a huge mean cannot overflow.
  const second = solve(u.map((value) => value / mean))[start]! / finishProbability;
  let variation = (2 * second - 1) / mean - 1; // variance / mean²
  if (variation < 1e-3) {
    // That subtraction has lost digits, so add up the variance that each turn brings instead.
    const meanFrom = u.map((value, state) => value / h[state]!);
    const brought = Float64Array.from(rows, ({ targets, chances, finish }, state) =>
      targets.reduce(
        (sum, to, i) => sum + chances[i]! * h[to]! * (1 + meanFrom[to]! - meanFrom[state]!) ** 2,
        finish * (1 - meanFrom[state]!) ** 2,
      ),
    );
    variation = solve(brought)[start]! / finishProbability / mean ** 2;
  }
  return { finishProbability, finishFrom: h, mean, sd: mean * Math.sqrt(variation) };
}

/**
 * Returns a function that solves x = b + Qx, where Q holds the chain's chances.
 *
 * This is Gaussian elimination in the manner of Grassmann, Taksar and Heyman: a pivot is the sum
 * of the chances of leaving a state, never 1 minus the chance of staying. Nothing is subtracted,
 * so no digits are lost however long the game. States are eliminated from the last. All but the
 * tails lead only to tails and to states already eliminated, so only the tails' rows fill in.
 */
function factorise(
  rows: readonly Transitions[],
  tails: number,
  progress?: Progress,
): (b: Float64Array) => Float64Array {
  const size = rows.length;
  const above = new Array<Sparse>(size);
  const below = new Array<Sparse>(size);
  const pivots = new Float64Array(size);
  const exits = new Float64Array(size);
  const work = new Float64Array(size);
  for (let state = size - 1; state >= 0; state--) {
    // Nearly all the time goes on the tails.
    progress?.("Solving", Math.max(0, 1 - (state + 1) / (tails || 1)));
    const { targets, chances, finish, stuck } = rows[state]!;
    for (let i = 0; i < targets.length; i++) work[targets[i]!] = chances[i]!;
    exits[state] = finish + stuck;
    const highest = Math.max(state, ...targets);
    for (let higher = highest; higher > state; higher--) {
      if (work[higher] === 0) continue;
      work[higher]! /= pivots[higher]!;
      const visits = work[higher]!;
      exits[state]! += visits * exits[higher]!;
      addScaled(work, below[higher]!, visits);
    }
    above[state] = extract(work, state + 1, highest + 1);
    below[state] = extract(work, 0, Math.min(state, tails));
    work[state] = 0;
    pivots[state] = below[state]!.values.reduce((sum, value) => sum + value, exits[state]!);
  }
  return (b) => {
    const x = b.slice();
    for (let state = size - 1; state >= 0; state--) x[state]! += dot(above[state]!, x);
    for (let state = 0; state < size; state++) {
      x[state] = (x[state]! + dot(below[state]!, x)) / pivots[state]!;
    }
    return x;
  };
}

const found = new Uint16Array(2 ** 16);

/** Moves the non-zero values in a range out of a dense row. */
function extract(dense: Float64Array, from: number, to: number): Sparse {
  let count = 0;
  for (let state = from; state < to; state++) if (dense[state] !== 0) found[count++] = state;
  const states = found.slice(0, count);
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = dense[states[i]!]!;
  dense.fill(0, from, to);
  return { states, values };
}

function addScaled(dense: Float64Array, { states, values }: Sparse, scale: number): void {
  for (let i = 0; i < states.length; i++) dense[states[i]!]! += scale * values[i]!;
}

function dot({ states, values }: Sparse, dense: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < states.length; i++) sum += values[i]! * dense[states[i]!]!;
  return sum;
}
