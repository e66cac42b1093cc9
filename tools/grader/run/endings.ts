// Works out throws for a course's own board, with the same endings as the marker's fixed games.

import type { SLBoard } from "../../../SLBoard";

/** The squares on which a player can be after some turns, each with throws that lead there. */
type Layer = Map<number, number[]>;

/** A game is this much longer than the shortest, so that it meets some snakes. */
const SPARE_TURNS = 4;

/**
 * Returns the throws of a game that a seat wins exactly or by passing the end. One more throw
 * follows, with which the loser would finish in the other way. Some boards allow no such game.
 */
export function throwsEnding(board: SLBoard, seat: number, exactly: boolean): number[] | undefined {
  const last = board.getLength();
  const [winners, losers] = [layersOf(board, exactly ? 1 : 2), layersOf(board, 3 + seat)];
  const nearEnd = (layer: Layer = new Map()): [number, number[]] | undefined =>
    [...layer].filter(([square]) => square + 6 >= last).sort(([a], [b]) => b - a)[0];
  for (let turns = winners.length - 1; turns >= 0; turns--) {
    const [winner, loser] = [nearEnd(winners[turns]), nearEnd(losers[turns + seat])];
    if (!winner || !loser) continue;
    const winning = [...winner[1], exactly ? last - winner[0] : 6];
    const losing = [...loser[1], exactly ? 6 : last - loser[0]];
    const [first, second] = seat === 0 ? [winning, losing] : [losing, winning];
    return first.flatMap((face, i) => [face, second[i] ?? []].flat());
  }
  return undefined;
}

/** `variety` decides which of the ways to a square is kept. */
function layersOf(board: SLBoard, variety: number): Layer[] {
  const last = board.getLength();
  const layers: Layer[] = [new Map([[1, []]])];
  for (let spare = SPARE_TURNS; spare > 0 && layers.at(-1)!.size > 0;) {
    const next: Layer = new Map();
    for (const [from, faces] of layers.at(-1)!) {
      for (let i = 0; i < 6; i++) {
        const face = 1 + ((i + variety * (from + layers.length)) % 6);
        const to = board.move(from, face);
        if (to !== last && !next.has(to)) next.set(to, [...faces, face]);
      }
    }
    if (spare < SPARE_TURNS || [...next.keys()].some((square) => square + 6 >= last)) spare--;
    layers.push(next);
  }
  return layers;
}
