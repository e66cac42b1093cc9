import { requireNoTrap } from "../../boardData";
import { SLBoard } from "../../SLBoard";
import { parseLayout } from "../../tools/engine/formats/read";
import { canFinish } from "../../tools/engine/stuck";
import { possibleTurns } from "../../tools/engine/turn";
import { games, RULE_MIXES } from "../support/games";
import { WALL } from "../support/helpers";
import { fc } from "../support/properties";

function reachable(game, from) {
  const seen = new Set([from]);
  for (const square of seen) {
    if (square === game.board.getLength()) continue;
    for (const turn of possibleTurns(game, square)) seen.add(turn.to);
  }
  return seen;
}

test("every way to roll a turn is listed once", () => {
  const game = parseLayout("9", { faces: 3, onMax: "add" });
  expect(possibleTurns(game, 1).map((turn) => turn.rolls.join(""))).toEqual(
    "1 2 31 32 331 332 333".split(" "),
  );
});

test.each(RULE_MIXES.filter(({ until }) => until === "first"))(
  "canFinish agrees with a plain search, whatever it was asked before, under %j",
  (rules) => {
    fc.assert(
      fc.property(games(rules), fc.array(fc.nat(), { minLength: 15 }), (game, picks) => {
        const last = game.board.getLength();
        const squares = picks.map((pick) => 1 + (pick % last));
        expect(squares.map((square) => canFinish(game, square))).toEqual(
          squares.map((square) => reachable(game, square).has(last)),
        );
      }),
      { numRuns: 40 },
    );
  },
);

test("SLGame's check for traps asks for each move once, however the way out winds", () => {
  // Each block of 20 squares ends in a wall, and is left only by a snake to the block below.
  const snakes = [];
  for (let block = 20; block < 1560; block += 20) {
    for (let i = 0; i < 6; i++) snakes.push([block + 14 + i, block + 1 + i]);
    snakes.push([block + 10, block - 12]);
  }
  // prettier-ignore
  const board = new SLBoard(40, snakes, [[2, 1547], [12, 1590]]);
  const move = jest.spyOn(board, "move");
  requireNoTrap(board, "board");
  expect(move.mock.calls.length).toBeGreaterThan(3000);
  expect(move.mock.calls.length).toBeLessThanOrEqual(6 * 1600);
});

test("SLGame's own check for traps agrees with the engine's", () => {
  const outcomes = new Set();
  const ends = fc.shuffledSubarray([8, 9, 12, 15, 18, 19, 26, 28, 30, 33], { minLength: 4 });
  fc.assert(
    fc.property(ends, ([a, b, c, d]) => {
      const pair = (...two) => two.sort((x, y) => x - y);
      const game = parseLayout(`6\n${WALL} ${pair(a, b).reverse()}\n${pair(c, d)}`);
      const trapped = [...reachable(game, 1)].some((square) => !canFinish(game, square));
      const check = expect(() => requireNoTrap(game.board, "board"));
      (trapped ? check : check.not).toThrow();
      outcomes.add(trapped);
    }),
  );
  expect(outcomes.size).toBe(2);
});
