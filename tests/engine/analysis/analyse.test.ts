import { parseGame, play } from "../../../tools";
import { analyse } from "../../../tools/engine/analysis/analyse";
import { countedFile, RULE_MIXES } from "../../support/games";
import { fixture } from "../../support/helpers";

const figures = (text, options) => analyse(parseGame(text, options)).figures;
const expectNear = (actual, expected) => expect(Math.abs(actual / expected - 1)).toBeLessThan(1e-9);
const MILTON = fixture("milton-bradley.txt");

test("the Milton Bradley board", () => {
  const result = figures(MILTON);
  expect(result).toMatchObject({ finishProbability: 1, median: 32, mode: 22, shortest: 7 });
  expect(result.winBySeat[0]).toBeCloseTo(0.507912, 6);
  expectNear(result.winBySeat[0] + result.winBySeat[1], 1);
});

test.each([
  ["milton-bradley", "stay", 39.2251223082],
  ["milton-bradley", "clamp", 35.8349384137],
  ["milton-bradley", "bounce", 43.3245974417],
  ["classroom", "clamp", 13.3090327678],
])("%s under %s has a mean of %d", (name, overshoot, mean) => {
  expectNear(figures(fixture(`${name}.txt`), { overshoot }).mean, mean);
});

test("a game with one chance in six on every turn is geometric", () => {
  const result = figures(countedFile(6), { players: ["A", "B", "C"] });
  expectNear(result.mean, 6);
  expectNear(result.sd, Math.sqrt(30));
  [36, 30, 25].forEach((share, seat) => expectNear(result.winBySeat[seat], share / 91));
  expect(result).toMatchObject({ median: 4, mode: 1, shortest: 1, stuckSquares: [] });
});

test("lengths count only the players who finish", () => {
  // Two coins roll 2, 3 or 4. From 0: 4 wins (1/4), 3 is stuck (1/2), 2 (1/4) then needs a 2.
  const result = figures(countedFile(4), { dice: 2, faces: 2, players: ["Ann"] });
  expect(result).toMatchObject({ stuckSquares: [3], median: 1, mode: 1 });
  expectNear(result.finishProbability, 0.5);
  expectNear(result.winBySeat[0], 0.5);
  expectNear(result.mean, 0.5 * 1 + 0.5 * 5);
  expectNear(result.sd, Math.sqrt(0.5 * 1 + 0.5 * (12 + 25) - 9));
});

test("a game with no chance in it has no spread", () => {
  expect(figures("20", { faces: 1 })).toMatchObject({ mean: 399, sd: 0, winBySeat: [1, 0] });
});

/** A coin must come up 2 this many times running: every 1 leads back to the start. */
function runOfTwos(length) {
  const snakes = Array.from({ length }, (_, i) => `${2 * i + 3} 2`);
  return figures(countedFile(2 * length + 2, snakes, ["1 2"]), { faces: 2 });
}

test("a huge mean keeps its digits, and what is unknown is null with a reason", () => {
  const result = runOfTwos(45);
  expectNear(result.mean, 1 + 2 ** 46 - 2);
  expectNear(result.sd, Math.sqrt(2 ** 92 - 91 * 2 ** 46 - 2));
  expect(result).toMatchObject({ median: null, mode: null, winBySeat: null, shortest: 46 });
  expect(result.reason).toContain("too long");
});

test("a mean beyond floating point is unknown, not infinite", () => {
  expectNear(runOfTwos(900).sd, 2 ** 901);
  expect(runOfTwos(1100)).toMatchObject({
    mean: null,
    sd: null,
    reason: expect.stringContaining("floating"),
  });
});

test("more than 10,000 squares are refused", () => {
  expect(() => figures("101")).toThrow("for analysis, the number of squares is 10201");
});

describe.each([{ faces: 3 }, { faces: 2, dice: 2 }])("with %j, real games agree", (dice) => {
  // The snakes on 13 to 16 wall in square 12, unless a turn can add up its rolls.
  const text = countedFile(
    24,
    ["13 12", "14 12", "15 12", "16 12", "20 5"],
    ["4 9", "8 17", "10 18"],
  );
  const GAMES = 3000;

  test.each(RULE_MIXES)("under %j", (rules) => {
    const result = figures(text, { ...dice, ...rules });
    const race = parseGame(text, { ...dice, ...rules });
    const solo = parseGame(text, { ...dice, ...rules, players: ["Ann"] });
    const lengths = [];
    const wins = [0, 0];
    const stuck = new Set();
    for (let seed = 0; seed < GAMES; seed++) {
      const { winner } = [...play(race, { seed })].at(-1);
      if (winner) wins[winner.seat]++;
      const events = [...play(solo, { seed })];
      if (events.at(-1).winner) lengths.push(events.length - 3);
      else stuck.add(events.at(-2).square);
    }
    const expectShare = (count, chance) =>
      expect(Math.abs(count / GAMES - chance)).toBeLessThanOrEqual(
        4.5 * Math.sqrt((chance * (1 - chance)) / GAMES),
      );
    const mean = lengths.reduce((a, b) => a + b) / lengths.length;
    const variance = lengths.reduce((sum, n) => sum + (n - mean) ** 2, 0) / lengths.length;
    expectShare(lengths.length, result.finishProbability);
    wins.forEach((count, seat) => expectShare(count, result.winBySeat[seat]));
    expect(Math.abs(mean - result.mean)).toBeLessThan(
      (4.5 * result.sd) / Math.sqrt(lengths.length),
    );
    expect(Math.abs(Math.sqrt(variance) / result.sd - 1)).toBeLessThan(0.15);
    expect(Math.min(...lengths)).toBeGreaterThanOrEqual(result.shortest);
    // The list also holds the squares that lie deeper in a trap than anyone gets before dropping out.
    expect(result.stuckSquares).toEqual(expect.arrayContaining([...stuck]));
    expect(stuck.size > 0).toBe(result.stuckSquares.length > 0);
  });
});
