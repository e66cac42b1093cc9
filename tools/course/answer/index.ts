// Saves a person's answer to a question, and marks the work that then stands.

import { shownName } from "../identity/lookUp";
import { markMembers } from "../markCourse";
import { type Marker, withMarkingLock } from "../marker";
import { standingOf } from "../marks";
import { type Answer, isAboutWho, isAboutWork, saveAnswer } from "../record/answers";
import { type Member, readClassList } from "../record/classList";
import { undoing } from "../record/history";
import type { OpenCourse } from "../record/results";
import { HeldUp, tryStudent } from "../record/students";
import type { Said } from "./said";
import { saidOf, whoItIs } from "./who";
import { whichWork } from "./work";

/** What a person says of a student: whose work it is, which work stands, or which answer to undo. */
export interface Reply {
  readonly who: string;
  readonly is?: string;
  readonly work?: string;
  readonly undo?: string;
}

export interface Answered {
  /** The student whose work it now is. */
  readonly member: Member;
  readonly answers: readonly Answer[];
  readonly text: string;
}

export function answer(course: OpenCourse, reply: Reply, marker: Marker): Promise<Answered> {
  return withMarkingLock(course.folder, async () => {
    const { about, answers, sentence } = answersFrom(reply, course.folder);
    for (const one of answers) {
      const { folder } = about.uploads.find(({ id }) => id === one.upload)!;
      saveAnswer(course.folder, folder!, one);
    }
    const ids = new Set(about.uploads.map(({ id }) => id));
    const { members } = readClassList(course.folder);
    const changed = members.filter(({ uploads }) => uploads.some(({ id }) => ids.has(id)));
    const present = changed.filter(({ isAside }) => !isAside);
    await markMembers(course, present, marker);
    const member = changed.find(({ uploads }) =>
      uploads.some(({ id }) => id === answers[0]!.upload),
    )!;
    return {
      member,
      answers,
      text: `${sentence(member)} ${whereTheyStand(course, member)}`.trim(),
    };
  });
}

function answersFrom({ who, is, work, undo }: Reply, course: string): Said {
  const { lookUp } = readClassList(course);
  if (is !== undefined) return whoItIs(who, is.trim(), lookUp);
  const about = lookUp.student(who);
  if (work !== undefined) return whichWork(about, work);
  const undone = about.answers.find(({ id }) => id === undo);
  if (!undone) throw new Error("something else has been saved since");
  const sender = about.senders.find(({ uploads }) =>
    uploads.some(({ id }) => id === undone.upload),
  )!;
  const history = isAboutWho(undone) ? saidOf(sender, about) : about.answers.filter(isAboutWork);
  return { about, answers: [undoing<Answer>(history, undone.id)], sentence: () => "Undone." };
}

function whereTheyStand(course: OpenCourse, member: Member): string {
  const student = tryStudent(course, member);
  if (student instanceof HeldUp) return member.isAside ? "" : student.message;
  const { state, total, max } = standingOf(student);
  return `${shownName(student)} is now "${state}"${total === null ? "" : `, with ${total} of ${max}`}.`;
}
