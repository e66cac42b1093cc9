// A student's page: what its form saves, and when it refuses. The items are worth 1, 2, 2, 2, 2 and 1.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decisionsOf, STYLE } from "../course/courses";
import { grade, handIn, ruleOn, settle, totals } from "../course/quick";
import { folderOf } from "../support/helpers";
import { formOn, reviewOf, textOf, textsOf, visit } from "./pages";

const ANN = "student/ann";
/** Where the page's script takes a window that has a draft. */
const inWindowOf = (form) => `${ANN}?typed=${form.get("window")}`;
const lastDecision = (course) => decisionsOf(course, "ann").at(-1);

test("a save says what changed, and goes on to the next student who needs a person", async () => {
  const { course, save } = await reviewOf({ al: "", ann: "turn.move", bo: "die.range", cy: "" });
  await settle(course, "bo");
  expect(await save(ANN, { turn: " 1,5 ", adjust: "-1", comment: "A\r\nB" })).toMatchObject({
    at: "student/cy",
    receipt:
      "Settled ann: 8.5 of 10 (turn from 0 to 1.5; adjust from 0 to -1; the comment changed).",
  });
  expect(lastDecision(course)).toMatchObject({ adjust: -1, comment: "A\nB" });
  expect(await save("student/cy")).toMatchObject({ at: "", receipt: "Settled cy: 10 of 10." });
});

// prettier-ignore
test.each([
  ["nothing", "turn.move", [{}], {}, "settled 8"],
  ["a blank", "turn.move", [{ methods: "", adjust: "" }], {}, "settled 8"],
  ["a mark, and then nothing", "turn.move", [{ turn: "1" }, {}], { turn: 1 }, "settled 9"],
  ["a mark, and then a blank", "turn.move", [{ turn: "1" }, { turn: " " }], {}, "settled 8"],
  ["a mark, and then the marker's", "turn.move", [{ turn: "1" }, { turn: "0" }], { turn: 0 }, "settled 8"],
  ["an adjustment, and then a blank", "", [{ adjust: "-1" }, { adjust: "" }], {}, "settled 10"],
  ["a 0 that closes the gate", "", [{ die: "0" }], { die: 0 }, "settled 4"],
  ["the same, with a mark behind it", "", [{ die: "0", docs: "1" }], { die: 0, docs: 1 }, "settled 5"],
  ["a mark behind a closed gate", "die.range", [{ docs: "1" }], { docs: 1 }, "settled 5"],
  ["a mark that opens the gate", "die.range", [{ die: "1" }], { die: 1 }, "to do 10"],
])("typing %s", async (_, faults, saves, marks, standing) => {
  const { course, save } = await reviewOf({ ann: faults });
  for (const typed of saves) await save(ANN, typed);
  expect([lastDecision(course).marks, await totals(course)]).toEqual([marks, [`ann ${standing}`]]);
});

test("with no gate, a 0 makes no suggestion a person's own", async () => {
  const { course, save } = await reviewOf({ ann: "" }, { settings: { gate: false } });
  await save(ANN, { die: "0" });
  expect([lastDecision(course).marks, await totals(course)]).toEqual([
    { die: 0 },
    ["ann settled 9"],
  ]);
});

test("a typed mark stands above a ruling, and a blank gives the item back to it", async () => {
  const { course, save } = await reviewOf({ ann: "turn.move" });
  await ruleOn(course, "turn.move", { mark: 1 });
  await save(ANN, { turn: "0" });
  expect(lastDecision(course).marks).toEqual({ turn: 0 });
  await save(ANN, { turn: "" });
  expect(await totals(course)).toEqual(["ann settled 9"]);
});

