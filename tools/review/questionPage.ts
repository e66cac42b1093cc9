// The page on which a person answers a question, by choosing.

import { shownName } from "../course/identity/lookUp";
import type { Member } from "../course/record/classList";
import { type HeldUp, readableWork } from "../course/record/students";
import { fromSaved } from "../course/record/uploads";
import { inOrder } from "../course/work/order";
import { keeping, rivalsIn } from "../course/work/rivals";
import type { WorkQuestion } from "../course/work/standing";
import { hash } from "../hash";
import type { Sources } from "../marker/sources";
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
  notice,
  type Page,
  studentLink,
  tag,
} from "./html";
import { navigation } from "./studentPage";

const MOST_SHOWN = 20;

/** Names what a person saw, so that their answer can be refused if more has come since. */
export function versionOfQuestion({ uploads, answers }: Member): string {
  return hash([...uploads, ...answers].map(({ id }) => id));
}

export function questionPage(
  root: string,
  view: ClassView,
  { member, state, question }: HeldUp,
  unsaved?: Unsaved,
): Page {
  const address = studentLink(root, member.folder);
  const text = question
    ? `A person must answer this first: ${question.text}.`
    : "This work is set aside, and is not exported.";
  const choices =
    question && question.about !== "who"
      ? whichWork(address, view, member, question)
      : whoItIs(address, view, member);
  return {
    title: shownName(member),
    bar: h`${tag(state)}${navigation(root, member.folder)}`,
    body: h`<main class="history">${notice(unsaved?.refusal && `Nothing was saved: ${unsaved.refusal}.`)}
      ${notice(text)}${choices}</main>`,
  };
}

/** The page on which a person corrects whose work a student has, or which of it stands. */
export function correctionPage(root: string, view: ClassView, student: Member): Page {
  const address = studentLink(root, student.folder);
  const choices = inOrder(student.uploads).map((_, i) => `${i + 1}`);
  return {
    title: shownName(student),
    bar: h`<nav>${keyedLink(address, "Back to the student", "<")}</nav>`,
    body: h`<main class="history">${whichWork(address, view, student, { about: "order", choices })}</main>`,
  };
}

function whoItIs(address: string, view: ClassView, member: Member): Html {
  const seen = versionOfQuestion(member);
  const own = { word: member.word(), label: "A student of their own" };
  const offered = [
    ...member.near().map(({ word, label }) => ({ word, label: `It is ${label}` })),
    ...(!view.lookUp.roster || member.origin ? [own] : []),
  ].map(({ word, label }) => action(address, label, { do: "answer", seen, is: word }));
  const latest = inOrder(member.uploads).at(-1)![0]!;
  return h`<section class="file answers"><h2>Whose work is this?</h2>
    <p>From ${arrivalOf(latest)}.</p><div>${offered}</div>${ownerForms(address, view, member)}</section>
    ${allCode(fromSaved(latest.read().sources), [])}`;
}

/** Offers to give each of a student's folders or accounts to someone else, or to set it aside. */
export function ownerForms(address: string, { lookUp }: ClassView, member: Member): Html[] {
  const seen = versionOfQuestion(member);
  const options = lookUp
    .everyone()
    .map(({ word, label }) => h`<option value="${word}">${label}</option>`);
  return member.senders.map(({ name, origin, uploads: [first] }) => {
    const fields = { do: "answer", seen, upload: first!.id };
    const place = origin ? `${origin.system}'s ${name}` : (first!.path ?? name);
    const anyone = h`<form class="action" method="post" action="${address}">
      ${Object.entries(fields).map(([key, value]) => hidden(key, value))}
      <label>The work under ${place} <select name="is" required><option value="">choose a student</option>${options}</select></label>
      <button class="quiet">It is theirs</button></form>`;
    return h`<div>${anyone}${!member.isAside && action(address, "Nobody: set it aside", { ...fields, is: "nobody" })}</div>`;
  });
}

function whichWork(
  address: string,
  view: ClassView,
  member: Member,
  { about, choices }: Omit<WorkQuestion, "text">,
): Html {
  const seen = versionOfQuestion(member);
  const { sources } = readableWork(member);
  const shown = choices.slice(0, MOST_SHOWN).map((choice): [string, string, Sources] => {
    const upload = about === "order" && inOrder(member.uploads)[Number(choice) - 1]![0]!;
    if (upload)
      return [choice, `Upload ${choice}: ${arrivalOf(upload)}`, fromSaved(upload.read().sources)];
    const { files } = rivalsIn(sources).find(({ name }) => name === choice)!;
    return [choice, choice === "." ? "The top folder" : choice, keeping(files, sources)];
  });
  const buttons = shown.map(([work, label]) =>
    action(address, label, { do: "answer", seen, work }),
  );
  const code = shown.map(
    ([, label, files]) => h`<div><h2>${label}</h2>${allCode(files, [])}</div>`,
  );
  return h`<section class="file answers"><h2>Which work stands?</h2><div>${buttons}</div>${ownerForms(address, view, member)}</section>
    <div class="rivals">${code}</div>`;
}
