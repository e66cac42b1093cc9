// What a person may say, and what is saved of it.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkedComment, checkedMarks, numberFrom, partsOf } from "../../tools/course/decide";
import { standingOf } from "../../tools/course/marks";
import { inForce, inSequence, timeText, undoing } from "../../tools/course/record/history";
import { checkKey } from "../../tools/course/record/rulings";
import { folderOf } from "../support/helpers";
import { courseOf, studentIn, STYLE } from "./courses";
import { grade, handIn, ruleOn, settle, totals } from "./quick";

async function courseWith(faults, settings = {}) {
  const course = courseOf(settings);
  await handIn(course, { ann: faults });
  return course;
}

/** Does one thing in a course and another in a copy of it, and merges the two. */
async function inTwoCopies(course, first, second) {
  const other = folderOf();
  cpSync(course, other, { recursive: true });
  await first(course);
  await second(other);
  cpSync(other, course, { recursive: true });
}

function editOnlyFile(folder, from, to) {
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

test("a number may have a sign, a point or a comma, and two decimals", () => {
  const typed = ["2", " 1.5 ", "1,25", ".5", ",05", "-3", "+0.5", "9999"];
  expect(typed.map((text) => numberFrom("turn", text))).toEqual([
    2, 1.5, 1.25, 0.5, 0.05, -3, 0.5, 9999,
  ]);
  for (const text of ["", "-", ".", "1.", "1.234", ".123", "1,000", "10000", "1e2", "x1", "1 2"])
    expect(() => numberFrom("turn", text)).toThrow(`turn is "${text}"; it must be a number`);
});

test("a mark runs from 0 to its item's maximum, and null gives none", () => {
  const max = { die: 1, turn: 2, docs: 1 };
  expect(checkedMarks({ die: 0, turn: 2, docs: null }, max)).toEqual({ die: 0, turn: 2 });
  for (const turn of [-0.01, 2.01, NaN])
    expect(() => checkedMarks({ turn }, max)).toThrow("it must be from 0 to 2");
  for (const said of [{ constructor: 1 }, { trun: null }])
    expect(() => checkedMarks(said, max)).toThrow("is not an item");
});

test("a comment is trimmed, has plain line ends, and may be 10,000 characters long", async () => {
  expect(checkedComment(" a\r\nb\rc\r\nd\n")).toBe("a\nb\nc\nd");
  expect(checkedComment(` ${"x".repeat(10_000)} `)).toHaveLength(10_000);
  const course = await courseWith("");
  await expect(settle(course, "ann", { comment: "x".repeat(10_001) })).rejects.toThrow(
    "over the limit of 10000 characters",
  );
});

test("a total is rounded to two decimals, in either direction", async () => {
  const course = await courseWith("player.even");
  await settle(course, "ann", { marks: { die: 0.1, game: 0.2 } });
  expect(await totals(course)).toEqual(["ann settled 0.3"]);
  await settle(course, "ann", { marks: { die: 0.57, game: 0 } });
  expect(await totals(course)).toEqual(["ann settled 0.57"]);
});

test("an adjustment and a comment last until they are given as 0 and nothing", async () => {
  const course = await courseWith("");
  await settle(course, "ann", { adjust: -1, comment: "Late." });
  expect(standingOf(await settle(course, "ann"))).toMatchObject({ total: 9, comment: "Late." });
  expect(standingOf(await settle(course, "ann", { adjust: 0, comment: "" }))).toMatchObject({
    total: 10,
    comment: "",
  });
});

test("work that could not be marked has a total only from a person's marks for that very work", async () => {
  const course = courseOf();
  await grade(course, { "ann/a.rar": "one", "bo/Die.ts": "" });
  expect((await totals(course))[0]).toBe("ann not marked");
  await settle(course, "ann", { marks: { die: 1 }, reopen: true });
  expect((await totals(course))[0]).toBe("ann to do");
  await settle(course, "ann", { marks: { player: 2, game: 1, methods: 0, turn: 0, docs: 0 } });
  expect((await totals(course))[0]).toBe("ann settled 4");
  await grade(course, { "ann/a.rar": "two", "bo/Die.ts": "" });
  expect((await totals(course))[0]).toBe("ann changed");
});

test("a student stays to do until a person has marked the course's own item", async () => {
  const course = await courseWith("", { items: [STYLE] });
  await settle(course, "ann");
  expect(await totals(course)).toEqual(["ann to do"]);
  await settle(course, "ann", { marks: { style: 0 } });
  expect(await totals(course)).toEqual(["ann settled 10"]);
});

test.each([
  ["marks", { marks: { turn: 1 } }, { marks: { turn: 2 } }, "ann settled 10"],
  ["adjustments", { adjust: -1 }, { adjust: -2 }, "ann settled 8"],
  ["comments", { comment: "A" }, { comment: "B" }, "ann settled 10"],
])("a clash of %s lasts until a person says that very thing", async (_, one, other, ended) => {
  const course = await courseWith("");
  await inTwoCopies(course, ...[one, other].map((said) => (at) => settle(at, "ann", said)));
  expect(standingOf(studentIn(course, "ann"))).toMatchObject({
    state: "clash",
    total: null,
    given: {},
    adjust: 0,
    comment: "",
  });
  await expect(settle(course, "ann", { marks: { docs: 1 } })).rejects.toThrow("has a clash");
  await expect(settle(course, "ann", { keep: 0 })).rejects.toThrow("numbered from 1");
  await settle(course, "ann", other);
  expect(await totals(course)).toEqual([ended]);
  await expect(settle(course, "ann", { keep: 1 })).rejects.toThrow("has no clash");
});

test("neither of two rulings that clash gives a mark or a comment", async () => {
  const course = await courseWith("turn.move");
  const ruling = (mark) => (at) => ruleOn(at, "turn.move", { mark, comment: `${mark}` });
  await inTwoCopies(course, ruling(1), ruling(2));
  expect(standingOf(studentIn(course, "ann"))).toMatchObject({
    marks: { turn: 0 },
    rulings: [],
    disputed: ["turn.move"],
  });
});

test("a ruling clashes with its own withdrawal in another copy", async () => {
  const course = await courseWith("turn.move");
  await ruleOn(course, "turn.move", { mark: 1 });
  const [change, withdraw] = [{ mark: 2 }, { isWithdrawn: true }].map(
    (terms) => (at) => ruleOn(at, "turn.move", terms),
  );
  await inTwoCopies(course, change, withdraw);
  expect(await totals(course)).toEqual(["ann clash"]);
});

test.each([
  ["students/ann/decisions", '"turn": 1', '"turn": -0.5'],
  ["students/ann/decisions", '"turn": 1', '"turn": 2.5'],
  ["students/ann/decisions", '"gate": true', '"gate": 1'],
  ["students/ann/decisions", '"format": 3', '"format": 1'],
  ["rulings", '"mark": 1', '"mark": -0.5'],
  ["rulings", '"mark": 1', '"mark": 2.5'],
])("in %s, %j changed to %j gives no mark", async (folder, from, to) => {
  const course = await courseWith("turn.move");
  await settle(course, "ann", { marks: { turn: 1 } });
  await ruleOn(course, "turn.move", { mark: 1 });
  editOnlyFile(join(course, folder), from, to);
  expect(await totals(course)).toEqual(["ann damaged"]);
});

test("a decision is described by what it changed", () => {
  const plain = { marks: {}, adjust: 0, settles: true };
  expect(partsOf(plain)).toEqual(["agreed with the marker"]);
  expect(partsOf({ marks: { turn: 0 }, adjust: -1, settles: false })).toEqual([
    "turn 0",
    "adjusted by -1",
    "left to do",
  ]);
  expect(partsOf({ ...plain, undoes: "a" })).toEqual(["undid the previous decision"]);
  expect(timeText("2026-03-01T09:05:59.000Z")).toBe("2026-03-01 09:05 UTC");
});

test("a ruling on an instructor's test goes by its words, and any other by its id", () => {
  expect([checkKey("tests.2", "moves"), checkKey("turn.move", "moves")]).toEqual([
    "tests.moves",
    "turn.move",
  ]);
});

describe("a history", () => {
  const entry = (id, follows = "", undoes = undefined) => ({
    id,
    follows: [...follows],
    undoes,
    when: id,
    comment: id,
  });
  const ids = (entries) => entries.map(({ id }) => id).join("");
  const [a, b, c] = [entry("a"), entry("b", "a"), entry("c", "a")];

  test.each([
    ["the last entry", [a, b], "b"],
    ["both of two that follow one", [a, b, c], "bc"],
    ["one of two that say the same", [a, b, { ...c, comment: "b" }], "c"],
    ["the one that follows both", [a, b, c, entry("d", "bc")], "d"],
    ["what was before an undone one", [a, b, entry("d", "b", "b")], "a"],
    ["nothing, if the only one is undone", [a, entry("d", "a", "a")], ""],
    ["a clash, if its end is undone", [a, b, c, entry("d", "bc"), entry("e", "d", "d")], "bc"],
    ["nothing in place of a file that is gone", [b, entry("d", "b", "b")], ""],
  ])("leaves in force %s", (_, entries, expected) => {
    expect(ids(inForce(entries))).toBe(expected);
  });

  test("is sorted by time, without a shared drive's copies", () => {
    expect(ids(inSequence([c, a, { ...c }, b]))).toBe("abc");
  });

  test("lets only its one last entry be undone", () => {
    expect(undoing([a, b], "b")).toMatchObject({ follows: ["b"], undoes: "b" });
    expect(() => undoing([a, b], "a")).toThrow("saved since");
    expect(() => undoing([a, b, c], "b")).toThrow("saved since");
  });
});
