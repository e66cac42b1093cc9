// The page on which a person answers a question, by choosing.

import { answer } from "../course/answer";
import { OutOfDateForm } from "../course/decide";
import { shownName } from "../course/identity/studentIndex";
import { markerFor } from "../course/marker";
import type { Student } from "../course/record/classList";
import { Blocked, type MarkedStudent, readableWork } from "../course/record/students";
import { fromSaved } from "../course/record/uploads";
import type { WorkQuestion } from "../course/work/current";
import type { WorkFiles } from "../course/work/files";
import { inOrder } from "../course/work/order";
import { versionsIn, withOnlyVersion } from "../course/work/versions";
import { hash } from "../hash";
import type { ClassView } from "./classView";
import { allCode } from "./code";
import type { Unsaved } from "./forms";
import { arrivalOf } from "./historyPage";
import {
  action,
  h,
  hidden,
  type Html,
  keyedLink,
  navigation,
  notice,
  type Page,
  studentLink,
  tag,
} from "./html";
import type { Context, Saved } from "./route";

const MOST_SHOWN = 20;

/** A version string for the question's page, so that an answer from an out-of-date page can be refused. */
function versionOfQuestion({ uploads, answers }: Student): string {
  return hash([...uploads, ...answers].map(({ id }) => id));
}

export function questionPage(
  root: string,
  view: ClassView,
  { student, state, question }: Blocked,
  unsaved?: Unsaved,
): Page {
  const address = studentLink(root, student.folder);
  const text = question
    ? `A person must answer this first: ${question.text}.`
    : "This work is set aside, and is not exported.";
  const choices =
    question && question.about !== "who"
      ? whichWork(address, view, student, question)
      : whoItIs(address, view, student);
  return {
    title: shownName(student),
    bar: h`${tag(state)}${navigation(root, student.folder)}`,
    body: h`<main class="history">${notice(unsaved?.refusal && `Nothing was saved: ${unsaved.refusal}.`)}
      ${notice(text)}${choices}</main>`,
  };
}

/** The page on which a person corrects whose work this is, or which upload is marked. */
export function correctionPage(root: string, view: ClassView, student: Student): Page {
  const address = studentLink(root, student.folder);
  const choices = inOrder(student.uploads).map((_, i) => `${i + 1}`);
  return {
    title: shownName(student),
    bar: h`<nav>${keyedLink(address, "Back to the student", "<")}</nav>`,
    body: h`<main class="history">${whichWork(address, view, student, { about: "order", choices })}</main>`,
  };
}

function whoItIs(address: string, view: ClassView, student: Student): Html {
  const seen = versionOfQuestion(student);
  const own = { word: student.word(), label: "A separate student" };
  const offered = [
    ...student.near().map(({ word, label }) => ({ word, label: `It is ${label}` })),
    ...(!view.index.roster || student.origin ? [own] : []),
  ].map(({ word, label }) => action(address, label, { do: "answer", seen, is: word }));
  const latest = inOrder(student.uploads).at(-1)![0]!;
  return h`<section class="file answers"><h2>Whose work is this?</h2>
    <p>From ${arrivalOf(latest)}.</p><div>${offered}</div>${ownerForms(address, view, student)}</section>
    ${allCode(fromSaved(latest.read().sources), [])}`;
}

/** Offers to give each of a student's folders or accounts to someone else, or to set it aside. */
function ownerForms(address: string, { index }: ClassView, student: Student): Html[] {
  const seen = versionOfQuestion(student);
  const options = index
    .everyone()
    .map(({ word, label }) => h`<option value="${word}">${label}</option>`);
  return student.senders.map(({ name, origin, uploads: [first] }) => {
    const fields = { do: "answer", seen, upload: first!.id };
    const place = origin ? `${origin.system}'s ${name}` : (first!.path ?? name);
    const anyone = h`<form class="action" method="post" action="${address}">
      ${Object.entries(fields).map(([key, value]) => hidden(key, value))}
      <label>The work under ${place} <select name="is" required><option value="">choose a student</option>${options}</select></label>
      <button class="quiet">It is theirs</button></form>`;
    return h`<div>${anyone}${!student.isAside && action(address, "Nobody: set it aside", { ...fields, is: "nobody" })}</div>`;
  });
}

function whichWork(
  address: string,
  view: ClassView,
  student: Student,
  { about, choices }: Omit<WorkQuestion, "text">,
): Html {
  const seen = versionOfQuestion(student);
  const { sources } = readableWork(student);
  const shown = choices.slice(0, MOST_SHOWN).map((choice): [string, string, WorkFiles] => {
    const upload = about === "order" && inOrder(student.uploads)[Number(choice) - 1]![0]!;
    if (upload)
      return [choice, `Upload ${choice}: ${arrivalOf(upload)}`, fromSaved(upload.read().sources)];
    const { files } = versionsIn(sources).find(({ name }) => name === choice)!;
    return [choice, choice === "." ? "The top folder" : choice, withOnlyVersion(files, sources)];
  });
  const buttons = shown.map(([work, label]) =>
    action(address, label, { do: "answer", seen, work }),
  );
  const code = shown.map(
    ([, label, files]) => h`<div><h2>${label}</h2>${allCode(files, [])}</div>`,
  );
  return h`<section class="file answers"><h2>Which work should be marked?</h2><div>${buttons}</div>${ownerForms(address, view, student)}</section>
    <div class="rivals">${code}</div>`;
}

/** Tells whether a form is an answer, or the Undo of one. */
export function isAnswer(student: MarkedStudent | Blocked, form: URLSearchParams): boolean {
  const { answers } = student instanceof Blocked ? student.student : student;
  return form.get("do") === "answer" || answers.some(({ id }) => id === form.get("id"));
}

export async function saveAnswer(
  { root, view }: Context,
  shown: MarkedStudent | Blocked,
  form: URLSearchParams,
): Promise<Saved> {
  const before = shown instanceof Blocked ? shown.student : shown;
  const [is, work, undo] = ["is", "work", "id"].map((name) => form.get(name) ?? undefined);
  if (!undo && form.get("seen") !== versionOfQuestion(before))
    throw new OutOfDateForm(`${shownName(before)} has changed since you opened the page`);
  const marker = markerFor(view.course);
  const { student, answers, text } = await answer(
    view.course,
    { who: form.get("upload") ?? before.word(), is, work, undo },
    marker,
  );
  view.readAll();
  const address = studentLink(root, student.folder);
  const canUndo = !undo && answers.length === 1;
  return {
    receipt: {
      text,
      address,
      link: `Back to ${shownName(student)}`,
      undo: canUndo ? answers[0]!.id : undefined,
    },
    goTo: address,
  };
}
