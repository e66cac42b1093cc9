// Whose work is whose, when a course is marked more than once.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placesFor } from "../../tools/course/places";
import { readStudent } from "../../tools/course/records";
import { MODEL, within } from "../grader/solutions";
import { folderOf, SNAKES, snakes } from "../helpers";
import { courseOf } from "./courses";

const student = (id, lmsId) => ({
  id,
  lmsId,
  origin: lmsId && { system: "Canvas", name: id, id: lmsId },
});

// prettier-ignore
test.each([
  ["a name in another case", [["Ann"]], [["ann"]], ["Ann"]],
  ["a name with its accent stored apart", [["Zo\u00eb"]], [["Zoe\u0308"]], ["Zo\u00eb"]],
  ["two names that differ in case", [["Ann"]], [["ann"], ["Ann"]], ["ann-2", "Ann"]],
  ["a folder named by the LMS's id", [["leeal", "103"]], [["103"]], ["leeal"]],
  ["a name that could be two students", [["Ann"], ["ANN"]], [["ann"]], ["ann-2"]],
  ["one name under another id", [["leeal", "103"]], [["leeal", "104"]], ["leeal (104)"]],
  ["one id under another name", [["leeal", "103"]], [["wual", "103"]], ["leeal"]],
])("%s", (_, kept, sent, folders) => {
  const places = kept.map(([id, lmsId]) => ({
    folder: id,
    marked: { result: { id }, origin: student(id, lmsId).origin },
  }));
  const chosen = placesFor(sent.map((who) => student(...who)), places);
  expect([...chosen.keys()].map(({ folder }) => folder)).toEqual(folders);
});

test("a later upload of one corrected file is marked with the files that were kept", () => {
  const course = courseOf();
  const grade = (files) => snakes(["grade", folderOf(files), "--course", course]);
  const on = (day, files, who = "1-9 - Al Lee") =>
    within(`${who} - Sep ${day}, 2024 926 PM`, files);
  expect(grade(on(24, { ...MODEL(), "Die.ts": "" })).stderr).not.toContain("new to");
  const late = { ...on(25, { "die.ts": MODEL()["Die.ts"] }), ...on(25, MODEL(), "2-9 - Bo Wu") };
  expect(grade(late).stderr).toMatch(/new to the course: Bo Wu\.\n.*replaced that of Al Lee\./);
  const { result, sources } = readStudent(course, "Al Lee").marked;
  expect([result.total, result.attention, Object.keys(sources.files)]).toEqual([
    10,
    ["took Player.ts and SLGame.ts from an earlier upload"],
    ["Player.ts", "SLGame.ts", "die.ts"],
  ]);
  expect(grade(late).stderr).toMatch(/^.*0 marked now.*\n$/);
});

test("an archive that someone has unpacked stays marked when it is downloaded again", () => {
  const course = courseOf();
  const packed = { "cy_3_30_work.rar": "" };
  const totals = [packed, { ...packed, ...within("cy_3_30_work", MODEL()) }, packed].map(
    (files) => {
      snakes(["grade", folderOf(files), "--course", course]);
      return readStudent(course, "cy").marked.result.total;
    },
  );
  expect(totals).toEqual([null, 10, 10]);
});

test("a second marking waits for the first, and not for one that was killed", async () => {
  const course = courseOf();
  const signOf = (pid) => join(course, `.busy.x.${pid}.tmp`);
  const ended = spawn(process.execPath, ["-v"]);
  await once(ended, "exit");
  for (const pid of [process.pid, ended.pid]) writeFileSync(signOf(pid), "");
  const second = spawn(process.execPath, [
    SNAKES,
    "grade",
    folderOf(within("ann", MODEL())),
    "--course",
    course,
  ]);
  expect(`${await once(second.stderr, "data")}`).toContain(`remove ${signOf(process.pid)}`);
  expect(readdirSync(course)).not.toContain("students");
  rmSync(signOf(process.pid));
  await once(second, "exit");
  expect(readdirSync(course)).toEqual(["assignment.json", "boardConfig.txt", "students"]);
});
