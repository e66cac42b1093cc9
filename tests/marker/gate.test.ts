import { behindGate } from "../../tools/marker/gate";
import { itemOf, resultOf } from "./results";

const whole = (marks, more = {}) => resultOf("ann", marks, { shape: "whole", ...more });

test.each([
  ["a half mark", { die: 0.5, game: 2, turn: 2 }, 4.5, false],
  ["a 0 for the instructor's tests", { die: 1, tests: 0, turn: 2 }, 3, false],
  ["a 0 for a person's item", { die: 1, methods: 0, turn: 2 }, 3, false],
  ["one 0", { die: 0, game: 2, tests: 1, turn: 2 }, 3, true],
  ["one 0, and a half mark", { die: 0, game: 1, turn: 2 }, 1, true],
  ["one 0, and failed tests", { die: 0, tests: 0, turn: 2 }, 0, true],
  ["a game that fails, and so its turn", { die: 1, game: 0, methods: 0, turn: 0 }, 1, true],
  ["a game that fails, and no comments", { die: 1, game: 0, docs: 0 }, 1, false],
  ["a fault in the die, and one in the turn", { die: 0, game: 2, turn: 0 }, 2, false],
  ["two 0s", { die: 0, game: 0, turn: 2 }, 0, false],
  ["one 0, with nothing to hold back", { die: 0, game: 2 }, 2, false],
])("%s, %j, totals %d; a near miss is %p", (_, marks, total, isNearMiss) => {
  const { notes, ...result } = behindGate(whole(marks));
  expect([result.total, notes.some(({ kind }) => kind === "near miss")]).toEqual([
    total,
    isNearMiss,
  ]);
});

test("a fault that follows from another is not a second one, and unfinished work is no near miss", () => {
  const game = itemOf("game", 0, { checks: [{ status: "failed", follows: true }] });
  const items = [itemOf("die", 0), game, itemOf("docs", 2)];
  expect(behindGate(whole({}, { items })).notes[0].text).toContain('"die"');
  expect(behindGate(whole({}, { items, shape: undefined })).notes).toEqual([]);
});

test("nothing that was found about a held-back item is left in it", () => {
  expect(behindGate(whole({ die: 0, turn: 0 })).items[1]).toMatchObject({
    marks: null,
    findings: [],
    checks: [{ status: "skipped", findings: [] }],
  });
});
