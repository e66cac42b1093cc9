import { cpSync } from "node:fs";
import { STYLE } from "../../course/courses";
import { ruleOn, settle } from "../../course/quick";
import { folderOf } from "../../support/helpers";
import { classOf, feedbackOf, handIn, open, rowsOf } from "./browser";

const FAULT = "fault/turn.move";
const UNRULED = ["ann to do 8", "bo to do 8", "cy to do 8", "di to do 3"];

let course, tab;
const ticks = () =>
  tab.page.locator("[name=student]").evaluateAll((all) => all.map((box) => box.checked));
async function rule(values, path = FAULT) {
  await tab.go(path);
  await tab.fill(values);
  await tab.press("Enter");
}

beforeEach(async () => {
  course = await classOf({
    ann: "turn.move",
    bo: "turn.move ",
    cy: "turn.move  ",
    di: "player.even",
  });
  tab = await open(course);
});

test("ruling again leaves only the new words, and settles nobody", async () => {
  for (const comment of ["No snakes.", "Other words.", "Other words. And more.", "Other"]) {
    await rule({ mark: "1", comment });
    expect((await feedbackOf(course, "bo")).split("Comment\n")[1]).toBe(
      `    ${comment}\n\nTotal: 9 of 10\n`,
    );
  }
  expect(await tab.text(".receipt")).toContain("is saved.");
  expect(await tab.text(".rulings")).toMatch(/^3 turn: each player .* turn 1 of 2 Other$/);
  expect(await rowsOf(course)).toContain("ann to do 9 Other");
});

test("the page shows the ruling as it stands, and later work is covered", async () => {
  await tab.go(FAULT);
  await tab.page.getByLabel("Include bo").uncheck();
  await tab.fill({ mark: "1,5", comment: "Close." });
  await tab.press("Enter");
  expect(await tab.text(".receipt")).toContain("is saved.");
  await handIn(course, { ed: "turn.move" });
  await tab.click("Back to the ruling");
  expect([await ticks(), await tab.values("mark", "comment")]).toEqual([
    [true, false, true, true],
    ["1.5", "Close."],
  ]);
  expect(await tab.text(".in-force")).toContain("Left out: bo.");
  expect(await rowsOf(course)).toEqual(
    expect.arrayContaining(["bo to do 8", "ed to do 9.5 Close."]),
  );

  await tab.page.getByLabel("Tick all").check();
  await tab.press("Enter");
  expect(await rowsOf(course)).toContain("bo to do 9.5 Close.");
  await tab.go(FAULT);
  await tab.click("Withdraw");
  expect(await rowsOf(course)).toEqual([...UNRULED, "ed to do 8"]);
  await tab.click("Undo");
  expect(await rowsOf(course)).toContain("bo to do 9.5 Close.");
});

test("a mark above the maximum keeps every field as it was typed", async () => {
  await tab.go(FAULT);
  await tab.page.getByLabel("Include ann").uncheck();
  await tab.fill({ comment: "Kept.", mark: "3" });
  await tab.press("Enter");
  expect(await tab.text("[role=alert]")).toContain("turn is 3; it must be from 0 to 2");
  expect([await ticks(), await tab.values("mark", "comment")]).toEqual([
    [false, true, true],
    ["3", "Kept."],
  ]);
  await tab.page.locator("[name=mark]:focus").waitFor();
  await tab.page.keyboard.type("1");
  await tab.press("Enter");
  expect(await rowsOf(course)).toEqual([
    "ann to do 8",
    "bo to do 9 Kept.",
    "cy to do 9 Kept.",
    "di to do 3",
  ]);
});

test("a comment alone changes no mark", async () => {
  await tab.go("student/ann");
  await tab.fill({ turn: "1" });
  await tab.press("Enter");
  await rule({ comment: "Words." });
  expect((await rowsOf(course)).slice(0, 2)).toEqual(["ann settled 9 Words.", "bo to do 8 Words."]);
});

test("forgiving the fault that closed the gate leaves the student to do", async () => {
  await rule({ mark: "2" }, "fault/player.even");
  expect(await tab.text(".receipt")).toContain("is saved.");
  expect((await tab.table(".rows"))[3]).toBe("di|to do|1|2|2|2|2|1||10|");
  expect(await rowsOf(course)).toContain("di to do 10");
});

