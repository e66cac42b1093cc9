// The page of one check, on which a ruling is made.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readRulings } from "../../tools/course/record/rulings";
import { grade, handIn, ruleOn, settle, totals } from "../course/quick";
import { folderOf } from "../support/helpers";
import { formOn, reviewOf, textOf, textsOf } from "./pages";

const LEGAL = "fault/turn.move";
const CLASS = { ann: "turn.move", bo: "turn.move", cy: "", di: "die.range turn.move" };
const figures = async (course) =>
  (await totals(course)).map((row) => row.split(" ").at(-1)).join(" ");

function unticking(name, form) {
  const ticked = form.getAll("student").filter((value) => value !== name);
  form.delete("student");
  for (const value of ticked) form.append("student", value);
  return form;
}

test("it lists who fails the check, but nobody behind the gate, and a ruling says what it did", async () => {
  const { course, form, open } = await reviewOf(CLASS);
  const typed = await form(LEGAL, { mark: " 1,5 ", comment: "Near." });
  expect(typed.getAll("listed")).toEqual(["ann", "bo"]);
  expect(await open(LEGAL, unticking("bo", typed))).toMatchObject({
    at: "",
    receipt: "The ruling on turn.move is saved.",
  });
  expect(await figures(course)).toBe("9.5 8 10 4");
  const again = await form(LEGAL);
  expect([again.get("mark"), again.get("comment"), again.getAll("student").length]).toEqual([
    "1.5",
    "Near.",
    1,
  ]);
  expect(textsOf((await open("")).html, 'ul class="rulings"')).toEqual([
    expect.stringMatching(/^1 turn: .* turn 1.5 of 2; 1 left out Near.$/),
  ]);
});

test("whoever is left out stays out while they are not on the page, and comes back when ticked", async () => {
  const { course, form, open, save } = await reviewOf(CLASS);
  await open(LEGAL, unticking("bo", await form(LEGAL, { mark: "1" })));
  await handIn(course, { bo: "" });
  await save(LEGAL, { mark: "2" });
  await handIn(course, { bo: "turn.move again" });
  expect(await figures(course)).toBe("10 8 10 4");
  const typed = await form(LEGAL);
  typed.append("student", "bo");
  await open(LEGAL, typed);
  expect(await figures(course)).toBe("10 10 10 4");
});

test("a student who came after the page was opened is covered, and so is one whom a withdrawn ruling left out", async () => {
  const { course, form, open } = await reviewOf(CLASS);
  await ruleOn(course, "turn.move", { isWithdrawn: true, leftOut: ["cy"] });
  const typed = await form(LEGAL, { mark: "1" });
  await handIn(course, { cy: "turn.move" });
  await open(LEGAL, typed);
  expect(await figures(course)).toBe("9 9 9 4");
});

test.each([
  [{ mark: "2.5" }, "turn is 2.5; it must be from 0 to 2"],
  [{ mark: "-1" }, "turn is -1; it must be from 0 to 2"],
  [{ mark: "x" }, 'turn is "x"; it must be a number'],
  [{ mark: " ", comment: " " }, "a ruling needs a mark, a comment or both"],
  [{ comment: "x".repeat(10_001) }, "over the limit of 10000 characters"],
  [{ mark: "1", student: "any nobody" }, "nobody is ticked"],
])("the form in case %# is refused, and comes back as it was typed", async (typed, why) => {
  const { course, save } = await reviewOf(CLASS);
  const { status, notices, html } = await save(LEGAL, typed);
  expect([status, notices[0], readRulings(course)]).toEqual([
    400,
    expect.stringContaining(why),
    [],
  ]);
  expect(formOn(html, "marks").get("mark")).toBe(typed.mark ?? "");
});

test("a mark of 0 is a ruling, and a comment alone changes no total", async () => {
  const { course, save } = await reviewOf(CLASS);
  await save(LEGAL, { comment: "No." });
  expect(await figures(course)).toBe("8 8 10 4");
  await save(LEGAL, { mark: "0", comment: "" });
  expect(readRulings(course).map(({ mark }) => mark)).toEqual([null, 0]);
});

test("it can be withdrawn, and each change undone unless another has followed it", async () => {
  const { course, open, save } = await reviewOf(CLASS);
  const made = await save(LEGAL, { mark: "1" });
  const withdrawn = await save(LEGAL, {}, "Withdraw");
  expect([withdrawn.receipt, await figures(course)]).toEqual([
    "The ruling on turn.move is withdrawn.",
    "8 8 10 4",
  ]);
  expect(withdrawn.html).not.toContain("Rulings in force");
  expect((await open(LEGAL, formOn(made.html, "Undo"))).status).toBe(400);
  const undone = await open(LEGAL, formOn(withdrawn.html, "Undo"));
  expect([undone.html.includes(">Undo<"), await figures(course)]).toEqual([false, "9 9 10 4"]);
});

