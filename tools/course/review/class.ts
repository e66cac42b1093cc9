// The pages about many students: the class, and everyone who failed one check.

import { type CheckResult, type ItemResult } from "../../grader/rubric/rubric";
import { groupBy } from "../../lists";
import { versionOf } from "../decide";
import { shownName } from "../identity/lookUp";
import { needsPerson, standingOf, type State } from "../marks";
import { reasonsToReview, type Student } from "../record/students";
import { citedLine } from "../record/work";
import { h, type Html, notice, page, studentLink, tag } from "./html";
import type { Refusal } from "./student";

export interface Failure {
  readonly student: Student;
  readonly item: ItemResult;
  readonly check: CheckResult;
}

/** Groups the failed checks by their id. */
export function failuresOf(students: readonly Student[]): Map<string, Failure[]> {
  const all = students.flatMap((student) =>
    standingOf(student).items.flatMap((item) =>
      item.checks
        .filter(({ status }) => status === "failed")
        .map((check) => ({ student, item, check })),
    ),
  );
  return groupBy(all, ({ check }) => check.id);
}

export function classPage(
  root: string,
  title: string,
  students: readonly Student[],
  twinsOf: (student: Student) => string[],
  notices: string[],
): Html {
  const rows = students.map((student) => ({ student, ...standingOf(student) }));
  const left = rows.filter(needsPerson).length;
  const ids = students[0]?.result.items.map(({ id }) => id) ?? [];
  const table = rows.map(({ student, state, marks, total }) => {
    const {
      result,
      sources: { late },
    } = student;
    const twins = twinsOf(student);
    const looks = [
      ...reasonsToReview(student),
      ...(twins.length > 0 ? [`identical to ${twins.join(", ")}`] : []),
    ];
    const cells = result.items.map(
      ({ id, max }) =>
        h`<td class="n ${(marks[id] ?? max) < max && "lost"}">${marks[id] ?? "-"}</td>`,
    );
    return h`<tr><th scope="row"><a href="${studentLink(root, student.folder)}">${shownName(student)}</a></th><td>${tag(state)}${late && tag("late")}</td>${cells}<td class="n"><b>${total ?? "-"}</b></td><td>${looks.length > 0 && h`${tag("look")}${looks.join("; ")}`}</td></tr>`;
  });
  const faults = [...failuresOf(students)]
    .sort((a, b) => b[1].length - a[1].length)
    .map(
      ([id, all]) =>
        h`<li><b>${all.length}</b><a href="${root}fault/${id}">${all[0]!.item.id}: ${all[0]!.check.says}</a></li>`,
    );
  const bar = h`<progress max="${rows.length}" value="${rows.length - left}"></progress><span>${left === 0 ? `All ${rows.length} are done` : `${left} of ${rows.length} to do`}</span>
    <nav>${left > 0 && h`<a class="button" href="${root}next/" autofocus>Start <kbd>Enter</kbd></a>`}</nav>`;
  return page(
    root,
    title,
    bar,
    h`<main class="class">
    <aside><h2>Checks that failed</h2><p>One ruling can cover everyone who failed a check.</p><ul>${faults}</ul></aside>
    <div>${notices.map(notice)}<table><thead><tr><th>Student</th><th>State</th>${ids.map((id) => h`<th class="n">${id}</th>`)}<th class="n">total</th><th></th></tr></thead><tbody>${table}</tbody></table></div></main>`,
  );
}

export function faultPage(root: string, failures: readonly Failure[], refusal?: Refusal): Html {
  const { item, check } = failures[0]!;
  const rows = failures.map(
    ({
      student,
      item,
      check: {
        findings: [finding],
      },
    }) => {
      const { state, marks } = standingOf(student);
      const line = finding && citedLine(student.sources, finding);
      const caution = cautionOn(student, state, item);
      return h`<tr><td><input type="checkbox" name="student" value="${versionOf(student)} ${student.folder}" aria-label="Include ${shownName(student)}" ${!caution && h`checked`}></td>
      <th scope="row"><a href="${studentLink(root, student.folder)}">${shownName(student)}</a></th><td>${tag(state)}</td><td class="n">${marks[item.id]}</td><td>${caution && h`<b>Not ticked: ${caution}.</b> `}${finding?.message}${!!line && h`<pre>${line}</pre>`}</td></tr>`;
    },
  );
  return page(
    root,
    `Failed: ${check.says}`,
    h`<nav><a href="${root}" data-key="a">All students <kbd>a</kbd></a></nav>`,
    h`<main><form method="post" class="ruling">
    ${notice(refusal?.message)}
    <p>A ruling settles each student who is ticked. Their other marks stay as they are, and the comment is added to theirs.</p>
    <div class="fields"><label>${item.id} <input name="mark" inputmode="decimal" autocomplete="off" value="${refusal?.form.get("mark") ?? item.marks}" autofocus> / ${item.max}</label>
    <textarea name="comment" rows="2" aria-label="Comment for the students" placeholder="Comment for the students">\n${refusal?.form.get("comment")}</textarea>
    <button>Rule for all who are ticked <kbd>Enter</kbd></button></div>
    <table><thead><tr><th></th><th>Student</th><th>State</th><th class="n">${item.id}</th><th>Finding</th></tr></thead><tbody>${rows}</tbody></table></form></main>`,
  );
}

/** Says why a ruling on one fault should not cover a student unless someone chooses so. */
function cautionOn(student: Student, state: State, { id, checks }: ItemResult): string | undefined {
  const findings = checks.flatMap(({ findings: [first] }) => first?.message ?? []);
  if (id in standingOf(student).given) return `a person has marked ${id}`;
  if (state === "changed") return "the last decision is out of date";
  return new Set(findings).size > 1 ? `there is another fault in ${id}` : undefined;
}
