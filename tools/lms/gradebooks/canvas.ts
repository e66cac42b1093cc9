// Canvas's gradebook export. Its import goes by the position of the columns up to Section, and
// sends every cell that differs, so only one assignment's column may go back.

import { chooseColumn, findByName, numberIn, type Reader, type Row } from "./gradebook";

const FIXED = new Map([
  ["ex", "is excused"],
  ["excused", "is excused"],
  ["n/a", "is not assigned, or the grades are anonymous and not posted"],
]);

export const readCanvas: Reader = ([header = [], ...body], wanted) => {
  const id = header[0] === "LastName" ? 2 : 1;
  const section = header.indexOf("Section");
  if (!(header[0]!.includes("Student") || id === 2) || header[id] !== "ID" || section < 0)
    return undefined;
  const column = chooseColumn(header, (heading) => /^(.+) \(\d+\)$/s.exec(heading)?.[1], wanted);
  const points = body.find((cells) => cells[0]!.trim() === "Points Possible");
  if (!points) throw new Error('it has no row "Points Possible"; export the gradebook again');
  const rows = body
    .filter((cells) => cells[id]!.trim() !== "")
    .map((cells): Row => ({
      name: cells.slice(0, id).join(", "),
      id: cells[id]!.trim().replace(/[.,]0+$/, ""),
      cells,
      fixed: FIXED.get(cells[column]!.trim().toLowerCase()),
    }));
  return {
    system: "Canvas",
    title: header[column]!,
    max: numberIn(points[column]),
    rows,
    column,
    numbers: body.flatMap((cells) => cells.slice(section + 1)),
    find(name, origin) {
      if (origin?.system !== "Canvas") {
        return findByName(rows, name, (row) => [
          row.name,
          row.name.split(",").reverse().join(),
          ...row.cells.slice(id, section),
        ]);
      }
      if (origin.name === `anon_${origin.id}`)
        return "Canvas imports no grade for anonymous work; enter it in SpeedGrader";
      const found = rows.filter((row) => row.id === origin.id);
      return found.length === 1 ? found : `${found.length} rows have the ID ${origin.id}`;
    },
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
};
