// The page on which one student is settled.

import { isDeepStrictEqual } from "node:util";
import {
  type Changes,
  decide,
  decisionOn,
  undoDecision,
  versionOf,
  whyStillToDo,
} from "../course/decide";
import { shownName } from "../course/identity/studentIndex";
import { type Standing, standingOf, standingUnder } from "../course/marks";
import { inForce } from "../course/record/history";
import { Blocked, type MarkedStudent } from "../course/record/students";
import { attentionIn, otherNotes } from "../marker/result";
import { allCode } from "./code";
import { clashTable, newWork } from "./compare";
import {
  discardForm,
  editedIn,
  hasChangedUnder,
  type Unsaved,
  unsavedNotice,
  type Values,
} from "./forms";
import { historyList, historyPage } from "./historyPage";
import {
  action,
  faultLink,
  h,
  type Html,
  navigation,
  nextLink,
  notice,
  type Page,
  studentLink,
  tag,
} from "./html";
import { comparisons } from "./pairPage";
import { correctionPage, isAnswer, questionPage, saveAnswer } from "./questionPage";
import type { Context, Route, Saved } from "./route";
import { changesFrom, previewOf, studentForm, typedIn, valuesOf } from "./studentForm";

export const STUDENT: Route = {
  typedIn,

  preview({ view, name }, form) {
    const student = view.student(name);
    return student && !(student instanceof Blocked) ? previewOf(typedIn(form), student) : undefined;
  },

  show(context, unsaved) {
    const { root, view, name, query } = context;
    const student = view.student(name);
    if (!student) return undefined;
    if (student instanceof Blocked && (student.question || student.state === "set aside"))
      return questionPage(root, view, student, unsaved);
    if (student instanceof Blocked) return blockedPage(root, student, unsaved);
    if (query.has("correct")) return correctionPage(root, view, student);
    if (query.has("upload") || query.has("decision")) return historyPage(root, student, query);
    return studentPage(context, student, unsaved);
  },

  async save(context, form) {
    const before = context.view.student(context.name);
    if (!before) return undefined;
    if (isAnswer(before, form)) return saveAnswer(context, before, form);
    if (before instanceof Blocked)
      throw new Error(
        before.question ? "the question about this student must be answered first" : before.message,
      );
    return saved(context, form, before, await carryOut(context, before, form));
  },
};

function carryOut(
  { view }: Context,
  student: MarkedStudent,
  form: URLSearchParams,
): Promise<MarkedStudent> {
  if (form.get("do") === "undo") return undoDecision(view.course, student, form.get("id") ?? "");
  const changesTo = (now: MarkedStudent): Changes => {
    if (form.get("do") === "reopen") return { reopen: true };
    if (form.get("do") === "keep") return { keep: Number(form.get("keep")) };
    return changesFrom(typedIn(form), now);
  };
  const seen = !form.has("do") && agreesWith(student, form) ? versionOf(student) : form.get("seen");
  return decide(view.course, student, changesTo, seen ?? "");
}

/** Tells whether a form is identical to a decision that someone else has just saved on the same work. */
function agreesWith(student: MarkedStudent, form: URLSearchParams): boolean {
  const standing = standingOf(student);
  const [work, seenWork] = [versionOf(student), form.get("seen")].map((one) => one?.split(".")[1]);
  if (standing.state !== "settled" || work !== seenWork) return false;
  const mine = standingUnder(student, decisionOn(student, changesFrom(typedIn(form), student)));
  return isDeepStrictEqual(valuesOf(mine), valuesOf(standing));
}

