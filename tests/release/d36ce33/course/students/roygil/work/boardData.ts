// Reads a config file into a board. A file looks like this:
//
//   6             # the width
//   14 3 23 10    # snakes, as pairs of head and tail
//   17 28 8 29    # ladders, as pairs of bottom and top
//
// To write the game you need only boardData(). The code in internal/ is beyond the course.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readConfig } from "./internal/config";
import { SLBoard } from "./SLBoard";

/** Reads a config file into a board, or throws an error that names the file and the fault. */
export function boardData(path: string): SLBoard {
  const config = readConfig(path);
  return new SLBoard(config.width, config.snakes, config.ladders);
}

/** Returns the path of boardConfig.txt in the current folder, or else in the fallback folder. */
export function findConfig(fallback: string): string {
  if (existsSync("boardConfig.txt")) return "boardConfig.txt";
  return join(fallback, "boardConfig.txt");
}

// requireNoTrap(board, path) throws an error if a player could get stuck on the board for ever.
export { requireNoTrap } from "./internal/traps";
