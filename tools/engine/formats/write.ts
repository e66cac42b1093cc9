// Writes a game as a file in its layout.

import type { Game } from "../rules";

export function formatFile({ layout, board, players, rules }: Game): string {
  const lists = [board.getSnakes(), board.getLadders()];
  const counted = lists.flatMap((jumps) => [jumps.length, ...jumps.map((jump) => jump.join(" "))]);
  const lines = {
    classroom: [board.getWidth(), ...lists.map((jumps) => jumps.flat().join(" "))],
    basic: [board.getLength(), ...counted, players.length, ...players],
    extended: [board.getLength(), players.length, players.join(" "), rules.faces, ...counted],
  };
  return `${lines[layout].join("\n")}\n`;
}
