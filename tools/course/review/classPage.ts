// The page of the whole class: its marks, the rulings in force, and the checks that failed.

import { rubricFor } from "../../grader/rubric/rubric";
import { needsPerson } from "../marks";
import { itemOf, keyOf, type Ruling } from "../record/rulings";
import type { Student } from "../record/students";
import { maxFor } from "../rule";
import { chosenRows, type ClassRow, rowsOf } from "./classRows";
import type { ClassView } from "./classView";
import { type FailedCheck, failuresOf } from "./faults";
import { faultLink, h, hidden, type Html, nextLink, type Page, studentLink, tag } from "./html";
import { pairList } from "./pairPage";
import { termsText } from "./rulingPage";

export function classPage(root: string, view: ClassView, query: URLSearchParams): Page {
  const { part, parts } = view.review;
  const whole = view.readAll();
  const all = rowsOf(view, whole);
  const ids = rubricFor(view.course).map(({ id }) => id);
  const rows = chosenRows(all, query);
  return {
    title: parts > 1 ? `${view.course.title}, share ${part} of ${parts}` : view.course.title,
    bar: progress(root, all, query.has("q")),
    body: h`<main class="class">
      <div>${filters(root, all, rows.length, query)}${tableOf(root, rows, ids, query)}</div>
      <aside>${faultLists(root, view, whole.students)}${pairList(root, view, whole.students)}</aside></main>`,
  };
}

function progress(root: string, rows: readonly ClassRow[], isSearching: boolean): Html {
  const handedIn = rows.filter(({ folder, state }) => folder && state !== "set aside");
  const toDo = handedIn.filter(
    ({ standing, state }) => state === "question" || (standing && needsPerson(standing)),
  ).length;
  const left = handedIn.filter(({ standing }) => !standing || needsPerson(standing)).length;
  const text =
    left === 0 ? `All ${handedIn.length} are done` : `${left} of ${handedIn.length} to do`;
  const start = isSearching
    ? h`<a class="button" href="${nextLink(root)}">Start</a>`
    : h`<a class="button" href="${nextLink(root)}" data-enter autofocus>Start <kbd>Enter</kbd></a>`;
  return h`<progress max="${handedIn.length}" value="${handedIn.length - left}"></progress>
    <span>${text}</span><nav>${toDo > 0 && start}</nav>`;
}

function filters(
  root: string,
  all: readonly ClassRow[],
  shown: number,
  query: URLSearchParams,
): Html {
  const chosen = query.get("state") ?? "";
  const states = [...new Set([...all.map(({ state }) => state), chosen])].filter(Boolean).sort();
  const options = states.map((state) => {
    const number = all.filter((row) => row.state === state).length;
    return h`<option value="${state}" ${state === chosen && h`selected`}>${state} (${number})</option>`;
  });
  const narrowed = h`<span>${shown} of ${all.length} shown. <a href="${root}">Show all</a></span>`;
  return h`<form class="filters" action="${root}">${hidden("sort", query.get("sort") ?? "")}
    <label>Search <kbd class="key">/</kbd>
      <input type="search" name="q" value="${query.get("q")}" data-key="/"></label>
    <label>State <select name="state"><option value="">any</option>${options}</select></label>
    <button class="quiet">Show</button>${shown < all.length && narrowed}</form>`;
}

function tableOf(
  root: string,
  rows: readonly ClassRow[],
  ids: string[],
  query: URLSearchParams,
): Html {
  const heading = (key: string, text = key): Html => {
    const sort = query.get("sort") || "name";
    const order = { [key]: "ascending", [`-${key}`]: "descending" }[sort];
    const next = new URLSearchParams({
      ...Object.fromEntries(query),
      sort: sort === key ? `-${key}` : key,
    });
    next.delete("saved");
    const link = h`<a href="${root}?${`${next}`}">${text}</a>`;
    return h`<th class="${key === text && "n"}" ${order && h`aria-sort="${order}"`}>${link}</th>`;
  };
  const marks = [...ids, "adjust", "total"].map((id) => heading(id));
  return h`<table class="rows">
    <thead><tr>${heading("name", "Student")}${heading("state", "State")}${marks}<td></td></tr></thead>
    <tbody>${rows.map((row) => rowOf(root, row, ids))}</tbody></table>`;
}

function rowOf(root: string, row: ClassRow, ids: string[]): Html {
  const { name, folder, state, isLate, standing, remarks } = row;
  const link = folder ? h`<a href="${studentLink(root, folder)}">${name}</a>` : name;
  const shown = state === "clash" ? undefined : standing;
  const cells = ids.map((id) => {
    const mark = shown?.marks[id];
    const isLost =
      typeof mark === "number" && mark < shown!.items.find((one) => one.id === id)!.max;
    return h`<td class="n ${isLost && "lost"}" data-label="${shown && id}">${shown && (mark ?? "-")}</td>`;
  });
  const adjust = shown?.adjust ? `${shown.adjust > 0 ? "+" : ""}${shown.adjust}` : "";
  return h`<tr><th scope="row">${link}</th><td>${tag(state)}${isLate && tag("late")}</td>${cells}
    <td class="n" data-label="${adjust && "adjust"}">${adjust}</td>
    <td class="n" data-label="${shown && "total"}"><b>${shown && (shown.total ?? "-")}</b></td>
    <td class="wide">${remarks.join("; ")}</td></tr>`;
}

function faultLists(root: string, view: ClassView, students: readonly Student[]): Html {
  const failures = failuresOf(students);
  // With no student to show, the rulings may be what is damaged.
  const inForce = students.length > 0 ? [...view.course.rulings().values()] : [];
  const rulings = inForce.map((versions) => rulingItem(root, view, versions, failures));
  const faults = [...failures.values()]
    .sort((a, b) => b.length - a.length)
    .map((all) => {
      const { item, check } = all[0]!;
      return h`<li><b>${all.length}</b><a href="${faultLink(root, check.id)}">${item.id}: ${check.says}</a></li>`;
    });
  const where = view.review.parts > 1 ? " The counts are for the whole class." : "";
  return h`${rulings.length > 0 && h`<h2>Rulings in force</h2><ul class="rulings">${rulings}</ul>`}
    <h2>Checks that failed</h2><p>One ruling can cover everyone who failed a check.${where}</p>
    <ul>${faults}</ul>`;
}

function rulingItem(
  root: string,
  { course }: ClassView,
  [ruling, rival]: readonly Ruling[],
  failures: ReadonlyMap<string, FailedCheck[]>,
): Html {
  const { check, says, comment, leftOut } = ruling!;
  const failing = failures.get(keyOf(ruling!)) ?? [];
  const covered = failing.filter(({ student }) => student.rulings.has(keyOf(ruling!))).length;
  const link = h`<a href="${faultLink(root, failing[0]?.check.id ?? check)}">${itemOf(check)}: ${says}</a>`;
  const max = maxFor(course, check);
  const out = leftOut.length > 0 && `; ${leftOut.length} left out`;
  const terms = rival
    ? tag("clash")
    : h`${termsText(ruling!, max)}${out} ${comment && h`<q>${comment}</q>`}`;
  return h`<li><b>${covered}</b><div>${link}<p>${terms}</p></div></li>`;
}
