import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { Directory } from "../../tools/course/identity/directory";
import { readGradebook } from "../../tools/lms/gradebooks";

const WANTED = { title: "Snakes" };
const cells = (...lines) => lines.map((line) => line.split("|"));
const BOOKS = {
  Canvas: cells(
    "Student|ID|Section|Quiz (1)|Snakes (2)|Final Score",
    "    Points Possible|||5.00|10.00|(read only)",
    "Okafor, Ada|101|A|4.00||",
    "Brandt, Bo|102|A|3.50|4.00|70.00",
  ),
  Moodle: cells(
    "Identifier|Full name|Status|Grade|Maximum grade|Grade can be changed|Last modified (grade)|Feedback comments",
    "Participant 101|Ada Okafor|Submitted||10.00|Yes|-|",
    "Participant 102|Bo Brandt|Submitted|4.00|10.00|Yes|Tuesday, 24 September 2024, 9:26 PM|Good",
  ),
  Brightspace: cells(
    "OrgDefinedId|Username|Last Name|First Name|Snakes Points Grade <Numeric MaxPoints:10>|End-of-Line Indicator",
    "#0040001|#aokafor|Okafor|Ada||#",
    "#0040002|#bbrandt|Brandt|Bo|4.00|#",
  ),
  Blackboard: cells(
    "Last Name|First Name|Username|Student ID|Total [Total Pts: up to 10 Score] ¦1|Snakes [Total Pts: 10 Score] ¦2",
    "Okafor|Ada|101|0040001||",
    "Brandt|Bo|bbrandt|0040002|4.00|4.00",
  ).map((row) => row.map((cell) => cell.replace("¦", "|"))),
};
const each = (change) => (rows) => rows.map((row) => row.map(change));

/** How a spreadsheet or another setting changes the file, and the grade that should then be written. */
const WAYS = [
  ["as it is", (rows) => stringify(rows), "7.5"],
  [
    "quoted, with CRLF",
    (rows) => stringify(rows, { quoted: true, quoted_empty: true, record_delimiter: "\r\n" }),
    "7.5",
  ],
  [
    "with semicolons and decimal commas",
    (rows) => stringify(each((cell) => cell.replace(/^(\d+)\./, "$1,"))(rows), { delimiter: ";" }),
    "7,5",
  ],
  [
    "with commas and decimal commas",
    (rows) => stringify(each((cell) => cell.replace(/^(\d+)\./, "$1,"))(rows)),
    "7,5",
  ],
  [
    "with numbers shortened and cells trimmed",
    (rows) => stringify(each((cell) => cell.trim().replace(/\.00$/, ""))(rows)),
    "7.5",
  ],
  ["with tabs", (rows) => stringify(rows, { delimiter: "\t" }), "7.5"],
  [
    "with empty rows and columns",
    (rows) => `${stringify(rows.map((row) => [...row, "", ""]))},,,\n\n`,
    "7.5",
  ],
  ["with empty cells cut off", (rows) => stringify(rows).replace(/,+$/gm, ""), "7.5"],
  [
    "with headings in capitals",
    ([head, ...body]) => stringify([head.map((cell) => cell.toUpperCase()), ...body]),
    "7.5",
  ],
  [
    "with its columns in another order",
    (rows) => stringify(rows.map((row) => row.toReversed())),
    "7.5",
  ],
  ["under a title", (rows) => `sep=,\nMy class\n${stringify(rows)}`, "7.5"],
];

describe.each(Object.entries(BOOKS))("%s", (system, rows) => {
  test.each(WAYS)("%s", (_, save, grade) => {
    const book = readGradebook(save(rows), WANTED, 0);
    expect([book.system, book.max, book.rows.length]).toEqual([system, 10, 2]);
    const origin = { system, name: "Ada Okafor", id: "101" };
    book.setGrade(new Directory(book).rowsForAccount(origin)[0], 7.5);
    const [delimiter] = /[,;\t]/.exec(book.text());
    const written = parse(book.text(), { delimiter });
    const column = written[0].findIndex((heading) => /^(Snakes|Grade$)/i.test(heading));
    expect(written.map((row) => row[column]).slice(system === "Canvas" ? 2 : 1)).toEqual([grade]);
  });
});

test.each(["", "hello", "a,b\n1,2", "Name,Grade,Max,A,B,C\ns1,,10,a,b,c"])(
  "%j is not a gradebook",
  (text) => {
    expect(() => readGradebook(text, WANTED)).toThrow("it is not a gradebook");
  },
);

test("a row that someone has put under the headings is not taken for them", () => {
  const rows = BOOKS.Moodle.toSpliced(1, 0, ["", "", "", "pts", "pts", "", "date", "text"]);
  expect(() => readGradebook(stringify(rows), WANTED)).toThrow("it is not a gradebook");
});

test("the column is never guessed", () => {
  const text = stringify(BOOKS.Canvas);
  expect(() => readGradebook(text, { title: "Other" })).toThrow(
    'add --column "Quiz (1)" or "Snakes (2)"',
  );
  expect(() => readGradebook(text, { ...WANTED, column: "Essay" })).toThrow("add --column");
  expect(readGradebook(text, { ...WANTED, column: "quiz" }).max).toBe(5);
});