function saved(
  { root }: Context,
  form: URLSearchParams,
  before: MarkedStudent,
  after: MarkedStudent,
): Saved {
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

export function studentPage(
  { root, view }: Context,
  student: MarkedStudent,
  unsaved?: Unsaved,
): Page {
  const address = studentLink(root, student.folder);
  const decisions = inForce(student.decisions);
  // In a clash, the form starts from the first decision.
  const standing = standingUnder(student, decisions[0]);
  const { typed, isOtherDecision, isOtherWork } = unsavedValues(
    student,
    valuesOf(standing),
    unsaved,
  );
  const mine = isOtherDecision && Object.keys(typed).length > 0;
  const isChoice = decisions.length > (mine ? 0 : 1);
  const more = isOtherWork ? "The work or its marks have changed since then." : "";
  const notices = [
    unsaved && unsavedNotice(unsaved, more),
    ...noticesOn(root, student),
    notice(comparisons(root, view, student)),
  ];
  const notes = rulingComments(root, standing);
  const yours = mine ? { ...valuesOf(standing), ...typed } : undefined;
  return {
    title: shownName(student),
    bar: barOf(root, student),
    body: h`<main class="student">
      <div class="lead">${isChoice && clashTable(address, student, yours)}${newWork(student)}</div>
      ${studentForm(root, student, { standing, typed, unsaved, notices, notes, isChoice })}
      <div class="files">${notesOn(student)}${historyList(root, student)}
        ${outputOf(student, standing)}${allCode(student.sources, standing.items)}</div>
      ${discardForm(address, unsaved)}</main>`,
  };
}

/** The page of a student who cannot be settled. What was typed is shown, and comes back with the form. */
function blockedPage(root: string, { student, state, message }: Blocked, unsaved?: Unsaved): Page {
  const typed = Object.entries(unsaved?.form ? editedIn(unsaved.form, typedIn(unsaved.form)) : {});
  const kept = h`<p>Nothing was saved. What you typed will be in the form when this is fixed.</p>
    <pre>${typed.map(([name, text]) => `${name}: ${text}\n`)}</pre>`;
  return {
    title: shownName(student),
    bar: h`${tag(state)}${navigation(root, student.folder)}`,
    body: h`<main>${notice(message)}${typed.length > 0 && kept}</main>`,
    status: 409,
  };
}

/**
 * Returns the values to put back in the form. If the work has changed since, only the fields that were
 * edited come back.
 */
function unsavedValues(
  student: MarkedStudent,
  saved: Values,
  { form, refusal }: Unsaved = {},
): { typed: Values; isOtherDecision?: boolean; isOtherWork?: boolean } {
  if (!form) return { typed: {} };
  const [decisions, work] = versionOf(student).split(".");
  const [seenDecisions = decisions, seenWork = work] = form.get("seen")?.split(".") ?? [];
  const isOtherWork = work !== seenWork;
  const typed = isOtherWork ? editedIn(form, typedIn(form)) : typedIn(form);
  const isOtherDecision =
    decisions !== seenDecisions && (!!refusal || hasChangedUnder(form, saved));
  return { typed, isOtherDecision, isOtherWork };
}

function barOf(root: string, student: MarkedStudent): Html {
  const { state } = standingOf(student);
  const address = studentLink(root, student.folder);
  const reopen =
    state === "settled" && action(address, "Reopen", { do: "reopen", seen: versionOf(student) });
  const [last, rival] = inForce(student.decisions);
  const undo =
    last && !rival && action(address, "Undo the last decision", { do: "undo", id: last.id });
  const name = student.realName && h`<small>${student.name}</small>`;
  const late = student.sources.late && tag("late");
  return h`${name}${tag(state)}${late}${reopen}${undo}${navigation(root, student.folder)}`;
}

function noticesOn(root: string, student: MarkedStudent): Html[] {
  const { changes, disputed } = standingOf(student);
  return [
    ...disputed.map(
      (check) =>
        h`Two rulings on ${check} clash. <a href="${faultLink(root, check)}">Choose one</a> first.`,
    ),
    changes.length > 0 && `Since the last decision: ${changes.join("; ")}.`,
    ...attentionIn(student.result),
  ].map(notice);
}

function rulingComments(root: string, { rulings }: Standing): Html[] {
  return rulings
    .filter(({ comment }) => comment)
    .map(({ check, comment }) => {
      const link = h`<a href="${faultLink(root, check)}">A ruling</a>`;
      return h`<p class="ruled">${link} adds to the feedback: <q>${comment}</q></p>`;
    });
}

function notesOn({ result }: MarkedStudent): Html {
  return h`<ul class="notes">${otherNotes(result).map((note) => h`<li>${note}</li>`)}</ul>`;
}

function outputOf({ result: { output } }: MarkedStudent, { items }: Standing): Html | undefined {
  const isOpen = items.some(({ id, marks, max }) => id === "game" && marks !== max);
  return (
    output &&
    h`<details class="file" ${isOpen && h`open`}>
      <summary data-key="?">Output of the failing game <kbd>?</kbd></summary>
      <pre>${output.join("\n")}</pre></details>`
  );
}