test("a save that leaves the student to do says why, and stays on them", async () => {
  const { save } = await reviewOf({ ann: "die.range", bo: "" }, { settings: { items: [STYLE] } });
  expect(await save(ANN, { die: "1" })).toMatchObject({
    at: ANN,
    receipt: expect.stringMatching(
      /^Saved, but the gate is now open, and style must be given a mark, so ann is still to do \(die from 0 to 1;/,
    ),
  });
});

test.each([
  [{ turn: "2.01" }, "turn is 2.01; it must be from 0 to 2"],
  [{ turn: "-1" }, "turn is -1; it must be from 0 to 2"],
  [{ turn: "two" }, 'turn is "two"; it must be a number with at most two decimals'],
  [{ adjust: "1e3" }, 'adjust is "1e3"; it must be a number with at most two decimals'],
])("%j saves nothing, and comes back as it was typed", async (typed, why) => {
  const { course, save } = await reviewOf({ ann: "" });
  const { status, notices, html } = await save(ANN, { ...typed, comment: "\nKept." });
  expect([status, notices]).toEqual([400, [`Nothing was saved: ${why}. Discard what I typed`]]);
  expect(Object.fromEntries(formOn(html, "marks"))).toMatchObject({ ...typed, comment: "\nKept." });
  expect(await totals(course)).toEqual(["ann to do 10"]);
});

describe("a form that was opened before", () => {
  const setTo = (settings) => (course) => {
    writeFileSync(join(course, "assignment.json"), JSON.stringify({ format: 1, ...settings }));
    return grade(course);
  };

  test.each([
    ["someone else's decision", (course) => settle(course, "ann", { reopen: true })],
    ["new work with the same marks", (course) => handIn(course, { ann: "turn.move again" })],
    ["a ruling", (course) => ruleOn(course, "turn.move", { mark: 1 })],
    ["a new maximum", setTo({ marks: { turn: 3 } })],
    ["the gate was turned off", setTo({ gate: false })],
  ])("%s is refused, and keeps its text", async (_, change) => {
    const { course, form, open } = await reviewOf({ ann: "turn.move" });
    const typed = await form(ANN, { turn: "2", comment: "Mine." });
    await change(course);
    const before = decisionsOf(course, "ann");
    const { status, html, notices } = await open(ANN, typed);
    expect([status, decisionsOf(course, "ann")]).toEqual([409, before]);
    expect(notices[0]).toContain("ann has changed since you opened the page");
    const again = await open(ANN, formOn(html, "marks"));
    expect([again.status, lastDecision(course).marks.turn]).toEqual([200, 2]);
    expect(lastDecision(course).comment).toBe("Mine.");
  });

  test("new work keeps only what was typed, and not the old work's marks", async () => {
    const { course, form, open } = await reviewOf({ ann: "turn.move" });
    const typed = await form(ANN, { docs: "0.5" });
    await handIn(course, { ann: "" });
    const { html, notices } = await open(ANN, typed);
    expect(Object.fromEntries(formOn(html, "marks"))).toMatchObject({ turn: "", docs: "0.5" });
    expect(notices[0]).toContain("The work or its marks have changed since then.");
  });

  test("someone else's decision shows theirs beside what was typed", async () => {
    const { course, form, open } = await reviewOf({ ann: "turn.move" });
    const typed = await form(ANN, { turn: "2", docs: "" });
    await settle(course, "ann", { marks: { turn: 1 } });
    const { html } = await open(ANN, typed);
    expect(textsOf(html, 'tr class="differs"')).toEqual(["turn 1 2", "total 9 10"]);
    expect(html).not.toContain("data-enter");
    await open(ANN, formOn(html, "discard"));
    expect([decisionsOf(course, "ann").length, (await form(ANN)).get("turn")]).toEqual([1, "1"]);
  });

  test("the settings changed is kept, and saved on nothing", async () => {
    const { course, form, open } = await reviewOf({ ann: "" });
    const typed = await form(ANN, { comment: "Mine." });
    writeFileSync(join(course, "assignment.json"), '{"format": 1, "marks": {"turn": 3}}');
    const { status, html } = await open(ANN, typed);
    expect([status, textsOf(html, "pre")]).toEqual([409, ["comment: Mine."]]);
    await grade(course);
    expect([decisionsOf(course, "ann"), (await form(inWindowOf(typed))).get("comment")]).toEqual([
      [],
      "Mine.",
    ]);
  });
});

test("a form that does not say what it saw is refused", async () => {
  const { course, open } = await reviewOf({ ann: "" });
  expect((await open(ANN, new URLSearchParams({ turn: "1" }))).status).toBe(409);
  expect(decisionsOf(course, "ann")).toEqual([]);
});

test("a form that is sent twice is saved once", async () => {
  const { course, form, open } = await reviewOf({ ann: "" });
  const typed = await form(ANN, { turn: "1" });
  const [first, second] = await Promise.all([open(ANN, typed), open(ANN, typed)]);
  expect([second.url, decisionsOf(course, "ann").length]).toEqual([first.url, 1]);
  expect((await open(ANN)).notices).toEqual([]);

  typed.set("turn", "0");
  expect([(await open(ANN, typed)).status, await totals(course)]).toEqual([409, ["ann settled 9"]]);
});

test("a save can be undone, unless another has followed it", async () => {
  const { course, open, save } = await reviewOf({ ann: "" });
  const undoOn = ({ html }) => formOn(html, "Undo");
  const first = await save(ANN, { turn: "1" });
  const second = await save(ANN, { turn: "0" });
  expect((await open(ANN, undoOn(first))).notices[0]).toContain(
    "it cannot be undone, because something else has been saved since; reload the page",
  );
  const undone = await open(ANN, undoOn(second));
  expect(undone).toMatchObject({
    at: ANN,
    receipt: 'Undone. ann is back to "settled": 9 of 10 (turn from 0 to 1).',
  });
  expect(undone.html).not.toContain(">Undo<");
  await open(ANN, undoOn(second));
  expect([decisionsOf(course, "ann").length, await totals(course)]).toEqual([3, ["ann settled 9"]]);
});

test("only a settled student can be reopened, and not from a page that is out of date", async () => {
  const { course, open, form, save } = await reviewOf({ ann: "" });
  expect((await open(ANN)).html).not.toContain(">Reopen<");
  await save(ANN, { turn: "1" });
  const stale = await form(ANN, {}, "Reopen");
  await save(ANN, { turn: "0" });
  expect((await open(ANN, stale)).status).toBe(409);
  expect(await save(ANN, {}, "Reopen")).toMatchObject({
    at: ANN,
    receipt: "Reopened ann: 8 of 10.",
  });
  expect(await totals(course)).toEqual(["ann to do 8"]);
});

test.each([
  ["the first", (html) => formOn(html, "Keep this one"), "9"],
  ["the second", (html) => formOn(html, "Keep this one", { keep: "2" }), "8"],
  [
    "the form, which starts from the first",
    (html) => formOn(html, "marks", { docs: "0.5" }),
    "8.5",
  ],
])("after a merge, a clash is ended by %s", async (_, choose, total) => {
  const { course, open } = await reviewOf({ ann: "" });
  const other = folderOf();
  cpSync(course, other, { recursive: true });
  await settle(course, "ann", { marks: { turn: 1 } });
  await settle(other, "ann", { marks: { turn: 0 } });
  cpSync(other, course, { recursive: true });
  const { html } = await open(ANN);
  expect(textsOf(html, 'tr class="differs"')).toEqual(["turn 1 0", "total 9 8"]);
  expect(html.match(/name="keep" value="\d"/g).map((one) => one.at(-2))).toEqual(["1", "2"]);
  await open(ANN, choose(html));
  expect(await totals(course)).toEqual([`ann settled ${total}`]);
});

describe("a draft", () => {
  const draft = (form, edits, comment) => {
    const typed = new URLSearchParams(form);
    for (const [name, value] of Object.entries({ edits, comment })) typed.set(name, value);
    return typed;
  };

  test("saves nothing, outlasts a restart, is ignored by git, and goes when it is discarded", async () => {
    const { course, form, open } = await reviewOf({ ann: "", bo: "" });
    expect((await open(`${ANN}?draft`, draft(await form(ANN), 1, "Half"))).status).toBe(200);
    const later = await visit(course);
    expect((await later.open(ANN)).notices[0]).toContain("not saved yet");
    expect((await later.form(ANN)).get("comment")).toBe("Half");
    expect((await later.form("student/bo")).get("comment")).toBe("");
    expect(readFileSync(join(course, "students/.drafts/.gitignore"), "utf8")).toBe("*\n");
    expect((await later.save(ANN, {}, "discard")).notices).toEqual([]);
    expect(decisionsOf(course, "ann")).toEqual([]);
  });

  test("is one person's", async () => {
    const { form, open } = await reviewOf({ ann: "" });
    const blank = await form(ANN);
    await open(`${ANN}?draft`, draft(blank, 1, "Half"));
    jest.replaceProperty(process, "env", { ...process.env, USER: "someone else" });
    expect((await form(inWindowOf(blank))).get("comment")).toBe("");
  });

  test("does not replace a newer one, or follow the save that it came before", async () => {
    const { course, form, open } = await reviewOf({ ann: "" });
    const blank = await form(ANN);
    for (const [edits, text] of [
      [2, "Newer"],
      [1, "Older"],
      [2, "Same"],
    ])
      await open(`${ANN}?draft`, draft(blank, edits, text));
    expect((await form(inWindowOf(blank))).get("comment")).toBe("Newer");
    await open(ANN, draft(blank, 3, "Saved"));
    await open(`${ANN}?draft`, draft(blank, 3, "Late"));
    expect(readdirSync(join(course, "students/.drafts"))).toEqual([".gitignore"]);
  });

  test("goes once it is typed back, or saved from the page that it came back on", async () => {
    const { form, open, save } = await reviewOf({ ann: "" });
    const blank = await form(ANN);
    await open(`${ANN}?draft`, draft(blank, 1, "Half"));
    await open(`${ANN}?draft`, draft(blank, 2, ""));
    expect((await open(inWindowOf(blank))).notices).toEqual([]);
    await open(`${ANN}?draft`, draft(blank, 3, "Half"));
    await save(inWindowOf(blank));
    expect((await open(inWindowOf(blank))).notices).toEqual([]);
  });

  test("of one tab outlasts a save in another, and is only offered to the others", async () => {
    const { form, open } = await reviewOf({ ann: "" });
    const tabs = [await form(ANN), await form(ANN), await form(ANN)];
    await open(`${ANN}?draft`, draft(tabs[0], 1, "First"));
    await open(`${ANN}?draft`, draft(tabs[1], 1, "Second"));
    await open(ANN, tabs[2]);
    expect((await form(ANN)).get("comment")).toBe("");
    expect(textsOf((await open(ANN)).html, "q")).toEqual(["comment: First", "comment: Second"]);
    expect((await form(inWindowOf(tabs[0]))).get("comment")).toBe("First");
  });

  test("that has grown since another window took it over is kept when that one saves", async () => {
    const { form, open } = await reviewOf({ ann: "" });
    const first = await form(ANN, { window: "one" });
    await open(`${ANN}?draft`, draft(first, 1, "Ha"));
    const taken = await form(inWindowOf(first), { window: "two" });
    await open(`${ANN}?draft`, draft(first, 2, "Half"));
    await open(ANN, taken);
    expect((await form(inWindowOf(first))).get("comment")).toBe("Half");
  });
});

test("new work is shown against the settled work, until it is settled", async () => {
  const { course, open, save } = await reviewOf({ ann: "same\nturn.move\n" });
  await save(ANN, { docs: "0.5" });
  expect((await open(ANN)).html).not.toContain("Since the last decision");
  await handIn(course, { ann: "same\r\nnew\r\n" });
  const { html } = await open(ANN);
  expect(textsOf(html, 'tr class="differs"')).toEqual([
    "turn 0 2 2",
    "docs 0.5 1 0.5",
    "total 7.5 10 9.5",
  ]);
  expect(textsOf(html, 'div class="line (?:added|removed)"').slice(0, 2)).toEqual([
    "-turn.move",
    "2 +new",
  ]);
  await save(ANN);
  expect((await open(ANN)).html).not.toContain("Since the last decision");
});

test.each([
  [
    "has over 1,000 changed lines",
    { "ann/Die.ts": "new\n".repeat(1000) },
    "It has been rewritten.",
  ],
  ["has 1,000", { "ann/Die.ts": "new\n".repeat(999) }, "-old 1 +new"],
  ["cannot be opened", { "ann.zip": "not a zip" }, "The new work could not be opened."],
])("new work that %s is shown as such", async (_, download, words) => {
  const { course, open, save } = await reviewOf({ ann: "old" });
  await save(ANN);
  await grade(course, download);
  expect(textOf((await open(ANN)).html)).toContain(words);
});

test("earlier uploads and decisions each have a page, with the code as it then was", async () => {
  const { course, open, save } = await reviewOf({ ann: "first" });
  await save(ANN, { turn: "1" });
  await handIn(course, { ann: "second" });
  const codeOn = async (query) => textsOf((await open(`${ANN}?${query}`)).html, "code")[0];
  const queries = ["upload=1", "upload=2", `decision=${lastDecision(course).id}`];
  expect(await Promise.all(queries.map(codeOn))).toEqual(["first", "second", "first"]);
  expect(textOf((await open(ANN)).html)).toMatch(
    /UTC : turn 1\. Upload 2 : a plain folder.*Upload 1/,
  );
});

test("a field holds only a person's mark, and shows in grey what a blank counts as", async () => {
  const { course, open, form } = await reviewOf({ ann: "turn.move" });
  await ruleOn(course, "turn.move", { mark: 1 });
  await settle(course, "ann", { marks: { docs: 0.5 } });
  const fields = [...(await open(ANN)).html.matchAll(/value="(.*?)"\s+placeholder="(.*?)"/g)];
  expect(fields.map((match) => match.slice(1).join("/")).join(" ")).toBe("/1 /2 /2 /2 /1 0.5/1 /0");
  const { html } = await open(`${ANN}?draft`, await form(ANN, { die: "0" }));
  expect(JSON.parse(html)).toEqual({
    total: "4.5",
    blanks: { die: "1", player: "2", game: "2", methods: "0", turn: "0", docs: "0" },
  });
});

test("the earlier total, beside new work, is as a later ruling left it", async () => {
  const { course, open, save } = await reviewOf({ ann: "turn.move" });
  await save(ANN);
  await ruleOn(course, "turn.move", { mark: 2 });
  await handIn(course, { ann: "turn.move // a comment" });
  expect(textsOf((await open(ANN)).html, "tr")).toContain("total 10 10");
});

test("a finding stands under the line that it cites, in its own file, and the form links to it", async () => {
  const { course, open } = await reviewOf({ ann: "turn.move\r\nsecond\r\nthird" });
  const path = join(course, "students/ann/result.json");
  const saved = JSON.parse(readFileSync(path, "utf8"));
  const findings = [{ message: "Wrong.", file: "Player.ts", line: 2 }];
  const turn = saved.result.items[4];
  for (const part of [turn, turn.checks.find(({ id }) => id === "turn.move")])
    part.findings = findings;
  writeFileSync(path, JSON.stringify(saved));
  const { html } = await open(ANN);
  expect(textsOf(html, 'div class="line fault"')).toEqual(["2 second turn Wrong."]);
  expect(html).toMatch(/<a href="#(f1-2)">Player.ts:2<\/a>/);
  expect(html).toContain('class="line fault" id="f1-2"');
});
