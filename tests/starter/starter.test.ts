// The starter, as a student uses it, and the autograder.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readCourse } from "../../tools/course/settings";
import { CLASS_ZIP, zipEntries } from "../../tools/lms/download/entries";
import { handoutFiles } from "../../tools/starter/handout";
import { courseOf } from "../course/courses";
import { command } from "../support/command";
import { expectRefusal, folderOf } from "../support/helpers";

const read = (...path) => readFileSync(join(...path), "utf8");

describe("the instructor's own words and files", () => {
  const filesOf = (files) => handoutFiles(readCourse(courseOf({ due: "1 March" }, files)));

  test.each([
    [
      "\ufeffWelcome, {{first}}. $&\r\n",
      "# Assignment: Snakes and Ladders\n\n**Due: 1 March**\n\nWelcome, {{first}}. $&\n\nWrite",
    ],
    ["# Week 3\n\nWelcome.", "# Week 3\n\nWelcome.\n\n**Due: 1 March**\n\nWrite"],
  ])("intro.md opens the README: %j", (intro, opening) => {
    expect(filesOf({ "intro.md": intro }).get("README.md").slice(0, opening.length)).toBe(opening);
  });

  test.each([
    ["handout/readme.md", "the starter has its own README.md; put your words in intro.md"],
    ["handout/Die.ts", "the starter has its own Die.ts"],
    ["handout/tests", "the starter has its own tests/"],
    ["handout/Die.ts/a", "the starter has its own Die.ts"],
    ["handout/aux.txt", "Windows cannot hold this file"],
    ["handout", "it is a file"],
  ])("%s is refused", (path, message) => {
    expect(() => filesOf({ [path]: "mine" })).toThrow(message);
  });

  test("a name in handout/ may start as one of the starter's does, but not differ only in case", () => {
    expect(filesOf({ "handout/Die.ts.md": "" }).has("Die.ts.md")).toBe(true);
    const twins = { "handout/a.md": "", "handout/A.md": "" };
    if (process.platform === "linux") expect(() => filesOf(twins)).toThrow("Windows cannot hold");
  });

  test("a zip has the same files as a folder, with those of handout/ byte for byte", async () => {
    const picture = Buffer.from([0x89, 0, 0xff, 13, 10]);
    const course = courseOf({}, { "handout/img/logo.png": picture, "handout/.DS_Store": "" });
    const zip = join(folderOf(), "starter.zip");
    expect((await command(["handout", zip, "--course", course])).status).toBe(0);
    const entries = await zipEntries(zip, CLASS_ZIP);
    const usual = filesOf({});
    const added = entries.filter(({ path }) => !usual.has(path.join("/")));
    expect(added.map(({ path }) => path)).toEqual([["img", "logo.png"]]);
    expect(await added[0].read()).toEqual(picture);
    expectRefusal(await command(["handout", zip]), "starter.zip: it already exists");
  });
});

test("init's next command can be pasted", async () => {
  const { stdout } = await command(["init", "my course"], { cwd: folderOf() });
  expect(stdout).toContain('snakes handout starter.zip --course "my course"');
});

test("handout and autograder never overwrite a file", async () => {
  const folder = folderOf({ "Player.ts": "mine" });
  expectRefusal(await command(["handout", folder]), "Player.ts: it already exists");
  expectRefusal(await command(["autograder", join(folder, "Player.ts")]), "it already exists");
  expect([readdirSync(folder), read(folder, "Player.ts")]).toEqual([["Player.ts"], "mine"]);
});
