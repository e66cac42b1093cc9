// Which work is marked? Each file's text says which upload it is from.

import { readClassList } from "../../../tools/course/record/classList";
import { workOf } from "../../../tools/course/record/work";
import { ownCode } from "../../../tools/course/work/hashes";
import { mapFiles, within } from "../../marker/solutions";
import { ordersOf } from "../../support/helpers";
import { courseOf } from "../courses";
import { grade, three } from "../quick";

const canvas = (rank, files, who = "cy_3") =>
  Object.fromEntries(
    Object.entries(files).map(([name, text], i) => [`${who}_${rank + i}_${name}`, text]),
  );
const oneFile = (rank, files, who = "cy_3") =>
  mapFiles(files, (name, text) => [`${who}_${rank}_${name}`, text]);
const moodle = (files) => within("Cy_3_assignsubmission_file", files);
const brightspace = (day, files) => within(`3-9 - Cy - Sep ${day}, 2024 926 PM`, files);
const [RAR, UNPACKED] = [{ "hw.rar": "r" }, { "hw.rar": "r", ...within("hw", three("r")) }];
const NOT_MARKED = "not marked";

/** The texts of Die, Player, SLGame and any helper, with "?" if a person should look. */
function describeWork({ sources, question }) {
  if (question) return `${question.choices.join(" or ")}?`;
  const [game, player, die, ...others] = ownCode(sources).map((path) => sources.files.get(path));
  if (!sources.isMarkable) return NOT_MARKED;
  return [die, player, game, ...others, sources.doubts[0] && "?"].join("");
}

async function inCourse(downloads) {
  const course = courseOf();
  for (const download of downloads) await grade(course, download);
  const [member, other] = readClassList(course).students;
  expect(other).toBeUndefined();
  return workOf(member.uploads);
}

// prettier-ignore
test.each([
  ["two corrections", [canvas(10, three("a")), canvas(20, { "Die-1.ts": "b" }), canvas(30, { "Player-1.ts": "c" })], "bca?"],
  ["two corrections of one file", [brightspace(1, three("a")), brightspace(2, { "Die.ts": "b" }), brightspace(3, { "die.ts": "c" })], "caa?"],
  ["two downloads unzipped together", [{ ...canvas(10, three("a")), ...canvas(30, { "Die-1.ts": "c" }) }, canvas(20, { "Player-1.ts": "b" })], "cba?"],
  ["attempts with a gap", [{ ...brightspace(1, three("a")), ...brightspace(3, { "Die.ts": "c" }) }, brightspace(2, { "Player.ts": "b" })], "cba?"],
  ["a whole upload, which drops an earlier helper", [brightspace(1, { ...three("a"), "util.ts": "a" }), brightspace(2, three("b"))], "bbb"],
  ["a helper that was attached first", [canvas(10, three("a")), canvas(20, { "util.ts": "b", ...three("b") })], "bbbb"],
  ["a correction to a helper", [canvas(10, { ...three("a"), "util.ts": "a" }), canvas(20, { "util-1.ts": "b" })], "aaab?"],
  ["a correction after a damaged zip", [canvas(10, three("a")), canvas(20, { "x.zip": "?" }), canvas(30, { "Die.ts": "c" })], "caa?"],
  ["a damaged zip after good files", [canvas(10, three("a")), canvas(20, { "x.zip": "?" })], NOT_MARKED],
  ["a picture after a damaged zip", [canvas(10, three("a")), canvas(20, { "x.zip": "?" }), canvas(30, { "a.png": "" })], NOT_MARKED],
  ["one file after an archive", [canvas(10, RAR), canvas(20, { "Die.ts": "b" })], NOT_MARKED],
  ["a correction that was unpacked", [canvas(10, three("a")), oneFile(20, RAR), oneFile(20, { ...RAR, "hw/Die.ts": "r" })], "raa?"],
  ["an unpacked archive, downloaded again", [moodle(UNPACKED), moodle(RAR)], "rrr"],
  ["a folder of late and early work, and the early again", [{ ...within("late", canvas(20, three("b"))), ...within("ontime", canvas(10, three("a"))) }, canvas(10, three("a"))], "bbb"],
  ["numbered attempts", [within("cy/1", three("a")), { ...within("cy/1", three("a")), ...within("cy/2", three("b")) }], "bbb"],
])("in any order: %s", async (_, downloads, expected) => {
  for (const order of ordersOf(downloads)) {
    expect(describeWork(await inCourse(order))).toBe(expected);
  }
});

