// A draft has one owner and ends when it is saved or discarded, and a page reports only what happened.

import { settle } from "../../course/quick";
import { B, within } from "../../marker/solutions";
import { courseOf } from "../../course/courses";
import { folderOf, snakes } from "../../support/helpers";
import { classOf, open, rowsOf } from "./browser";

let course, tab;
beforeEach(async () => {
  course = await classOf({ ann: "turn.move", bo: "", cy: " " });
  tab = await open(course);
});

/** Types, and waits until the server has it. */
const typeIn = ({ page, fill }, values) =>
  Promise.all([page.waitForResponse("**/*?draft"), fill(values)]);
const notices = () => tab.page.locator(".notice:visible").allInnerTexts();

test("an agreement is undone for a student whose later decision was undone", async () => {
  await tab.go();
  await tab.click("Agree with the suggestions for 3");
  await settle(course, "ann", { adjust: -1 });
  await tab.go();
  await tab.click("Undo that");
  await tab.go("student/ann");
  await tab.click("Undo the last decision");
  expect((await rowsOf(course))[0]).toBe("ann settled 8");
  await tab.go();
  await tab.click("Undo that");
  expect([await tab.text(".receipt"), await rowsOf(course)]).toEqual([
    expect.stringContaining("for the 1 student"),
    ["ann to do 8", "bo to do 10", "cy to do 10"],
  ]);
});

test.each(["Keep this one", "Discard what I typed"])(
  "%s ends a draft that has grown since",
  async (button) => {
    await tab.go("student/ann");
    await settle(course, "ann", { comment: "Theirs." });
    await tab.fill({ comment: "Mine." });
    await tab.press("Enter");
    await typeIn(tab, { comment: "Mine, and more." });
    await tab.click(button);
    expect([await notices(), await tab.values("comment")]).toEqual([[], ["Theirs."]]);
    await tab.press("Enter");
    expect((await rowsOf(course))[0]).toBe("ann settled 8 Theirs.");
  },
);

test("a draft that is corrected after a restart, and saved, does not come back", async () => {
  await tab.go("student/ann");
  await typeIn(tab, { turn: "0.1" });
  await tab.restart();
  await tab.go("student/ann");
  expect(await tab.values("turn")).toEqual(["0.1"]);
  await tab.fill({ turn: "1" });
  await tab.press("Enter");
  await tab.page.goBack();
  expect([await notices(), await tab.values("turn"), await tab.text(".tag")]).toEqual([
    [],
    ["1"],
    "settled",
  ]);
});

test("Agree leaves out a student on whom a mark was typed after its page was opened", async () => {
  const other = await tab.another();
  await tab.go();
  await other.go("student/ann");
  await typeIn(other, { turn: "1" });
  await tab.click("Agree with the suggestions for 3");
  expect(await rowsOf(course)).toEqual(["ann to do 8", "bo settled 10", "cy settled 10"]);
});

test("after stray words, ; leads to the comment, as the notice says", async () => {
  await tab.go("student/ann");
  await tab.page.locator("#save:focus").waitFor();
  await tab.page.keyboard.type("good");
  await tab.page.locator("#stray").waitFor();
  await tab.page.keyboard.type(";Good work; thanks.");
  await tab.press("Enter");
  expect((await rowsOf(course))[0]).toBe("ann settled 8 Good work; thanks.");
});

test("nine copies are one group, with links to and from each student", async () => {
  const names = [..."abcdefghi"];
  course = courseOf();
  const download = folderOf(Object.assign({}, ...names.map((name) => within(name, B()))));
  snakes(["grade", download, "--course", course]);
  tab = await open(course);
  await tab.go();
  expect(await tab.text(".pairs")).toBe(`A group of 9: ${names.join("; ")}`);
  await tab.click("A group of 9");
  expect(await tab.text("main > p:not(.notice)")).toBe("Also in this group: c; d; e; f; g; h; i.");
  await tab.click(/^b$/);
  expect(await tab.text("h1")).toBe("b");
  await tab.click(/^c$/);
  expect(await tab.text("h1")).toBe("b and c");
});

test.each(["duplicated", "pasted"])(
  "a %s tab is only offered the first tab's draft",
  async (how) => {
    await tab.go("student/ann");
    await typeIn(tab, { comment: "First." });
    const opening = tab.page.context().waitForEvent("page");
    const features = how === "pasted" ? "noopener" : "";
    await tab.page.evaluate(`void window.open(location.href, "", "${features}")`);
    const copy = await opening;
    await copy.getByText("Take it over").waitFor();
    await Promise.all([copy.waitForResponse("**/*?draft"), copy.fill("#comment", "Second.")]);
    await Promise.all([tab.page.reload(), copy.reload()]);
    expect([await tab.values("comment"), await copy.inputValue("#comment")]).toEqual([
      ["First."],
      "Second.",
    ]);
  },
);
