// Moodle's offline grading worksheet. Every heading is in the user's language.

import escapeHtml from "escape-html";
import type { Cells, GradeColumn, Reader, Row, Wanted } from "./gradebook";
import { numberIn, plain } from "./gradebook";

const IDENTIFIER = /^(\D+)(\d+)$/;
const GRADE = ["grade", "bewertung"];
const COMMENTS = ["feedbackcomments", "feedbackalskommentar"];

export const readMoodle: Reader = ([header = [], ...body]) => {
  const prefixes = new Set(body.map(([first]) => IDENTIFIER.exec(first!.trim())?.[1]));
  const [prefix] = prefixes;
  // The columns that every worksheet has are six, and one of them holds "-" or a date.
  const dated = header.findIndex(
    (_, i) => i > 2 && body.every((cells) => /^-$|\d[:h]\d\d/.test(cells[i]!.trim())),
  );
  if (prefixes.size !== 1 || !prefix || header.length < 6 || dated < 0) return undefined;
  const [grade = dated] = possibleGrades(header, body);
  // Under blind marking there is no name.
  const isBlind = plain(header[1]) === "status" || grade === 2;
  const rows = body.map((cells): Row => ({
    name: isBlind ? prefix.trim() : cells[1]!,
    id: IDENTIFIER.exec(cells[0]!.trim())![2]!,
    cells,
  }));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return {
    system: "Moodle",
    header,
    rows,
    find({ name, id }) {
      if (!id) return "the default group is not one team; enter its members' marks by hand";
      const numbered = byId.get(id);
      // Under blind marking, the name is the word in front of the number.
      if (numbered && [numbered.name, prefix].some((own) => plain(own) === plain(name)))
        return [numbered];
      // A team's number is its group's, which may also be some participant's.
      const team = rows.filter(({ cells }) =>
        cells.slice(2, grade).some((cell) => plain(cell) === plain(name)),
      );
      return team[0] ? team : `no row has this name with the number ${id}, or as its group`;
    },
    columnFor: (wanted) => gradeColumn(header, body, wanted),
  };
};

function gradeColumn(header: Cells, body: Cells[], wanted: Wanted): GradeColumn {
  const column = chooseGrade(header, body, wanted);
  const comments = header.findIndex((heading) => COMMENTS.includes(plain(heading)));
  const status = header.map(plain).indexOf("status");
  return {
    title: header[column]!,
    max: numberIn(body[0]![column + 1]),
    column,
    numbers: body.flatMap((cells) => cells.slice(column, column + 2)),
    whyFixed: ({ cells }) =>
      cells.slice(column + 2, column + 4).some((cell) => /^(no|nein|non)$/i.test(cell))
        ? "has a grade that cannot be changed"
        : undefined,
    isLate: ({ cells }) => /\d \w+ late\b/.test(cells[status] ?? ""),
    addComment({ cells }, comment) {
      const html = `<p>${escapeHtml(comment).replaceAll("\n", "<br>").replaceAll("\\", "&#92;")}</p>`;
      if (comments > 0 && !cells[comments]!.includes(html)) cells[comments] += html;
    },
    // Moodle's reader takes a backslash as an escape, which can break the whole import.
    table: () => [
      header,
      ...body.map((cells) => cells.map((cell) => cell.replace(/\\(?=\\*("|$))/g, "&#92;"))),
    ],
    steps: (file, zip) => [
      `In the assignment's Submissions, choose Upload grading worksheet and upload ${file}, as UTF-8 with the separator that it has. Then check any grade of 0, which some versions skip.`,
      ...(zip
        ? [
            `After any worksheet, choose Upload multiple feedback files in a zip, and upload ${zip}. In the other order, Moodle may skip the grades as out of date.`,
          ]
        : []),
    ],
  };
}

/** The grade comes just before the maximum, which is the same number on every row. */
function possibleGrades(header: Cells, body: Cells[]): number[] {
  const isMaximum = (i: number): boolean =>
    body.every((cells) => numberIn(cells[i]) === numberIn(body[0]![i]));
  const isGrade = (i: number): boolean =>
    body.every((cells) => cells[i]!.trim() === "" || numberIn(cells[i]) >= 0);
  return [...header.keys()].filter((i) => i > 0 && isGrade(i) && isMaximum(i + 1));
}

function chooseGrade(header: Cells, body: Cells[], { column }: Wanted): number {
  const possible = possibleGrades(header, body);
  if (possible.length === 0)
    throw new Error(
      "it has no column of grades beside one maximum; they must all be numbers, not a scale",
    );
  const named = possible.filter((i) =>
    (column ? [plain(column)] : GRADE).includes(plain(header[i])),
  );
  const [chosen, other] = named.length > 0 || column ? named : possible;
  if (chosen !== undefined && other === undefined) return chosen;
  throw new Error(
    `it is not clear which column is the grade; add --column with one of: ${possible.map((i) => header[i]).join(", ")}`,
  );
}