test("a form that was opened before someone else's ruling is refused, and both are shown", async () => {
  const { course, form, open } = await reviewOf(CLASS);
  await ruleOn(course, "turn.move", { mark: 0.5 });
  const [typed, withdraw] = [await form(LEGAL, { mark: "2" }), await form(LEGAL, {}, "Withdraw")];
  await ruleOn(course, "turn.move", { mark: 1 });
  expect((await open(LEGAL, withdraw)).status).toBe(409);
  const { status, html } = await open(LEGAL, typed);
  expect([status, textsOf(html, 'tr class="differs"')]).toEqual([409, ["mark 1 2"]]);
  expect(await figures(course)).toBe("9 9 10 4");
});

test("a form that is sent twice makes one ruling", async () => {
  const { course, form, open } = await reviewOf(CLASS);
  const typed = await form(LEGAL, { mark: "1" });
  for (const time of [1, 2]) expect([time, (await open(LEGAL, typed)).status]).toEqual([time, 200]);
  expect(readRulings(course)).toHaveLength(1);
});

test("after a merge, two rulings clash until a person keeps one", async () => {
  const { course, open, form } = await reviewOf(CLASS);
  const other = folderOf();
  cpSync(course, other, { recursive: true });
  await ruleOn(course, "turn.move", { mark: 1 });
  await ruleOn(other, "turn.move", { mark: 2 });
  cpSync(other, course, { recursive: true });
  expect((await open("student/ann")).notices[0]).toContain("Two rulings on turn.move clash");
  expect(textsOf((await open(LEGAL)).html, 'tr class="differs"')).toEqual(["mark 1 2"]);
  expect((await open(LEGAL, await form(LEGAL, { keep: "3" }, "Keep this one"))).status).toBe(409);
  await open(LEGAL, await form(LEGAL, { keep: "2" }, "Keep this one"));
  expect(await figures(course)).toBe("10 10 10 4");
});

test("it says why a ruling's mark may not be a student's, or no longer counts", async () => {
  const { course, open, form } = await reviewOf({ ...CLASS, cy: "turn.move turn.stops" });
  await settle(course, "ann", { marks: { turn: 0.5 } });
  await ruleOn(course, "turn.move", { mark: 1 });
  expect(textsOf((await open(LEGAL)).html, 'td class="wide"')).toEqual([
    "A person has marked turn, and that mark is the one that counts. turn.move fails",
    "turn.move fails",
    "Also fails another check of turn; the lower mark counts. turn.move fails",
  ]);
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "marks": {"turn": 4}}');
  await grade(course);
  expect(textOf((await open(LEGAL)).html)).toContain("turn 1 of 2, which no longer counts");
  expect((await form(LEGAL)).get("mark")).toBe("");
});

test("under --share, it covers the whole class, and says so", async () => {
  const { course, open, save } = await reviewOf(CLASS, { flags: ["--share", "1/50"] });
  expect((await open(LEGAL)).notices).toEqual(["It covers the whole class, not only your share."]);
  await save(LEGAL, { mark: "1" });
  expect(await figures(course)).toBe("9 9 10 4");
});

test("a ruling can be changed when nobody fails its check any more", async () => {
  const { course, open, save } = await reviewOf({ ann: "turn.move" });
  await save(LEGAL, { mark: "1" });
  await handIn(course, { ann: "" });
  expect(textOf((await open(LEGAL)).html)).toContain("Nobody fails this check at present.");
  expect((await save(LEGAL, { mark: "0.5" })).receipt).toContain("is saved");
  await handIn(course, { bo: "turn.move" });
  expect(await figures(course)).toBe("10 8.5");
});

test("it says how many students it cannot list, and still opens if it can list none", async () => {
  const { course, open } = await reviewOf({ ann: "turn.move", bo: "turn.move" });
  await ruleOn(course, "turn.move", { mark: 1 });
  writeFileSync(join(course, "students/ann/result.json"), "{");
  expect(textOf((await open(LEGAL)).html)).toContain("1 student cannot be listed");
  writeFileSync(join(course, "students/bo/result.json"), "{");
  expect(textOf((await open(LEGAL)).html)).toContain("2 students cannot be listed");
  expect((await open("fault/turn.stops")).status).toBe(404);
});

test("a ruling that one person changed and another withdrew shows as a clash", async () => {
  const { course, open } = await reviewOf(CLASS);
  await ruleOn(course, "turn.move", { mark: 1 });
  const other = folderOf();
  cpSync(course, other, { recursive: true });
  await ruleOn(course, "turn.move", { comment: "No." });
  await ruleOn(other, "turn.move", { isWithdrawn: true });
  cpSync(other, course, { recursive: true });
  const { html } = await open("");
  expect(textsOf(html, 'ul class="rulings"')).toEqual([expect.stringMatching(/ clash$/)]);
  expect(textsOf(html, "tr")[1]).toMatch(/^ann clash\D*$/);
  expect(textsOf((await open(LEGAL)).html, 'tr class="differs"').slice(0, 2)).toEqual([
    "mark - withdrawn",
    "comment No. -",
  ]);
});
