// Work that is nearly the same: the groups, and two pieces of work side by side.

import type { Compared } from "../course/copies";
import { shownName } from "../course/identity/studentIndex";
import { Blocked, type MarkedStudent, readableWork } from "../course/record/students";
import { sameAs } from "../marker/copies";
import { textsOf } from "../marker/result";
import { publishedCodeFor } from "../starter/model";
import type { ClassView } from "./classView";
import { allCode } from "./code";
import { h, type Html, type HtmlPart, keyedLink, notice, type Page, studentLink } from "./html";

function pairLink(root: string, folder: string, other: string, text: string): Html {
  return h`<a href="${root}pair/${encodeURIComponent(folder)}?with=${encodeURIComponent(other)}">${text}</a>`;
}

function joined(links: readonly Html[]): HtmlPart {
  return links.map((link, i) => [i > 0 && "; ", link]);
}

function isLike({ result }: MarkedStudent, answer: string): boolean {
  return textsOf(result, "copy").includes(sameAs([answer])[0]!.text);
}

/** Lists the groups of students whose work is alike, and those whose work is like a model answer. */
export function groupList(
  root: string,
  view: ClassView,
  students: readonly MarkedStudent[],
): Html | false {
  const item = (heading: Html, group: readonly Compared[]): Html => {
    const names = group.map(({ key, name }) => h`<a href="${studentLink(root, key)}">${name}</a>`);
    return h`<li>${heading}: ${joined(names)}</li>`;
  };
  const likeAnswers = publishedCodeFor(view.course).flatMap(({ name }) => {
    const group = students
      .filter((one) => isLike(one, name))
      .map((one) => ({ key: one.folder, name: shownName(one) }));
    return group[0] ? item(pairLink(root, group[0].key, name, `Like ${name}`), group) : [];
  });
  const groups = view.copies.groups.map((group) => {
    const { key, shape } = group[0]!;
    const other = view.copies.matchesOf(key, shape)[0]!;
    return item(pairLink(root, key, other.key, `A group of ${group.length}`), group);
  });
  const items = [...likeAnswers, ...groups];
  return items.length > 0 && h`<h2>Nearly the same</h2><ul class="pairs">${items}</ul>`;
}

/** Links to a side-by-side view for each piece of work that is like the student's. */
export function comparisons(root: string, view: ClassView, student: MarkedStudent): Html | false {
  const answers = publishedCodeFor(view.course).filter(({ name }) => isLike(student, name));
  const others = [
    ...answers.map(({ name }) => ({ key: name, name })),
    ...view.copies.matchesOf(student.folder, student.result.shape),
  ];
  const links = others.map(({ key, name }) => pairLink(root, student.folder, key, name));
  return links.length > 0 && h`Compare with ${joined(links)}.`;
}

/** `other` is a student's folder, or the name of a model answer. */
export function pairPage(
  root: string,
  view: ClassView,
  folder: string,
  other: string,
): Page | undefined {
  const sideOf = (key: string): { name: string; side: Html } | undefined => {
    const answer = publishedCodeFor(view.course).find(({ name }) => name === key);
    if (answer) return { name: key, side: h`<div><h2>${key}</h2>${allCode(answer, [])}</div>` };
    const found = view.student(key);
    if (!found?.result) return undefined;
    const student = found instanceof Blocked ? found.student : found;
    const link = h`<a href="${studentLink(root, key)}">${shownName(student)}</a>`;
    const code = allCode(readableWork(student).sources, []);
    return { name: shownName(student), side: h`<div><h2>${link}</h2>${code}</div>` };
  };
  const [first, second] = [folder, other].map(sideOf);
  if (!first || !second) return undefined;
  const rest = view.copies
    .groupOf(folder)
    .filter(({ key }) => key !== folder && key !== other)
    .map(({ key, name }) => pairLink(root, folder, key, name));
  return {
    title: `${first.name} and ${second.name}`,
    bar: h`<nav>${keyedLink(root, "All students", "<")}</nav>`,
    body: h`<main class="history">${notice("Being alike changes no mark, and does not show who wrote the work.")}
      ${rest.length > 0 && h`<p>Also in this group: ${joined(rest)}.</p>`}
      <div class="rivals">${first.side}${second.side}</div></main>`,
  };
}
