import fc from "fast-check";
import { requireNoTrap } from "../../boardData";
import { parseLayout } from "../../tools/formats/read";
import { canFinish } from "../../tools/game/stuck";
import { possibleTurns } from "../../tools/game/turn";
import { games, RULE_MIXES } from "../games";
import { WALL } from "../helpers";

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
