// The items that a course adds, which a person marks with no suggestion.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { standingOf } from "../../tools/course/marks";
import { B, within } from "../marker/solutions";
import { command } from "../support/command";
import { folderOf } from "../support/helpers";
import { courseOf, review, studentIn, STYLE } from "./courses";
import { exported, grade, settle, sheet, three } from "./quick";

const standing = (course, who) => standingOf(studentIn(course, who));
async function marked(settings = { items: [STYLE] }) {
  const course = courseOf(settings);
  await grade(course, { ...within("ada", three("")), ...within("bo", three("die.range")) });
  return course;
}

test("nobody is settled or exported until the item has a mark", async () => {
  const course = await marked();
  await settle(course, "ada", { marks: { turn: 1 }, comment: "Nearly." });
  expect(standing(course, "ada")).toMatchObject({
    state: "to do",
    total: null,
    comment: "Nearly.",
  });
  const { lists } = await exported(course, { acceptSuggestions: true });
  expect(lists.flat(2)).toContain("ada is not settled, and has no mark for style");
  expect((await sheet(course, { acceptSuggestions: true }))[0].total).toBe("");

  await settle(course, "ada", { marks: { style: 1.5 } });
  expect((await sheet(course))[0]).toMatchObject({ state: "settled", style: "1.5", total: "10.5" });
  expect((await exported(course)).files.get("feedback/ada.txt")).toMatch(
    /^.*: 10.5 of 12 for ada\n[^]*style +1.5\/2 +Follows STYLE.md\n/,
  );
  await expect(settle(course, "ada", { marks: { style: 3 } })).rejects.toThrow("from 0 to 2");
});

test("it is under the gate", async () => {
  const course = await marked();
  expect(standing(course, "bo")).toMatchObject({ state: "to do", total: 4, max: 12 });
  await settle(course, "bo");
  expect((await exported(course)).files.get("feedback/bo.txt")).toMatch(
    /style +0\/2 +not inspected, because die earned 0/,
  );
  await settle(course, "bo", { marks: { die: 1 } });
  await settle(course, "bo");
  expect(standing(course, "bo")).toMatchObject({ state: "to do", total: null });
});

test("adding one later puts the class out of date, and then asks for its mark", async () => {
  const course = await marked({});
  await settle(course, "ada", { marks: { turn: 1 } });
  writeFileSync(join(course, "assignment.json"), JSON.stringify({ format: 1, items: [STYLE] }));
  await expect(settle(course, "ada")).rejects.toThrow("the settings have changed");
  await grade(course);
  expect(standing(course, "ada")).toMatchObject({ state: "changed", total: null });
  await settle(course, "ada", { marks: { style: 2 } });
  expect(standing(course, "ada")).toMatchObject({ state: "settled", total: 11 });
});

test("settle and the page say which mark is missing", async () => {
  const course = courseOf({ items: [STYLE] });
  const { stdout } = await command(["grade", folderOf(within("ada", B())), "--course", course]);
  expect(stdout).toMatch(
    /10 of 10 \(a person adds up to 2 more for style\)[^]*style +-\/2 +marked by a person: Follows/,
  );
  expect((await command(["settle", course, "ada"])).stdout).toMatch(
    /^Saved, but style must be given a mark, so ada is to do: no total yet .*as in style=2\.\n$/,
  );
  const { address, stop } = await review(course);
  try {
    const post = async (style) => {
      const page = await (await fetch(`${address}student/ada`)).text();
      expect(page).toMatch(/id="style"[^]*Follows STYLE.md/);
      const body = new URLSearchParams({ seen: /name="seen" value="(.*?)"/.exec(page)[1], style });
      return (await fetch(`${address}student/ada`, { method: "POST", body })).text();
    };
    expect(await post("")).toContain("style must be given a mark, so ada is still to do");
    expect(await post("0")).toContain("Settled ada: 10 of 12");
  } finally {
    await stop();
  }
});
