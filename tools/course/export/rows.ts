// Finds each student's row in a gradebook, by an exact id or name or by a person's answer. It never guesses.

import { quote } from "../../../internal/errors";
import { count, indexBy, listed } from "../../lists";
import type { Row, StudentTable } from "../../lms/gradebooks/gradebook";
import { wordsOf } from "../../lms/words";
import { Directory, keyForm } from "../identity/directory";
import type { Identity } from "../identity/identify";
import type { Candidate } from "../identity/studentIndex";
import type { ExportEntry } from "./entries";

export interface RowMatch {
  readonly entry: ExportEntry;
  /** Their row, or a team's rows. */
  readonly rows: readonly Row[];
  /** Why no row could be matched. `near` then has the rows that might be theirs. */
  readonly why?: string;
  readonly near: readonly Candidate[];
}

export function matchRows(
  book: StudentTable,
  entries: readonly ExportEntry[],
  roster: Directory | undefined,
): RowMatch[] {
  const gradebook = new Directory(book);
  const rowsOfFolder = gradebook.finderFor(entries.flatMap(({ student }) => student.uploads));
  const found = entries.map(({ student }) => {
    const rows = rowsOf(student, gradebook, roster, rowsOfFolder);
    return typeof rows === "string" && student.ownWord
      ? rowsCalled(student.ownWord, gradebook)
      : rows;
  });
  const taken = new Set(found.flat());
  const matches = entries.map((entry, i): RowMatch => {
    const rows = found[i]!;
    if (typeof rows !== "string") return { entry, rows, near: [] };
    const near = gradebook
      .rowsNear(entry.name)
      .filter((row) => !taken.has(row))
      .map((row) => ({ word: row.id, label: labelOf(row) }));
    return { entry, rows: [], why: `in the gradebook, ${rows}`, near };
  });
  const claims = indexBy(matches, ({ rows }) => rows);
  return matches.map((match) => {
    const row = match.rows.find((one) => claims.get(one)!.length > 1);
    if (!row) return match;
    const others = claims
      .get(row)!
      .filter((one) => one !== match)
      .map(({ entry }) => entry.name);
    return {
      ...match,
      why: `the work under ${listed(others)} also fits the row of ${labelOf(row)}`,
    };
  });
}

export function labelOf({ name, id }: Row): string {
  return `${name} (${id})`;
}

function rowsOf(
  { origin, isAnswered, key, rows: [row, teammate], uploads }: Identity,
  gradebook: Directory,
  roster: Directory | undefined,
  rowsOfFolder: (name: string) => Row[],
): readonly Row[] | string {
  const { system, find } = gradebook.table;
  if (find && origin && origin.system === system && !isAnswered) return find(origin);
  if (roster && row && !teammate) return rowsLike(row, roster, gradebook);
  if (key !== undefined) return rowsCalled(key, gradebook);
  if (origin) return gradebook.rowsForAccount(origin);
  // Work from an LMS that has no id, such as Moodle's default group, must not be matched by name like a plain
  // folder.
  const unnumbered = uploads[0]!.origin;
  if (find && unnumbered?.system === system) return find(unnumbered!);
  return gradebook.onlyOne(rowsOfFolder(uploads[0]!.name));
}

function rowsCalled(answer: string, gradebook: Directory): readonly Row[] | string {
  const rows = gradebook.rowsCalled(answer);
  return rows.length === 1 ? rows : `${count(rows.length, "row")} fit the answer ${quote(answer)}`;
}

/**
 * Finds a roster row's student in the gradebook. The two may use different kinds of id, so a matching
 * id counts only if the names share a word.
 */
function rowsLike(row: Row, roster: Directory, gradebook: Directory): readonly Row[] | string {
  if (roster.table.system === gradebook.table.system) {
    const isSameId = ({ id }: Row): boolean => keyForm(id) === keyForm(row.id);
    return gradebook.onlyOne(gradebook.rowsWithKey(row.id).filter(isSameId));
  }
  const keys = roster.keysOf(row);
  const words = keys.includes(row.name) ? [] : wordsOf(row.name);
  const isAlike = ({ name }: Row): boolean =>
    words.length === 0 || name === "" || wordsOf(name).some((word) => words.includes(word));
  const keyed = new Set(keys.flatMap((key) => gradebook.rowsWithKey(key)).filter(isAlike));
  const named = gradebook.rowsNamed(row.name);
  const both = named.filter((one) => keyed.has(one));
  if (both.length > 0) return gradebook.onlyOne(both);
  if (keyed.size === 0 && roster.rowsNamed(row.name).length > 1)
    return "no row has this student's id, and two students on the roster have this name";
  return gradebook.onlyOne([...new Set([...keyed, ...named])]);
}
