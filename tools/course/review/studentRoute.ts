// Showing and saving one student.

import {
  type Changes,
  decide,
  OutOfDateForm,
  undoDecision,
  versionOf,
  whyStillToDo,
} from "../decide";
import { shownName } from "../identity/lookUp";
import { type Standing, standingOf } from "../marks";
import { HeldUp, type Student } from "../record/students";
import { isAnswer, saveAnswer } from "./answerRoute";
import { changesFrom } from "./changes";
import { historyPage } from "./historyPage";
import { nextLink, studentLink } from "./html";
import { questionPage } from "./questionPage";
import type { Context, Route, Saved } from "./route";
import { typedIn } from "./studentForm";
import { heldUpPage, studentPage } from "./studentPage";

export const STUDENT: Route = {
  typedIn,

  version({ view, name }) {
    const student = view.student(name);
    return student && !(student instanceof HeldUp) ? versionOf(student) : undefined;
  },

  show({ root, view, name, query }, unsaved) {
    const student = view.student(name);
    if (!student) return undefined;
    if (student instanceof HeldUp && (student.question || student.state === "set aside"))
      return questionPage(root, view, student, unsaved);
    if (student instanceof HeldUp) return heldUpPage(root, student, unsaved);
    if (query.has("upload") || query.has("decision")) return historyPage(root, student, query);
    return studentPage(root, student, unsaved);
  },

  async save(context, form) {
    const before = context.view.student(context.name);
    if (!before) return undefined;
    try {
      if (isAnswer(before, form)) return await saveAnswer(context, before, form);
      if (before instanceof HeldUp) return this.show(context, { form });
      return saved(context, form, before, await carryOut(context, before, form));
    } catch (error) {
      const page = this.show(context, { form, refusal: (error as Error).message });
      return page && { ...page, status: error instanceof OutOfDateForm ? 409 : 400 };
    }
  },
};

function carryOut({ view }: Context, student: Student, form: URLSearchParams): Promise<Student> {
  if (form.get("do") === "undo") return undoDecision(view.course, student, form.get("id") ?? "");
  const changesTo = (now: Student): Changes => {
    if (form.get("do") === "reopen") return { reopen: true };
    if (form.get("do") === "keep") return { keep: Number(form.get("keep")) };
    return changesFrom(typedIn(form), now);
  };
  return decide(view.course, student, changesTo, form.get("seen") ?? "");
}

function saved({ root }: Context, form: URLSearchParams, before: Student, after: Student): Saved {
  const [was, now] = [standingOf(before), standingOf(after)];
  const name = shownName(after);
  const address = studentLink(root, after.folder);
  const openings: Record<string, string> = {
    undo: `Undone. ${name} is back to "${now.state}"`,
    reopen: `Reopened ${name}`,
  };
  const usual =
    now.state === "settled"
      ? `Settled ${name}`
      : `Saved, but ${whyStillToDo(was, now)}, so ${name} is still to do`;
  const opening = openings[form.get("do") ?? ""] ?? usual;
  const total = now.total === null ? "" : `: ${now.total} of ${now.max}`;
  const changes = changesBetween(was, now);
  const text = `${opening}${total}${changes.length > 0 ? ` (${changes.join("; ")})` : ""}.`;
  const undo = form.get("do") === "undo" ? undefined : after.decisions.at(-1)!.id;
  const goesOn = !form.has("do") && now.state === "settled";
  return {
    receipt: { text, address, link: `Back to ${name}`, undo },
    version: versionOf(after),
    goTo: goesOn ? nextLink(root, after.folder) : address,
  };
}

function changesBetween(was: Standing, now: Standing): string[] {
  const [before, after] = [was, now].map(({ marks, adjust }) => ({ ...marks, adjust }));
  const changes = Object.entries(after!).flatMap(([id, mark]) => {
    const old = (before as Standing["marks"])[id];
    return old === mark ? [] : `${id} from ${old ?? "-"} to ${mark ?? "-"}`;
  });
  return was.comment === now.comment ? changes : [...changes, "the comment changed"];
}
