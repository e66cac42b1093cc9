// The page on which one student is settled.

import { versionOf } from "../course/decide";
import { shownName } from "../course/identity/lookUp";
import { type Standing, standingOf, standingUnder } from "../course/marks";
import { inForce } from "../course/record/history";
import type { HeldUp, Student } from "../course/record/students";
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
import { historyList } from "./historyPage";
import {
  action,
  faultLink,
  h,
  type Html,
  keyedLink,
  nextLink,
  notice,
  type Page,
  studentLink,
  tag,
} from "./html";
import { comparisons } from "./pairPage";
import type { Context } from "./route";
import { studentForm, typedIn, valuesOf } from "./studentForm";

export function studentPage({ root, view }: Context, student: Student, unsaved?: Unsaved): Page {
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
export function heldUpPage(
  root: string,
  { member, state, message }: HeldUp,
  unsaved?: Unsaved,
): Page {
  const typed = Object.entries(unsaved?.form ? editedIn(unsaved.form, typedIn(unsaved.form)) : {});
  const kept = h`<p>Nothing was saved. What you typed will be in the form when this is fixed.</p>
    <pre>${typed.map(([name, text]) => `${name}: ${text}\n`)}</pre>`;
  return {
    title: shownName(member),
    bar: h`${tag(state)}${navigation(root, member.folder)}`,
    body: h`<main>${notice(message)}${typed.length > 0 && kept}</main>`,
    status: 409,
  };
}

/** Marks that the person left alone are theirs too, unless they were for other work. */
function unsavedValues(
  student: Student,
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

function barOf(root: string, student: Student): Html {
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

export function navigation(root: string, folder: string): Html {
  const skip = keyedLink(nextLink(root, folder), "Skip", ">");
  return h`<nav>${keyedLink(root, "All students", "<")}${skip}</nav>`;
}

function noticesOn(root: string, student: Student): Html[] {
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

function notesOn({ result }: Student): Html {
  return h`<ul class="notes">${otherNotes(result).map((note) => h`<li>${note}</li>`)}</ul>`;
}

function outputOf({ result: { output } }: Student, { items }: Standing): Html | undefined {
  const isOpen = items.some(({ id, marks, max }) => id === "game" && marks !== max);
  return (
    output &&
    h`<details class="file" ${isOpen && h`open`}>
      <summary data-key="?">Output of the failing game <kbd>?</kbd></summary>
      <pre>${output.join("\n")}</pre></details>`
  );
}
