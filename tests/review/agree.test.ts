// Agreeing with many suggestions at once.

import { isRoutine } from "../../tools/course/agree";
import { notesOf, withNotes } from "../../tools/marker/result";
import { courseOf, decisionsOf, studentIn, STYLE } from "../course/courses";
import { agree, grade, handIn, ruleOn, settle, totals } from "../course/quick";
import { formOn, reviewOf, textOf, textsOf, visit } from "./pages";

const offer = (number) =>
  `Agree with the suggestions for ${number} student${number > 1 ? "s" : ""}`;

test("it settles those in the list that is shown, under one name, and is undone as one", async () => {
  const { course, open, form } = await reviewOf({ al: "", bo: "", cy: "", di: "turn.move" });
  jest.replaceProperty(process, "env", { ...process.env, USER: "ta" });
  const done = await open("", await form("?total=10", {}, offer(3)));
  expect(done.receipt).toBe("Settled 3 students, with the suggested marks. Undo");
  expect(await totals(course)).toEqual([
    "al settled 10",
    "bo settled 10",
    "cy settled 10",
    "di to do 8",
  ]);
  expect(decisionsOf(course, "bo")).toMatchObject([{ who: "ta", marks: {}, stood: { total: 10 } }]);

  await settle(course, "cy", { adjust: -1 });
  const later = await visit(course);
  expect(textOf((await later.open("")).html)).toMatch(/ta, .* agreed for 2 students at once/);
  expect((await later.save("", {}, "Undo that")).receipt).toContain("for the 2 students");
  expect(await totals(course)).toEqual([
    "al to do 10",
    "bo to do 10",
    "cy settled 9",
    "di to do 8",
  ]);
});

test("it leaves out whoever has changed since the page was shown, and is safe to send twice", async () => {
  const { course, open, form } = await reviewOf({ al: "", bo: "", cy: "" });
  const all = await form("", {}, offer(3));
  await handIn(course, { bo: "turn.move", di: "" });
  await settle(course, "cy", { reopen: true });
  const [first, second] = [await open("", all), await open("", all)];
  expect([first.receipt, second.url]).toEqual([
    expect.stringMatching(/^Settled 1 .*Did not settle 2/),
    first.url,
  ]);
  expect(await totals(course)).toEqual([
    "al settled 10",
    "bo to do 8",
    "cy to do 10",
    "di to do 10",
  ]);
});

test("it is not offered for a question, changed work, or a page with typed words", async () => {
  const course = courseOf();
  await handIn(course, { al: "", bo: "", cy: "", di: "die.range" });
  await settle(course, "bo");
  await handIn(course, { bo: "again" });
  await grade(course, { "eve/a/Die.ts": "1", "eve/b/Die.ts": "2", "gus/Die.ts": "" });
  const { open, form } = await visit(course);
  await open("student/cy?draft", await form("student/cy", { comment: "Hm", edits: "1" }));
  expect(formOn((await open("")).html, offer(1)).get("students")).toMatch(/^al \S+$/);
});

test("work that needs attention, or has an item with no mark, is not routine", async () => {
  const [course, withItem] = [courseOf(), courseOf({ items: [STYLE] })];
  for (const one of [course, withItem]) await handIn(one, { al: "" });
  const al = studentIn(course, "al");
  const listed = { ...al, result: withNotes(al.result, notesOf("copy", ["a copy"])) };
  expect([al, listed, studentIn(withItem, "al")].map(isRoutine)).toEqual([true, false, false]);
});

test("it leaves out whoever is behind the gate, or has an item that could not be inspected", async () => {
  const course = courseOf();
  await handIn(course, { al: "die.range", bo: "game.runs methods.plays turn.plays", cy: "" });
  await ruleOn(course, "game.runs", { mark: 2 });
  await agree(course);
  expect(await totals(course)).toEqual(["al to do 4", "bo to do", "cy settled 10"]);
});

test("the spread has a bar for each total, which leads to its students", async () => {
  const { open } = await reviewOf({ al: "", bo: "", cy: "turn.move" });
  const { html } = await open("");
  const bars = [...html.matchAll(/href="[^"]*(\?total=\d+)"><title>(.*?)<[^]*?height="(\d+)"/g)];
  expect(bars.map((bar) => bar.slice(2))).toEqual([
    ["2 students with 10", "56"],
    ["1 student with 8", "28"],
  ]);
  expect(textsOf((await open(bars[1][1])).html, 'th scope="row"')).toEqual(["cy"]);
});
