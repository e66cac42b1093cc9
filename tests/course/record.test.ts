// The files under students/: what may be deleted, damaged, cut short or merged.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs, { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../tools/files/lock";
import { MODEL, within } from "../grader/solutions";
import { folderOf, SNAKES } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, settle, three, totals } from "./quick";

const CLASS = folderOf({ ...within("ann", three("turn.legal\n")), ...within("bo", three("\n")) });
const withheld = async (course) => (await exported(course)).lists[0][1];
const onlyFile = (...path) => join(...path, readdirSync(join(...path))[0]);
const copyOf = (course, copy = folderOf()) => (cpSync(course, copy, { recursive: true }), copy);

let course, ann;
beforeEach(async () => {
  course = courseOf();
  ann = join(course, "students/ann");
  await grade(course, CLASS);
  await settle(course, "ann", { marks: { turn: 1 }, comment: "Close.\nVery." });
  await settle(course, "bo");
});
const SETTLED = ["ann settled 9", "bo settled 10"];

test("the same download is stored once, and earlier work is kept", async () => {
  expect((await grade(course, CLASS)).notes).toEqual([expect.stringContaining("0 marked now")]);
  expect((await grade(course, within("ann", three("new")))).notes).toContain(
    "other work has replaced that of ann",
  );
  const texts = readdirSync(join(ann, "uploads")).map(
    (name) => JSON.parse(readFileSync(join(ann, "uploads", name), "utf8")).sources.files["Die.ts"],
  );
  expect(texts).toEqual(["turn.legal\n", "new"]);
});

test("work that is over the limit of a text file is kept and exported", async () => {
  const notes = Array.from({ length: 60 }, (_, i) => [`cy/${i}.txt`, "x".repeat(190_000)]);
  await grade(course, { ...within("cy", three("")), ...Object.fromEntries(notes) });
  expect(await totals(course)).toEqual([...SETTLED, "cy to do 10"]);
});

const edit = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));

test.each([
  ["deleted", (path) => rmSync(path)],
  ["cut short", (path) => edit(path, /"result".*/, "")],
  ["from another marker", (path) => edit(path, '"marker":"', "$&0")],
  ["given a mark above the maximum", (path) => edit(path, '"marks":1', '"marks":7')],
])("a result that is %s holds up its student, until grade makes it again", async (_, change) => {
  const before = (await exported(course)).files;
  change(join(ann, "result.json"));
  rmSync(join(ann, "work/Die.ts"));
  const refusal = new RegExp(`^ann is out of date: .*; run snakes grade --course ${course}$`);
  await expect(settle(course, "ann")).rejects.toThrow(refusal);
  expect(await withheld(course)).toEqual([expect.stringMatching(refusal)]);
  expect(await totals(course)).toEqual(["ann out of date", SETTLED[1]]);
  await grade(course);
  expect((await exported(course)).files).toEqual(before);
  expect(existsSync(join(ann, "work/Die.ts"))).toBe(true);
});

