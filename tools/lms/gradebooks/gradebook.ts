// What every system's gradebook provides, and what reading them has in common.

import type { Options } from "csv-stringify/sync";
import { quote } from "../../../internal/errors";
import { listed } from "../../lists";
import { shellWord } from "../../shell";
import type { Origin } from "../system";

const MOST_CHOICES = 50;

export type Cells = string[];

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
  /** Whether its headings are unknown, so that its columns were recognised by what they hold. */
  readonly hasUnknownHeadings?: boolean;
  /** Why no student can be found in it by name, if none can. */
  readonly whyNameless?: string;
}

export interface Gradebook extends StudentTable {
  readonly system: string;
  /** Picks the assignment's column, or throws an error that says why it cannot. */
  readonly columnFor: (wanted: Wanted) => GradeColumn;
}

export interface GradeColumn {
  readonly title: string;
  readonly max: number;
  /** The place of the grade in a row's cells. */
  readonly column: number;
  /** The cells that show which decimal mark the file uses. */
  readonly numbers: readonly string[];
  /** Returns the reason why a row's grade must not be changed, if there is one. */
  readonly whyFixed?: (row: Row) => string | undefined;
  readonly isLate?: (row: Row) => boolean;
  /** Whether the LMS may change the grade of late work by itself. */
  readonly hasLatePolicy?: boolean;
  /** Whether a row is a new attempt with no work, whose blank cell may hide an earlier grade. */
  readonly isReopened?: (row: Row) => boolean;
  /** Says what a person should know of a row, given whether the course has its work, and any mark that is sent. */
  readonly remarksOn?: (row: Row, hasWork: boolean, sent?: number) => Iterable<string>;
  /** Why the system may not take the marks as they are meant. */
  readonly warnings?: readonly string[];
  /** How the file must be written, if not with the separator that it came with. */
  readonly dialect?: (separator: string) => Options;
  /** How many decimals a grade is rounded to, if the system rounds it. */
  readonly decimals?: number;
  /** Matches text that the LMS adds to a grade's cell, which is ignored. */
  readonly ownWords?: RegExp;
  /**
   * Returns the table to upload. It has only the given rows, because an LMS may treat a blank cell as
   * clearing a grade.
   */
  readonly table: (filled: readonly Cells[], downloaded: number) => Cells[];
  /** What to do with that file, and then with the feedback zip. */
  readonly gradeSteps: (
    file: string,
    sent: ReadonlyMap<Row, number>,
    downloaded: number,
  ) => string[];
  readonly feedbackStep?: (zip: string) => string;
  /** Why all feedback must be given by hand, if it must. */
  readonly byHand?: string;
}

/** Which assignment is meant: the one that the user named, else the one with the course's title. */
export interface Wanted {
  readonly column?: string;
  readonly title: string;
}

/** Returns undefined if the table is not this system's. */
export type GradebookReader = (table: Cells[]) => Gradebook | undefined;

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

/** Finds a heading in any letter case. Returns -1 if there is none. */
export function columnNamed(header: Cells, name: string): number {
  return header.findIndex((heading) => plain(heading) === plain(name));
}

/** Finds those of some headings that a table has, in the order given. */
export function columnsNamed(header: Cells, names: readonly string[]): number[] {
  return names.map((name) => columnNamed(header, name)).filter((i) => i >= 0);
}

/** Tells whether a column is the one that is meant, by its whole heading or by its title. */
export function isWanted({ column, title }: Wanted, ...names: string[]): boolean {
  return names.some((name) => plain(name) === plain(column ?? title));
}

/** Picks the one column that has the wanted title, or throws. Being the only column is not enough. */
export function chooseColumn(
  header: Cells,
  titleOf: (heading: string) => string | undefined,
  wanted: Wanted,
): number {
  const all = [...header.keys()].filter((i) => titleOf(header[i]!) !== undefined);
  const named = all.filter((i) => isWanted(wanted, header[i]!, titleOf(header[i]!)!));
  if (named.length === 1) return named[0]!;
  if (all.length === 0) throw new Error("it has no column for an assignment's points");
  const choices = listed(
    (named.length > 0 ? named : all).slice(0, MOST_CHOICES).map((i) => shellWord(header[i]!)),
    "or",
  );
  const found = named.length > 0 ? `${named.length} columns are` : "no column is";
  throw new Error(
    `${found} called ${quote(wanted.column ?? wanted.title)}; add --column ${choices}`,
  );
}
