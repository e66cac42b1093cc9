// What every system's gradebook provides, and what reading them has in common.

import { quote } from "../../../internal/errors";
import { listed } from "../../lists";
import type { Origin } from "../system";

export type Cells = string[];

/** A student's row. */
export interface Row {
  readonly name: string;
  /** The system's id, to tell apart two students of one name in a message. */
  readonly id: string;
  readonly cells: Cells;
}

/** A table of students: a gradebook, or a plain list of names. */
export interface StudentTable {
  readonly system?: string;
  readonly header: Cells;
  readonly rows: readonly Row[];
  /**
   * Returns the row of a student in this system's download, or a team's rows, or why there is none.
   * It is absent if the system's downloads and its gradebook have no id in common.
   */
  readonly find?: (origin: Origin) => readonly Row[] | string;
  /** Why no student can be found in it by name, if none can. */
  readonly whyNameless?: string;
}

export interface Gradebook extends StudentTable {
  readonly system: string;
  /** Picks the assignment's column, or throws a line that says why it cannot. */
  readonly columnFor: (wanted: Wanted) => GradeColumn;
}

export interface GradeColumn {
  readonly title: string;
  readonly max: number;
  /** The place of the grade in a row's cells. */
  readonly column: number;
  /** The cells that show which decimal mark the file uses. */
  readonly numbers: readonly string[];
  /** Why a row's grade must stay as it is, if it must. */
  readonly whyFixed?: (row: Row) => string | undefined;
  readonly isLate?: (row: Row) => boolean;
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
export type Reader = (table: Cells[]) => Gradebook | undefined;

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
