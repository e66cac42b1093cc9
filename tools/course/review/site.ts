// What each address of the review shows or does. The files are the only state, so that other
// assistants' decisions show at once.

import { createHash } from "node:crypto";
import { lacksFile } from "../../grader/collect/sources";
import { groupBy } from "../../lists";
import { decide, numberFrom, Overtaken } from "../decide";
import { absentees, shownName } from "../identity/lookUp";
import { needsPerson, standingOf } from "../marks";
import { hasOtherUploads, type Member, readClassList } from "../record/classList";
import { type OpenCourse, openCourse } from "../record/results";
import { HeldUp, readClass, readStudent, type Student, tryStudent } from "../record/students";
import { classPage, failuresOf, faultPage } from "./class";
import { h, type Html, notice, page } from "./html";
import { changesFrom, studentPage } from "./student";

export interface Review {
  readonly folder: string;
  /** This assistant's part of the class, from 1, and how many parts there are. */
  readonly part: number;
  readonly parts: number;
}

export type Answer =
  { readonly page: Html; readonly status?: number } | { readonly goTo: string } | undefined;

export class Site {
  /** As last listed. A student's page reads only that student, so that it is quick in any class. */
  private members = new Map<string, Member>();
  private course: OpenCourse;
  private byWork = new Map<string, Student[]>();

  constructor(
    private readonly review: Review,
    private readonly root: string,
  ) {
    this.course = openCourse(review.folder);
    this.list();
  }

  /** `form` is what was posted. Undefined means that there is no such page. */
  async answer(kind: string, name: string, form?: URLSearchParams): Promise<Answer> {
    this.course = openCourse(this.review.folder);
    if (kind === "student") return this.studentAnswer(name, form);
    if (kind === "fault") return form ? this.rule(name, form) : this.fault(name);
    if (kind === "next") return this.next(name);
    if (kind !== "") return undefined;
    const { students, notices } = this.list();
    const [{ title }, { part, parts }] = [this.course, this.review];
    const heading = parts > 1 ? `${title}, share ${part} of ${parts}` : title;
    return {
      page: classPage(this.root, heading, students, (student) => this.twinsOf(student), notices),
    };
  }

  private async studentAnswer(folder: string, form?: URLSearchParams): Promise<Answer> {
    const known = this.members.get(folder);
    if (!known || hasOtherUploads(this.course.folder, known)) this.list();
    const member = this.members.get(folder);
    if (!member) return undefined;
    const student = tryStudent(this.course, member);
    if (!(student instanceof HeldUp))
      return form ? this.settle(folder, form) : { page: this.student(folder) };
    const body = h`<main>${notice(student.message)}</main>`;
    return { page: page(this.root, shownName(member), h``, body), status: 409 };
  }

  private list(): { students: Student[]; notices: string[] } {
    const { members, roster } = readClassList(this.review.folder);
    const all = readClass(this.course, { members });
    const students = all.filter((one): one is Student => !(one instanceof HeldUp));
    this.members = new Map(members.map((member) => [member.folder, member]));
    this.byWork = groupBy(
      students.filter(({ sources }) => !lacksFile(sources)),
      ({ work }) => work,
    );
    const absent = absentees(members, roster);
    const notices = all.flatMap((one) => (one instanceof HeldUp ? one.message : []));
    if (absent[0]) notices.push(`Handed in nothing: ${absent.join("; ")}`);
    return { students: students.filter(({ folder }) => this.isMine(folder)), notices };
  }

  /** Goes by the name alone, so that adding students moves nobody to another share. */
  private isMine(folder: string): boolean {
    return (
      createHash("sha256").update(folder.normalize()).digest().readUInt32BE() %
        this.review.parts ===
      this.review.part - 1
    );
  }

  private twinsOf({ folder, work }: Student): string[] {
    const same = this.byWork.get(work) ?? [];
    const names = same
      .slice(0, 6)
      .filter((other) => other.folder !== folder)
      .slice(0, 5)
      .map(shownName);
    return same.length > 6 ? [...names, `${same.length - 6} more`] : names;
  }

  private student(folder: string, refusal?: Parameters<typeof studentPage>[3]): Html {
    const student = readStudent(this.course, this.members.get(folder)!);
    return studentPage(this.root, student, this.twinsOf(student), refusal);
  }

  private async settle(folder: string, form: URLSearchParams): Promise<Answer> {
    try {
      await decide(
        this.course,
        this.members.get(folder)!,
        (student) => changesFrom(form, student),
        form.get("seen") ?? "",
      );
      return this.next(folder);
    } catch (error) {
      if (!(error instanceof Overtaken))
        return {
          page: this.student(folder, {
            message: `Nothing was saved: ${(error as Error).message}.`,
            form,
          }),
          status: 400,
        };
      // The form now holds the other person's decision, so that one more Enter cannot undo it.
      const typed = [...form]
        .filter(([key, value]) => key !== "seen" && value)
        .map((pair) => pair.join(" "))
        .join(", ");
      const message = `Nothing was saved: ${error.message}. The form shows how things stand now. You had entered: ${typed}`;
      return { page: this.student(folder, { message, form: new URLSearchParams() }), status: 409 };
    }
  }

  /** Goes to the next student after one who still needs a person, or else to the class. */
  private next(after: string): Answer {
    const all = [...this.members.keys()];
    const found = all.slice(all.indexOf(after) + 1).find((folder) => {
      if (!this.isMine(folder)) return false;
      const student = tryStudent(this.course, this.members.get(folder)!);
      return !(student instanceof HeldUp) && needsPerson(standingOf(student));
    });
    return {
      goTo: found === undefined ? this.root : `${this.root}student/${encodeURIComponent(found)}`,
    };
  }

  private fault(id: string, refusal?: Parameters<typeof faultPage>[2], status?: number): Answer {
    const failures = failuresOf(this.list().students).get(id);
    return failures && { page: faultPage(this.root, failures, refusal), status };
  }

  private async rule(id: string, form: URLSearchParams): Promise<Answer> {
    const [item = ""] = id.split(".");
    const overtaken: string[] = [];
    this.list();
    try {
      const marks = { [item]: numberFrom(item, form.get("mark") ?? "") };
      const added = form.get("comment")?.replace(/\r\n?/g, "\n").trim() ?? "";
      for (const entry of form.getAll("student")) {
        const [, seen, folder = ""] = /^(\S*) (.*)$/s.exec(entry) ?? [];
        if (!this.members.has(folder)) continue;
        const ruling = (student: Student): { marks: typeof marks; comment: string } => {
          const { comment } = standingOf(student);
          return { marks, comment: comment.includes(added) ? comment : `${comment}\n${added}` };
        };
        await decide(this.course, this.members.get(folder)!, ruling, seen).catch((error) => {
          if (!(error instanceof Overtaken)) throw error;
          overtaken.push(error.message);
        });
      }
    } catch (error) {
      return this.fault(
        id,
        { message: `The ruling was stopped: ${(error as Error).message}.`, form },
        400,
      );
    }
    if (overtaken.length === 0) return { goTo: this.root };
    return this.fault(
      id,
      { message: `The ruling was saved, except that ${overtaken.join("; ")}.`, form },
      409,
    );
  }
}
