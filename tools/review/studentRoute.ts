// Showing and saving one student.

import { isDeepStrictEqual } from "node:util";
import {
  type Changes,
  decide,
  decisionOn,
  undoDecision,
  versionOf,
  whyStillToDo,
} from "../course/decide";
import { shownName } from "../course/identity/lookUp";
import { type Standing, standingOf, standingUnder } from "../course/marks";
import { HeldUp, type Student } from "../course/record/students";
import { isAnswer, saveAnswer } from "./answerRoute";
import { historyPage } from "./historyPage";
import { nextLink, studentLink } from "./html";
import { correctionPage, questionPage } from "./questionPage";
import type { Context, Route, Saved } from "./route";
import { changesFrom, previewOf, typedIn, valuesOf } from "./studentForm";
import { heldUpPage, studentPage } from "./studentPage";

export const STUDENT: Route = {
  typedIn,

  preview({ view, name }, form) {
    const student = view.student(name);
    return student && !(student instanceof HeldUp) ? previewOf(typedIn(form), student) : undefined;
  },

  show(context, unsaved) {
    const { root, view, name, query } = context;
    const student = view.student(name);
    if (!student) return undefined;
    if (student instanceof HeldUp && (student.question || student.state === "set aside"))
      return questionPage(root, view, student, unsaved);
    if (student instanceof HeldUp) return heldUpPage(root, student, unsaved);
    if (query.has("correct")) return correctionPage(root, view, student);
    if (query.has("upload") || query.has("decision")) return historyPage(root, student, query);
    return studentPage(context, student, unsaved);
  },

  async save(context, form) {
    const before = context.view.student(context.name);
    if (!before) return undefined;
    if (isAnswer(before, form)) return saveAnswer(context, before, form);
    if (before instanceof HeldUp)
      throw new Error(before.question ? "there is a question" : before.message);
    return saved(context, form, before, await carryOut(context, before, form));
  },
};

function carryOut({ view }: Context, student: Student, form: URLSearchParams): Promise<Student> {
  if (form.get("do") === "undo") return undoDecision(view.course, student, form.get("id") ?? "");
  const changesTo = (now: Student): Changes => {
    if (form.get("do") === "reopen") return { reopen: true };
    if (form.get("do") === "keep") return { keep: Number(form.get("keep")) };
    return changesFrom(typedIn(form), now);
  };
  const seen = !form.has("do") && agreesWith(student, form) ? versionOf(student) : form.get("seen");
  return decide(view.course, student, changesTo, seen ?? "");
}

/** Tells whether a form says just what someone else has meanwhile decided, on the same work. */
function agreesWith(student: Student, form: URLSearchParams): boolean {
  const standing = standingOf(student);
  const [work, seenWork] = [versionOf(student), form.get("seen")].map((one) => one?.split(".")[1]);
  if (standing.state !== "settled" || work !== seenWork) return false;
  const mine = standingUnder(student, decisionOn(student, changesFrom(typedIn(form), student)));
  return isDeepStrictEqual(valuesOf(mine), valuesOf(standing));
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
