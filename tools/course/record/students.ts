// Loads a student's work, result and decisions, or says why they cannot be used.

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { gateNote } from "../../marker/gate";
import { notesOf, type Result, textsOf, withNotes } from "../../marker/result";
import { shellWord } from "../../shell";
import { Copies } from "../copies";
import { shownName } from "../identity/studentIndex";
import { type MarkInputs, standingOf } from "../marks";
import { withSeen } from "../migration/decisions";
import { type Question, questionOn, questionText } from "../questions";
import { type CurrentWork, withheld } from "../work/current";
import type { WorkFiles } from "../work/files";
import { codeHash } from "../work/hashes";
import { isFirstIn, type Student } from "./classList";
import { readDecisions, type SavedDecision } from "./decisions";
import { studentsPath } from "./files";
import { inSequence } from "./history";
import { unfinishedReading } from "./reading";
import { type OpenCourse, readResult } from "./results";
import { rulingsFor } from "./rulings";
import { workOf } from "./work";

/** A result, with the id that its student has in an LMS. */
export interface ClassResult extends Result {
  readonly lmsId?: string;
  /** The roster's name, where there is one, for the reports that a person reads. */
  readonly name: string;
}

export interface MarkedStudent extends Student, MarkInputs {
  readonly sources: WorkFiles;
  /** The ids of the current upload. */
  readonly latest: readonly string[];
}

/** The error for a student who can be neither settled nor exported. Its message names them and says what to do. */
export class Blocked extends Error {
  constructor(
    readonly student: Student,
    readonly state: "damaged" | "out of date" | "question" | "set aside",
    message: string,
    readonly question?: Question,
    /** The result, if the work was marked although its owner is unknown. It is still compared for copies. */
    readonly result?: Result,
  ) {
    super(message);
  }
}

/** Throws a Blocked unless the student's files can be read and their result is up to date. */
export function readStudent(course: OpenCourse, student: Student): MarkedStudent {
  const marked = tryStudent(course, student);
  if (marked instanceof Blocked) throw marked;
  return marked;
}

export function tryStudent(course: OpenCourse, student: Student): MarkedStudent | Blocked {
  const outOfDate = (why: string): Blocked => {
    const advice = `run snakes grade --course ${shellWord(course.folder)}`;
    return new Blocked(
      student,
      "out of date",
      `${shownName(student)} is out of date: ${why}; ${advice}`,
    );
  };
  try {
    if (unfinishedReading(course.folder)) return outOfDate("grade has not read all of a download");
    if (student.isAside)
      return new Blocked(student, "set aside", `${shownName(student)} is set aside`);
    const { sources, latest, question: onWork, marked, work } = markedWork(course, student);
    const question = questionOn(student, onWork);
    if (question) {
      const text = questionText(course.folder, student, question);
      return new Blocked(
        student,
        "question",
        text,
        question,
        typeof marked === "string" ? undefined : marked,
      );
    }
    const saved = decisionsOf(course.folder, student);
    if (typeof marked === "string") return outOfDate(marked);
    const rulings = rulingsFor(student, course.rulings());
    const now = { result: marked, gate: course.gate, work, rulings };
    const decisions = saved.map((decision) => withSeen(decision, now));
    const { isGateClosed, given, ruled } = standingOf({ ...now, decisions });
    const result = withNotes(marked, isGateClosed ? gateNote(marked.items, given, ruled) : []);
    return { ...student, ...now, result: resultFor(student, result), sources, latest, decisions };
  } catch (error) {
    return damaged(student, error as Error);
  }
}

interface MarkedWork extends CurrentWork {
  /** The result, or why there is none. */
  readonly marked: Result | string;
  readonly work: string;
}

const cache = new Map<string, MarkedWork & { readonly version: string }>();

/** The review reads the whole class for many of its pages, so this is cached until a file changes. */
function markedWork(course: OpenCourse, student: Student): MarkedWork {
  const path = studentsPath(course.folder, student.folder, "result.json");
  const { ino, size, ctimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
  const ids = [...student.uploads, ...student.answers].map(({ id }) => id);
  const damage = student.folders.map((folder) => folder.damage);
  const version = [course.settings, ino, size, ctimeMs, ids, damage].join();
  if (cache.get(path)?.version !== version) {
    const read = readableWork(student);
    const marked = readResult(course, student.folder, read.sources);
    cache.set(path, { ...read, marked, work: codeHash(read.sources), version });
  }
  return cache.get(path)!;
}

/** Reads every student and notes whose work matches whose, or throws if the course has none. */
export function readClass(
  course: OpenCourse,
  students: readonly Student[],
  earlier?: Copies,
): { students: (MarkedStudent | Blocked)[]; copies: Copies } {
  if (students.length === 0)
    throw new Error(
      `${course.folder}: it has no students yet; run snakes grade with --course first`,
    );
  const all = students.map((student) => tryStudent(course, student));
  const marked = all.map((one, i) => ({ ...students[i]!, result: one.result }));
  const copies = copiesAmong(marked, earlier);
  return {
    students: all.map((one) => (one instanceof Blocked ? one : withCopies(one, copies))),
    copies,
  };
}

type Marked = Student & { readonly result: Result };

/** Comparing a class is slow, so an `earlier` comparison of the same work is used again. */
export function copiesAmong(
  students: readonly (Student & { result?: Result })[],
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

export function damaged(student: Student, { message }: Error): Blocked {
  return new Blocked(
    student,
    "damaged",
    `${shownName(student)} cannot be settled or exported, because of ${message}`,
  );
}

/** Returns the student's current work, or throws if one of their files is damaged. */
export function readableWork({ folders, uploads, answers }: Student): CurrentWork {
  const damage = folders.find((folder) => folder.damage)?.damage;
  if (damage) throw new Error(damage);
  return workOf(uploads, answers);
}

/** Work is not marked while there is a question about which upload or version counts. */
export function filesToMark({ sources, question }: CurrentWork): WorkFiles {
  return question ? withheld(sources, question.text) : sources;
}

/** Adds the student's names and LMS id to a result, which is saved without them. */
export function resultFor(student: Student, result: Result): ClassResult {
  const doubts = student.question ? ["a person must say whose work this is"] : [];
  return {
    ...withNotes(result, notesOf("doubt", doubts)),
    id: student.name,
    name: shownName(student),
    lmsId: student.origin?.id,
  };
}

/** Lists the reasons why a person should look at this work, apart from lateness. */
export function reasonsToReview({ result }: MarkedStudent): string[] {
  return textsOf(result, "doubt", "gate", "copy");
}

/**
 * A decision belongs to the student who has its `owner` upload or, if that was deleted, to the owner
 * of its folder.
 */
function decisionsOf(course: string, student: Student): SavedDecision[] {
  const own = new Set(student.uploads.map(({ id }) => id));
  const all = student.folders.flatMap((folder) =>
    readDecisions(course, folder.name).filter(
      ({ upload, owner = upload }) =>
        own.has(owner) ||
        (isFirstIn(folder, student) && !folder.uploads.some(({ id }) => id === owner)),
    ),
  );
  return inSequence(all);
}
