// Draws a board as text.

import type { Jump } from "./jumps";

/** Returns tab-separated rows that wind down from square 1 at the top left. */
export function drawBoard(width: number, last: number, snakes: Jump[], ladders: Jump[]): string {
  const labels = new Map<number, string>();
  function label(jumps: Jump[], kind: string, ends: string): void {
    jumps.forEach((jump, i) =>
      jump.forEach((square, end) => {
        const earlier = labels.has(square) ? `${labels.get(square)}/` : "";
        labels.set(square, `${earlier}${kind}${i + 1}${ends[end]}`);
      }),
    );
  }
  label(snakes, "S", "HT");
  label(ladders, "L", "BT");

  const rows: string[] = [];
  for (let first = 1; first <= last; first += width) {
    const cells: (string | number)[] = [];
    for (let square = first; square < first + width; square++) {
      cells.push(square > last ? "" : (labels.get(square) ?? square));
    }
    if (rows.length % 2 === 1) cells.reverse();
    rows.push(cells.join("\t").trimEnd());
  }
  return rows.join("\n");
}
