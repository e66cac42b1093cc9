// Blackboard's Grade Center download. Its upload matches a row by Username alone, and a column by
// the number that ends its heading.

import { quote } from "../../../internal/errors";
import { groupBy, listed } from "../../lists";
import { loginsOf } from "../blackboard";
import type { Origin } from "../system";
import {
  type Cells,
  chooseColumn,
  columnNamed,
  columnsNamed,
  type GradebookReader,
  type GradeColumn,
  isWanted,
  numberIn,
  type Row,
  type Wanted,
} from "./gradebook";

/** As in "Snakes [Total Pts: 10 Score] |409586". A calculated column has "up to" before its points. */
const HEADING = /^(.+?) ?\[Total Pts: ?(up to )?([\d.,]+) ?(.*?)\] ?(\|\d+)?$/is;
const KEPT = ["Last Name", "First Name", "Username", "Student ID", "Availability"];

export const readBlackboard: GradebookReader = ([header = [], ...body]) => {
  const username = columnNamed(header, "Username");
  if (username < 0 || !header.some((heading) => HEADING.test(heading))) return undefined;
  const names = ["First Name", "Last Name"].map((heading) => columnNamed(header, heading));
  const rows = body
    .filter((cells) => cells[username]!.trim() !== "")
    .map((cells): Row => {
      const id = cells[username]!.trim();
      return {
        name:
          names
            .map((i) => cells[i] ?? "")
            .join(" ")
            .trim() || id,
        id,
        cells,
      };
    });
  const byUsername = groupBy(rows, ({ id }) => id.toLowerCase());
  return {
    system: "Blackboard",
    header,
    rows,
    find: (origin) => rowOf(origin, byUsername),
    columnFor: (wanted) => gradeColumn(header, rows, wanted),
  };
};

function rowOf(origin: Origin, byUsername: Map<string, Row[]>): Row[] | string {
  const found = loginsOf(origin).flatMap((one) => byUsername.get(one.toLowerCase()) ?? []);
  if (found.length === 1) return found;
  if (found.length === 0) return `no row has the username ${origin.id}`;
  return `the username could be ${listed(
    found.map((row) => row.id),
    "or",
  )}`;
}

function gradeColumn(header: Cells, rows: readonly Row[], wanted: Wanted): GradeColumn {
  const calculated = header.find((heading) => {
    const [, title, upTo] = HEADING.exec(heading) ?? [];
    return upTo && wanted.column !== undefined && isWanted(wanted, heading, title!);
  });
  if (calculated)
    throw new Error(`${quote(calculated)} is a calculated column; name the assignment's own`);
  const titleOf = (heading: string): string | undefined => {
    const [, title, upTo] = HEADING.exec(heading) ?? [];
    return upTo ? undefined : title;
  };
  const column = chooseColumn(header, titleOf, wanted);
  const title = header[column]!;
  const [, , , max, shownAs, number] = HEADING.exec(title)!;
  if (!number) {
    throw new Error(
      `${quote(title)} has lost the number at its end, so Blackboard would make a new column; download it again`,
    );
  }
  const kept = [...columnsNamed(header, KEPT), column];
  return {
    title,
    max: numberIn(max),
    column,
    numbers: rows.flatMap(({ cells }) => cells.filter((_, i) => header[i]!.includes("|"))),
    warnings: /^(score)?$/i.test(shownAs!)
      ? []
      : [
          `${quote(title)} is shown as ${shownAs}, and the marks are points; set its display to Score first`,
        ],
    whyFixed: ({ cells }) => (/^exempt/i.test(cells[column]!.trim()) ? "is exempt" : undefined),
    dialect: () => ({ delimiter: ",", quoted: true, quoted_empty: true }),
    // As in "Needs Grading" or, where an earlier attempt has a grade, "Needs Grading(8.00)".
    ownWords: /Needs Grading|In Progress|[()]/gi,
    table: (filled) => [header, ...filled].map((cells) => kept.map((i) => cells[i]!)),
    gradeSteps: (file) => [
      `Upload ${file}. In an Ultra course, choose Gradebook, then Upload Gradebook (not confirmed on a running system). In an Original one, choose Full Grade Center, Work Offline, Upload, and the delimiter Comma.`,
    ],
    byHand: "Blackboard has no bulk upload of feedback that we know of",
  };
}
