// snakes draw

import { naming } from "../../internal/errors";
import { parseLayout } from "../engine/formats/read";
import { drawSvg } from "../engine/formats/svg";
import { type GameOptions, requireSmall } from "../engine/rules";
import { printNotes, readInput } from "./io";

export function run(file: string, options: GameOptions & { svg?: boolean }): number {
  const { name, text } = readInput(file);
  // A board that cannot be won is drawn all the same: the picture shows why.
  const game = naming(name, () => parseLayout(text, options));
  naming(name, () => requireSmall(game.board.getLength(), "a picture"));
  printNotes(game);
  process.stdout.write(options.svg ? drawSvg(game.board) : `${game.board.toString()}\n`);
  return 0;
}
