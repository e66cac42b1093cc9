import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readCourse } from "../../tools/course/settings";
import { command } from "../support/command";
import { expectRefusal, folderOf, WALL } from "../support/helpers";
import { courseOf, STYLE } from "./courses";

test("init writes the usual assignment with partial credit, and never overwrites", async () => {
  const folder = join(folderOf(), "a3");
  expect((await command(["init", folder])).status).toBe(0);
  expect(readCourse(folder)).toEqual({
    ...readCourse(),
    folder,
    partialCredit: true,
    typeErrors: "detail",
  });
  expect(readdirSync(join(folder, "tests"))).toEqual(["example.test.ts.txt"]);
  expectRefusal(await command(["init", folder]), "assignment.json: it already exists");
});

test("an item that is not named keeps its marks, however the file was saved", () => {
  const json = '\ufeff{\r\n\t"format": 1,\r\n\t"marks": { "game": 4.5, "docs": 0 }\r\n}\r\n';
  expect(readCourse(courseOf(json))).toMatchObject({
    marks: { die: 1, player: 2, game: 4.5, methods: 2, turn: 2, docs: 0, tests: 0 },
    players: ["Aaron", "Quinn"],
    gate: true,
    partialCredit: false,
  });
});

test.each([
  [{ partialcredit: true }, '"partialcredit" is not a setting; the keys there are format, title,'],
  [{ marks: { dice: 1 } }, '"marks.dice" is not a setting; the keys there are die, player,'],
  [{ marks: { die: "1" } }, '"marks.die" is "1"; it must be a number from 0 to 1000'],
  [{ marks: { die: -1 } }, '"marks.die" is -1; it must be'],
  [{ marks: [] }, '"marks" is []; it must be an object'],
  [
    { marks: { die: 0, player: 0, game: 0, methods: 0, turn: 0, docs: 0 } },
    "every item's marks are 0",
  ],
  [{ gate: "no" }, '"gate" is "no"; it must be true or false'],
  [{ players: ["Ann", "Ann"] }, '"players" is ["Ann","Ann"]; it must be two different names'],
  [{ players: ["Ann"] }, '"players" is ["Ann"]; it must be two different names'],
  [{ players: ["Ann", "Bo", "Cy"] }, "it must be two different names"],
  [{ players: ["Ann", 'B"o'] }, "it must be two different names"],
  [{ title: "a\nb" }, '"title" is "a\\nb"; it must be one line of text'],
  [{ rules: { faces: 1 } }, '"rules.faces" is 1; it must be a whole number from 2 to 120'],
  [{ rules: { faces: 6.5 } }, '"rules.faces" is 6.5; it must be a whole number'],
  [
    { rules: { dice: "2" } },
    '"rules.dice" is "2"; it must be a whole number from 1 to 120, without',
  ],
  [
    { rules: { dice: 7, faces: 20 } },
    "7 dice × 20 faces, is 140; it must be a whole number from 1 to 120",
  ],
  [{ rules: { overshoot: "Bounce" } }, 'is "Bounce"; it must be "clamp", "stay" or "bounce"'],
  [{ rules: { onMax: true } }, '"rules.onMax" is true; it must be "none", "add" or "again"'],
  [{ rules: { until: "last" } }, '"rules.until" is not a setting; the keys there are faces, dice,'],
  [{ typeErrors: false }, '"typeErrors" is false; it must be "free" or "detail"'],
  [{ items: STYLE }, "it must be a list of up to 20 items with different ids, as in [{"],
  [{ items: [STYLE, STYLE] }, "it must be a list of up to 20 items with different ids"],
  [{ items: ["style"] }, '"items.0" is "style"; it must be an object with the keys id, max, says'],
  [{ items: [{ id: "style", max: 2 }] }, '"items.0.says" is missing; each item must be an object'],
  [
    { items: [{ ...STYLE, marks: 1 }] },
    '"items.0.marks" is not a setting; the keys there are id, max',
  ],
  [
    { items: [{ ...STYLE, id: "Code style" }] },
    '"items.0.id" is "Code style"; it must be one word',
  ],
  [{ items: [{ ...STYLE, id: "docs" }] }, '"items.0.id" is "docs"; it must be another word'],
  [{ items: [{ ...STYLE, id: "total" }] }, '"items.0.id" is "total"; it must be another word'],
  [{ items: [{ ...STYLE, max: 0 }] }, '"items.0.max" is 0; it must be above 0'],
  [{ format: 2 }, '"format" is 2; it must be 1; a later format needs a later version'],
  ["{}", 'it must be an object that has the key "format"'],
  ['{\n"format": 1,\n}', "line 2: it is not JSON: there is a comma after the last entry"],
  ['{\n"title": "a // b",\n"format": 1 // one\n}', "line 3: it is not JSON: JSON has no comments"],
  ['/* mine */ {"format": 1}', "line 1: it is not JSON: JSON has no comments"],
  ['{"title": "“a”",\n“format”: 1}', "line 2: it is not JSON: these are curly quotes"],
  ['{"format": 1,\n"title": “a”}', "line 2: it is not JSON: these are curly quotes"],
  ['{"format": 1, "due": null,\n"gate": True}', "line 2: it is not JSON: this word needs"],
  ["{'format': 1}", "line 1: it is not JSON: these are single quotes"],
  [`{"format": 1, "due": ${"[".repeat(20_000)}${"]".repeat(20_000)}}`, "nested over 20 deep"],
  ['{"format": 1, "gate": false, "title": "gate", "gate": true}', '"gate" is given twice'],
  ['{"format": 1, "marks": {"die": 1, "die" : 2}}', '"die" is given twice'],
  ["", "it is not JSON"],
])("the settings in case %# are refused", (settings, message) => {
  expect(() => readCourse(courseOf(settings))).toThrow(/assignment.json: [^\n]+$/);
  expect(() => readCourse(courseOf(settings))).toThrow(message);
});

