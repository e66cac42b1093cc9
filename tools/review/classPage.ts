// The page of the whole class: its marks, the rulings in force, and the checks that failed.

import { agreeWithAll, batchesIn, isRoutine, undoAgreement } from "../course/agree";
import { versionOf } from "../course/decide";
import { needsPerson } from "../course/marks";
import { authorOf } from "../course/record/history";
import { itemOf, keyOf, type Ruling } from "../course/record/rulings";
import type { MarkedStudent } from "../course/record/students";
import { maxFor } from "../course/rule";
import { count, groupBy } from "../lists";
import { sumOf } from "../marker/result";
import { rubricFor } from "../marker/rubric/rubric";
import { chosenRows, type ClassRow, listAddress, listIn, rowsOf } from "./classRows";
import type { ClassView } from "./classView";
import { hasDraft } from "./drafts";
import { type FailedCheck, failuresOf } from "./faults";
import {
  action,
  faultLink,
  h,
  hidden,
  type Html,
  nextLink,
  notice,
  type Page,
  studentLink,
  tag,
} from "./html";
import { groupList } from "./pairPage";
import type { Context, Route } from "./route";
import { termsText } from "./rulingPage";
import { spreadOf } from "./spread";

export const CLASS: Route = {
  typedIn: () => ({}),

  show: (context, unsaved) => classPage(context, unsaved?.refusal),

  async save({ root, view }, form) {
    const read = (): MarkedStudent[] => view.readAll().students;
    if (form.get("do") === "undo") {
      const undone = await undoAgreement(view.course.folder, read, form.get("id") ?? "");
      const text = `Undone for the ${count(undone, "student")} with no later decision.`;
      return { receipt: { text, address: root }, goTo: root };
    }
    const seen = new Set(form.get("students")?.split(/\r?\n/));
    const { batch, settled } = await agreeWithAll(view.course.folder, () =>
      read().filter(
        (student) => seen.has(asSeen(student)) && !hasDraft(view.course.folder, student),
      ),
    );
    const left = seen.size - settled;
    const why =
      left > 0
        ? ` Did not settle ${left}, who changed, or on whose page you typed, after you opened the class page.`
        : "";
    const text = `Settled ${count(settled, "student")}, with the suggested marks.${why}`;
    return { receipt: { text, address: root, undo: settled > 0 ? batch : undefined }, goTo: root };
  },
};

export function classPage({ home, view, query }: Context, refusal?: string): Page {
  const { part, parts } = view.review;
  const whole = view.readAll();
  const all = rowsOf(view, whole);
  const rubric = rubricFor(view.course);
  const rows = chosenRows(all, query);
  const list = listIn(query);
  const root = listAddress(home, list);
  view.lists.set(
    list,
    rows.flatMap(({ folder }) => folder ?? []),
  );
  const totals = all.flatMap(({ standing }) => standing?.total ?? []);
  const table = tableOf(
    { home, root },
    rows,
    rubric.map(({ id }) => id),
    list,
  );
  return {
    title: parts > 1 ? `${view.course.title}, share ${part} of ${parts}` : view.course.title,
    bar: progress(root, all, rows, query),
    body: h`<main class="class">
      <div>${notice(refusal && `Nothing was saved: ${refusal}.`)}${filters(home, all, rows.length, query)}
        ${agreement(root, rows, whole.students)}${table}</div>
      <aside>${spreadOf(totals, sumOf(rubric, "max"), home)}${faultLists(root, view, whole.students)}
        ${groupList(root, view, whole.students)}</aside></main>`,
  };
}

function progress(
  root: string,
  all: readonly ClassRow[],
  shown: readonly ClassRow[],
  query: URLSearchParams,
): Html {
  const handedIn = all.filter(({ folder, state }) => folder && state !== "set aside");
  const canStart = shown.some(
    ({ folder, standing, state }) =>
      folder && (query.get("state") || state === "question" || (standing && needsPerson(standing))),
  );
  const left = handedIn.filter(({ standing }) => !standing || needsPerson(standing)).length;
  const text =
    left === 0 ? `All ${handedIn.length} are done` : `${left} of ${handedIn.length} to do`;
  const start = h`<a class="button" href="${nextLink(root)}" data-enter autofocus>Start <kbd>Enter</kbd></a>`;
  return h`<progress max="${handedIn.length}" value="${handedIn.length - left}"></progress>
    <span>${text}</span><nav>${canStart && start}</nav>`;
}

