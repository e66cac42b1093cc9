// Looking up a name or an id in a roster.

import { identify } from "../../../tools/course/identity/identify";
import { StudentIndex } from "../../../tools/course/identity/studentIndex";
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
  ["LÉE_ann-de", "1"],
  ["Lee, Ann de(alee)", "1"],
  ["Ann", "1"],
  ["Lee", ""],
  ["Ann Lee", ""],
  ["Anne de Lee", ""],
  ["Ann de Lee (bng)", ""],
  ["anndelee", ""],
  ["Bo Ng", "23"],
  ["Bo Ng 8", "3"],
  ["Bo Ng x-bng", "3"],
  ["Cy Wu", ""],
  ["42", "1"],
  ["#42.0", "1"],
  ["'0042", "1"],
  ["420", ""],
  ["42.5", ""],
  ["ann@example.edu", "1"],
  [" @BNG ", "2"],
  ["alee", "13"],
  ["bo", "2"],
  ["4567", ""],
  ["2024", ""],
  ["red", ""],
  ["", ""],
  ["jo-alee", ""],
  ["hw_bng", ""],
])("the folder %j fits the rows %j", (name, rows) => {
  expect(numbersOf(ROSTER.rowsFor(name))).toBe(rows);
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
  expect(roster.rowsFor("ann")).toEqual([]);
  expect(() => rosterOf("first name,id", "Ann,1")).toThrow('a column with the heading "name"');
});

/** Each upload is a folder's name, or an LMS, a name, an id and the numbers of its files. */
function studentsOf(uploads, roster = undefined) {
  const senders = uploads.map((upload, i) => {
    const [system, name = system, id, ...attachments] = [upload].flat();
    const origin = id && { system, name, id };
    return {
      id: `upload ${i}`,
      name,
      origin,
      attachments,
      received: `${i}`,
      arrived: i,
      fingerprint: `${i}`,
    };
  });
  return identify(senders, roster);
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
  expect(new StudentIndex(renamed).student("leeal").name).toBe("wual");
  const real = studentsOf(["ann", "bng", "x-bng"], ROSTER).map(({ realName }) => realName);
  expect(real).toEqual(["Ann de Lee", "Bo Ng (7)", "Bo Ng (8)"]);
});

test("a word that could be two students is refused, with words that name one each", () => {
  const students = studentsOf([
    ["Moodle", "Jo", "1"],
    ["Moodle", "jo", "2"],
  ]);
  const idOf = (who) => new StudentIndex(students).student(who).origin.id;
  expect(["2", "Jo (1)"].map(idOf)).toEqual(["2", "1"]);
  expect(() => idOf("Jo")).toThrow('"Jo" could be 2 students; use 2 or 1');
  expect(() => new StudentIndex(studentsOf(["bng"], ROSTER), ROSTER).student("Bo Ng")).toThrow(
    "use bng or 8",
  );
});

test("someone whom unplaced work could belong to is not said to have handed in nothing", () => {
  const absentees = (...names) => new StudentIndex(studentsOf(names, ROSTER), ROSTER).absentees();
  expect(absentees("Bo Ng")).toEqual(["Ann de Lee"]);
  expect(absentees("ann", "bng")).toEqual(["Bo Ng (8)"]);
});
