// Saving the answer to a question, or undoing one.

import { answer } from "../course/answer";
import { OutOfDateForm } from "../course/decide";
import { shownName } from "../course/identity/lookUp";
import { markerFor } from "../course/marker";
import { HeldUp, type Student } from "../course/record/students";
import { studentLink } from "./html";
import { versionOfQuestion } from "./questionPage";
import type { Context, Saved } from "./route";

/** An answer is undone from the page of the student whom it led to. */
export function isAnswer(student: Student | HeldUp, form: URLSearchParams): boolean {
  const { answers } = student instanceof HeldUp ? student.member : student;
  return form.get("do") === "answer" || answers.some(({ id }) => id === form.get("id"));
}

export async function saveAnswer(
  { root, view }: Context,
  student: Student | HeldUp,
  form: URLSearchParams,
): Promise<Saved> {
  const before = student instanceof HeldUp ? student.member : student;
  const [is, work, undo] = ["is", "work", "id"].map((name) => form.get(name) ?? undefined);
  if (!undo && form.get("seen") !== versionOfQuestion(before))
    throw new OutOfDateForm(`${shownName(before)} has changed since you opened the page`);
  const marker = markerFor(view.course);
  const { member, answers, text } = await answer(
    view.course,
    { who: form.get("upload") ?? before.word(), is, work, undo },
    marker,
  );
  view.readAll();
  const address = studentLink(root, member.folder);
  const canUndo = !undo && answers.length === 1;
  return {
    receipt: {
      text,
      address,
      link: `Back to ${shownName(member)}`,
      undo: canUndo ? answers[0]!.id : undefined,
    },
    goTo: address,
  };
}