function filters(
  home: string,
  all: readonly ClassRow[],
  shown: number,
  query: URLSearchParams,
): Html {
  const choice = (name: string, values: string[]): Html => {
    const chosen = query.get(name) ?? "";
    const groups = groupBy(values, (value) => value);
    const options = [...new Set([...values, chosen])].filter(Boolean).map((value) => {
      const number = groups.get(value)?.length ?? 0;
      return h`<option value="${value}" ${value === chosen && h`selected`}>${value} (${number})</option>`;
    });
    return h`<select name="${name}"><option value="">any</option>${options}</select>`;
  };
  const totals = all.flatMap(({ standing }) => standing?.total ?? []).sort((a, b) => b - a);
  const narrowed = h`<span>${shown} of ${all.length} shown. <a href="${home}">Show all</a></span>`;
  return h`<form class="filters" action="${home}" autocomplete="off">${hidden("sort", query.get("sort") ?? "")}
    <label>Search <kbd class="key">/</kbd>
      <input type="search" name="q" value="${query.get("q")}" data-key="/"></label>
    <label>State ${choice("state", all.map(({ state }) => state).sort())}</label>
    <label>Total ${choice("total", totals.map(String))}</label>
    <button class="quiet">Show</button>${shown < all.length && narrowed}</form>`;
}

/** Identifies a student and the version that the page shows, so that Agree can skip anyone who has changed since. */
function asSeen(student: MarkedStudent): string {
  return `${student.folder} ${versionOf(student)}`;
}

/** Renders the Agree button for these rows, and an Undo for each earlier press. */
function agreement(
  root: string,
  rows: readonly ClassRow[],
  students: readonly MarkedStudent[],
): Html {
  const routine = rows.flatMap(({ student, hasDraft }) =>
    student && isRoutine(student) && !hasDraft ? student : [],
  );
  const seen = routine.map(asSeen).join("\n");
  const label = `Agree with the suggestions for ${count(routine.length, "student")}`;
  const others =
    rows.filter(({ standing }) => standing && needsPerson(standing)).length - routine.length;
  const offer = h`<div class="agree">${action(root, label, { do: "agree", students: seen })}
    ${others > 0 && h`<small>${count(others, "other")} in the list must be opened and settled one by one.</small>`}</div>`;
  const earlier = [...batchesIn(students)].map(
    ([
      id,
      all,
    ]) => h`<div class="agree"><small>${authorOf(all[0]!.decision)}, agreed for ${count(all.length, "student")} at once.</small>
      ${action(root, "Undo that", { do: "undo", id })}</div>`,
  );
  return h`${routine.length > 0 && offer}${earlier}`;
}

function tableOf(
  { home, root }: Pick<Context, "home" | "root">,
  rows: readonly ClassRow[],
  ids: string[],
  list: string,
): Html {
  const query = new URLSearchParams(list);
  const heading = (key: string, text = key): Html => {
    const sort = query.get("sort") || "name";
    const order = { [key]: "ascending", [`-${key}`]: "descending" }[sort];
    const next = new URLSearchParams({
      ...Object.fromEntries(query),
      sort: sort === key ? `-${key}` : key,
    });
    const link = h`<a href="${home}?${`${next}`}">${text}</a>`;
    return h`<th class="${key === text && "n"}" ${order && h`aria-sort="${order}"`}>${link}</th>`;
  };
  const marks = [...ids, "adjust", "total"].map((id) => heading(id));
  return h`<table class="rows">
    <thead><tr>${heading("name", "Student")}${heading("state", "State")}${marks}<td></td></tr></thead>
    <tbody>${rows.map((row) => rowOf(root, row, ids))}</tbody></table>`;
}

function rowOf(root: string, row: ClassRow, ids: string[]): Html {
  const { name, folder, state, isLate, hasDraft, standing, remarks } = row;
  const link = folder ? h`<a href="${studentLink(root, folder)}">${name}</a>` : name;
  const shown = state === "clash" ? undefined : standing;
  const cells = ids.map((id) => {
    const mark = shown?.marks[id];
    const isLost =
      typeof mark === "number" && mark < shown!.items.find((one) => one.id === id)!.max;
    return h`<td class="n ${isLost && "lost"}" data-label="${shown && id}">${shown && (mark ?? "-")}</td>`;
  });
  const adjust = shown?.adjust ? `${shown.adjust > 0 ? "+" : ""}${shown.adjust}` : "";
  return h`<tr><th scope="row">${link}</th><td>${tag(state)}${isLate && tag("late")}${hasDraft && tag("not saved")}</td>${cells}
    <td class="n" data-label="${adjust && "adjust"}">${adjust}</td>
    <td class="n" data-label="${shown && "total"}"><b>${shown && (shown.total ?? "-")}</b></td>
    <td class="wide">${remarks.join("; ")}</td></tr>`;
}

function faultLists(root: string, view: ClassView, students: readonly MarkedStudent[]): Html {
  const failures = failuresOf(students);
  // If no student could be read, a damaged ruling may be the cause, so do not read the rulings.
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
