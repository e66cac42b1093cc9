import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ruledMarks } from "../../tools/course/marks";
import { markEach, MODEL, within } from "../marker/solutions";
import { folderOf } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, ruleOn, settle, sheet, three } from "./quick";

const states = async () => (await sheet(course)).map(({ state, total }) => `${state} ${total}`);

let course;
beforeEach(async () => {
  course = courseOf();
  const faults = { ann: "turn.move", bo: "turn.move turn.stops", cy: "player.even", di: "" };
  const work = Object.entries(faults).map(([name, text]) => within(name, three(text)));
  await grade(course, Object.assign({}, ...work));
  for (const name of ["ann", "bo", "di"]) await settle(course, name, { comment: "Own." });
});

test.each(["turn.move", "player.even"])(
  "making, changing and withdrawing a ruling on %s leaves the export as it was",
  async (check) => {
    const before = await exported(course);
    await ruleOn(course, check, { mark: 1, comment: "First." });
    expect(await exported(course)).not.toEqual(before);
    await ruleOn(course, check, { mark: 2, comment: "Second.", leftOut: ["bo"] });
    await ruleOn(course, check, { isWithdrawn: true });
    expect(await exported(course)).toEqual(before);
  },
);

test("a ruling's comment stands once, after the student's own", async () => {
  for (const check of ["turn.move", "turn.stops"])
    await ruleOn(course, check, { comment: "Same." });
  const { files } = await exported(course);
  expect(files.get(join("feedback", "bo.txt"))).toMatch(
    /Comment\n {4}Own.\n {4}Same.\n\nTotal: 8 of 10\n$/,
  );
});

test("two rulings on one check clash for those who fail it, until one follows both", async () => {
  const other = folderOf();
  cpSync(course, other, { recursive: true });
  await ruleOn(course, "turn.move", { mark: 1, leftOut: ["bo"] });
  await ruleOn(other, "turn.move", { mark: 2, leftOut: ["bo"] });
  cpSync(other, course, { recursive: true });
  expect(await states()).toEqual(["clash ", "settled 8", "to do ", "settled 10"]);
  await expect(settle(course, "ann")).rejects.toThrow("two rulings on turn.move clash");
  await ruleOn(course, "turn.move", { mark: 2 });
  expect((await states())[0]).toBe("settled 10");
});

test("a ruling whose maximum has changed is listed", async () => {
  await ruleOn(course, "turn.move", { mark: 1 });
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "marks": {"turn": 4}}');
  await grade(course);
  const { lists } = await exported(course, { acceptSuggestions: true });
  expect(lists.flatMap(([, lines]) => lines)).toContain(
    "ann, with 8: the ruling's mark on turn.move was out of 2, and no longer counts",
  );
});

test("a damaged ruling is named, and no mark is given without it", async () => {
  await ruleOn(course, "turn.move", { mark: 1 });
  const path = join(course, "rulings", readdirSync(join(course, "rulings"))[0]);
  writeFileSync(path, "{");
  await expect(settle(course, "ann")).rejects.toThrow(`${path}: it is damaged`);
  expect(await states()).toEqual(Array(4).fill("damaged "));
});

test("with partial credit, forgiving a fault leaves the half that a detail earns", async () => {
  const twoFaults = MODEL("Player.ts", /position(: number)? = 1/, "position = 0", 'xyz"', 'xy"');
  const [{ items }] = await markEach([twoFaults], { partialCredit: true });
  const rulings = new Map([["player.defaults", [{ mark: 2, max: 2 }]]]);
  expect([items[1].marks, ruledMarks(items, rulings)]).toEqual([0, { player: 1 }]);
});

test("a ruling of 0 holds back a suggestion that was agreed with, until it is withdrawn", async () => {
  course = courseOf({ partialCredit: true });
  await grade(course, within("ann", three("die.even")));
  await settle(course, "ann");
  await ruleOn(course, "die.even", { mark: 0 });
  expect(await states()).toEqual(["settled 4"]);
  await ruleOn(course, "die.even", { isWithdrawn: true });
  expect(await states()).toEqual(["settled 9.5"]);
});
