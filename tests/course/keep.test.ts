// Whose work is whose, when a course is marked more than once.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placesFor } from "../../tools/course/places";
import { ownCode, readStudent } from "../../tools/course/records";
import { uploadOf, withUpload } from "../../tools/course/uploads";
import { findSubmissions } from "../../tools/grader/collect/find";
import { readSources } from "../../tools/grader/collect/sources";
import { mapFiles, MODEL, within } from "../grader/solutions";
import { folderOf, SNAKES, snakes } from "../helpers";
import { courseOf } from "./courses";

const student = (id, lmsId, fingerprint = "new") => ({
  id,
  lmsId,
  fingerprint,
  origin: lmsId && { system: "Canvas", name: id, id: lmsId },
});

// prettier-ignore
test.each([
  ["a name in another case", [["Ann"]], [["ann"]], ["Ann"]],
  ["a name with its accent stored apart", [["Zo\u00eb"]], [["Zoe\u0308"]], ["Zo\u00eb"]],
  ["two names that differ in case", [["Ann"]], [["ann"], ["Ann"]], ["ann-2", "Ann"]],
  ["a folder named by the LMS's id", [["leeal", "103"]], [["103"]], ["leeal"]],
  ["a name that could be two students", [["Ann"], ["ANN"]], [["ann"]], ["ann-2"]],
  ["an LMS id that a folder was named by", [["103"]], [["leeal", "103"]], ["103"]],
  ["namesakes, of whom one was marked alone", [["Jo", "", "b"]], [["Jo (A)", "", "a"], ["Jo (B)", "", "b"]], ["Jo (A)", "Jo"]],
  ["one of two namesakes, marked alone", [["Jo (A)", "", "a"], ["Jo (B)", "", "b"]], [["Jo", "", "b"]], ["Jo (B)"]],
  ["one name under another id", [["leeal", "103"]], [["leeal", "104"]], ["leeal (104)"]],
  ["one id under another name", [["leeal", "103"]], [["wual", "103"]], ["leeal"]],
])("%s", (_, kept, sent, folders) => {
  const places = kept.map(([id, lmsId, upload = "old"]) => ({
    folder: id,
    marked: { result: { id }, uploads: [upload], origin: student(id, lmsId).origin },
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
    ["took Player.ts and SLGame.ts from an earlier upload; the latest has die.ts"],
    ["Player.ts", "SLGame.ts", "die.ts"],
  ]);
  expect(grade(late).stderr).toMatch(/^.*0 marked now.*\n$/);
});

describe("after a run of downloads, the work that stands", () => {
  const three = (text) => ({ "Die.ts": text, "Player.ts": text, "SLGame.ts": text });
  const canvas = (rank, files, who = "cy_3") =>
    mapFiles(files, (name, text) => [`${who}_${rank}_${name}`, text]);
  const moodle = (files) => within("Cy_3_assignsubmission_file", files);
  const [RAR, UNPACKED] = [{ "hw.rar": "r" }, { "hw.rar": "r", ...within("hw", three("r")) }];
  const NOT_MARKED = "not marked";

  // Each file's text says which upload it is from.
  // prettier-ignore
  test.each([
    ["a correction, marked before the first upload", [canvas(20, { "Die-1.ts": "b" }), canvas(10, three("a"))], "cy baa"],
    ["a correction after a damaged zip", [canvas(10, three("a")), canvas(20, { "x.zip": "?" }), canvas(30, { "Die.ts": "c" })], "cy caa"],
    ["a damaged zip after good files", [canvas(10, three("a")), canvas(20, { "x.zip": "?" })], NOT_MARKED],
    ["a correction that was unpacked", [canvas(10, three("a")), canvas(20, RAR), canvas(20, { ...RAR, "hw/Die.ts": "r" })], "cy raa"],
    ["a correction to a helper", [canvas(10, { ...three("a"), "util.ts": "a" }), canvas(20, { "util-1.ts": "b" })], "cy aaab"],
    ["a correction in a plain folder", [within("cy", three("a")), { "cy/Die.ts": "b" }], "cy baa"],
    ["a plain folder that is put back", ["a", "b", "a"].map((text) => within("cy", three(text))), "cy aaa"],
    ["work sent by mail, and the old download", [canvas(10, three("a")), within("cy", three("b")), canvas(10, three("a"))], "cy bbb"],
    ["work sent by mail, and a new upload", [canvas(10, three("a")), within("cy", three("b")), canvas(20, three("c"))], "cy ccc"],
    ["Moodle's old download, marked again", ["a", "b", "a"].map((text) => moodle(three(text))), "Cy bbb"],
    ["an unpacked archive, downloaded again", [moodle(UNPACKED), moodle(RAR)], "Cy rrr"],
    ["a file in place of a text entry", [{ "Cy_3_assignsubmission_onlinetext/a.html": "" }, moodle({ "Die.py": "" })], "Cy "],
    ["another archive of the same name", [moodle(UNPACKED), moodle({ "hw.rar": "s" })], NOT_MARKED],
    ["an unpacked archive, when anonymity ends", [canvas(10, { "a.pdf": "", ...within("hw", three("r")) }, "anon_k2M9r"), canvas(10, RAR)], "cy rrr"],
  ])("%s", async (_, downloads, expected) => {
    let record;
    for (const files of downloads) {
      const [submission] = (await findSubmissions(folderOf(files))).submissions;
      const { draft } = withUpload(record, uploadOf(submission, await readSources(submission)));
      record = { ...draft, result: { status: draft.sources.isMarkable ? "marked" : "error" } };
    }
    const { origin, sources } = record;
    const [game, player, die, ...others] = ownCode(sources).map((path) => sources.files[path]);
    const work = `${origin?.name ?? "cy"} ${[die, player, game, ...others].join("")}`;
    expect(sources.isMarkable ? work : NOT_MARKED).toBe(expected);
  });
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
