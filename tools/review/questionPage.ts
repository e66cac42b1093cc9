// The page on which a person answers a question, by choosing.

import { type Candidate, shownName } from "../course/identity/lookUp";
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
import { action, h, hidden, type Html, notice, type Page, studentLink, tag } from "./html";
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
      ? whichWork(address, member, question)
      : whoItIs(address, view, member);
  return {
    title: shownName(member),
    bar: h`${tag(state)}${navigation(root, member.folder)}`,
    body: h`<main class="history">${notice(unsaved?.refusal && `Nothing was saved: ${unsaved.refusal}.`)}
      ${notice(text)}${choices}</main>`,
  };
}

function whoItIs(address: string, { lookUp }: ClassView, member: Member): Html {
  const seen = versionOfQuestion(member);
  const button = ({ word, label }: Candidate): Html =>
    action(address, label, { do: "answer", seen, is: word });
  const own = { word: member.word(), label: "A student of their own" };
  const offered = [
    ...member.near().map(({ word, label }) => ({ word, label: `It is ${label}` })),
    ...(!lookUp.roster || member.origin ? [own] : []),
    ...(member.isAside ? [] : [{ word: "nobody", label: "Nobody: set it aside" }]),
  ];
  const options = lookUp
    .everyone()
    .map(({ word, label }) => h`<option value="${word}">${label}</option>`);
  const anyone = h`<form class="action" method="post" action="${address}">${hidden("do", "answer")}${hidden("seen", seen)}
    <label>Someone else <select name="is" required><option value="">choose</option>${options}</select></label>
    <button class="quiet">It is theirs</button></form>`;
  const latest = inOrder(member.uploads).at(-1)![0]!;
  return h`<section class="file answers"><h2>Whose work is this?</h2>
    <p>From ${arrivalOf(latest)}.</p><div>${offered.map(button)}${options.length > 0 && anyone}</div></section>
    ${allCode(fromSaved(latest.read().sources), [])}`;
}

function whichWork(address: string, member: Member, { about, choices }: WorkQuestion): Html {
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
  const aside = action(address, "Nobody: set it aside", { do: "answer", seen, is: "nobody" });
  const code = shown.map(
    ([, label, files]) => h`<div><h2>${label}</h2>${allCode(files, [])}</div>`,
  );
  return h`<section class="file answers"><h2>Which work stands?</h2><div>${buttons}${aside}</div></section>
    <div class="rivals">${code}</div>`;
}
