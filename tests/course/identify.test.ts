// Who is this? Each case is tried with its downloads in every order.

import { join } from "node:path";
import { readClassList } from "../../tools/course/record/classList";
import { mapFiles, within } from "../marker/solutions";
import { folderOf, ordersOf } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, settle, three } from "./quick";

const die = (text) => ({ "Die.ts": text });
const canvas = (who, rank, text) => ({ [`${who}_${rank}_Die.ts`]: text });
const moodle = (who, text) => within(`${who}_assignsubmission_file`, die(text));
const blackboard = (user, text, day = 24) => ({
  [`Lab_3_${user}_attempt_2024-09-${day}-21-26-05_Die.ts`]: text,
});
const folders = (texts) => mapFiles(texts, (name, text) => [`${name}/Die.ts`, text]);

const CANVAS = `Student,ID,SIS Login ID,Section,Snakes (4410)
    Points Possible,,,,10.00
"Okafor, Ada",101,aokafor,A,7
"Lee, Al",103,alee,A,
"Lee, Al",104,alee2,B,`;
const LIST = "name,github,quiz\nJo Park,jo-codes,7\nSam Codes,codes,8\nBo Ng,b_ng,\nLi Ng,ng,";

/** Gives each student as the texts of their uploads, with "?" if a person must say who it is. */
function studentsIn(course) {
  return readClassList(course)
    .students.map(({ uploads, question }) => {
      const texts = new Set(uploads.flatMap((one) => Object.values(one.read().sources.files)));
      return [...texts].sort().join("") + (question ? "?" : "");
    })
    .sort();
}

// prettier-ignore
test.each([
  ["one id under two names", [canvas("leeal_103", 1, "a"), canvas("wual_103", 2, "b")], ["ab"]],
  ["one name under two ids", [canvas("leeal_103", 1, "a"), canvas("leeal_104", 2, "b")], ["a", "b"]],
  ["one id in two systems", [canvas("leeal_103", 1, "a"), moodle("Bo Wu_103", "b")], ["a", "b"]],
  ["Canvas's anonymous id, with a file in common", [canvas("anon_k2M9r", 7, "a"), { ...canvas("cy_3", 7, "a"), "cy_3_9_Player.ts": "b" }], ["ab"]],
  ["Blackboard's b_ng, alone in a download", [{ ...blackboard("ng", "a"), ...blackboard("b_ng", "b") }, blackboard("b_ng", "c", 25)], ["a", "bc"]],
  ["Blackboard's users, each alone", [blackboard("ng", "a"), blackboard("b_ng", "b"), blackboard("c_ng", "c")], ["a", "b", "c"]],
  ["a name in another case", [folders({ Ann: "a" }), folders({ ann: "b" })], ["ab"]],
  ["a name with its accent stored apart", [folders({ "Zo\u00eb": "a" }), folders({ "Zoe\u0308": "b" })], ["ab"]],
  ["two names that differ in case, in one download", [folders({ ann: "b", Ann: "c" })], ["b?", "c?"]],
  ["a second repository", [folders({ "hw3-ada-codes": "a", "hw3-bo": "b" }), folders({ "hw3-ada-codes-1": "c" })], ["a", "b", "c?"]],
  ["a browser's second copy", [folders({ Ada: "a" }), folders({ "Ada (2)": "b" })], ["a", "b?"]],
  ["logins that end in a number", [folders({ "user-1": "a", "user-2": "b", "user-3": "c" })], ["a", "b", "c"]],
  ["a folder named by the LMS's id", [canvas("leeal_103", 1, "a"), folders({ 103: "b" })], ["ab"]],
  ["a folder that fits two ids", [moodle("Al Lee_1", "a"), moodle("Al Lee_2", "b"), folders({ "Al Lee": "c" })], ["a", "b", "c?"]],
  ["a folder that is not searched for a student of the roster", [folders({ "late/Jo Park": "a", codes: "b" }), folders({ "jo-codes": "c" })], ["a?", "b", "c"], LIST],
  ["a partner's name, and the start of an address", [folders({ "Jo Park": "a", "Di Roe": "b" }), folders({ jp: "c" })], ["ac", "b"], "name,email,partner\nJo Park,jp@example.edu,Di Roe\nDi Roe,,Jo Park"],
  ["namesakes whose Moodle ids are on the roster", [moodle("Jo_1", "a"), moodle("Jo_2", "b"), folders({ jo2: "c" })], ["a", "bc"], "name,id,login\nJo,1,jo1\nJo,2,jo2"],
  ["mail, with no roster", [canvas("okaforada_101", 1, "a"), folders({ "Ada Okafor": "b" })], ["a", "b"]],
  ["mail, with a roster", [canvas("okaforada_101", 1, "a"), folders({ "Ada Okafor": "b" }), folders({ "okafor, ADA": "c" })], ["abc"], CANVAS],
  ["mail from one of two namesakes on the roster", [canvas("leeal_103", 1, "a"), folders({ "Al Lee": "b" })], ["a", "b?"], CANVAS],
  ["a namesake who is not on the roster", [canvas("okaforada_101", 1, "a"), canvas("okaforada_999", 2, "b"), folders({ aokafor: "c" })], ["ac", "b"], CANVAS],
  ["a mark, which identifies nobody", [canvas("okaforada_101", 1, "a"), folders({ 7: "b" })], ["a", "b?"], CANVAS],
  ["repositories, by their logins", [folders({ "hw-3-jo-codes": "a", "hw-3-codes": "b", "hw-3-x": "c" }), folders({ "Park Jo": "d" })], ["ad", "b", "c?"], LIST],
  ["a folder that ends with a short id, or is a letter grade", [folders({ "hw-3": "a", B: "b", Jo: "c" })], ["a?", "b?", "c"], "name,id,grade\nJo,3,B\nCy,4,A"],
  ["a family name that is someone's login", [folders({ "Zed Codes": "a" }), folders({ codes: "b" })], ["a?", "b"], LIST],
  ["Blackboard's b_ng, whom only the receipt shows", [{ ...blackboard("b_ng", "a"), "Lab_3_b_ng_attempt_2024-09-24-21-26-05.txt": "Name: Bo Ng (b_ng)\n" }, folders({ "Bo Ng": "b", "Li Ng": "c" })], ["ab", "c"], LIST],
  ["two Moodle ids that fit one row", [moodle("Jo Park_1", "a"), moodle("Jo Park_2", "b")], ["a", "b"], LIST],
  ["a Moodle id that fits two rows", [moodle("Al Lee_1", "a"), folders({ alee: "b" })], ["a", "b?"], CANVAS],
  ["Canvas's name, which is run together, and no id on the roster", [canvas("parkjo_55", 1, "a"), folders({ "Jo Park": "b" })], ["a", "b?"], LIST],
  ["two systems, joined by the roster", [moodle("Jo Park_1", "a"), canvas("parkjo_55", 1, "b")], ["ab"], "name,lms_id\nJo Park,55"],
])("%s", async (_, downloads, expected, roster = undefined) => {
  for (const order of ordersOf(downloads)) {
    const course = courseOf({}, roster && { "roster.csv": roster });
    for (const download of order) await grade(course, download);
    expect(studentsIn(course)).toEqual(expected);
  }
});