test("a course needs its settings, and a board that every game ends on", () => {
  expect(() => readCourse(folderOf())).toThrow("it is not a course");
  expect(() => readCourse(courseOf({}, { "boardConfig.txt": `6\n${WALL}` }))).toThrow(
    "cannot be won",
  );
  expect(() => readCourse(courseOf({}, { "boardConfig.txt": "31" }))).toThrow("the width is 31");
});

test("whether a square is stuck goes by the course's rules", () => {
  const course = (rules, board) => () =>
    readCourse(courseOf({ rules }, board && { "boardConfig.txt": board }));
  expect(course({ dice: 2, overshoot: "stay" })).toThrow(
    /square 36 cannot be reached from square 35; the lowest roll is 2, so put a snake's head on square 35/,
  );
  expect(course({ dice: 2, overshoot: "stay" }, "6\n35 2")).not.toThrow();
  expect(course({ faces: 7 }, `6\n${WALL}`)).not.toThrow();
  expect(course({ faces: 2 }, "6\n20 2 21 3")).toThrow("no roll from 1 to 2 can pass");
});

test("students get a board of three plain lines, however it was typed", () => {
  const course = courseOf({}, { "boardConfig.txt": "Width: 4 # small\r\nLadders: 2-9" });
  expect(readCourse(course).boardText).toBe("4\n\n2 9\n");
});

const itemsOf = (count) => Array.from({ length: count }, (_, i) => ({ ...STYLE, id: `s${i}` }));

test.each([
  [{ marks: { die: 1000 } }, { marks: { die: 1000.01 } }],
  [{ marks: { die: 0.01 } }, { marks: { die: 0.015 } }],
  [{ items: itemsOf(20) }, { items: itemsOf(21) }],
  [{ items: [{ ...STYLE, id: "a".repeat(20) }] }, { items: [{ ...STYLE, id: "a".repeat(21) }] }],
  [{ items: [{ ...STYLE, id: "a-1_" }] }, { items: [{ ...STYLE, id: "1a" }] }],
  [{ players: ["a".repeat(30), "Bo"] }, { players: ["a".repeat(31), "Bo"] }],
  [{ players: ["R2 D2", "Bo"] }, { players: ["2R", "Bo"] }],
  [{ players: ["Al B", "Bo"] }, { players: ["Al  B", "Bo"] }],
  [{ rules: { faces: 120 } }, { rules: { faces: 121 } }],
  [{ rules: { dice: 1 } }, { rules: { dice: 0 } }],
  [{ title: "a" }, { title: " " }],
])("in case %#, the last value within a limit is taken, and the next refused", (last, next) => {
  expect(readCourse(courseOf(last))).toMatchObject(last);
  expect(() => readCourse(courseOf(next))).toThrow("it must be");
});

test("a course's board may be 30 wide", () => {
  expect(readCourse(courseOf({}, { "boardConfig.txt": "30" })).board.width).toBe(30);
});
