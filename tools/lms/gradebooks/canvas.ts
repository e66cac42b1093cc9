// Canvas's gradebook export. Canvas's import reads the columns up to Section by position, and overwrites
// every grade that differs, even with a blank. So only this assignment's column is written back.

import { quote } from "../../../internal/errors";
import { groupBy } from "../../lists";
import { isAnonymous } from "../canvas";
import { haveSameLetters } from "../words";
import {
  type Cells,
  chooseColumn,
  columnNamed,
  columnsNamed,
  type GradebookReader,
  type GradeColumn,
  numberIn,
  plain,
  type Row,
  type Wanted,
} from "./gradebook";

const OWN_TOTAL = /(current|final) (score|grade|points)|override (score|grade)/i;
const FIXED = new Map([
  ["ex", "is excused"],
  ["excused", "is excused"],
  ["n/a", "is not assigned, or the grades are anonymous and not posted"],
]);

/** The columns that say who a student is, in the order that the import needs. */
const NAMES = ["Student", "LastName", "FirstName"];
const IDENTITY = [
  ...NAMES,
  "ID",
  "SIS User ID",
  "SIS Login ID",
  "Integration ID",
  "Root Account",
  "Section",
];
const ASSIGNMENT = /^(.+) \(\d+\)$/s;

export const readCanvas: GradebookReader = ([header = [], ...body]) => {
  const [names, id] = [columnsNamed(header, NAMES), columnNamed(header, "ID")];
  if (names.length === 0 || id < 0 || columnNamed(header, "Section") < 0) return undefined;
  const rows = body
    .filter((cells) => cells[id]!.trim() !== "")
    .map((cells): Row => ({
      name: names.map((i) => cells[i]).join(", "),
      id: cells[id]!.trim().replace(/[.,]0+$/, ""),
      cells,
    }));
  const byId = groupBy(rows, (row) => row.id);
  return {
    system: "Canvas",
    header,
    rows,
    find(origin) {
      if (isAnonymous(origin))
        return "Canvas imports no grade for anonymous work; enter it in SpeedGrader";
      if (!origin.id) return "the file's name does not show which number is the student's ID";
      const found = byId.get(origin.id) ?? [];
      if (found.length !== 1) return `${found.length} rows have the ID ${origin.id}`;
      const isSure = !origin.prefix || haveSameLetters(origin.name, found[0]!.name);
      return isSure
        ? found
        : `the file's name does not show whether ${origin.id} is the student's ID`;
    },
    columnFor: (wanted) => gradeColumn(header, body, rows, wanted),
  };
};

function gradeColumn(header: Cells, body: Cells[], rows: Row[], wanted: Wanted): GradeColumn {
  const identity = columnsNamed(header, IDENTITY);
  const column = chooseColumn(header, (heading) => ASSIGNMENT.exec(heading)?.[1], wanted);
  const points = body.find((cells) => plain(cells[identity[0]!]) === "pointspossible");
  if (!points) throw new Error('it has no row "Points Possible"; export the gradebook again');
  // Any other row that is not a student's, such as a spreadsheet's Total, must not go back.
  const subheadings = body.filter(
    (cells) =>
      cells === points || cells.some((cell) => /^(manual posting|muted)$/i.test(cell.trim())),
  );
  return {
    title: header[column]!,
    max: numberIn(points[column]),
    column,
    hasLatePolicy: true,
    numbers: body.flatMap((cells) => cells.filter((_, i) => !identity.includes(i))),
    whyFixed: ({ cells }) => FIXED.get(cells[column]!.trim().toLowerCase()),
    warnings: [
      ...warningsOn(
        header[column]!,
        rows.map(({ cells }) => cells[column]!.trim()),
      ),
    ],
    // Canvas reads no tabs.
    dialect: (separator) => ({ delimiter: separator === "\t" ? "," : separator }),
    // Canvas guesses the separator from the first three lines, so no cell in them may hold a line break.
    table: (filled) =>
      [header, ...subheadings, ...filled].map((cells) =>
        [...identity, column].map((i) => cells[i]!.replace(/[\r\n]+/g, " ")),
      ),
    gradeSteps: (file) => [
      `In Grades, choose Import and upload ${file}. Under Manual Posting, students see no grade or comment until you post them.`,
    ],
    feedbackStep: (zip) =>
      `On the assignment's page, choose Re-Upload Submissions and upload ${zip}. Do this once: a second upload adds a second comment.`,
  };
}

function* warningsOn(title: string, grades: string[]): Iterable<string> {
  if (OWN_TOTAL.test(title))
    yield `Canvas's import drops ${quote(title)}, taking it for one of its own totals; rename the assignment, and export the gradebook again`;
  const other = grades.find((cell) => !/^-?[\d.,]*$/.test(cell) && !FIXED.has(cell.toLowerCase()));
  if (other)
    yield `${quote(title)} holds ${quote(other)}, so it is not a column of points; have Canvas display the grade as points, and export the gradebook again`;
}
