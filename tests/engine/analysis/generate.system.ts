import { parseGame } from "../../../tools";
import { analyse } from "../../../tools/engine/analysis/analyse";
import { generate } from "../../../tools/engine/analysis/generate";
import { formatFile } from "../../../tools/engine/formats/write";
import { fc } from "../../support/properties";
import "../../support/helpers";

const ORDER = { width: 10, snakes: 8, ladders: 8, layout: "classroom", seed: 1 };
const fileFor = (order) => formatFile(generate({ ...ORDER, ...order }));

test("any board that has room is made in full, and nobody can get stuck on it", () => {
  const layouts = fc.constantFrom("classroom", "basic", "extended");
  const sizes = fc.tuple(fc.integer({ min: 2, max: 8 }), fc.nat(31), fc.nat(31));
  fc.assert(
    fc.property(sizes, layouts, fc.nat(), ([width, wantedSnakes, wantedLadders], layout, seed) => {
      const room = Math.floor(width ** 2 / 2) - 1;
      const snakes = Math.min(wantedSnakes, room);
      const ladders = Math.min(wantedLadders, room - snakes);
      const game = parseGame(fileFor({ width, snakes, ladders, layout, seed }));
      const { board } = game;
      expect([
        game.layout,
        board.getLength(),
        board.getSnakes().length,
        board.getLadders().length,
      ]).toEqual([layout, width ** 2, snakes, ladders]);
      expect(analyse(game).figures.stuckSquares).toEqual([]);
    }),
    { numRuns: 60 },
  );
});
