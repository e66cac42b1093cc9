// The page on which one student is settled.

import { whyUnmarked } from "../../grader/report/text";
import type { ItemResult } from "../../grader/rubric/rubric";
import { authorOf, type Changes, describeClash, numberFrom, partsOf, versionOf } from "../decide";
import { shownName } from "../identity/lookUp";
import { standingOf } from "../marks";
import type { Student } from "../record/students";
import { ownCode } from "../record/work";
import { codeOf } from "./code";
import { h, type Html, notice, page, studentLink, tag } from "./html";

/** A form that was not saved, and why. What the person typed is shown again. */
export interface Refusal {
  readonly message: string;
  readonly form: URLSearchParams;
}

export function studentPage(
  root: string,
  student: Student,
  twins: readonly string[],
  refusal?: Refusal,
): Html {
  const { result, sources } = student;
  const { items, state, marks, adjust, comment, total, max } = standingOf(student);
  const paths = ownCode(sources);
  const value = (name: string, standing: string | number | null | undefined): string =>
    refusal?.form.get(name) ?? `${standing ?? ""}`;

  const itemRow = (item: ItemResult): Html => {
    const isLost = item.marks !== null && item.marks < item.max;
    const failed = item.checks.filter(({ status }) => status === "failed");
    const said =
      item.marks === null
        ? result.status === "marked" &&
          whyUnmarked(item, { items: items.map((one) => ({ ...one, marks: marks[one.id]! })) })
        : `${item.decidedBy === "person" ? "suggested" : "marker"}: ${item.marks}`;
    const findings = failed.flatMap(({ id, findings }) =>
      findings.map(
        (
          { file = "", line, message },
          i,
        ) => h`<li>${paths.includes(file) ? h`<a href="#f${paths.indexOf(file)}-${line ?? 1}">${file}${line && `:${line}`}</a>` : file} ${message}
        ${i === findings.length - 1 && h`<a href="${root}fault/${id}">Everyone with this fault</a>`}</li>`,
      ),
    );
    return h`<div class="item ${isLost && "lost"}"><label for="${item.id}">${item.id}</label>
      <span><input id="${item.id}" name="${item.id}" inputmode="decimal" autocomplete="off" value="${value(item.id, marks[item.id])}"> / ${item.max}</span>
      <small>${said}</small>${findings.length > 0 && h`<ul>${findings}</ul>`}</div>`;
  };
  const history = student.decisions
    .toReversed()
    .map((one) => h`<li><b>${authorOf(one)}</b>: ${partsOf(one).join(", ")}. ${one.comment}</li>`);

  const bar = h`${tag(state)}${sources.late && tag("late")}<nav><a href="${root}" data-key="a">All students <kbd>a</kbd></a><a href="${root}next/${encodeURIComponent(student.folder)}" data-key="n">Skip <kbd>n</kbd></a></nav>`;
  return page(
    root,
    shownName(student),
    bar,
    h`<main class="student">
    <div class="files">
      ${result.output && h`<details class="file" ${result.items.some(({ id, marks, max }) => id === "game" && marks !== max) && h`open`}><summary data-key="o">Output of the failing game <kbd>o</kbd></summary><pre>${result.output.join("\n")}</pre></details>`}
      ${paths.map((path, i) => codeOf(path, sources.files.get(path)!, items, `f${i}`))}
    </div>
    <form method="post" action="${studentLink(root, student.folder)}">
      <input type="hidden" name="seen" value="${versionOf(student)}">
      <div class="scroll">
        ${notice(refusal?.message)}
        ${notice(state === "changed" ? "The work or the rubric has changed since the last decision. Marks that a person gave then are still filled in." : undefined)}
        ${notice(state === "clash" ? `Two decisions clash: ${describeClash(student)}. What you save replaces both.` : undefined)}
        ${notice(twins.length > 0 ? `This work is identical to that of ${twins.join(", ")}.` : undefined)}
        ${result.attention.map(notice)}
        ${items.map(itemRow)}
        <div class="item"><label for="adjust">adjust</label><span><input id="adjust" name="adjust" autocomplete="off" value="${value("adjust", adjust || "")}"></span><small>a penalty, such as -1, or a bonus</small></div>
        <ul class="notes">${history}${result.notes.filter((note) => !result.attention.includes(note)).map((note) => h`<li>${note}</li>`)}</ul>
      </div>
      <label for="comment">Comment for the student</label>
      <textarea id="comment" name="comment" rows="2" data-key="c">\n${value("comment", comment)}</textarea>
      <div class="submit"><button autofocus>Settle and go on <kbd>Enter</kbd></button><span><output data-max="${max}">${total ?? "-"}</output> / ${max}</span></div>
      <small><kbd>1</kbd>-<kbd>${result.items.length}</kbd> an item, <kbd>c</kbd> comment, <kbd>Shift+Enter</kbd> new line, <kbd>Esc</kbd> leave a field</small>
    </form></main>`,
  );
}

/** A mark that is left as it was says nothing new. One put back to the marker's is the marker's again. */
export function changesFrom(form: URLSearchParams, student: Student): Changes {
  const standing = standingOf(student);
  const marks = standing.items.flatMap(({ id, marks }) => {
    const text = form.get(id)?.trim();
    if (text === undefined) return [];
    const mark = text === "" ? marks : numberFrom(id, text);
    return mark === standing.marks[id] ? [] : [[id, mark === marks ? null : mark]];
  });
  const adjust = form.has("adjust")
    ? numberFrom("adjust", form.get("adjust")!.trim() || "0")
    : undefined;
  return { marks: Object.fromEntries(marks), adjust, comment: form.get("comment") ?? undefined };
}
