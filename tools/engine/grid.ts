// Where the squares of a board lie.

import type { SLBoard } from "../../SLBoard";

/** Returns a square's row and column, from 0: row 0 runs left to right, and the next runs back. */
export function cellOf(board: SLBoard, square: number): { row: number; column: number } {
  const width = board.getWidth();
  const row = Math.floor((square - 1) / width);
  const along = (square - 1) % width;
  return { row, column: row % 2 === 0 ? along : width - 1 - along };
}

export function rowCount(board: SLBoard): number {
  return Math.ceil(board.getLength() / board.getWidth());
}
