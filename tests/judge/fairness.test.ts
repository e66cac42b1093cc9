import { fairnessOf, repeatsThrows, separateRuns } from "../../tools/judge/fairness";

const COIN = { dice: 1, faces: 2 };
const runOf = (text) => ({ rolls: [...text].map((roll) => Number(roll) || undefined) });
const tosses = (ones, twos) => [runOf("1".repeat(ones) + "2".repeat(twos))];

test("fairness needs 500 rolls that could be read", () => {
  expect(fairnessOf(COIN, tosses(250, 250))).toEqual({});
  expect(fairnessOf(COIN, [...tosses(250, 249), runOf("?")]).doubt).toContain("only 499");
});

test("one face every time is a fault from the 26th roll, as 2^26 is the first power above 4e7", () => {
  expect(fairnessOf(COIN, tosses(25, 0)).fault).toBeUndefined();
  expect(fairnessOf(COIN, tosses(26, 0)).fault).toBe(
    "in 26 rolls, 1 came up 26 times, where about 13 are expected",
  );
});

test.each([
  ["12345612", "12345612", 1],
  ["1234561", "1234561", 2],
  ["1234561?2", "123456132", 1],
  ["123456?2", "12345612", 2],
  [`${"1".repeat(23)}2`, `${"1".repeat(23)}3`, 2],
  [`${"1".repeat(24)}2`, `${"1".repeat(24)}3`, 1],
])("the runs %s and %s are %d separate", (first, second, count) => {
  expect(separateRuns([first, second].map(runOf))).toHaveLength(count);
});

test("a seed is fixed if three or more runs have no more than half as many sequences", () => {
  const isFixed = (faces) => repeatsThrows([...faces].map((face) => runOf(face.repeat(8))));
  expect(["11", "111", "112", "1122", "1123"].map(isFixed)).toEqual([
    false,
    true,
    false,
    true,
    false,
  ]);
});
