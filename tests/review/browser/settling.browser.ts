import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { grade, settle, three } from "../../course/quick";
import { within } from "../../marker/solutions";
import { folderOf } from "../../support/helpers";
import { classOf, handIn, open, rowsOf } from "./browser";

let course, tab;
const ann = async () => (await rowsOf(course))[0];
async function start(options = {}, path = "student/ann") {
  tab = await open(course, options);
  await tab.go(path);
}
beforeEach(async () => {
  course = await classOf({ ann: "turn.move", bo: "", cy: " ", di: "player.even" });
});

/** Types, and waits until the server has it. */
const typeIn = ({ page, fill }, comment) =>
  Promise.all([page.waitForResponse("**/*?draft"), fill({ comment })]);

test.each([false, true])(
  "Back shows what stands now, so nothing is overwritten unseen, with the browser's cache %p",
  async (hasCache) => {
    await start({ hasCache });
    await tab.page.evaluate(() => {
      window.fetch = async () => ({ json: () => ({}) }); // Chromium keeps no page that has sent a draft.
    });
    await tab.fill({ turn: "1", adjust: "-1", comment: "Mine." });
    await tab.press("Enter");
    await settle(course, "ann", { comment: "Theirs." });
    await tab.page.goBack({ waitUntil: "commit" });
    await tab.page.locator("textarea", { hasText: "Theirs." }).waitFor();
    await tab.page.waitForLoadState();
    expect(await tab.values("turn", "adjust", "comment")).toEqual(["1", "-1", "Theirs."]);
    await tab.fill({ adjust: "" });
    await tab.press("Enter");
    expect([await tab.text("h1"), await ann()]).toEqual(["bo", "ann settled 9 Theirs."]);
  },
);

test("Back after a refused form shows the form, and a correction ends its draft", async () => {
  await start();
  await tab.fill({ turn: "7", comment: "Kept." });
  await tab.press("Enter");
  await tab.click("All students");
  await tab.page.goBack();
  expect(await tab.values("turn", "comment")).toEqual(["7", "Kept."]);
  await tab.fill({ turn: "1" });
  await tab.press("Enter");
  await tab.click("Back to ann");
  expect([await tab.page.locator(".notice:visible").count(), await ann()]).toEqual([
    0,
    "ann settled 9 Kept.",
  ]);
});

test.each(["Enter", "Space", "click"])("a double %s saves once, and skips nobody", async (way) => {
  await start();
  const { page } = tab;
  const { x, y } = await page.locator("#save:focus").boundingBox();
  const press = () => (way === "click" ? page.mouse.click(x + 9, y + 9) : page.keyboard.press(way));
  // The clock stands still, so the second press is a quick one however slow the machine is.
  await page.clock.setFixedTime(0x7fffffff);
  await Promise.all([page.waitForEvent("load"), press()]);
  await page.locator("#save:focus").waitFor();
  await press();
  await page.clock.setFixedTime(0x7fffffff + 1000);
  await tab.click("All students");
  expect((await rowsOf(course)).slice(0, 2)).toEqual(["ann settled 8", "bo to do 10"]);
});

test.each([
  "check your loop",
  "nice work; a 2 > 1?",
  "a",
  "51Nice and clear",
  "2 things",
  "10 out of 10",
])("typing %j outside the comment settles nobody", async (words) => {
  await start();
  await tab.page.locator("#save:focus").waitFor();
  await tab.page.keyboard.type(words);
  await tab.page.locator("#stray").waitFor();
  await tab.page.keyboard.press("Enter");
  expect(await tab.values("die", "player", "turn", "comment")).toEqual(["", "", "", ""]);
  await tab.press(">");
  expect([await tab.text("h1"), await ann()]).toEqual(["bo", "ann to do 8"]);
});

test("two windows under one login each keep their own draft", async () => {
  await start();
  const other = await tab.another();
  await other.go("student/ann");
  await typeIn(other, "A thought");
  await tab.page.reload();
  expect(await tab.values("comment")).toEqual([""]);
  await typeIn(tab, "Dropped.");
  await tab.page.reload();
  await tab.click("Discard");
  await typeIn(tab, "Quick.");
  await other.click("All students");
  expect((await other.table(".rows"))[0]).toContain("not saved");
  await other.click("ann");
  await other.page.locator("textarea", { hasText: "A thought" }).waitFor();
  expect([await other.values("comment"), await other.text(".other q")]).toEqual([
    ["A thought"],
    "comment: Quick.",
  ]);
  await tab.press("Enter");
  await other.page.reload();
  expect(await other.table(".compare")).toContain("comment|Quick.|A thought");
});

