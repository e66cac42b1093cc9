// Looking up a name or an id in a roster.

import { identify } from "../../../tools/course/identity/identify";
import { absentees, studentNamed } from "../../../tools/course/identity/lookUp";
import { readRoster } from "../../../tools/course/identity/roster";
import { folderOf } from "../../support/helpers";

const rosterOf = (...lines) => readRoster(folderOf({ "roster.csv": lines.join("\n") }));
const ROSTER = rosterOf(
  "name,id,login,email,seat,total,partner,room",
  "Ann de Lee,0042,alee,ann@example.edu,123,2024,Bo Ng,red",
  "Bo Ng,7,bng,bo@example.edu,4567,2025,Cy Wu,red",
  "Bo Ng,8,x-bng,alee@example.edu,,2026,,blue",
);
const numbersOf = (rows) => rows.map((row) => ROSTER.table.rows.indexOf(row) + 1).join("");

test.each([
  ["Lee, Ann de", "1"],
  ["de Lee Ann", "1"],
  ["Ann", "1"],
  ["Lee", ""],
  ["Bo Ng", "23"],
  ["Cy Wu", "2"],
  ["42", "1"],
  ["#42.0", "1"],
  ["'0042", "1"],
  ["420", ""],
  ["42.5", ""],
  [" @ALEE ", "1"],
  ["bo", "2"],
  ["123", ""],
  ["4567", "2"],
  ["2024", ""],
  ["red", "12"],
  ["", ""],
  ["hw-alee", "1"],
  ["hw_bng", "2"],
  ["hw-x-bng", "3"],
  ["hw-7", ""],
  ["hw-blue", ""],
  ["hwalee", ""],
])("the folder %j fits the rows %j", (name, rows) => {
  expect(numbersOf(ROSTER.rowsForFolder(name))).toBe(rows);
});

test("an id chooses among namesakes, and one that is someone else's makes a doubt", () => {
  expect(numbersOf(ROSTER.rowsNamed("Bo Ng", ["bng"]))).toBe("2");
  expect(numbersOf(ROSTER.rowsNamed("Ann de Lee", ["bng"]))).toBe("12");
  expect(ROSTER.idsOf(ROSTER.table.rows[1])).toEqual(["bng", "bo@example.edu", "4567"]);
});

test("an LMS's own number only chooses among namesakes", () => {
  const rowsOf = (name, id) => ROSTER.rowsForAccount({ system: "Moodle", name, id });
  expect([rowsOf("Bo Ng", "8"), rowsOf("Ann de Lee", "8")].map(numbersOf)).toEqual(["3", "1"]);
  expect([rowsOf("Bo Ng", "42"), rowsOf("Zed", "8")]).toEqual([
    "2 rows could be this student",
    "no row has this name",
  ]);
});

test("a first name is no login, and a row of totals is no student", () => {
  const roster = rosterOf("first name,last name", "Ann,Lee", "Bo,Ng", "Total,", "-,-");
  expect(roster.table.rows.map(({ name }) => name)).toEqual(["Ann Lee", "Bo Ng"]);
  expect(roster.rowsForFolder("hw-ann")).toEqual([]);
  expect(() => rosterOf("first name,id", "Ann,1")).toThrow('a column with the heading "name"');
});

/** Each upload is a folder's name, or an LMS, a name, an id and the numbers of its files. */
function studentsOf(uploads, roster = undefined) {
  const senders = uploads.map((upload, i) => {
    const [system, name = system, id, ...attachments] = [upload].flat();
    const origin = id && { system, name, id };
    return { name, origin, attachments, received: `${i}`, arrived: i, fingerprint: `${i}` };
  });
  return identify(senders, roster).map((student, i) => ({ ...student, folder: `folder ${i}` }));
}
const namesOf = (students) => students.map(({ name, uploads }) => `${name} ${uploads.length}`);

test("anonymous work joins a named student only by a file that is theirs alone, in one system", () => {
  const anonymous = ["Canvas", "anon_k2M9r", "k2M9r", 7, 8];
  const named = (...others) => namesOf(studentsOf([anonymous, ...others]));
  expect(named(["Canvas", "bo", "1", 7])).toEqual(["bo 2"]);
  expect(namesOf(studentsOf([["Canvas", "bo", "1", 7], anonymous]))).toEqual(["bo 2"]);
  expect(named(["Canvas", "bo", "1", 9])).toEqual(["anon_k2M9r 1", "bo 1"]);
  expect(named(["Moodle", "bo", "1", 7])).toEqual(["anon_k2M9r 1", "bo 1"]);
  expect(named(["Canvas", "bo", "1", 7], ["Canvas", "cy", "2", 8])).toHaveLength(3);
});

test("a student goes by their latest name, and namesakes on the roster have a label", () => {
  const renamed = studentsOf([
    ["Canvas", "leeal", "1"],
    ["Canvas", "wual", "1"],
  ]);
  expect(namesOf(renamed)).toEqual(["wual 2"]);
  expect(studentNamed("leeal", renamed).name).toBe("wual");
  const real = studentsOf(["alee", "bng", "x-bng"], ROSTER).map(({ realName }) => realName);
  expect(real).toEqual(["Ann de Lee", "Bo Ng (bng)", "Bo Ng (x-bng)"]);
});

test("a name that is exactly one student's is theirs, and any other must fit only one", () => {
  const students = studentsOf([
    ["Moodle", "Jo", "1"],
    ["Moodle", "jo", "2"],
    ["Moodle", "2", "3"],
  ]);
  const idOf = (who) => studentNamed(who, students).origin.id;
  expect(["2", "Jo (1)", "FOLDER 0"].map(idOf)).toEqual(["2", "1", "3"]);
  expect(() => idOf("Jo")).toThrow('"Jo" could be 2 students; use 2 or 1');
  expect(() => studentNamed("Bo Ng", studentsOf(["bng"], ROSTER), ROSTER)).toThrow(
    "use bng or x-bng",
  );
});

test("someone whom unplaced work could belong to has only perhaps handed in nothing", () => {
  expect(absentees(studentsOf(["Bo Ng"], ROSTER), ROSTER)).toEqual([
    "Ann de Lee",
    "perhaps Bo Ng (bng)",
    "perhaps Bo Ng (x-bng)",
  ]);
  expect(absentees(studentsOf(["alee", "bng"], ROSTER), ROSTER)).toEqual(["Bo Ng (x-bng)"]);
});
