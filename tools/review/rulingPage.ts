// The page of one check: everyone who fails it, and its ruling.

import { numberFrom, OutOfDateForm } from "../course/decide";
import { shownName } from "../course/identity/studentIndex";
import { failedChecks } from "../course/marks";
import { authorOf, inForce, versionOfHistory } from "../course/record/history";
import { checkKey, itemOf, leavesOut, readRulings, type Ruling } from "../course/record/rulings";
import { historyOf, maxFor, rule, type Terms, undoRuling } from "../course/rule";
import { count } from "../lists";
import { citedLine } from "../marker/report/text";
import { isGating } from "../marker/rubric/rubric";
import { ANY_RULE } from "../marker/rubric/turn";
import type { WholeClass } from "./classView";
import { type FailedCheck, failuresOf, gateFaults } from "./faults";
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
import type { Context, Receipt, Route } from "./route";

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
function untickedIn(form: URLSearchParams): string[] {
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
  const label = isChoice ? "Save my ruling in place of the ones above" : usualLabel;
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
  return h`<section class="file"><h2>There is more than one ruling. Which one should count?</h2>${table}</section>`;
}

function explanation({ blocked }: SharedFault, isShare: boolean): Html {
  const unlisted = `${count(blocked.length, "student")} cannot be listed, because their result is out of date or a file is damaged. A ruling covers them too.`;
  return h`<p>A ruling covers everyone who fails this check, now or later, unless you untick them.
    It settles nobody. A 0 for die, player or game closes their gate, if the course has one, and any other mark may open it.
    Leave the mark blank to add only a comment.</p>
    ${notice(isShare && "It covers the whole class, not only your share.")}${notice(blocked.length > 0 && unlisted)}`;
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
  if (item.id in standing.given)
    return `A person has marked ${item.id}, and that mark is the one that counts.`;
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
  return links.length > 0 && h`The suggested marks are also held back by${links}.`;
}

export const RULING: Route = {
  typedIn,

  show(context, unsaved) {
    const fault = faultAt(context);
    return fault && rulingPage(context, fault, unsaved);
  },

  async save(context, form) {
    const fault = faultAt(context);
    if (!fault) return undefined;
    const { folder } = context.view.course;
    const ruling = await (form.get("do") === "undo"
      ? undoRuling(folder, checkKey(fault.check, fault.says), form.get("id") ?? "")
      : rule(folder, termsFrom(form, fault), form.get("seen") ?? undefined));
    return { receipt: receiptFor(context.root, ruling), goTo: context.root };
  },
};

/** Loads a check's page. It exists if any student has the check, or a ruling was ever made on it. */
function faultAt({ view, name: check }: Context): SharedFault | undefined {
  const whole = view.readAll();
  const rulings = readRulings(view.course.folder);
  const items = whole.students.flatMap(({ result }) => result.items);
  const known = [...items.flatMap(({ checks }) => checks), ANY_RULE].find(({ id }) => id === check);
  const says = (known ?? rulings.findLast((ruling) => ruling.check === check))?.says;
  if (says === undefined) return undefined;
  const key = checkKey(check, says);
  const max = maxFor(view.course, check);
  const failures = failuresOf(whole.students).get(key) ?? [];
  return { ...whole, check, says, max, failures, history: historyOf(rulings, key) };
}

function termsFrom(form: URLSearchParams, fault: SharedFault): Terms {
  const { check, says, max, history } = fault;
  const versions = inForce(history);
  const chosen = versions[Number(form.get("keep") ?? 1) - 1];
  if (form.has("do")) {
    if (!chosen) throw new OutOfDateForm("there is no such ruling any more");
    return form.get("do") === "withdraw" ? { ...chosen, isWithdrawn: true } : chosen;
  }
  const folders = form.getAll("listed");
  const unticked = new Set(untickedIn(form));
  if (folders.length > 0 && unticked.size === folders.length)
    throw new Error("nobody is ticked; tick those whom the ruling should cover");
  // A student who was excluded before, and is not listed on this page, stays excluded.
  const shown = new Set(folders);
  const onPage = fault.students.filter(({ folder }) => shown.has(folder));
  const ids = new Set(onPage.flatMap(({ uploads }) => uploads.map(({ id }) => id)));
  const earlier = chosen && !chosen.isWithdrawn ? chosen.leftOut : [];
  const leftOut = [
    ...earlier.filter(({ upload }) => !ids.has(upload)),
    ...onPage
      .filter(({ folder }) => unticked.has(folder))
      .map((student) => ({ name: shownName(student), upload: student.uploads[0]!.id })),
  ];
  const text = form.get("mark")?.trim();
  const mark = text ? numberFrom(itemOf(check), text) : null;
  return { check, says, max, mark, comment: form.get("comment") ?? "", leftOut };
}

function receiptFor(root: string, { check, undoes, id, isWithdrawn }: Ruling): Receipt {
  const text = undoes
    ? `The last change to the ruling on ${check} is undone.`
    : `The ruling on ${check} is ${isWithdrawn ? "withdrawn" : "saved"}.`;
  const undo = undoes ? undefined : id;
  return { text, address: faultLink(root, check), link: "Back to the ruling", undo };
}
