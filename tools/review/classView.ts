// The class as the review sees it. Who is who is remembered, so that one student's page reads only
// that student and is quick in any class. All else is read afresh, so that other people's work shows.

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { Copies } from "../course/copies";
import { type LookUp, shownName } from "../course/identity/lookUp";
import { rosterPath } from "../course/identity/roster";
import { needsPerson, standingOf } from "../course/marks";
import { migrate } from "../course/migration/migrate";
import { hasChanged, type Member, readClassList } from "../course/record/classList";
import { type OpenCourse, openCourse } from "../course/record/results";
import { HeldUp, readClass, type Student, tryStudent, withCopies } from "../course/record/students";

export interface Review {
  readonly folder: string;
  /** This assistant's part of the class, from 1, and how many parts there are. */
  readonly part: number;
  readonly parts: number;
}

export interface WholeClass {
  readonly students: Student[];
  readonly heldUp: HeldUp[];
  /** Those on the roster who have handed in nothing. */
  readonly absent: string[];
}

export class ClassView {
  course: OpenCourse;
  lookUp!: LookUp<Member>;
  private members = new Map<string, Member>();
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
    const { members, lookUp } = readClassList(this.review.folder, this.migrationFaults);
    const { compare } = new Intl.Collator("en");
    const byName = members.toSorted((a, b) => compare(shownName(a), shownName(b)));
    const { students: all, copies } = readClass(this.course, byName, this.copies);
    const students = all.filter((one): one is Student => !(one instanceof HeldUp));
    this.members = new Map(byName.map((member) => [member.folder, member]));
    this.lookUp = lookUp;
    this.copies = copies;
    const heldUp = all.filter((one) => one instanceof HeldUp);
    return { students, heldUp, absent: lookUp.absentees() };
  }

  student(folder: string): Student | HeldUp | undefined {
    const known = this.members.get(folder);
    const isStale = !known || hasChanged(this.review.folder, known);
    if (isStale || this.rosterSavedAt() !== this.rosterTime) this.readAll();
    const member = this.members.get(folder);
    const student = member && tryStudent(this.course, member);
    return !student || student instanceof HeldUp ? student : withCopies(student, this.copies);
  }

  /**
   * Returns the folder of the next student in a list who needs a person, or is in the state that the
   * list is of. The list is as it was last shown, since settling a student may move or remove them.
   */
  nextAfter(folder: string, list: string): string | undefined {
    const all = (list && this.lists.get(list)) || [...this.members.keys()];
    const wanted = new URLSearchParams(list).get("state");
    return all.slice(all.indexOf(folder) + 1).find((other) => {
      const student = this.isMine(other) && this.student(other);
      if (!student) return false;
      if (student instanceof HeldUp)
        return student.state === "question" || student.state === wanted;
      const standing = standingOf(student);
      return needsPerson(standing) || standing.state === wanted;
    });
  }

  /** Goes by the name alone, so that adding students moves nobody to another share. */
  isMine(folder: string): boolean {
    const { part, parts } = this.review;
    const number = createHash("sha256").update(folder.normalize()).digest().readUInt32BE();
    return number % parts === part - 1;
  }

  private rosterSavedAt(): number | undefined {
    return statSync(rosterPath(this.review.folder), { throwIfNoEntry: false })?.mtimeMs;
  }
}
