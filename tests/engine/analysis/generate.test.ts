import { parseGame } from "../../../tools";
import { analyse } from "../../../tools/engine/analysis/analyse";
import { generate } from "../../../tools/engine/analysis/generate";
import { formatFile } from "../../../tools/engine/formats/write";
import "../../support/helpers";

const ORDER = { width: 10, snakes: 8, ladders: 8, layout: "classroom", seed: 1 };
const fileFor = (order) => formatFile(generate({ ...ORDER, ...order }));

test.each([
  ["classroom", 8],
  ["classroom", 40],
  ["basic", 150],
  ["extended", 22.5],
])("a %s board is made to last %d turns", (layout, turns) => {
  const { mean } = analyse(parseGame(fileFor({ layout, turns }))).figures;
  expect(Math.abs(mean - turns)).toBeLessThanOrEqual(turns / 100);
});

test("a seed gives its own board, every time", () => {
  expect(fileFor({ turns: 30 })).toBe(fileFor({ turns: 30 }));
  expect(fileFor({ seed: 2 })).not.toBe(fileFor({}));
});

test("an impossible request names the nearest", () => {
  expect(() => fileFor({ snakes: 42 })).toThrow("the nearest is 49 in all");
  // Three squares from the end, the mean is (7/6)².
  expect(() => fileFor({ width: 2, snakes: 0, ladders: 0, turns: 9 })).toThrow("nearest has 1.361");
  expect(() => fileFor({ width: 3, snakes: 1, ladders: 1, turns: 500 })).toThrow("nearest has");
});
