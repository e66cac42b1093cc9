import { dependence, extremes, limitFor, unevenness } from "../../../tools/marker/rubric/chance";

const sampleOf = (text) => ({ kinds: ["a", "b"], order: [...text].map((one) => +(one === "b")) });

test("unevenness is Pearson's statistic, and counts a value that never came", () => {
  // Against 2 and 2, the counts 3 and 1 give 1/2 + 1/2. Against four 1s they give 4 + 0 + 1 + 1.
  expect([2, 4].map((possible) => unevenness(sampleOf("aaab"), possible))).toEqual([1, 6]);
  expect(extremes(sampleOf("aaab"))).toBe("b came up 1 times and a came up 3 times");
});

test("dependence compares each pair of neighbours with what chance would give", () => {
  // Each of aa, ab, ba and bb is expected once. They come 0, 2, 1 and 0 times, and then 1, 1, 0 and 1.
  expect(["abab", "aabb"].map((text) => dependence(sampleOf(text)))).toEqual([3, 1]);
});

/** The chance that a chi-squared variable passes a value, by the midpoint rule. */
function chanceAbove(value, degrees) {
  const density = (x) => Math.exp((degrees / 2 - 1) * Math.log(x / degrees) - (x - degrees) / 2);
  const points = Array.from({ length: 200_000 }, (_, i) => (i + 0.5) / 100);
  const sum = (xs) => xs.reduce((total, x) => total + density(x), 0);
  return sum(points.filter((x) => x > value)) / sum(points);
}

test.each([3, 5, 7, 19, 25, 361, 625])(
  "with %d degrees of freedom, a fair sample fails less than once in a billion, and not far less",
  (degrees) => {
    const chance = chanceAbove(limitFor(degrees), degrees);
    expect([chance < 1.02e-9, chance > 1e-13]).toEqual([true, true]);
  },
);
