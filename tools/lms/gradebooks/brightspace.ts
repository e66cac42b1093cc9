// Brightspace's grade export. It has no id in common with a download, so students are matched by name.

import {
  type Cells,
  chooseColumn,
  columnNamed,
  columnsNamed,
  type GradebookReader,
  type GradeColumn,
  numberIn,
  type Row,
  type Wanted,
} from "./gradebook";

const KEYS = ["OrgDefinedId", "Username"];
const END = "End-of-Line Indicator";

export const readBrightspace: GradebookReader = ([header = [], ...body]) => {
  const [key] = columnsNamed(header, KEYS);
  const isGrades =
    columnNamed(header, END) >= 0 || header.some((heading) => / Points Grade/i.test(heading));
  if (key === undefined || !isGrades) return undefined;
  const names = ["First Name", "Last Name"].map((heading) => columnNamed(header, heading));
  const rows = body.map((cells): Row => {
    const name = names.map((i) => cells[i] ?? "").join(" ");
    return { name: name.trim(), id: cells[key]!, cells };
  });
  return {
    system: "Brightspace",
    header,
    rows,
    whyNameless:
      names[1]! >= 0
        ? undefined
        : "the export has no names; export it again with Last Name and First Name",
    columnFor: (wanted) => gradeColumn(header, body, wanted),
  };
};

function gradeColumn(header: Cells, body: Cells[], wanted: Wanted): GradeColumn {
  const column = chooseColumn(
    header,
    (heading) => /^(.+) Points Grade(?: <.*)?$/is.exec(heading)?.[1],
    wanted,
  );
  const kept = [...columnsNamed(header, KEYS), column];
  return {
    title: header[column]!,
    max: numberIn(/MaxPoints:\s*([\d.,]+)/i.exec(header[column]!)?.[1]),
    column,
    numbers: body.flatMap((cells) => cells.filter((_, i) => / Points Grade/i.test(header[i]!))),
    table: (filled) =>
      [header, ...filled].map((cells, row) => [...kept.map((i) => cells[i]!), row ? "#" : END]),
    gradeSteps: (file) => [
      `In Grades, choose Enter Grades, then Import, and upload ${file}. Students see imported grades at once.`,
    ],
    feedbackStep: (zip) =>
      `In the assignment's Submissions, choose Add Feedback Files and upload ${zip}, then publish the feedback.`,
  };
}