test("a draft that is corrected after a reload leaves no other behind", async () => {
  await start();
  await typeIn(tab, "Frist.");
  await tab.page.reload();
  await tab.fill({ comment: "First." });
  await tab.press("Enter");
  await tab.click("Back to ann");
  expect(await tab.page.locator(".notice:visible").count()).toBe(0);
});

test("Reopen with text typed is no clash, and keeps the text", async () => {
  await settle(course, "ann");
  await start();
  await typeIn(tab, "More.");
  await tab.click("Reopen");
  expect([await tab.page.locator(".compare").count(), await tab.values("comment")]).toEqual([
    0,
    ["More."],
  ]);
  await tab.press("Enter");
  expect(await ann()).toBe("ann settled 8 More.");
});

test("two people who make the same decision have settled it, on one server or after a merge", async () => {
  const clone = folderOf();
  cpSync(course, clone, { recursive: true });
  await start();
  for (const one of [course, clone]) await settle(one, "ann", { marks: { turn: 1 } });
  cpSync(clone, course, { recursive: true });
  expect(await ann()).toBe("ann settled 9");
  await tab.fill({ turn: "1" });
  await tab.press("Enter");
  expect([await tab.text("h1"), await ann()]).toEqual(["bo", "ann settled 9"]);
});

test("after a clash and then new work, both decisions and the changed lines are shown", async () => {
  const clone = folderOf();
  cpSync(course, clone, { recursive: true });
  await settle(course, "ann", { adjust: -1 });
  await settle(clone, "ann", { adjust: -2 });
  cpSync(clone, course, { recursive: true });
  await handIn(course, { ann: "mended" });
  await start();
  expect(await tab.table(".compare")).toEqual(
    expect.arrayContaining(["turn|0|0", "total|7|6", "turn|2", "total|9"]),
  );
  expect(await tab.text(".added code >> nth=0")).toBe("+mended");
});

test("Start and Next follow the list as it was shown, and lead back to it", async () => {
  await handIn(course, { ed: "docs.any" });
  await start({}, "?state=to+do&sort=-total");
  const visited = [];
  for (const typed of [{}, { adjust: "-5" }, {}, {}, {}, {}]) {
    await tab.fill(typed);
    await tab.press("Enter");
    visited.push(await tab.text("h1"));
  }
  expect(visited).toEqual(["bo", "cy", "ed", "ann", "di", "Snakes and Ladders"]);
  expect(await tab.values("state", "sort")).toEqual(["to do", "-total"]);
});

test("everyone with one total is settled at once, from its bar, and that is undone", async () => {
  await start({}, "");
  await tab.click("2 students with 10");
  await tab.click("Agree with the suggestions for 2 students");
  expect(await rowsOf(course)).toEqual([
    "ann to do 8",
    "bo settled 10",
    "cy settled 10",
    "di to do 3",
  ]);
  await tab.click("Undo");
  expect(await rowsOf(course)).toEqual(["ann to do 8", "bo to do 10", "cy to do 10", "di to do 3"]);
});

test("a search needs no special letters", async () => {
  const roster = "name,login\nŁukasz Nowak,ann\nCan Yıldız,bo\nCy O’Neil,cy\nDi Roe,di\n";
  writeFileSync(join(course, "roster.csv"), roster);
  await start({}, "");
  const found = [];
  for (const q of ["Lukasz", "Yildiz", "O'Neil"]) {
    await tab.fill({ q });
    await tab.press("Enter");
    found.push(...(await tab.page.locator("tbody th").allInnerTexts()));
  }
  expect(found).toEqual(["Łukasz Nowak", "Can Yıldız", "Cy O’Neil"]);
});

test("new work that cannot be opened is not shown as unchanged", async () => {
  await settle(course, "ann");
  await grade(course, { "ann/w.rar": "" });
  await start();
  expect(await tab.text(".lead")).toMatch(/The new work could not be opened[^:]*$/);
});

test("a form that is sent twice is saved once", async () => {
  await start();
  const addresses = await tab.page.evaluate(() => {
    const body = new URLSearchParams(new FormData(document.querySelector("#marks")));
    const send = async () => (await fetch(location.href, { method: "POST", body })).url;
    return Promise.all([send(), send()]);
  });
  expect(addresses).toEqual(Array(2).fill(expect.stringContaining("student/bo")));
  await tab.go("student/ann");
  expect(await tab.page.locator("a[href*=decision]").count()).toBe(1);
});

