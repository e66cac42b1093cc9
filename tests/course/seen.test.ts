// With the real marker: a mark goes out only while it is the one that a person saw.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULTS } from "../../tools/course/settings";
import { B, MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { folderOf } from "../support/helpers";
import { courseOf, NO_SNAKES } from "./courses";
import { agree, exported, listIn, ruleOn, settle, sheet, totals } from "./quick";

const mark = (course, students = {}, ...flags) => {
  const folders = Object.entries(students).map(([name, files]) => within(name, files));
  const paths = folders.length > 0 ? [folderOf(Object.assign({}, ...folders))] : [];
  return command(["grade", ...paths, "--course", course, ...flags]);
};
const change = (course, settings) => {
  writeFileSync(join(course, "assignment.json"), JSON.stringify({ ...DEFAULTS, ...settings }));
  return mark(course);
};
const NO_SIX = B("Die.ts", /randomInt\(1, 7\)/g, "randomInt(1, 6)");
const withheldIn = async (course) =>
  listIn(await exported(course), "Not exported until you settle their marks in snakes review");

test("nobody behind the gate is final, however many their faults or short their game", async () => {
  const course = courseOf(DEFAULTS);
  // prettier-ignore
  const ann = MODEL("Die.ts", "private faceUp", "static faceUp", /this.faceUp/g, "Die.faceUp", "Player.ts", 'symbol: string = ""', 'symbol: string = " "');
  const bo = { ...MODEL("Die.ts", "Math.floor", ""), "SLGame.ts": "console.log(1);" };
  const { stdout } = await mark(course, { ann, bo });
  expect(stdout).toMatch(/ann: .*the gate is closed; without it the total would be 7\n/);
  expect(await totals(course, {})).toEqual(["ann to do", "bo to do"]);
});

test("a corrected setting brings a settled student back, and says what has changed", async () => {
  const course = courseOf({ ...DEFAULTS, ownMove: true });
  await mark(course, { ann: MODEL() });
  await settle(course, "ann");
  await change(course, { ownMove: false });
  expect(await withheldIn(course)).toEqual(["ann must be settled again: turn was 0, and is now 2"]);
  await settle(course, "ann");
  expect((await exported(course)).files.get(join("feedback", "ann.txt"))).toMatch(
    /^(?![^]*set by your instructor).*: 10 of 10/,
  );
});

test("a change of weights does not hide what else has changed", async () => {
  const course = courseOf(DEFAULTS);
  await mark(course, { ann: MODEL() });
  await settle(course, "ann");
  await change(course, { ownMove: true, marks: { docs: 2 } });
  expect(await withheldIn(course)).toEqual([
    "ann must be settled again: docs was out of 1, and is now out of 2; turn was 2, and is now 0",
  ]);
});

test("--no-gate changes only what that command prints", async () => {
  const course = courseOf(DEFAULTS);
  expect((await mark(course, { ann: NO_SIX, bo: NO_SIX }, "--no-gate")).stdout).toMatch(
    / 9 {2}ann/,
  );
  await settle(course, "ann");
  expect((await mark(course)).stderr).toContain("0 marked now");
  await settle(course, "bo");
  expect(await totals(course, {})).toEqual(["ann settled 4", "bo settled 4"]);
});

test("after a change of weights, Agree leaves only those with a person's mark, who are told of it", async () => {
  const course = courseOf(DEFAULTS);
  await mark(course, { ann: MODEL(), bo: NO_SNAKES, cy: NO_SIX });
  await settle(course, "ann", { adjust: -1 });
  await settle(course, "bo", { marks: { turn: 1.5 } });
  await settle(course, "cy");
  await change(course, { marks: { methods: 1, turn: 3 } });
  await agree(course);
  expect(await totals(course, {})).toEqual(["ann settled 9", "bo changed", "cy settled 4"]);
  const dropped =
    "turn was out of 2, and is now out of 3, so the mark of 1.5 that was typed in no longer counts";
  expect((await withheldIn(course))[0]).toContain(dropped);
  expect((await command(["settle", course, "bo"])).stdout).toContain(dropped);
});

test("a ruling with only a comment leaves the mark and the comment of a wider one", async () => {
  const course = courseOf(DEFAULTS);
  await mark(course, { ann: NO_SNAKES });
  await settle(course, "ann");
  await ruleOn(course, "turn.legal", { mark: 2, comment: "Forgiven." });
  await ruleOn(course, "turn.jumps", { comment: "Snakes slide." });
  expect(await sheet(course)).toMatchObject([{ total: "10", comment: "Snakes slide.\nForgiven." }]);
});

test("a crash that a ruling forgives leaves nothing to agree with", async () => {
  const course = courseOf(DEFAULTS);
  await mark(course, { ann: B("SLGame.ts", "game.setUp();", "game.setup();") });
  await ruleOn(course, "game.runs", { mark: 2 });
  expect([await agree(course), await withheldIn(course)]).toEqual([
    0,
    ["ann is not settled, and has no mark for methods and turn"],
  ]);
});

test("work is a copy even while the other has no owner, and is left out of Agree", async () => {
  const course = courseOf(DEFAULTS, { "roster.csv": "name\nInes" });
  await mark(course, { Ines: B(), stray: B() });
  expect([await agree(course), await withheldIn(course)]).toEqual([
    0,
    ["Ines is not settled; the code is nearly the same as that of stray"],
  ]);
});
