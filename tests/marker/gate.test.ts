import { marksOf, underGate } from "../../tools/marker/gate";
import { attentionIn } from "../../tools/marker/result";
import { resultOf } from "./results";

test.each([
  ["a half mark", { die: 0.5, game: 2, turn: 2 }, 4.5, undefined],
  ["a 0 for the instructor's tests", { die: 1, tests: 0, turn: 2 }, 3, undefined],
  ["a 0 for a person's item", { die: 1, methods: 0, turn: 2 }, 3, undefined],
  ["one 0", { die: 0, game: 2, tests: 1, turn: 2 }, 3, "5"],
  ["two 0s", { die: 0, game: 0, turn: 2 }, 0, "2"],
  [
    "an item with no suggestion",
    { die: 1, game: 0, turn: null },
    1,
    "1, plus a person's marks for turn",
  ],
  ["one 0, with nothing to hold back", { die: 0, game: 2 }, 2, undefined],
])("%s, %j, totals %d, and without the gate %s", (_, marks, total, without) => {
  const result = underGate(resultOf("ann", marks), true);
  const note = without && `the gate is closed; without it the total would be ${without}`;
  expect([result.total, attentionIn(result)[0]]).toEqual([total, note]);
});

test.each([
  ["the marker's", true, {}, {}, { die: 0, turn: null }],
  ["the marker's, with no gate", false, {}, {}, { die: 0, turn: 2 }],
  ["a ruling's", true, {}, { die: 1, turn: 1 }, { die: 1, turn: 1 }],
  ["a ruling's, behind the gate", true, {}, { turn: 1 }, { die: 0, turn: null }],
  ["a person's", true, { die: 0.5, turn: 0 }, { die: 1, turn: 1 }, { die: 0.5, turn: 0 }],
  ["a person's, behind the gate", true, { die: 0, turn: 1 }, { die: 1 }, { die: 0, turn: 1 }],
])("the marks are %s", (_, hasGate, given, ruled, expected) => {
  const { items } = resultOf("ann", { die: 0, turn: 2 });
  expect(marksOf(items, hasGate, given, ruled).marks).toEqual(expected);
});

test("nothing that was found about a held-back item is left in it", () => {
  expect(underGate(resultOf("ann", { die: 0, turn: 0 }), true).items[1]).toMatchObject({
    marks: null,
    findings: [],
    checks: [{ status: "skipped", findings: [] }],
  });
});