// prettier-ignore
test.each([
  ["a correction in a plain folder", [within("cy", three("a")), { "cy/Die.ts": "b" }], "baa?"],
  ["a plain folder whose replaced files come again", ["a", "b", "a"].map((text) => within("cy", three(text))), "2 or 3?"],
  ["new work after that", ["a", "b", "a", "c"].map((text) => within("cy", three(text))), "ccc"],
  ["mail, and a first download", [within("cy", three("a")), canvas(10, three("b"))], "1 or 2?"],
  ["mail, and the old download", [canvas(10, three("a")), within("cy", three("b")), canvas(10, three("a"))], "1 or 2?"],
  ["mail, and an older download that is new to the course", [canvas(20, three("a")), within("cy", three("b")), canvas(10, three("c"))], "2 or 3?"],
  ["mail, and a new upload", [canvas(10, three("a")), within("cy", three("b")), canvas(20, three("c"))], "2 or 3?"],
  ["mail, put beside a download", [{ ...canvas(10, three("a")), ...within("cy", three("b")) }], "1 or 2?"],
  ["mail twice after a download", [canvas(10, three("a")), within("cy", three("b")), within("cy", three("c"))], "1 or 3?"],
  ["mail that is the same as the download", [canvas(10, three("a")), within("cy", three("a"))], "aaa"],
  ["Moodle's old files, with no dates", ["a", "b", "a"].map((text) => moodle(three(text))), "2 or 3?"],
  ["Moodle's old files, with other line ends", ["a\n", "b", "a\r\n"].map((text) => moodle(three(text))), "2 or 3?"],
  ["Moodle's old files, once names are shown", [within("Participant_3_assignsubmission_file", three("a")), moodle(three("b")), moodle(three("a"))], "2 or 3?"],
  ["a link after files", [canvas(10, three("a")), { "cy_3_link.html": "" }], "aaa?"],
  ["files after a text entry", [{ "Cy_3_assignsubmission_onlinetext/a.html": "" }, moodle(three("a"))], "aaa"],
  ["another archive of the same name", [moodle(UNPACKED), moodle({ "hw.rar": "s" })], NOT_MARKED],
  ["an unpacked archive, when anonymity ends", [oneFile(10, { "a.pdf": "", ...within("hw", three("r")) }, "anon_k2M9r"), canvas(10, RAR)], "rrr"],
])("in the order of arrival: %s", async (_, downloads, expected) => {
  expect(describeWork(await inCourse(downloads))).toBe(expected);
});

test("what a person should know is said", async () => {
  const doubtsOf = async (...downloads) => (await inCourse(downloads)).sources.doubts;
  expect(await doubtsOf(brightspace(1, three("a")), brightspace(2, { "die.ts": "b" }))).toEqual([
    "took Player.ts and SLGame.ts from an earlier upload; the latest has die.ts",
  ]);
  expect(await doubtsOf(canvas(10, three("a")), canvas(20, RAR))).toEqual([
    expect.stringContaining(
      "an earlier upload can be opened; in a course, snakes settle with --work can choose it",
    ),
  ]);
  const both = { ...within("x", moodle(three("a"))), ...within("y", moodle(three("b"))) };
  expect((await inCourse([both])).question.text).toContain("they came together");
});

test("lateness is that of the latest upload, and an extension clears it", async () => {
  const [early, late] = [canvas(10, three("a")), canvas(20, three("b"), "cy_LATE_3")];
  expect((await inCourse([late, early, within("cy", three("c"))])).sources.late).toBe(true);
  expect((await inCourse([late, canvas(20, three("b"))])).sources.late).toBe(false);
});
