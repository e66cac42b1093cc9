// The files under students/: what may be deleted, damaged, cut short or merged.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs, { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../../tools/files/lock";
import { MODEL, within } from "../marker/solutions";
import { folderOf, SNAKES } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, settle, three, totals, workFolder } from "./quick";

workFolder.isWritten = true;

const CLASS = folderOf({ ...within("ann", three("turn.move\n")), ...within("bo", three("\n")) });
const withheld = async (course) => (await exported(course)).lists[0][1];
const copyOf = (course, copy = folderOf()) => (cpSync(course, copy, { recursive: true }), copy);

let course;
beforeEach(async () => {
  course = courseOf();
  await grade(course, CLASS);
  await settle(course, "ann", { marks: { turn: 1 }, comment: "Close.\nVery." });
  await settle(course, "bo");
});
const SETTLED = ["ann settled 9", "bo settled 10"];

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
    await grade(clone, within("cy", three("")), within("bo", three(i ? "turn.move" : "other")));
    await grade(clone, within(`Al_${i}_assignsubmission_file`, three(i ? "turn.move" : "")));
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

test("work that is over the limit of a text file is kept and exported", async () => {
  const notes = Array.from({ length: 60 }, (_, i) => [`cy/${i}.txt`, "x".repeat(190_000)]);
  await grade(course, { ...within("cy", three("")), ...Object.fromEntries(notes) });
  expect(await totals(course)).toEqual([...SETTLED, "cy to do 10"]);
});
