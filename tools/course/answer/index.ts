// Saves a person's answer to a question, and then marks the work that the answer selects.

import { shownName } from "../identity/studentIndex";
import { markStudents } from "../markCourse";
import { type Marker, withMarkingLock } from "../marker";
import { needsPerson, standingOf } from "../marks";
import { type Answer, isAboutWho, isAboutWork, saveAnswer } from "../record/answers";
import { readClassList, type Student } from "../record/classList";
import { CANNOT_UNDO, undoing } from "../record/history";
import type { OpenCourse } from "../record/results";
import { Blocked, tryStudent } from "../record/students";
import { answersAbout, whoItIs } from "./who";
import { whichWork } from "./work";

/** The answer records to save, and the student whom the question was about. */
export interface PendingAnswer {
  readonly about: Student;
  readonly answers: Answer[];
  /** Builds the confirmation message, given the student who owns the work once the answer is saved. */
  readonly sentence: (now: Student) => string;
}

/** An answer as typed: `who` names the student or folder, and one of the other three is set. */
export interface AnswerRequest {
  readonly who: string;
  readonly is?: string;
  readonly work?: string;
  readonly undo?: string;
}

export interface Answered {
  /** The student who now owns the work. */
  readonly student: Student;
  readonly answers: readonly Answer[];
  readonly text: string;
}

export function answer(
  course: OpenCourse,
  reply: AnswerRequest,
  marker: Marker,
): Promise<Answered> {
  return withMarkingLock(course.folder, async () => {
    const { about, answers, sentence } = answersFrom(reply, course.folder);
    for (const one of answers) {
      const { folder } = about.uploads.find(({ id }) => id === one.upload)!;
      saveAnswer(course.folder, folder!, one);
    }
    const ids = new Set(about.uploads.map(({ id }) => id));
    const { students } = readClassList(course.folder);
    const changed = students.filter(({ uploads }) => uploads.some(({ id }) => ids.has(id)));
    const present = changed.filter(({ isAside }) => !isAside);
    await markStudents(course, present, marker);
    const student = changed.find(({ uploads }) =>
      uploads.some(({ id }) => id === answers[0]!.upload),
    )!;
    return {
      student,
      answers,
      text: `${sentence(student)} ${whereTheyStand(course, student)}`.trim(),
    };
  });
}

function answersFrom({ who, is, work, undo }: AnswerRequest, course: string): PendingAnswer {
  const { index } = readClassList(course);
  if (is !== undefined) return whoItIs(who, is.trim(), index);
  const about = index.student(who);
  if (work !== undefined) return whichWork(about, work);
  const undone = about.answers.find(({ id }) => id === undo);
  if (!undone) throw new Error(CANNOT_UNDO);
  const sender = about.senders.find(({ uploads }) =>
    uploads.some(({ id }) => id === undone.upload),
  )!;
  const history = isAboutWho(undone)
    ? answersAbout(sender, about)
    : about.answers.filter(isAboutWork);
  return { about, answers: [undoing<Answer>(history, undone.id)], sentence: () => "Undone." };
}

function whereTheyStand(course: OpenCourse, student: Student): string {
  const marked = tryStudent(course, student);
  if (marked instanceof Blocked) return student.isAside ? "" : marked.message;
  const standing = standingOf(marked);
  const { state, total, max } = standing;
  const next = needsPerson(standing) ? " Settle them next." : "";
  return `${shownName(student)} is now "${state}"${total === null ? "" : `, with ${total} of ${max}`}.${next}`;
}
