// Brightspace's grade export. Nothing in a download is a key of it, so students go by name.

import { chooseColumn, findByName, numberIn, plain, type Reader, type Row } from "./gradebook";

const KEYS = ["OrgDefinedId", "Username"];
const END = "End-of-Line Indicator";

export const readBrightspace: Reader = ([header = [], ...body], wanted) => {
  const keys = KEYS.map((key) => header.indexOf(key)).filter((i) => i >= 0);
  if (
    keys.length === 0 ||
    !header.some((heading) => heading === END || / Points Grade/.test(heading))
  )
    return undefined;
  const column = chooseColumn(
    header,
    (heading) => /^(.+) Points Grade(?: <.*)?$/s.exec(heading)?.[1],
    wanted,
  );
  const names = (cells: string[]): string[] =>
    ["First Name", "Last Name"].map((heading) => cells[header.indexOf(heading)] ?? "");
  const rows = body.map((cells): Row => ({
    name: names(cells).join(" ").trim(),
    id: cells[keys[0]!]!,
    cells,
  }));
  const kept = [...keys, column, ...(header.includes(END) ? [header.indexOf(END)] : [])];
  return {
    system: "Brightspace",
    title: header[column]!,
    max: numberIn(/MaxPoints:\s*([\d.,]+)/.exec(header[column]!)?.[1]),
    rows,
    column,
    numbers: body.flatMap((cells) => cells.filter((_, i) => / Points Grade/.test(header[i]!))),
    find(name) {
      // Some sites put the student's number in the name.
      const numbers: string[] = name.match(/\w*\d{4}\w*/g) ?? [];
      const numbered = rows.filter(({ cells }) =>
        keys.some((i) => numbers.map(plain).includes(plain(cells[i]))),
      );
      if (numbered.length === 1) return numbered;
      if (!header.includes("Last Name"))
        return "the export has no names; export it again with Last Name and First Name";
      return findByName(rows, name, ({ cells }) => [
        names(cells).join(),
        names(cells).reverse().join(),
        ...keys.map((i) => cells[i]),
      ]);
    },
    table: () => [header, ...body].map((cells) => kept.map((i) => cells[i]!)),
    steps: (file) => [
      `In Grades, choose Enter Grades, then Import, and upload ${file}. Students see imported grades at once.`,
    ],
  };
};