test.each([
  ["a blanked mark", "bo", { turn: "" }, "settled 10"],
  ["a blanked mark of a person's", "ann", { turn: "" }, "settled 8"],
  ["a bonus past the maximum", "bo", { adjust: "+2,5" }, "settled 10"],
  ["a 0 that closes the gate", "bo", { die: "0" }, "settled 4"],
  ["a mark behind that gate", "bo", { die: "0", turn: "2" }, "settled 6"],
  ["a mark that starts with 0", "bo", { player: "0", "player ": "0.5" }, "settled 8.5"],
  ["a mark that opens the gate", "di", { player: "1" }, "to do 9"],
])("the total on the page is the one that is saved: %s", async (_, who, values, expected) => {
  await settle(course, "ann", { marks: { turn: 1.5 } });
  await start({}, `student/${who}`);
  await tab.fill(values);
  await tab.page
    .locator("output", { hasText: new RegExp(`^${expected.split(" ").at(-1)}$`) })
    .waitFor();
  await tab.press("Enter");
  expect(await rowsOf(course)).toContain(`${who} ${expected}`);
});

test("a half-written comment outlasts a skip, a reload and a restart, until it is saved or discarded", async () => {
  await start();
  const kept = tab.page.waitForResponse((response) =>
    response.request().postData()?.includes("Half"),
  );
  await tab.fill({ turn: "1", comment: "Half" });
  await kept;
  await tab.page.keyboard.press("Escape");
  await tab.press(">");
  expect([await tab.text("h1"), await tab.values("comment")]).toEqual(["bo", [""]]);
  for (const away of [() => {}, () => tab.page.reload(), tab.restart]) {
    await away();
    await tab.go("student/ann");
    await tab.page.locator("textarea", { hasText: "Half" }).waitFor();
    expect([await tab.values("turn", "comment"), await tab.text("output")]).toEqual([
      ["1", "Half"],
      "9",
    ]);
  }
  expect([await tab.text("[role=alert]"), await ann()]).toEqual([
    expect.stringContaining("not saved yet"),
    "ann to do 8",
  ]);
  await tab.click("Discard");
  expect(await tab.values("turn", "comment")).toEqual(["", ""]);
  await tab.fill({ comment: "Whole." });
  await tab.press("Enter");
  await tab.click("Back to ann");
  expect(await tab.page.locator("[role=alert]").count()).toBe(0);
});

test("while the server keeps nothing, the page says so, and does not leave", async () => {
  await start();
  await tab.page.route("**/*?draft", (route) => route.abort());
  await tab.fill({ comment: "Last keys" });
  await tab.page.locator("#offline").waitFor();
  await tab.page.keyboard.press("Enter");
  expect([await tab.values("comment"), await ann()]).toEqual([["Last keys"], "ann to do 8"]);
});

test("a save says what changed, and can be undone; a settled student can be reopened", async () => {
  await start();
  await tab.fill({ turn: "1", comment: "One." });
  await tab.press("Enter");
  expect(await tab.text(".receipt")).toContain(
    "Settled ann: 9 of 10 (turn from 0 to 1; the comment changed).",
  );
  await tab.click("Undo");
  expect([await tab.text("h1"), await ann()]).toEqual(["ann", "ann to do 8"]);
  await tab.page.goBack();
  expect(await tab.page.locator(".receipt").count()).toBe(0);
  await tab.go("student/ann");
  await tab.fill({ turn: "2", comment: "Two." });
  await tab.press("Enter");
  await tab.click("Back to ann");
  await tab.click("Reopen");
  expect(await ann()).toBe("ann to do 10 Two.");
  await settle(course, "ann", { adjust: -1 });
  await tab.click("Undo");
  expect([await tab.text("[role=alert]"), await ann()]).toEqual([
    expect.stringContaining(
      "it cannot be undone, because something else has been saved since; reload the page",
    ),
    "ann settled 9 Two.",
  ]);
});

test.each([
  ["Save mine", "ann settled 10 Mine."],
  ["Keep this one", "ann settled 9 Theirs."],
])("a clash on one server shows both, and %s chooses", async (button, expected) => {
  await start();
  await settle(course, "ann", { marks: { turn: 1 }, comment: "Theirs." });
  await tab.fill({ turn: "2", comment: "Mine." });
  await tab.press("Enter");
  expect(await tab.table(".compare")).toEqual(
    expect.arrayContaining(["turn|1|2", "total|9|10", "comment|Theirs.|Mine."]),
  );
  expect([
    await tab.values("turn", "comment"),
    await tab.page.locator("[data-enter]").count(),
  ]).toEqual([["2", "Mine."], 0]);
  await tab.click(button);
  expect(await ann()).toBe(expected);
});

test("in a clash, the total of what was typed counts a blank as saving does", async () => {
  await start();
  await settle(course, "ann", { marks: { turn: 1 } });
  await tab.fill({ methods: "" });
  await tab.press("Enter");
  expect(await tab.table(".compare")).toContain("total|9|8");
  await tab.click("Save mine");
  expect(await ann()).toBe("ann settled 8");
});