test.each([
  ["decisions", '"turn": 1', '"turn": 10', 'it gives 10 for "turn", which is out of 2'],
  ["decisions", '"turn": 1', '"trun": 1', '"trun" is not an item'],
  ["decisions", /"comment.*/s, "", "it is damaged"],
  ["decisions", '"format": 3', '"format": 4', "it is in format 4"],
  ["uploads", /"sources.*/s, "", "it is damaged"],
  ["uploads", '"format": 3', '"format": 4', "it is in format 4"],
  ["", '"format":3', '"format":4', "it is in format 4"],
])("in %j, %s changed to %j holds up one student, and stays", async (folder, from, to, why) => {
  const path = folder ? onlyFile(ann, folder) : join(ann, "result.json");
  edit(path, from, to);
  const text = readFileSync(path, "utf8");
  await grade(course, CLASS);
  await expect(settle(course, "ann")).rejects.toThrow(`ann is held up by ${path}: ${why}`);
  expect(await totals(course, {})).toEqual(["ann damaged", SETTLED[1]]);
  expect(readFileSync(path, "utf8")).toBe(text);
});

test("a student whose uploads are gone is named, and comes back with their download", async () => {
  rmSync(join(ann, "uploads"), { recursive: true });
  expect(await withheld(course)).toEqual([expect.stringContaining("has decisions but no work")]);
  await grade(course, CLASS);
  expect(await totals(course, {})).toEqual(SETTLED);
});

test("a grade that stops at any change to a file gives no old mark, and is finished by the next", async () => {
  const download = folderOf({ ...within("ann", three("new")), ...within("cy", three("")) });
  const undisturbed = copyOf(course);
  await grade(undisturbed, download);
  const expected = (await exported(undisturbed, { acceptSuggestions: true })).files;
  let stops = 0;
  // The first write puts the note of the download's path in place.
  for (let allowed = 1, left = 0; left <= 0; allowed++, stops++) {
    const copy = copyOf(course);
    left = allowed;
    for (const name of ["writeFileSync", "rmSync"]) {
      const real = fs[name];
      jest.spyOn(fs, name).mockImplementation((...args) => {
        if (left-- > 0) return real(...args);
        throw new Error("stopped");
      });
    }
    await grade(copy, download).catch((error) => expect(error.message).toBe("stopped"));
    jest.restoreAllMocks();
    expect(await totals(copy, {})).not.toContain(SETTLED[0]);
    await grade(copy);
    expect((await exported(copy, { acceptSuggestions: true })).files).toEqual(expected);
  }
  expect(stops).toBeGreaterThan(15);
});

test("a roster that comes later joins two students, and taking it away parts them", async () => {
  await grade(course, within("a-codes", three("mail")));
  const roster = join(course, "roster.csv");
  writeFileSync(roster, "name,github\nAnn,a-codes\nBo,\n");
  expect(await totals(course, {})).toEqual(["ann out of date", SETTLED[1]]);
  await grade(course);
  expect(await totals(course, {})).toEqual(["ann changed", SETTLED[1]]);
  expect(existsSync(join(course, "students/a-codes/work"))).toBe(false);
  await settle(course, "ann", { marks: { turn: 0 } });
  rmSync(roster);
  await grade(course);
  expect(await totals(course, {})).toEqual(["a-codes settled 8", ...SETTLED]);
});

test.each(["true", "false"])("two clones merge, with core.autocrlf=%s", async (autocrlf) => {
  const settings = [`core.autocrlf=${autocrlf}`, "user.name=a", "user.email=a@example.invalid"];
  const git = (cwd, ...args) =>
    execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], {
      cwd,
      stdio: "pipe",
    });
  const commit = (cwd) => (git(cwd, "add", "-A"), git(cwd, "commit", "-m", "Mark"));
  git(course, "init");
  commit(course);
  const clones = [folderOf(), folderOf()];
  for (const [i, clone] of clones.entries()) {
    git(course, "clone", course, clone);
    expect(await totals(clone, {})).toEqual(SETTLED);
    await settle(clone, "ann", { marks: { turn: i / 2 } });
    // Both mark one download, each marks other work of bo's, and each meets one of two namesakes.
    await grade(clone, within("cy", three("")), within("bo", three(i ? "turn.legal" : "other")));
    await grade(clone, within(`Al_${i}_assignsubmission_file`, three(i ? "turn.legal" : "")));
    await settle(clone, "Al");
    commit(clone);
  }
  const [merged] = clones;
  git(merged, "pull", "--no-rebase", "--no-edit", clones[1]);
  await grade(merged);
  expect(await totals(merged)).toEqual([
    "Al (0) settled 10",
    "Al (1) settled 8",
    "ann clash",
    "bo changed 8",
    "cy to do 10",
  ]);
  const clash = /ann has a clash: \(1\) .* gave 8 of 10: turn 0, .*; \(2\) .* gave 8.5 of 10/;
  expect((await withheld(merged))[0]).toMatch(clash);
  await expect(settle(merged, "ann")).rejects.toThrow(clash);
  await expect(settle(merged, "ann", { keep: 3 })).rejects.toThrow("2 decisions to choose from");
  await settle(merged, "ann", autocrlf === "true" ? { keep: 2 } : { marks: { turn: 0.5 } });
  expect(await totals(merged, {})).toContain("ann settled 8.5");
});

test("mail that a second assistant marks too does not undo what came after it", async () => {
  const other = copyOf(course);
  const mail = within("ann", three("mail"));
  await grade(course, mail);
  await grade(course, within("ann", three("player.even")));
  await grade(other, mail);
  cpSync(other, course, { recursive: true });
  await grade(course);
  expect(await totals(course)).toContain("ann changed 4");
});

test("an upload is later than those before it, even if the clock has gone back", async () => {
  jest.spyOn(Date, "now").mockReturnValue(1000);
  await grade(course, within("bo", three("turn.legal")));
  expect(await totals(course)).toContain("bo changed 8");
});

test("the line ends of the instructor's files make no difference", async () => {
  const tested = courseOf({ marks: { tests: 1 } }, { "tests/a.test.ts": "a\nb\n" });
  await grade(tested, CLASS);
  for (const name of ["tests/a.test.ts", "boardConfig.txt"])
    edit(join(tested, name), /\n/g, "\r\n");
  expect((await grade(tested)).notes).toEqual([expect.stringContaining("0 marked now")]);
});

test("a second marking waits for the first", async () => {
  const download = folderOf(within("cy", MODEL()));
  const second = await withLock(join(course, "students/.marking"), async () => {
    const child = spawn(process.execPath, [SNAKES, "grade", download, "--course", course]);
    expect(`${await once(child.stderr, "data")}`).toContain("waiting for another snakes grade");
    expect(readdirSync(join(course, "students"))).not.toContain("cy");
    return child;
  });
  await once(second, "exit");
  expect(readdirSync(join(course, "students")).join()).toBe(".gitattributes,.gitignore,ann,bo,cy");
});
