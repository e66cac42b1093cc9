import { readRoster } from "../../tools/course/identity/roster";
import { folderOf } from "../support/helpers";

const rosterOf = (content) => readRoster(folderOf({ "roster.csv": content }));
const LIST = "name,id,github\nZoë Núñez,101,zoe-codes\nAl Lee,102,al\n";
const SPLIT = (headings) => `${headings},id,github\nNúñez,Zoë,101,zoe-codes\nLee,Al,102,al\n`;

test.each([
  ["plain", LIST],
  ["with semicolons", LIST.replaceAll(",", ";")],
  ["with tabs, in UTF-16", Buffer.from(`\ufeff${LIST.replaceAll(",", "\t")}`, "utf16le")],
  ["with CRLF", LIST.replaceAll("\n", "\r\n")],
  ["with a BOM and other capitals", `\ufeff${LIST.replace("name,id", " Full Name ,ID")}`],
  ["under a title, with empty rows", `Lab 3,,\n,,\n\n${LIST.replaceAll("\n", "\n,,\n")}`],
  ["under a title that is a heading's word", `Student\n${LIST}`],
  ["with spaces and a spreadsheet's decimals", LIST.replace(/,(10\d),/g, ", $1.0, ")],
  ["with commas in names", "name;id;github\nNúñez, Zoë;101;zoe-codes\nLee, Al;102;al\n"],
  ["with a total, and a rule under it", `${LIST}Total,2,\n---\n`],
  ["with first and last names", SPLIT("Last Name,First Name")],
  ["with a surname and a name", SPLIT("Surname,Name")],
  [
    "from Canvas",
    'Student,ID,Section,Quiz (1),GitHub\nPoints Possible,,,5,\n"Núñez, Zoë",101,A,4,zoe-codes\n"Lee, Al",102,A,5,al',
  ],
  [
    "from Brightspace",
    "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#0101,#zoe-codes,Núñez,Zoë,#\n#0102,#al,Lee,Al,#",
  ],
  [
    "from Moodle, in Russian",
    "Идентификатор,Полное имя,Адрес электронной почты,Статус,Оценка,Максимальная оценка,Последнее изменение (оценка)\nУчастник101,Zoë Núñez,zoe-codes@example.edu,-,,10,-\nУчастник102,Al Lee,al@example.edu,-,,10,-",
  ],
])("a roster %s", (_, content) => {
  const roster = rosterOf(content);
  const [zoe, al, ...others] = roster.table.rows;
  expect([roster.rowsFor("lee al"), others]).toEqual([[al], []]);
  for (const folder of ["Zoë Núñez", "NÚÑEZ_Zoë", "101", "Zoe-Codes"])
    expect(roster.rowsFor(folder)).toEqual([zoe]);
});

test("one column of names may have commas that are not quoted", () => {
  expect(rosterOf("name\nLee, Al\nWu, Bo\n").rowsFor("Al Lee")).toMatchObject([
    { name: "Lee, Al" },
  ]);
});

test.each([
  ["id,email\n1,a@example.edu", 'roster.csv: it needs a column with the heading "name"'],
  ["name,id\n", "it has no students"],
  ['name,id\nAl,1\n"Bo,2\nCy,3\n', "line 3: a quote is opened and never closed"],
  [Buffer.from(LIST, "latin1"), "UTF-8"],
  ["PK\x03\x04\x14\0\0\0", "save it as CSV"],
  [`name${",x".repeat(1000)}${"\na".repeat(1000)}`, "the limit is 1000000 cells"],
])("the roster in case %# is refused", (content, message) => {
  expect(() => rosterOf(content)).toThrow(message);
});
