// What every system's gradebook provides, and what reading them has in common.

import { quote } from "../../../internal/errors";
import { listed } from "../../lists";
import type { Origin } from "../system";

export type Cells = string[];

export interface Row {
  readonly name: string;
  /** The system's id, to tell apart two students of one name in a message. */
  readonly id: string;
  readonly cells: Cells;
  /** Why its grade must stay as it is, if it must. */
  readonly fixed?: string;
  readonly late?: boolean;
}

export interface Gradebook {
  readonly system: string;
  readonly title: string;
  readonly max: number;
  readonly rows: readonly Row[];
  /** The place of the grade in a row's cells. */
  readonly column: number;
  /** The cells that show which decimal mark the file uses. */
  readonly numbers: readonly string[];
  /** Returns a student's row, or a team's rows, or why there is none. */
  readonly find: (name: string, origin?: Origin) => readonly Row[] | string;
  readonly addComment?: (row: Row, comment: string) => void;
  /** Returns the file to upload, with whatever has been put in the rows' cells. */
  readonly table: () => Cells[];
  /** What to do with that file and with the feedback zip, in order. */
  readonly steps: (file: string, zip: string | undefined) => string[];
}

/** Which assignment is meant: the one that the user named, else the one with the course's title. */
export interface Wanted {
  readonly column?: string;
  readonly title: string;
}

/** Returns undefined if the table is not this system's. */
export type Reader = (table: Cells[], wanted: Wanted) => Gradebook | undefined;

/** Reduces a name to its letters and digits. */
export function plain(text = ""): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

export function numberIn(cell = ""): number {
  return /^\d+([.,]\d+)?$/.test(cell.trim()) ? Number(cell.replace(",", ".")) : NaN;
}

/** Picks one of the assignments' columns, or throws; it never guesses between two. */
export function chooseColumn(
  header: Cells,
  titleOf: (heading: string) => string | undefined,
  { column, title }: Wanted,
): number {
  const all = [...header.keys()].filter((i) => titleOf(header[i]!) !== undefined);
  const named = all.filter((i) =>
    [header[i], titleOf(header[i]!)].some((name) => plain(name) === plain(column ?? title)),
  );
  const [chosen, other] = named.length === 0 && column === undefined ? all : named;
  if (chosen !== undefined && other === undefined) return chosen;
  if (all.length === 0) throw new Error("it has no column for an assignment's points");
  const choices = listed(
    (named.length > 0 ? named : all).map((i) => quote(header[i]!)),
    "or",
  );
  throw new Error(`it is not clear which column is the assignment's; add --column with ${choices}`);
}

/** Finds the one row that answers to a name, in any of the forms that `formsOf` gives. */
export function findByName(
  rows: readonly Row[],
  name: string,
  formsOf: (row: Row) => (string | undefined)[],
): Row[] | string {
  const found = rows.filter(
    (row) => plain(name) !== "" && formsOf(row).some((form) => plain(form) === plain(name)),
  );
  if (found.length === 1) return found;
  return found.length === 0
    ? "no row has this name"
    : `${found.length} rows have this name, so enter the mark by hand`;
}
