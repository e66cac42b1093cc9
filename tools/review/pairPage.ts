// Work that is nearly the same: the list of pairs, and one pair side by side.

import { shownName } from "../course/identity/lookUp";
import { HeldUp, type Student } from "../course/record/students";
import { textsOf } from "../marker/result";
import { sameAs } from "../marker/copies";
import type { Sources } from "../marker/sources";
import { answersTo } from "../starter/model";
import type { ClassView } from "./classView";
import { allCode } from "./code";
import { h, type Html, keyedLink, notice, type Page } from "./html";

const MOST_PAIRS = 100;

export function pairList(
  root: string,
  view: ClassView,
  students: readonly Student[],
): Html | false {
  const answers = answersTo(view.course);
  const pairs: Html[] = [];
  for (const student of students) {
    if (pairs.length > MOST_PAIRS) break;
    const { folder, result } = student;
    const others = [
      ...answers
        .filter(({ name }) => textsOf(result, "copy").includes(sameAs([name])[0]!.text))
        .map(({ name }) => ({ key: name, name })),
      ...view.copies.matchesOf(folder, result.shape).filter(({ key }) => folder < key),
    ];
    for (const { key, name } of others) {
      const address = `${root}pair/${encodeURIComponent(folder)}?with=${encodeURIComponent(key)}`;
      pairs.push(h`<li><a href="${address}">${shownName(student)} and ${name}</a></li>`);
    }
  }
  const more = pairs.length > MOST_PAIRS && h`<li>and more; the table names them</li>`;
  return (
    pairs.length > 0 &&
    h`<h2>Nearly the same</h2><ul class="pairs">${pairs.slice(0, MOST_PAIRS)}${more}</ul>`
  );
}

/** `other` is a student's folder, or the name of a model answer. */
export function pairPage(
  root: string,
  view: ClassView,
  folder: string,
  other: string,
): Page | undefined {
  const answers = answersTo(view.course);
  const [first, second] = [folder, other].map(
    (key): [string, Pick<Sources, "files" | "roles">] | undefined => {
      const answer = answers.find(({ name }) => name === key);
      if (answer) return [answer.name, answer];
      const student = view.student(key);
      return student && !(student instanceof HeldUp)
        ? [shownName(student), student.sources]
        : undefined;
    },
  );
  if (!first || !second) return undefined;
  const sides = [first, second].map(
    ([name, work]) => h`<div><h2>${name}</h2>${allCode(work, [])}</div>`,
  );
  return {
    title: `${first[0]} and ${second[0]}`,
    bar: h`<nav>${keyedLink(root, "All students", "<")}</nav>`,
    body: h`<main class="history">${notice("Being alike changes no mark, and does not show who wrote the work.")}
      <div class="rivals">${sides}</div></main>`,
  };
}
