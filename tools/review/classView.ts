// The class as the review sees it. The list of students is cached, so that one student's page need not read
// the whole class. Decisions and rulings are read each time, so that other people's work shows.

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { Copies } from "../course/copies";
import { rosterPath } from "../course/identity/roster";
import { shownName, type StudentIndex } from "../course/identity/studentIndex";
import { needsPerson, standingOf } from "../course/marks";
import { migrate } from "../course/migration/migrate";
import { hasChanged, readClassList, type Student } from "../course/record/classList";
import { type OpenCourse, openCourse } from "../course/record/results";
import {
  Blocked,
  type MarkedStudent,
  readClass,
  tryStudent,
  withCopies,
} from "../course/record/students";

export interface Review {
  readonly folder: string;
  /** This assistant's part of the class, from 1, and how many parts there are. */
  readonly part: number;
  readonly parts: number;
}

export interface WholeClass {
  readonly students: MarkedStudent[];
  readonly blocked: Blocked[];
  /** Those on the roster who have handed in nothing. */
  readonly absent: string[];
}

export class ClassView {
  course: OpenCourse;
  index!: StudentIndex;
  private students = new Map<string, Student>();
  copies = new Copies([]);
  /** The folders in each list that the class page has shown, by its query. */
  readonly lists = new Map<string, string[]>();
  private rosterTime?: number;
  private readonly migrationFaults: Map<string, string>;

  constructor(readonly review: Review) {
    this.course = openCourse(review.folder);
    this.migrationFaults = migrate(review.folder);
    this.readAll();
  }

  /** Reads the settings again, and forgets the rulings. */
  refresh(): void {
    this.course = openCourse(this.review.folder);
  }

  readAll(): WholeClass {
    this.rosterTime = this.rosterSavedAt();
    const { students, index } = readClassList(this.review.folder, this.migrationFaults);
    const { compare } = new Intl.Collator("en");
    const byName = students.toSorted((a, b) => compare(shownName(a), shownName(b)));
    const { students: all, copies } = readClass(this.course, byName, this.copies);
    const marked = all.filter((one): one is MarkedStudent => !(one instanceof Blocked));
    this.students = new Map(byName.map((student) => [student.folder, student]));
    this.index = index;
    this.copies = copies;
    const blocked = all.filter((one) => one instanceof Blocked);
    return { students: marked, blocked, absent: index.absentees() };
  }

  student(folder: string): MarkedStudent | Blocked | undefined {
    const known = this.students.get(folder);
    const isStale = !known || hasChanged(this.review.folder, known);
    if (isStale || this.rosterSavedAt() !== this.rosterTime) this.readAll();
    const student = this.students.get(folder);
    const marked = student && tryStudent(this.course, student);
    return !marked || marked instanceof Blocked ? marked : withCopies(marked, this.copies);
  }

  /**
   * Returns the folder of the next student in a list who needs a person, or who has the state that the
   * list is filtered by. It uses the list as last shown, since settling a student may reorder it.
   */
  nextAfter(folder: string, list: string): string | undefined {
    const all = (list && this.lists.get(list)) || [...this.students.keys()];
    const wanted = new URLSearchParams(list).get("state");
    return all.slice(all.indexOf(folder) + 1).find((other) => {
      const student = this.isMine(other) && this.student(other);
      if (!student) return false;
      if (student instanceof Blocked)
        return student.state === "question" || student.state === wanted;
      const standing = standingOf(student);
      return needsPerson(standing) || standing.state === wanted;
    });
  }

  /**
   * Tells whether a student is in this assistant's share. It hashes the name, so that adding students
   * moves nobody.
   */
  isMine(folder: string): boolean {
    const { part, parts } = this.review;
    const number = createHash("sha256").update(folder.normalize()).digest().readUInt32BE();
    return number % parts === part - 1;
  }

  private rosterSavedAt(): number | undefined {
    return statSync(rosterPath(this.review.folder), { throwIfNoEntry: false })?.mtimeMs;
  }
}