test("a Moodle sheet in a language that is not known needs its column to be named", () => {
  const rows = cells(
    "Identifiant|Nom|Statut|Note|Note maximale|Modifiable|Modification",
    "Participant 1|Al|Remis|7|10|Oui|-",
    "Participant 2|Bo|Remis|7|10|Oui|-",
  );
  expect(() => readGradebook(stringify(rows), WANTED)).toThrow("add --column");
  expect(readGradebook(stringify(rows), { column: "Note" })).toMatchObject({
    title: "Note",
    max: 10,
  });
});

test("a Moodle team goes by its group's name, never by its number", () => {
  const rows = cells(
    "Identifier|Full name|Status|Group|Grade|Maximum grade|Last modified (grade)",
    "Participant 7|Al|S|Blue||10|-",
    "Participant 8|Bo|S|Team_1||10|-",
    "Participant 9|Cy|S|Team_1||10|-",
  );
  const { find } = readGradebook(stringify(rows), WANTED);
  const namesFor = (name, id) => find({ system: "Moodle", name, id });
  expect(namesFor("Team 1", "7").map(({ name }) => name)).toEqual(["Bo", "Cy"]);
  expect(namesFor("Participant", "7").map(({ name }) => name)).toEqual(["Al"]);
  expect(namesFor("Red", "7")).toContain("no row has this name");
  expect(namesFor("Default group")).toContain("by hand");
});

test("a Moodle grade that is locked stays as it is", () => {
  const { rows, whyFixed } = readGradebook(stringify(BOOKS.Moodle).replace("Yes", "No"), WANTED);
  expect(rows.map(whyFixed)).toEqual([expect.stringContaining("cannot be changed"), undefined]);
});

test("anonymous Canvas work gets a reason in place of a row", () => {
  const origin = { system: "Canvas", name: "anon_k2M9r", id: "k2M9r" };
  expect(readGradebook(stringify(BOOKS.Canvas), WANTED).find(origin)).toContain("anonymous");
});

const edited = (system, from, to) => stringify(BOOKS[system]).replace(from, to);

test.each([
  ["Canvas", "", "", []],
  ["Canvas", "4.00,70", "EX,70", []],
  ["Canvas", "Snakes (2)", "Final Grade (2)", ["drops"]],
  ["Canvas", "Snakes (2)", "Final Scores (2)", ["drops"]],
  ["Canvas", "4.00,70", "complete,70", ['holds "complete"']],
  ["Canvas", "4.00,70", "B+,70", ['holds "B+"']],
  ["Blackboard", "10 Score] |2", "10 Percentage] |2", ["shown as Percentage"]],
])("%s with %j as %j gives the warnings %j", (system, from, to, warnings) => {
  const title = to.includes("Final") ? to.replace(" (2)", "") : "Snakes";
  expect(readGradebook(edited(system, from, to), { title }).warnings).toEqual(
    warnings.map((words) => expect.stringContaining(words)),
  );
});

test.each([
  [edited("Canvas", 'Ada"', "Ada"), "line 3: a quote is opened and never closed"],
  [edited("Canvas", 'Bo"', "Bo"), "line 4: a quote is opened and never closed"],
  [stringify(BOOKS.Blackboard.slice(0, 1)), "it has no students"],
  [edited("Blackboard", " |2", ""), "Blackboard would make a new column"],
  [edited("Blackboard", "Pts: 10", "Pts: up to 10"), "no column for an assignment's points"],
  [`Student,ID,Section${",a".repeat(1000)}${"\nb".repeat(1000)}`, "the limit is 1000000 cells"],
  ["a\n".repeat(100_001), "over the limit of 100000 lines"],
  [",".repeat(1_000_000), "over the limit of 1000000 cells"],
])("the gradebook in case %# is refused", (text, message) => {
  expect(() => readGradebook(text, WANTED)).toThrow(message);
});

test("Blackboard gets quoted commas back, and never a calculated column", () => {
  const text = stringify(BOOKS.Blackboard, { delimiter: "\t" });
  const book = readGradebook(text, WANTED);
  book.setGrade(book.rows[0], 7);
  expect(book.text().trim().split("\n")).toEqual([
    '"Last Name","First Name","Username","Student ID","Snakes [Total Pts: 10 Score] |2"',
    '"Okafor","Ada","101","0040001","7"',
  ]);
  expect(() => readGradebook(text, { ...WANTED, column: "total" })).toThrow("a calculated column");
});

test("a Blackboard username that one download cut short is not guessed", () => {
  const origin = { system: "Blackboard", name: "ng", id: "ng", prefix: "Lab_b_ng" };
  const find = (...users) =>
    readGradebook(`Username,Snakes [Total Pts: 10] |1\n${users.join(",\n")},`, WANTED).find(origin);
  expect(find("B_NG", "x")).toMatchObject([{ id: "B_NG" }]);
  expect(find("x")).toBe("no row has the username ng");
  expect(find("ng", "b_ng")).toContain("could be ng or b_ng");
});

