// The page of one check: everyone who fails it, and its ruling.

import { shownName } from "../course/identity/lookUp";
import { failedChecks } from "../course/marks";
import { authorOf, inForce, versionOfHistory } from "../course/record/history";
import { itemOf, leavesOut, type Ruling } from "../course/record/rulings";
import { count } from "../lists";
import { citedLine } from "../marker/report/text";
import { isGating } from "../marker/rubric/rubric";
import type { WholeClass } from "./classView";
import { type FailedCheck, gateFaults } from "./faults";
import {
  commentField,
  discardForm,
  formFields,
  keepButton,
  SAVE_MINE,
  saveButton,
  type Unsaved,
  unsavedNotice,
  type Values,
  valuesIn,
} from "./forms";
import {
  action,
  faultLink,
  h,
  hidden,
  type Html,
  type HtmlPart,
  keyedLink,
  notice,
  type Page,
  sideBySide,
  studentLink,
  tag,
} from "./html";
import type { Context } from "./route";

export interface SharedFault extends WholeClass {
  readonly check: string;
  readonly says: string;
  /** The maximum of the check's item. */
  readonly max: number;
  readonly failures: readonly FailedCheck[];
  /** Its rulings and their changes, oldest first. */
  readonly history: readonly Ruling[];
}

/** Returns the folders of the students who were listed and not ticked. */
export function untickedIn(form: URLSearchParams): string[] {
  const ticked = new Set(form.getAll("student"));
  return form.getAll("listed").filter((folder) => !ticked.has(folder));
}

export function typedIn(form: URLSearchParams): Values {
  return { ...valuesIn(form, ["mark", "comment"]), leftOut: untickedIn(form).join("\n") };
}

export function rulingPage({ root, view }: Context, fault: SharedFault, unsaved?: Unsaved): Page {
  const address = faultLink(root, fault.check);
  const versions = inForce(fault.history);
  const ruling = versions.find(({ isWithdrawn }) => !isWithdrawn);
  const seen = versionOfHistory(fault.history);
  const saved = valuesOf(fault, ruling);
  const typed = unsaved?.form && typedIn(unsaved.form);
  const values = { ...saved, ...typed };
  const yours =
    typed && ruling && (unsaved!.form!.get("seen") ?? seen) !== seen ? values : undefined;
  const isChoice = yours ? versions.length > 0 : !!ruling && versions.length > 1;
  const leftOut = new Set(values.leftOut!.split("\n"));
  const rows = fault.failures.map((one) => rowOf(root, one, !leftOut.has(one.student.folder)));
  const usualLabel = ruling ? "Change the ruling" : "Rule";
  const label = isChoice ? "Save this form instead" : usualLabel;
  return {
    title: `Failed: ${fault.says}`,
    bar: h`<nav>${keyedLink(root, "All students", "<")}</nav>`,
    body: h`<main class="ruling">
      ${isChoice ? clashTable(address, fault, yours) : ruling && rulingInForce(address, fault, ruling)}
      <form id="marks" method="post" autocomplete="off" action="${address}">${formFields(seen, saved, unsaved)}
        ${unsaved && unsavedNotice(unsaved)}${explanation(fault, view.review.parts > 1)}
        ${fields(fault, values, saveButton(label, isChoice), !isChoice)}
        ${rows.length > 0 ? tableOf(fault, rows) : h`<p>Nobody fails this check at present.</p>`}
      </form>${discardForm(address, unsaved)}</main>`,
  };
}

function valuesOf({ failures, max }: SharedFault, ruling: Ruling | undefined): Values {
  const out = failures.filter(({ student }) => ruling && leavesOut(ruling, student));
  return {
    mark: `${(ruling?.max === max ? ruling.mark : null) ?? ""}`,
    comment: ruling?.comment ?? "",
    leftOut: out.map(({ student }) => student.folder).join("\n"),
  };
}

/** Says in a line what a ruling gives. `max` is its item's maximum now. */
export function termsText(ruling: Ruling, max: number): string {
  const outOfDate =
    ruling.max === max ? "" : ", which no longer counts, as the maximum has changed";
  const mark = `${itemOf(ruling.check)} ${ruling.mark} of ${ruling.max}${outOfDate}`;
  return ruling.mark === null ? "no mark" : mark;
}

function namesLeftOut({ leftOut }: Ruling): string {
  return leftOut.map(({ name }) => name).join("; ") || "nobody";
}

