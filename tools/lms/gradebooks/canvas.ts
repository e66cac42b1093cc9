// Canvas's gradebook export. Its import goes by the position of the columns up to Section, and
// sends every cell that differs, so only one assignment's column may go back.

import { groupBy } from "../../lists";
import { isAnonymous } from "../canvas";
import type { Cells, GradeColumn, Reader, Row, Wanted } from "./gradebook";
import { chooseColumn, numberIn } from "./gradebook";

const FIXED = new Map([
  ["ex", "is excused"],
  ["excused", "is excused"],
  ["n/a", "is not assigned, or the grades are anonymous and not posted"],
]);

export const readCanvas: Reader = ([header = [], ...body]) => {
  const id = header[0] === "LastName" ? 2 : 1;
  if (!(header[0]!.includes("Student") || id === 2) || header[id] !== "ID") return undefined;
  if (!header.includes("Section")) return undefined;
  const rows = body
    .filter((cells) => cells[id]!.trim() !== "")
    .map((cells): Row => ({
      name: cells.slice(0, id).join(", "),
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
      const found = byId.get(origin.id!) ?? [];
      return found.length === 1 ? found : `${found.length} rows have the ID ${origin.id}`;
    },
    columnFor: (wanted) => gradeColumn(header, body, wanted),
  };
};

function gradeColumn(header: Cells, body: Cells[], wanted: Wanted): GradeColumn {
  const section = header.indexOf("Section");
  const column = chooseColumn(header, (heading) => /^(.+) \(\d+\)$/s.exec(heading)?.[1], wanted);
  const points = body.find((cells) => cells[0]!.trim() === "Points Possible");
  if (!points) throw new Error('it has no row "Points Possible"; export the gradebook again');
  return {
    title: header[column]!,
    max: numberIn(points[column]),
    column,
    numbers: body.flatMap((cells) => cells.slice(section + 1)),
    whyFixed: ({ cells }) => FIXED.get(cells[column]!.trim().toLowerCase()),
    // The separator is guessed from the first three lines, which must have no line end in a cell.
    table: () =>
      [header, ...body].map((cells) =>
        [...cells.slice(0, section + 1), cells[column]!].map((cell) =>
          cell.replace(/[\r\n]+/g, " "),
        ),
      ),
    steps: (file, zip) => [
      `In Grades, choose Import and upload ${file}.`,
      ...(zip
        ? [
            `On the assignment's page, choose Re-Upload Submissions and upload ${zip}. Do this once: a second upload adds a second comment.`,
          ]
        : []),
    ],
  };
}
