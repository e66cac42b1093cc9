// The rows of the class page, and how they are searched, filtered and sorted.

import { shownName } from "../course/identity/studentIndex";
import { type Standing, standingOf } from "../course/marks";
import type { Student } from "../course/record/classList";
import { type MarkedStudent, reasonsToReview } from "../course/record/students";
import { wordsOf } from "../lms/words";
import { sumOfMarks } from "../marker/gate";
import type { ClassView, WholeClass } from "./classView";
import { hasDraft } from "./drafts";

export interface ClassRow {
  readonly name: string;
  /** Absent for someone who has handed in nothing. */
  readonly folder?: string;
  readonly state: string;
  readonly isLate?: boolean;
  /** Whether this person has typed on the student's page, and not saved. */
  readonly hasDraft?: boolean;
  readonly student?: MarkedStudent;
  readonly standing?: Standing;
  readonly remarks: readonly string[];
  /** All that a search looks through. */
  readonly words: string;
}

/** Gives a row for each student in this assistant's share, and each who has handed in nothing. */
export function rowsOf(view: ClassView, { students, blocked, absent }: WholeClass): ClassRow[] {
  const rows: ClassRow[] = [
    ...students.map((student) => ({
      ...studentRow(student),
      hasDraft: hasDraft(view.course.folder, student),
    })),
    ...blocked.map(({ student, state, message, question }) => ({
      ...named(student),
      state,
      remarks: state === "set aside" ? [] : [question?.text ?? message],
    })),
    ...absent.map((name) => ({ name, state: "handed in nothing", remarks: [], words: name })),
  ];
  return rows.filter(({ folder }) => !folder || view.isMine(folder));
}

/** Applies `q`, `state`, `total` and `sort`. A minus in front of the sort's key puts the highest first. */
export function chosenRows(rows: readonly ClassRow[], query: URLSearchParams): ClassRow[] {
  const wanted = wordsOf(query.get("q") ?? "");
  const total = query.get("total");
  const [, minus, key = ""] = /^(-?)(.*)$/s.exec(query.get("sort") ?? "")!;
  const { compare } = new Intl.Collator("en");
  const byKey = (a: ClassRow, b: ClassRow): number => {
    if (key === "name" || key === "state") return compare(a[key], b[key]);
    return figureOf(a, key) - figureOf(b, key);
  };
  return rows
    .filter(({ state }) => state === (query.get("state") || state))
    .filter(({ standing }) => !total || standing?.total === Number(total))
    .filter(({ words }) => wanted.every((word) => wordsOf(words).join(" ").includes(word)))
    .sort((a, b) => (minus ? byKey(b, a) : byKey(a, b)) || compare(a.name, b.name));
}

/** Picks the part of a query that filters and sorts. */
export function listIn(query: URLSearchParams): string {
  const keys = ["q", "state", "total", "sort"];
  return `${new URLSearchParams([...query].filter(([key, value]) => value && keys.includes(key)))}`;
}

/**
 * The base address of a filtered list. Pages opened from it stay under this address, so that Next
 * follows the list.
 */
export function listAddress(home: string, list: string): string {
  return list ? `${home}list/${encodeURIComponent(list)}/` : home;
}

function named(student: Student): Pick<ClassRow, "name" | "folder" | "words"> {
  const { name, folder, origin, rows } = student;
  const words = [shownName(student), name, origin?.id, ...rows.flatMap(({ cells }) => cells)];
  return { name: shownName(student), folder, words: words.join(" ") };
}

function studentRow(student: MarkedStudent): ClassRow {
  const standing = standingOf(student);
  const { state, marks, adjust, total } = standing;
  const remarks = [...standing.changes, ...reasonsToReview(student)];
  const sum = sumOfMarks(marks, adjust);
  if (total !== null && Math.abs(sum - total) > 0.001)
    remarks.push(`the total is limited to ${total}`);
  return { ...named(student), state, isLate: student.sources.late, student, standing, remarks };
}

/** A missing figure sorts below every real one. */
function figureOf({ standing }: ClassRow, key: string): number {
  const figure = key === "total" || key === "adjust" ? standing?.[key] : standing?.marks[key];
  return typeof figure === "number" ? figure : -1e6;
}
