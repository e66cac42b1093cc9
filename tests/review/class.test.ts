// The class page, and the order in which students come.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { courseOf } from "../course/courses";
import { grade, handIn, settle } from "../course/quick";
import { reviewOf, textOf, textsOf, visit } from "./pages";

const ROSTER = "name,login\nZoë Adams,ann\nBo Ng,bo\nCy Wu,cy\nDi Roe,di\nEd Fox,ed";
const CLASS = { ann: "turn.move", bo: "die.range", cy: "turn.move docs.any", di: "" };
const rowsOn = ({ html }) => textsOf(html, "tr").slice(1);
const namesOn = ({ html }) => textsOf(html, 'th scope="row"');

test("each row has a student's state and marks, and the page says how many are left", async () => {
  const { course, open } = await reviewOf(CLASS, { files: { "roster.csv": ROSTER } });
  await settle(course, "di", { adjust: 2 });
  writeFileSync(join(course, "students/cy/result.json"), "{");
  const page = await open("");
  expect(rowsOn(page)).toEqual([
    "Bo Ng to do 0 2 2 - - - 4 the gate is closed; without it the total would be 9",
    expect.stringMatching(/^Cy Wu out of date Cy Wu is out of date/),
    "Di Roe settled 1 2 2 2 2 1 +2 10 the total is limited to 10",
    "Ed Fox handed in nothing",
    "Zoë Adams to do 1 2 2 2 0 1 8",
  ]);
  expect(textsOf(page.html, 'td class="n lost"')).toEqual(["0", "0"]);
  expect(textOf(page.html)).toContain("3 of 4 to do Start");
  expect((await open("student/cy")).status).toBe(409);
  expect((await open("next/")).at).toBe("student/bo");
});

test("it can be searched, filtered and sorted, and the commonest fault comes first", async () => {
  const { open } = await reviewOf(CLASS, { files: { "roster.csv": ROSTER } });
  const found = async (query) =>
    namesOn(await open(`?${query}`))
      .map((name) => name[0])
      .join("");
  const queries = {
    "q=ADAMS, zoe": "Z",
    "q=ann": "Z",
    "q=zoe wu": "",
    "state=to do": "BCDZ",
    "sort=total": "EBCZD",
    "sort=-total": "DZCBE",
    "sort=-name": "ZEDCB",
    "sort=state": "EBCDZ",
    "sort=turn": "BECZD",
  };
  for (const [query, initials] of Object.entries(queries))
    expect([query, await found(query)]).toEqual([query, initials]);
  const faults = textsOf((await open("")).html, "li").map((text) => text.split(":")[0]);
  expect(faults).toEqual(["2 turn", "1 die", "1 docs"]);
});

test("a student's page follows a new roster, and work that came after the review began", async () => {
  const { course, open } = await reviewOf({ ann: "old" });
  writeFileSync(join(course, "roster.csv"), ROSTER);
  expect(textsOf((await open("student/ann")).html, "h1")).toEqual(["Zoë Adams"]);
  await handIn(course, { ann: "new" });
  expect(textsOf((await open("student/ann")).html, "code")[0]).toBe("new");
  await handIn(course, { bo: "" });
  expect((await open("student/bo")).status).toBe(200);
});

test("the shares part the class, each goes only to its own, and they stay put", async () => {
  const names = [..."abcdefghijkl"];
  const { course } = await reviewOf(Object.fromEntries(names.map((name) => [name, ""])));
  const shares = [];
  for (const part of [1, 2, 3]) shares.push(await visit(course, "--share", `${part}/3`));
  const listed = () => Promise.all(shares.map(async ({ open }) => namesOn(await open(""))));
  const before = await listed();
  expect([before.flat().sort(), before.every((share) => share.length > 0)]).toEqual([names, true]);
  for (const [i, { open }] of shares.entries()) {
    const visited = [];
    for (
      let page = await open("next/");
      page.at !== "";
      page = await open(`next/${visited.at(-1)}`)
    )
      visited.push(page.at.replace("student/", ""));
    expect(visited).toEqual(before[i]);
  }
  await handIn(course, { al: "" });
  const after = await listed();
  expect(after.map((share) => share.filter((name) => name !== "al"))).toEqual(before);
  expect(after.flat()).toHaveLength(13);
});

test("late work is tagged on the class page, on the student's, and in their history", async () => {
  const course = courseOf();
  await grade(course, { "ann_LATE_1_5_Die.ts": "", "bo_2_6_Die.ts": "" });
  const { open } = await visit(course);
  expect(rowsOn(await open("")).map((row) => / late /.test(row))).toEqual([true, false]);
  const timesLate = async (name) => textOf((await open(`student/${name}`)).html).match(/\blate\b/g);
  expect([await timesLate("ann"), await timesLate("bo")]).toEqual([["late", "late", "late"], null]);
});