test("a ruling that leaves a gate closed says for whom, and leads to the fault that does", async () => {
  await handIn(course, { ed: "player.even game.runs" });
  await tab.go("fault/player.even");
  expect((await tab.table(".rows"))[1]).toContain(
    "The suggested marks are also held back by game.runs.",
  );
  await rule({ mark: "2" }, "fault/player.even");
  await tab.go("fault/player.even");
  await tab.click("game.runs");
  await tab.fill({ mark: "2" });
  await tab.press("Enter");
  expect(await rowsOf(course)).toContain("ed to do 10");
});

test("with items of the course's own, a gate that a ruling closes leaves only a person's marks", async () => {
  course = await classOf({ ann: "turn.move", di: "player.even" }, {}, { items: [STYLE] });
  tab = await open(course);
  await rule({ mark: "1" });
  await rule({ mark: "2" }, "fault/player.even");
  await settle(course, "di", { marks: { style: 2 } });
  await tab.go("fault/player.even");
  await tab.click("Withdraw");
  expect(await rowsOf(course)).toContain("di settled 5");
  await tab.click("Undo");
  expect(await rowsOf(course)).toContain("di settled 12");
});

test("Withdraw with text typed is no clash, and keeps the text", async () => {
  await rule({ mark: "1" });
  await tab.go(FAULT);
  await Promise.all([tab.page.waitForResponse("**/*?draft"), tab.fill({ comment: "More." })]);
  await tab.click("Withdraw");
  await tab.click("Back to the ruling");
  expect([await tab.page.locator(".compare").count(), await tab.values("comment")]).toEqual([
    0,
    ["More."],
  ]);
});

test("under --share, a ruling covers the class, and says so", async () => {
  tab = await open(course, { flags: ["--share", "1/4"] });
  await tab.go(FAULT);
  expect(await tab.text("[role=alert]")).toContain("the whole class");
  await rule({ mark: "2" });
  expect(await tab.text(".receipt")).toContain("The ruling on turn.move is saved.");
  expect((await tab.table(".rows")).length).toBeLessThan(3);
  expect((await rowsOf(course)).slice(0, 3)).toEqual([
    "ann to do 10",
    "bo to do 10",
    "cy to do 10",
  ]);
});

test("with nobody ticked, or nothing typed, it says so and keeps the text", async () => {
  await rule({});
  expect(await tab.text("[role=alert]")).toContain("a ruling needs a mark, a comment or both");
  await tab.page.getByLabel("Tick all").uncheck();
  await tab.fill({ mark: "1", comment: "Kept." });
  await tab.press("Enter");
  expect(await tab.text("[role=alert]")).toContain("Nothing was saved: nobody is ticked");
  expect([await tab.values("comment"), await rowsOf(course)]).toEqual([["Kept."], UNRULED]);
});

test("two people's rulings are shown side by side, on one server or after a merge", async () => {
  const clone = folderOf();
  cpSync(course, clone, { recursive: true });
  await tab.go(FAULT);
  await ruleOn(course, "turn.move", { mark: 1, comment: "Theirs." });
  await tab.fill({ mark: "2", comment: "Mine." });
  await tab.press("Enter");
  expect((await tab.table(".compare")).slice(0, 2)).toEqual(["mark|1|2", "comment|Theirs.|Mine."]);
  await tab.click("Save mine");
  expect(await rowsOf(course)).toContain("ann to do 10 Mine.");

  await ruleOn(clone, "turn.move", { mark: 0.5, comment: "Apart." });
  cpSync(clone, course, { recursive: true });
  expect(await rowsOf(course)).toContain("ann clash");
  await tab.go("student/ann");
  await tab.click("Choose one");
  expect((await tab.table(".compare"))[0]).toBe("mark|2|0.5");
  await tab.click("Keep this one", 1);
  expect(await rowsOf(course)).toContain("ann to do 8.5 Apart.");
});

test("the key for the class does not type into the mark", async () => {
  await tab.go(FAULT);
  await tab.page.locator("[name=mark]:focus").waitFor();
  await tab.press("<");
  expect(await tab.text("h1")).toBe("Snakes and Ladders");
});
