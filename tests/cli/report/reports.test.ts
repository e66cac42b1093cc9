// Each rendering of a result.

import { csv } from "../../../tools/cli/report/formats";
import { json } from "../../../tools/cli/report/formats";
import { summary } from "../../../tools/cli/report/summary";
import { gradescope } from "../../../tools/marker/report/gradescope";
import { feedback, forStudent } from "../../../tools/marker/report/text";
import { sumOf, allNotes, notesOf, withNotes } from "../../../tools/marker/result";
import { itemOf, resultOf } from "../../marker/results";

const ANN = resultOf("ann", { die: 1, game: 1, turn: 0 }, { lmsId: "7", remarks: ["a", "b"] });
const BO = resultOf("b\x07o", { die: 0, game: 1, turn: null }, { attention: ["odd"] });
BO.items[2].isHeldBack = true;
const CY = resultOf(
  "cy",
  { die: null, game: null, turn: null },
  { status: "error", total: null, attention: ["no zip"] },
);
const FOR_INSTRUCTOR = [...notesOf("copy", ["of bo"]), ...notesOf("gate", ["it is closed"])];

test("text", () => {
  expect(feedback(ANN)).toBe(`Marks for ann: 2 of 5, with the suggested marks

die      1/1
game     1/2
    SLGame.ts:3: game is wrong
turn     0/2  suggested; a person decides
    SLGame.ts:3: turn is wrong

Notes
    a
    b
`);
  expect(feedback(BO)).toMatch(/^Marks for b\\u0007o: 1 of 5\n/);
  expect(feedback(BO)).toContain("turn     -/2  not inspected, because die earned 0\n");
  expect(feedback(CY)).toBe("Marks for cy: not marked\n\n\nNotes\n    no zip\n");
});

test("a student is not told of a copy or of what the gate costs", () => {
  const result = withNotes(BO, FOR_INSTRUCTOR);
  expect(forStudent(result)).toEqual(BO);
  expect(gradescope(result)).toBe(gradescope(BO));
});

test("notes for attention come first, and hold no control code", () => {
  const more = [...notesOf("remark", ["plain"]), ...notesOf("copy", ["\x1b"])];
  expect(allNotes(withNotes(BO, more))).toEqual(["odd", "\\u001b", "plain"]);
});

test("a sum has no more than two decimals", () => {
  expect(sumOf([{ marks: 0.1 }, { marks: 0.2 }, { marks: null }], "marks")).toBe(0.3);
  expect(sumOf([{ max: 0.57 }], "max")).toBe(0.57);
});

test("CSV", () => {
  expect(csv([ANN, BO, CY]).split("\n")).toEqual([
    "id,lms_id,status,die,game,machine_total,suggested_turn,total,first_fault,notes",
    "ann,7,marked,1,1,2,0,2,game is wrong,a; b",
    "b\\u0007o,,marked,0,1,1,,1,die is wrong,odd",
    "cy,,error,,,,,,,no zip",
    "",
  ]);
  expect(csv([{ ...ANN, id: "@é" }])).toMatch(/^\ufeffid,.*\n'@é,/);
});

test("JSON has only the released keys", () => {
  const result = { ...BO, output: [], shape: "s", mayVary: true };
  const items = [itemOf("turn", null, { isHeldBack: true })];
  const [written] = JSON.parse(json([{ ...result, items }])).submissions;
  expect([written, written.items[0]].map((one) => Object.keys(one).join())).toEqual([
    "id,status,total,notes,attention,items",
    "id,max,marks,decidedBy,findings",
  ]);
});

test("Gradescope gets a score for the machine's items alone", () => {
  const items = [...ANN.items.slice(0, 2), itemOf("turn", 2), itemOf("style", null, { says: "S" })];
  const shown = { output_format: "text", visibility: "visible" };
  const output = "SLGame.ts:3: game is wrong";
  expect(JSON.parse(gradescope({ ...ANN, items, total: 4 }))).toEqual({
    score: 2,
    output: "The autograder marks die and game. A person gives the other marks.\na\nb",
    output_format: "text",
    tests: [
      { name: "die", score: 1, max_score: 1, status: "passed", output: "", ...shown },
      { name: "game", score: 1, max_score: 2, status: "failed", output, ...shown },
      { name: "turn (suggested: 2 of 2)", status: "passed", output: "", ...shown },
      { name: "style (a person gives up to 2)", output: "S", ...shown },
    ],
  });
  expect(JSON.parse(gradescope(BO)).tests[2]).toMatchObject({ name: "turn (not inspected)" });
  expect(JSON.parse(gradescope(CY))).toMatchObject({
    score: 0,
    output: expect.stringContaining("this 0 is not your mark"),
    tests: [],
  });
});

test("the summary of a class", () => {
  const named = (result) => ({ ...result, id: "login", name: result.id });
  const strays = [
    { path: "Die.ts", reason: "is nobody's", isWork: true },
    { path: "a.pdf", reason: "is nobody's", isWork: false },
  ];
  expect(summary([BO, ANN, CY].map(named), strays)).toBe(`die  game  turn*  total  student
  0     1      -      1  b\\u0007o
  1     1      0      2  ann
  -     -      -   none  cy

* suggested; a person decides.  - not inspected.
2 of 3 marked; mean 1.5 of 5.

The checks that most students failed
    2 failed game: it works
    1 failed die: it works
    1 failed turn: it works

Needs a person's attention (3)
    b\\u0007o: odd
    cy (no total): no zip
    Die.ts was not marked: it is nobody's
The gate held back 1 of 3.
`);
  expect(summary([ANN, ANN].map(named), [])).toContain("Nobody needs attention");
});