test("a column that someone has added to a Moodle sheet is not taken for the grade", () => {
  const added = (at, ...cells) =>
    stringify(
      BOOKS.Moodle.map((row, i) => row.toSpliced(at, 0, ...(i ? cells : cells.map(() => "Notes")))),
    );
  expect(readGradebook(added(4, ""), WANTED)).toMatchObject({ title: "Grade", max: 10 });
  const { title, rows } = readGradebook(added(2, "7", "10"), WANTED);
  expect([title, rows[0].name]).toEqual(["Grade", "Ada Okafor"]);
});

test("in a language that is not known, a warning says what cannot be read", () => {
  const row = (status, i) => `P${i},N${i},${status} - ,,10,Y,25 דצמבר 2026,-`;
  const text = ["a,b,c,d,e,f,g,h", ...["X", "X", "Y"].map(row)].join("\n");
  const book = readGradebook(text, { column: "d" });
  expect(book.warnings).toEqual([expect.stringContaining("not in English")]);
});

test("an exempt student in Blackboard keeps their cell", () => {
  const { rows, whyFixed } = readGradebook(edited("Blackboard", /4.00\n$/, "Exempt"), WANTED);
  expect(rows.map(whyFixed)).toEqual([undefined, "is exempt"]);
});

test("a Canvas ID finds its one row, even as a spreadsheet writes it, and never one of two", () => {
  const find = (from, to) =>
    readGradebook(edited("Canvas", from, to), WANTED).find({ name: "ada", id: "101" });
  expect(find(",101,", ", 101.0,")).toMatchObject([{ name: "Okafor, Ada" }]);
  expect(find(",101,", ",1010,")).toBe("0 rows have the ID 101");
  expect(find(",102,", ",101,")).toBe("2 rows have the ID 101");
});

test("a number that is on two of Moodle's rows, or beside another name, finds neither", () => {
  const find = (from, to) =>
    readGradebook(edited("Moodle", from, to), WANTED).find({ name: "Ada Okafor", id: "101" });
  expect(find("Participant 102", "Participant 101")).toBe("two rows have the number 101");
  expect(find("Ada Okafor", "Cy Wu")).toContain("no row has this name with the number 101");
});

test.each(["EX", " ex ", "Excused", "N/A"])("%j in Canvas is not overwritten", (cell) => {
  const { rows, whyFixed } = readGradebook(edited("Canvas", "4.00,70", `${cell},70`), WANTED);
  expect(rows.map((row) => whyFixed(row) !== undefined)).toEqual([false, true]);
});

test("Canvas gets commas for tabs, its own line ends, and no line end in a cell", () => {
  const rows = each((cell) => cell.replace(/^A$/, "A\nB"))(BOOKS.Canvas).slice(0, 3);
  const text = stringify(rows, { delimiter: "\t", record_delimiter: "\r\n", quoted: true });
  const book = readGradebook(text, WANTED);
  book.setGrade(book.rows[0], 7);
  expect(book.text()).toBe(
    'Student,ID,Section,Snakes (2)\r\n    Points Possible,,,10.00\r\n"Okafor, Ada",101,A B,7\r\n',
  );
});

test("Canvas may give first and last names apart, and must give the points possible", () => {
  const head = "LastName,FirstName,ID,Section,Snakes (2)\n";
  const body = "Okafor,Ada,101,A,";
  expect(readGradebook(`${head}Points Possible,,,,10\n${body}`, WANTED).rows).toMatchObject([
    { name: "Okafor, Ada", id: "101" },
  ]);
  expect(() => readGradebook(head + body, WANTED)).toThrow('no row "Points Possible"');
});

test("two columns of one title must be told apart by their whole heading", () => {
  const text = edited("Canvas", "Quiz", "Snakes");
  expect(() => readGradebook(text, WANTED)).toThrow('"Snakes (1)" or "Snakes (2)"');
  expect(readGradebook(text, { ...WANTED, column: "Snakes (1)" }).max).toBe(5);
  expect(() => readGradebook(stringify(BOOKS.Brightspace), { column: "Essay" })).toThrow(
    "--column",
  );
  expect(() => readGradebook(stringify(BOOKS.Moodle), { column: "Essay" })).toThrow("--column");
});

test("with no decimals to go by, semicolons mean a decimal comma", () => {
  const book = readGradebook("Username;Snakes Points Grade <MaxPoints:10>\n#al;\n", WANTED);
  book.setGrade(book.rows[0], 7.5);
  expect(book.text().split("\n")[1]).toBe("#al;7,5;#");
  expect(new Directory(book).rowsForAccount({ name: "Al Lee" })).toContain("has no names");
});

test("a gradebook may have four lines above its headings, and 100,000 in all", () => {
  const text = stringify(BOOKS.Blackboard);
  expect(readGradebook("Title\n".repeat(4) + text, WANTED).rows).toHaveLength(2);
  expect(() => readGradebook("Title\n".repeat(5) + text, WANTED)).toThrow("not a gradebook");
  expect(readGradebook(text + ",,,,,\n".repeat(100_000 - 3), WANTED).rows).toHaveLength(2);
});
