// Reads a course's roster.csv: an LMS's gradebook, or any table with a column of names.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { naming } from "../../../internal/errors";
import { gradebookIn } from "../../lms/gradebooks";
import { type Cells, plain, type Row, type StudentTable } from "../../lms/gradebooks/gradebook";
import { readCsvText, readTable } from "../../lms/gradebooks/table";
import { Directory } from "./directory";

const WHOLE_NAME = /^(student|full|studentfull)?name$|^student$/;
const FIRST_NAME = /^(student)?(first|given|fore)names?$/;
const LAST_NAME = /^(student)?(last|family|sur)name$/;
const IDENTIFIER = /^identifier$/;
const SUMMARY_ROW = /^(totals?|average|mean|pointspossible)$/;

export function rosterPath(course: string): string {
  return join(course, "roster.csv");
}

export function readRoster(course: string): Directory | undefined {
  const path = rosterPath(course);
  if (!existsSync(path)) return undefined;
  return naming(path, () => parseRoster(readCsvText(path)));
}

function parseRoster(text: string): Directory {
  const table = readTable(text, studentsIn)?.content;
  if (!table)
    throw new Error('it needs a column with the heading "name", or to be an LMS\'s gradebook');
  if (table.rows.length === 0) throw new Error("it has no students; fill it in or remove it");
  return new Directory(table);
}

function studentsIn(table: Cells[]): StudentTable | undefined {
  const book = gradebookIn(table);
  return !book || book.hasUnknownHeadings ? (listIn(table) ?? book) : book;
}

function listIn([header = [], ...body]: Cells[]): StudentTable | undefined {
  const columnOf = (heading: RegExp): number => header.findIndex((one) => heading.test(plain(one)));
  const [whole, first, last] = [columnOf(WHOLE_NAME), columnOf(FIRST_NAME), columnOf(LAST_NAME)];
  // If there is a column for only the first or the last name, the column "name" holds the other part.
  const parts = first >= 0 && last >= 0 ? [first, last] : [first, whole, last];
  if (whole < 0 && (first < 0 || last < 0)) return undefined;
  const rows = body.map((cells) => {
    const name = parts.map((i) => cells[i]?.trim() ?? "").join(" ");
    // GitHub Classroom's roster has a name only for those who have given GitHub one.
    return { name: name.trim() || (cells[columnOf(IDENTIFIER)]?.trim() ?? ""), id: "", cells };
  });
  const isStudent = ({ name, cells }: Row): boolean =>
    plain(cells.join()) !== "" && !SUMMARY_ROW.test(plain(name));
  return { header, rows: rows.filter(isStudent) };
}
