// Brightspace's grade export. Nothing in a download is a key of it, so students go by name.

import type { Cells, GradeColumn, Reader, Row, Wanted } from "./gradebook";
import { chooseColumn, numberIn } from "./gradebook";

const KEYS = ["OrgDefinedId", "Username"];
const END = "End-of-Line Indicator";

export const readBrightspace: Reader = ([header = [], ...body]) => {
  const [key] = keysIn(header);
  const isGrades = header.some((heading) => heading === END || / Points Grade/.test(heading));
  if (key === undefined || !isGrades) return undefined;
  const names = ["First Name", "Last Name"].map((heading) => header.indexOf(heading));
  const rows = body.map((cells): Row => {
    const name = names.map((i) => cells[i] ?? "").join(" ");
    return { name: name.trim(), id: cells[key]!, cells };
  });
  return {
    system: "Brightspace",
    header,
    rows,
    whyNameless: header.includes("Last Name")
      ? undefined
      : "the export has no names; export it again with Last Name and First Name",
    columnFor: (wanted) => gradeColumn(header, body, wanted),
  };
};

function keysIn(header: Cells): number[] {
  return KEYS.map((key) => header.indexOf(key)).filter((i) => i >= 0);
}

function gradeColumn(header: Cells, body: Cells[], wanted: Wanted): GradeColumn {
  const column = chooseColumn(
    header,
    (heading) => /^(.+) Points Grade(?: <.*)?$/s.exec(heading)?.[1],
    wanted,
  );
  const kept = [...keysIn(header), column, ...(header.includes(END) ? [header.indexOf(END)] : [])];
  return {
    title: header[column]!,
    max: numberIn(/MaxPoints:\s*([\d.,]+)/.exec(header[column]!)?.[1]),
    column,
    numbers: body.flatMap((cells) => cells.filter((_, i) => / Points Grade/.test(header[i]!))),
    table: () => [header, ...body].map((cells) => kept.map((i) => cells[i]!)),
    steps: (file) => [
      `In Grades, choose Enter Grades, then Import, and upload ${file}. Students see imported grades at once.`,
    ],
  };
}