test("a clash after a merge shows both, and a person chooses", async () => {
  const clone = folderOf();
  cpSync(course, clone, { recursive: true });
  await settle(course, "ann", { marks: { turn: 1 }, comment: "Here." });
  await settle(clone, "ann", { adjust: -1, comment: "There." });
  cpSync(clone, course, { recursive: true });
  await start();
  expect(await tab.table(".compare")).toEqual(
    expect.arrayContaining(["total|9|7", "comment|Here.|There."]),
  );
  await tab.click("Keep this one", 1);
  expect(await ann()).toBe("ann settled 7 There.");
  await tab.click("Undo");
  expect(await ann()).toBe("ann clash");
});

test("what is typed outlasts a result that is out of date, and is not saved on the old maxima", async () => {
  await start();
  await tab.fill({ comment: "Kept." });
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "marks": {"docs": 3}}');
  await tab.press("Enter");
  expect(await tab.text("main")).toMatch(/run snakes grade --course .*comment: Kept\./);
  await grade(course);
  await tab.go("student/ann");
  await tab.page.locator("textarea", { hasText: "Kept." }).waitFor();
  await tab.page.waitForLoadState();
  await tab.press("Enter");
  expect(await ann()).toBe("ann settled 10 Kept.");
});

test("new work is shown against the settled work, and earlier uploads and decisions open", async () => {
  const markup = "<img src=x><b>bold";
  await settle(course, "ann", { marks: { docs: 0.5 }, comment: "Mind the snakes." });
  await grade(course, within("ann", { "sl_game.ts": `${markup}\n` }));
  await handIn(course, { bo: "later" });
  await start();
  expect(await tab.table(".compare")).toEqual(
    expect.arrayContaining([
      "turn|0|2|2",
      "docs|0.5|1|0.5",
      "total|7.5|10|9.5",
      "comment|Mind the snakes.|-|Mind the snakes.",
    ]),
  );
  expect([await tab.text(".removed code"), await tab.text(".added code")]).toEqual([
    "-turn.move",
    `+${markup}`,
  ]);
  expect([await tab.text(".lead"), await tab.page.locator("img").count()]).toEqual([
    expect.stringContaining("Die.ts is the same"),
    0,
  ]);
  await tab.click("Upload 1");
  expect(await tab.page.locator(".line code").allInnerTexts()).toEqual(
    Object.values(three("turn.move")),
  );
  await tab.click("Back to the student");
  await tab.click("UTC");
  expect(await tab.text("main")).toMatch(
    /total 7.5 comment Mind the snakes. SLGame.ts 1 turn.move/,
  );
});

test("the class has real names, can be searched, sorted and filtered, and each row adds up", async () => {
  const roster = "name,login\nZoë Adams,ann\nBo Wu,bo\nCy Lee,cy\nDi Roe,di\nEd Ng,ed\n";
  writeFileSync(join(course, "roster.csv"), roster);
  await settle(course, "ann", { adjust: -1.5 });
  await settle(course, "bo", { adjust: 1 });
  await start({}, "");
  const names = async () => (await tab.table(".rows")).map((row) => row.split(" ")[0]).join();
  expect(await tab.table(".rows")).toEqual([
    "Bo Wu|settled|1|2|2|2|2|1|+1|10|the total is limited to 10",
    "Cy Lee|to do|1|2|2|2|2|1||10|",
    "Di Roe|to do|1|0|2|-|-|-||3|the gate is closed; without it the total would be 8",
    "Ed Ng|handed in nothing|||||||||",
    "Zoë Adams|settled|1|2|2|2|0|1|-1.5|6.5|",
  ]);
  await tab.click("total");
  expect(await names()).toBe("Ed,Di,Zoë,Bo,Cy");
  await Promise.all([
    tab.page.waitForEvent("load"),
    tab.page.selectOption("[name=state]", "settled"),
  ]);
  expect(await names()).toBe("Zoë,Bo");
  await tab.click("total");
  expect(await names()).toBe("Bo,Zoë");
  await tab.page.keyboard.type("/adams zoe");
  await tab.press("Enter");
  expect(await names()).toBe("Zoë");
});

test("a question is answered by choosing from the roster", async () => {
  const roster = "name,id\nAnn Lee,30\nJo Park,31";
  const course = await classOf({ 30: "", mail: "other" }, { "roster.csv": roster });
  const { page, go, click, text } = await open(course);
  await go();
  await click("mail");
  await page.selectOption("select[name=is]", { label: "Jo Park (31)" });
  await click("It is theirs");
  expect(await text(".receipt")).toMatch(/The work under \S*mail now belongs to Jo Park\./);
});