function rulingInForce(address: string, { max, history }: SharedFault, ruling: Ruling): Html {
  const withdraw = action(address, "Withdraw", { do: "withdraw", seen: versionOfHistory(history) });
  return h`<section class="file in-force"><h2>The ruling in force <small>${authorOf(ruling)}</small></h2>
    <p><b>${termsText(ruling, max)}</b> ${ruling.comment && h`<q>${ruling.comment}</q>`}</p>
    <p>Left out: ${namesLeftOut(ruling)}.</p>${withdraw}</section>`;
}

function clashTable(address: string, fault: SharedFault, yours: Values | undefined): Html {
  const versions = inForce(fault.history);
  const seen = versionOfHistory(fault.history);
  const columns = versions.map((ruling, i): HtmlPart[] => {
    const terms = ruling.isWithdrawn
      ? ["withdrawn", "-", "-"]
      : [ruling.mark ?? "-", ruling.comment || "-", namesLeftOut(ruling)];
    return [authorOf(ruling), ...terms, keepButton(address, i, versions.length, seen)];
  });
  if (yours) {
    const folders = new Set(yours.leftOut!.split("\n"));
    const out = fault.students.filter(({ folder }) => folders.has(folder)).map(shownName);
    const terms = [yours.mark || "-", yours.comment || "-", out.join("; ") || "nobody"];
    columns.push(["Yours, not saved", ...terms, SAVE_MINE]);
  }
  const rowAt = (i: number): HtmlPart[] => columns.map((column) => column[i]);
  const labels = ["mark", "comment", "left out", ""];
  const table = sideBySide(
    rowAt(0),
    labels.map((label, i) => [label, rowAt(i + 1)]),
  );
  return h`<section class="file"><h2>There is more than one ruling. Which should stand?</h2>${table}</section>`;
}

function explanation({ heldUp }: SharedFault, isShare: boolean): Html {
  const unlisted = `${count(heldUp.length, "student")} cannot be listed, being out of date or damaged. A ruling covers them too.`;
  return h`<p>A ruling covers everyone who fails this check, now or later, unless you untick them.
    It settles nobody. Leave the mark blank to add only a comment.</p>
    ${notice(isShare && "It covers the whole class, not only your share.")}${notice(heldUp.length > 0 && unlisted)}`;
}

function fields(
  { check, max }: SharedFault,
  values: Values,
  button: Html,
  isFocused: boolean,
): Html {
  // Of two fields that ask for the focus, the first gets it.
  const mark = h`<input name="mark" inputmode="decimal" autocomplete="off" value="${values.mark}"
    data-number ${isFocused && h`autofocus`}>`;
  return h`<div class="fields"><label>${itemOf(check)} ${mark} / ${max}</label>
    <label class="words">Comment for the students <kbd class="key">;</kbd>${commentField(values.comment)}</label>
    ${button}</div>`;
}

function tableOf({ check }: SharedFault, rows: Html[]): Html {
  return h`<table class="rows"><thead><tr>
    <th colspan="2"><label><input type="checkbox" id="all"> Tick all</label></th>
    <th>State</th><th class="n">${itemOf(check)}</th><th>Finding</th>
    </tr></thead><tbody>${rows}</tbody></table>`;
}

function rowOf(root: string, failure: FailedCheck, isTicked: boolean): Html {
  const { student, standing, item, check } = failure;
  const [finding] = check.findings;
  const line = finding && citedLine(student.sources, finding);
  const name = shownName(student);
  const box = h`<input type="checkbox" name="student" value="${student.folder}"
    aria-label="Include ${name}" ${isTicked && h`checked`}>`;
  return h`<tr><td class="tick">${box}${hidden("listed", student.folder)}</td>
    <th scope="row"><a href="${studentLink(root, student.folder)}">${name}</a></th>
    <td>${tag(standing.state)}</td><td class="n" data-label="${item.id}">${standing.marks[item.id]}</td>
    <td class="wide"><b>${cautionOn(failure)} ${heldBackBy(root, failure)}</b> ${finding?.message}${line && h`<pre>${line}</pre>`}</td></tr>`;
}

/** Says why a ruling's mark may not be this student's. */
function cautionOn({ standing, item }: FailedCheck): string {
  if (item.id in standing.given) return `A person has marked ${item.id}, and that mark stands.`;
  return failedChecks(item).length > 1
    ? `Also fails another check of ${item.id}; the lower mark counts.`
    : "";
}

/** Says what else keeps a student's gate closed, whatever this ruling gives. */
function heldBackBy(root: string, { standing, item }: FailedCheck): HtmlPart {
  const others = isGating(item)
    ? gateFaults(standing).filter(({ id }) => itemOf(id) !== item.id)
    : [];
  const links = others.map(({ id }) => h` <a href="${faultLink(root, id)}">${id}</a>`);
  return links.length > 0 && h`The gate is also closed by${links}.`;
}
