// Finds the student whom a person has named, and a student's row in a gradebook.

import { quote } from "../../../internal/errors";
import { groupBy, listed } from "../../lists";
import type { Row } from "../../lms/gradebooks/gradebook";
import type { Directory } from "./directory";
import { type Identity, namesOf } from "./identify";
import { folded, ownName } from "./senders";

/** What pages, feedback and messages call a student. */
export function shownName({ name, realName }: Pick<Identity, "name" | "realName">): string {
  return realName ?? name;
}

/** Returns the one student who answers to a name, an id or a folder's name, or throws. */
export function studentNamed<Student extends Identity & { folder: string }>(
  who: string,
  students: readonly Student[],
  roster: Directory | undefined,
): Student {
  const exact = students.filter(({ name, origin }) => (origin?.id ?? name) === who);
  if (exact.length === 1) return exact[0]!;
  const rows = roster?.rowsNamed(who) ?? [];
  const matches = students.filter((student) => {
    const names = [
      student.folder,
      shownName(student),
      ...[student, ...student.uploads].flatMap(namesOf),
    ];
    return (
      names.map(folded).includes(folded(who)) || student.rows.some((row) => rows.includes(row))
    );
  });
  const absent = rows.filter((row) => !matches.some((student) => student.rows.includes(row)));
  const names = [
    ...matches.map(({ name, origin }) => origin?.id ?? name),
    ...absent.map((row) => row.id || roster!.idsOf(row)[0] || row.name),
  ];
  if (names.length > 1)
    throw new Error(`${quote(who)} could be ${names.length} students; use ${listed(names, "or")}`);
  if (matches[0]) return matches[0];
  if (rows.length > 0) throw new Error(`${quote(who)} is on the roster, but has handed in nothing`);
  throw new Error(
    `the course has no student ${quote(who)}; use a name or LMS id as grade --course shows it`,
  );
}

/** Returns what tells whether a folder's name is that of a student in a class or on its roster. */
export function knownNames({
  members,
  roster,
}: {
  members: readonly Identity[];
  roster?: Directory;
}): (name: string) => boolean {
  const names = new Set(members.flatMap(({ uploads }) => uploads.flatMap(namesOf)).map(folded));
  return (name) => names.has(folded(name)) || roster?.rowsForFolder(name).length === 1;
}

/** Returns a student's row in a gradebook, or a team's rows, or why there is none. */
export function rowsInGradebook(
  { origin, rows: [row, teammate], uploads }: Identity,
  gradebook: Directory,
  roster: Directory | undefined,
): readonly Row[] | string {
  const { system, find } = gradebook.table;
  if (find && origin && origin.system === system) return find(origin);
  if (roster && row && !teammate) {
    if (find && roster.table.system === system)
      return find({ system: system!, name: row.name, id: row.id });
    return gradebook.onlyOne(gradebook.rowsNamed(row.name, roster.idsOf(row)));
  }
  if (origin) return gradebook.rowsForAccount(origin);
  // A label tells namesakes apart in the course, and a gradebook knows nothing of it.
  return gradebook.onlyOne(gradebook.rowsForFolder(ownName(uploads[0]!)));
}

/** Lists those on the roster who have handed in nothing. */
export function absentees(students: readonly Identity[], roster: Directory | undefined): string[] {
  if (!roster) return [];
  const present = new Set(students.flatMap(({ rows }) => rows));
  const unplaced = students.filter(({ rows }) => rows.length === 0);
  const possible = new Set(unplaced.flatMap(({ uploads }) => roster.rowsNamed(uploads[0]!.name)));
  const { rows } = roster.table;
  const sharing = groupBy(rows, ({ name }) => name);
  return rows
    .filter((row) => !present.has(row))
    .map((row) => {
      const id = row.id || roster.idsOf(row)[0];
      const isClear = row.name && sharing.get(row.name)!.length === 1;
      const name = isClear || !id ? row.name : `${row.name} (${id})`.trim();
      return possible.has(row) ? `perhaps ${name}` : name;
    });
}