test("a known student's own folder of attempts is theirs", async () => {
  const course = courseOf();
  await grade(course, folders({ "ada/1": "a" }));
  await grade(course, join(folderOf(folders({ "ada/1": "a", "ada/2": "b" })), "ada"));
  expect(studentsIn(course)).toEqual(["ab"]);
});

test("settle takes a real name, an id or a login, and says who has handed in nothing", async () => {
  const course = courseOf({}, { "roster.csv": CANVAS });
  const { notes } = await grade(course, {
    ...canvas("okaforada_101", 1, ""),
    ...canvas("leeal_103", 2, ""),
  });
  expect(notes).toContain("handed in nothing: Lee, Al (104)");
  const empty = await grade(courseOf({}, { "roster.csv": CANVAS }), canvas("leeal_103", 2, ""));
  expect(empty.notes).toContain("handed in nothing: Okafor, Ada; and Lee, Al (104)");
  for (const who of ["Ada Okafor", "okafor ada", "101", "AOKAFOR", "okaforada"])
    expect((await settle(course, who)).name).toBe("okaforada");
  await expect(settle(course, "alee2")).rejects.toThrow("has no work of theirs");
  await expect(settle(course, "Al Lee")).rejects.toThrow("could be 2 students");
});

test("the roster leads from a repository to its row in the gradebook", async () => {
  const roster = "Name,Login,GitHub\nAl Lee,alee2,al-codes\nAl Lee,alee,other";
  const course = courseOf({}, { "roster.csv": roster });
  await grade(course, {
    ...within("hw-3-al-codes", three("")),
    ...within("hw-3-other", three("turn.move")),
  });
  const { files } = await exported(course, { gradebook: CANVAS, acceptSuggestions: true });
  expect(files.get("gradebook.csv")).toContain('103,alee,A,8\n"Lee, Al",104,alee2,B,10\n');
});

test("feedback is filed under a student's name, even if their folder has another's", async () => {
  const course = courseOf();
  await grade(course, blackboard("b_ng", ""));
  await grade(course, { ...blackboard("ng", ""), ...blackboard("aok", "") });
  const { files } = await exported(course, { acceptSuggestions: true });
  for (const name of ["b_ng", "ng"])
    expect(files.get(join("feedback", `${name}.txt`))).toContain(` for ${name}\n`);
});
