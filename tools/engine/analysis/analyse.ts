// Exact figures for a game. Nothing here is simulated.

import { type Game, requireSmall } from "../rules";
import { requireWinnable } from "../stuck";
import type { Turn } from "../turn";
import { chainOf } from "./chain";
import { distributionOf } from "./distribution";
import type { Progress } from "./progress";
import { momentsOf } from "./solve";

/** What `snakes analyse --json` prints. Lengths are one player's turns, given that they finish. */
export interface Figures {
  readonly finishProbability: number | null;
  readonly mean: number | null;
  readonly sd: number | null;
  readonly median: number | null;
  readonly mode: number | null;
  readonly shortest: number;
  readonly winBySeat: readonly number[] | null;
  readonly stuckSquares: readonly number[];
  /** Why some figures are null. */
  readonly reason?: string;
}

export interface Analysis {
  readonly figures: Figures;
  /** The chance of finishing on turn 1, 2, and so on, as far as it was followed. */
  readonly chances: readonly number[];
  readonly shortestGame: readonly Turn[];
}

export function analyse(game: Game, progress?: Progress): Analysis {
  requireSmall(game.board.getLength(), "analysis");
  requireWinnable(game);
  const chain = chainOf(game, progress);
  const moments = momentsOf(chain, progress);
  const { chances, median, mode, winBySeat, budget } = distributionOf(
    chain,
    moments,
    game.players.length,
    progress,
  );
  const known = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const figures = {
    finishProbability: known(moments.finishProbability || NaN),
    mean: known(moments.mean),
    sd: known(moments.sd),
    median,
    mode,
    shortest: chain.shortest.length,
    winBySeat: Number.isFinite(moments.mean) ? winBySeat : null,
    stuckSquares: chain.stuckSquares,
  };
  const reason =
    figures.mean === null || figures.sd === null
      ? "finishing is so slow or so unlikely that the figures are beyond floating point"
      : `the game is too long to follow turn by turn; the budget on this board is ${budget} turns`;
  const complete = !Object.values(figures).includes(null);
  return {
    figures: complete ? figures : { ...figures, reason },
    chances,
    shortestGame: chain.shortest,
  };
}
