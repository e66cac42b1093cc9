// Reads all that a course knows of a student, and refuses one who is damaged or out of date.

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { gateNote } from "../../marker/gate";
import { notesOf, type Result, textsOf, withNotes } from "../../marker/result";
import type { Sources } from "../../marker/sources";
import { shellWord } from "../../shell";
import { Copies } from "../copies";
import { shownName } from "../identity/lookUp";
import { type Case, standingOf } from "../marks";
import { withSeen } from "../migration/decisions";
import { type Question, questionOn, questionText } from "../questions";
import { withheld, type Work } from "../work/standing";
import { isFirstIn, type Member } from "./classList";
import { readDecisions, type SavedDecision } from "./decisions";
import { studentsPath } from "./files";
import { inSequence } from "./history";
import { unfinishedReading } from "./reading";
import { type OpenCourse, readResult } from "./results";
import { rulingsFor } from "./rulings";
import { workFingerprint, workOf } from "./work";

/** A result, with the id that its student has in an LMS. */
export interface ClassResult extends Result {
  readonly lmsId?: string;
}

export interface Student extends Member, Case {
  readonly sources: Sources;
  /** The ids of the upload that stands. */
  readonly latest: readonly string[];
}

/** A student who can be neither settled nor exported. The message names them, and what fixes it. */
export class HeldUp extends Error {
  constructor(
    readonly member: Member,
    readonly state: "damaged" | "out of date" | "question" | "set aside",
    message: string,
    readonly question?: Question,
    /** Work that is waiting for its owner has been marked, and may be a copy. */
    readonly result?: Result,
  ) {
    super(message);
  }
}

/** Throws a HeldUp unless the student's files can be read and their result is up to date. */
export function readStudent(course: OpenCourse, member: Member): Student {
  const student = tryStudent(course, member);
  if (student instanceof HeldUp) throw student;
  return student;
}

export function tryStudent(course: OpenCourse, member: Member): Student | HeldUp {
  const outOfDate = (why: string): HeldUp => {
    const advice = `run snakes grade --course ${shellWord(course.folder)}`;
    return new HeldUp(
      member,
      "out of date",
      `${shownName(member)} is out of date: ${why}; ${advice}`,
    );
  };
  try {
    if (unfinishedReading(course.folder)) return outOfDate("grade has not read all of a download");
    if (member.isAside) return new HeldUp(member, "set aside", `${shownName(member)} is set aside`);
    const { sources, latest, question: onWork, marked, work } = markedWork(course, member);
    const question = questionOn(member, onWork);
    if (question) {
      const text = questionText(course.folder, member, question);
      return new HeldUp(
        member,
        "question",
        text,
        question,
        typeof marked === "string" ? undefined : marked,
      );
    }
    const saved = decisionsOf(course.folder, member);
    if (typeof marked === "string") return outOfDate(marked);
    const rulings = rulingsFor(member, course.rulings());
    const now = { result: marked, gate: course.gate, work, rulings };
    const decisions = saved.map((decision) => withSeen(decision, now));
    const { isGateClosed, given, ruled } = standingOf({ ...now, decisions });
    const result = withNotes(marked, isGateClosed ? gateNote(marked.items, given, ruled) : []);
    return { ...member, ...now, result: resultFor(member, result), sources, latest, decisions };
  } catch (error) {
    return damaged(member, error as Error);
  }
}

interface MarkedWork extends Work {
  /** The result, or why there is none. */
  readonly marked: Result | string;
  readonly work: string;
}

const cache = new Map<string, MarkedWork & { readonly version: string }>();

/** The review reads the whole class for many of its pages, so this is cached until a file changes. */
function markedWork(course: OpenCourse, member: Member): MarkedWork {
  const path = studentsPath(course.folder, member.folder, "result.json");
  const { ino, size, ctimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  const ids = [...member.uploads, ...member.answers].map(({ id }) => id);
  const damage = member.folders.map((folder) => folder.damage);
  const version = [course.settings, ino, size, ctimeMs, ids, damage].join();
  if (cache.get(path)?.version !== version) {
    const read = readableWork(member);
    const marked = readResult(course, member.folder, read.sources);
    cache.set(path, { ...read, marked, work: workFingerprint(read.sources), version });
  }
  return cache.get(path)!;
}

/** Reads every student and notes whose work matches whose, or throws if the course has none. */
export function readClass(
  course: OpenCourse,
  members: readonly Member[],
  earlier?: Copies,
): { students: (Student | HeldUp)[]; copies: Copies } {
  if (members.length === 0)
    throw new Error(
      `${course.folder}: it has no students yet; run snakes grade with --course first`,
    );
  const all = members.map((member) => tryStudent(course, member));
  const marked = all.map((one, i) => ({ ...members[i]!, result: one.result }));
  const copies = copiesAmong(marked, earlier);
  const students = all.map((one) => (one instanceof HeldUp ? one : withCopies(one, copies)));
  return { students, copies };
}

type Marked = Member & { readonly result: Result };

/** Comparing a class is slow, so an `earlier` comparison of the same work is used again. */
export function copiesAmong(
  students: readonly (Member & { result?: Result })[],
  earlier?: Copies,
): Copies {
  const compared = students.map((one) => ({
    key: one.folder,
    name: shownName(one),
    shape: one.result?.shape,
  }));
  return earlier && isDeepStrictEqual(earlier.students, compared) ? earlier : new Copies(compared);
}

export function withCopies<One extends Marked>(student: One, copies: Copies): One {
  const notes = copies.notesOn(student.folder, student.result.shape);
  return { ...student, result: withNotes(student.result, notes) };
}

export function damaged(member: Member, { message }: Error): HeldUp {
  return new HeldUp(member, "damaged", `${shownName(member)} is held up by ${message}`);
}

/** Returns the work that stands, or throws if an upload that may be the student's cannot be read. */
export function readableWork({ folders, uploads, answers }: Member): Work {
  const damage = folders.find((folder) => folder.damage)?.damage;
  if (damage) throw new Error(damage);
  return workOf(uploads, answers);
}

/** While it is not known which work stands, none is marked. */
export function filesToMark({ sources, question }: Work): Sources {
  return question ? withheld(sources, question.text) : sources;
}

/** Puts who the student is into a result, which is made from their work alone. */
export function resultFor({ name, origin, question }: Member, result: Result): ClassResult {
  const doubts = question ? ["a person must say whose work this is"] : [];
  return { ...withNotes(result, notesOf("doubt", doubts)), id: name, lmsId: origin?.id };
}

/** Why the marker asks for a person's attention, apart from lateness. */
export function reasonsToReview({ result }: Student): string[] {
  return textsOf(result, "doubt", "gate", "copy");
}

/** A decision belongs with the upload that it names or, if that is gone, with its folder. */
function decisionsOf(course: string, member: Member): SavedDecision[] {
  const own = new Set(member.uploads.map(({ id }) => id));
  const all = member.folders.flatMap((folder) =>
    readDecisions(course, folder.name).filter(
      ({ upload }) =>
        own.has(upload) ||
        (isFirstIn(folder, member) && !folder.uploads.some(({ id }) => id === upload)),
    ),
  );
  return inSequence(all);
}
