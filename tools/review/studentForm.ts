// The form on which one student is settled.

import { type Changes, decisionOn, numberFrom, versionOf } from "../course/decide";
import { failedChecks, itemsAsMarked, type Standing, standingUnder } from "../course/marks";
import type { Decision } from "../course/record/decisions";
import { inForce } from "../course/record/history";
import type { MarkedStudent } from "../course/record/students";
import { ownCode } from "../course/work/hashes";
import { whyUnmarked } from "../marker/report/text";
import type { ItemResult } from "../marker/rubric/rubric";
import {
  commentField,
  formFields,
  HIDDEN_FIELDS,
  saveButton,
  type Unsaved,
  type Values,
  valuesIn,
} from "./forms";
import { faultLink, h, type Html, type HtmlPart, studentLink } from "./html";
import type { Preview } from "./route";

/** Gives the marks, the adjustment and the comment. */
export function typedIn(form: URLSearchParams): Values {
  return valuesIn(
    form,
    [...form.keys()].filter((name) => !HIDDEN_FIELDS.includes(name)),
  );
}

/** What the form's fields hold with nothing typed: only what a person has given. */
export function valuesOf({ items, given, adjust, comment }: Standing): Values {
  const texts = items.map(({ id }) => [id, `${given[id] ?? ""}`]);
  return { ...Object.fromEntries(texts), adjust: `${adjust || ""}`, comment };
}

export function changesFrom(
  { adjust, comment, ...marks }: Values,
  { decisions }: MarkedStudent,
): Changes {
  const typed = Object.entries(marks).map(([id, text]) => [
    id,
    text.trim() ? numberFrom(id, text) : null,
  ]);
  return {
    marks: Object.fromEntries(typed),
    adjust: adjust === undefined ? undefined : numberFrom("adjust", adjust.trim() || "0"),
    comment,
    keep: inForce(decisions).length > 1 ? 1 : undefined,
  };
}

/** Returns the decision that saving some values would make, unless they would be refused. */
export function decisionFrom(values: Values, student: MarkedStudent): Decision | undefined {
  try {
    return decisionOn(student, changesFrom(values, student));
  } catch {
    return undefined;
  }
}

export function previewOf(values: Values, student: MarkedStudent): Preview {
  const typed = decisionFrom(values, student);
  const decision = typed ?? inForce(student.decisions)[0];
  const blanks = student.result.items.map(({ id }) => {
    const others = Object.entries(decision?.marks ?? {}).filter(([other]) => other !== id);
    const without = decision && { ...decision, marks: Object.fromEntries(others) };
    const { marks, unmarked } = standingUnder(student, without);
    return [id, unmarked.some((item) => item.id === id) ? "" : `${marks[id] ?? 0}`];
  });
  return { total: `${typed?.stood!.total ?? "-"}`, blanks: Object.fromEntries(blanks) };
}

export interface FormParts {
  readonly standing: Standing;
  /** What was typed and not saved. */
  readonly typed: Values;
  readonly unsaved?: Unsaved;
  readonly notices: HtmlPart;
  readonly notes: HtmlPart;
  /** Whether saving would replace a decision that the person must first compare. */
  readonly isChoice: boolean;
}

export function studentForm(root: string, student: MarkedStudent, parts: FormParts): Html {
  const { standing, typed, notices, notes, isChoice } = parts;
  const saved = valuesOf(standing);
  // A draft may hold a mark for an item that the rubric no longer has.
  const values = Object.fromEntries(
    Object.entries(saved).map(([name, text]) => [name, typed[name] ?? text]),
  );
  const { total, blanks } = previewOf(values, student);
  const label = isChoice ? "Save my marks in place of the ones above" : "Settle and go on";
  return h`<form id="marks" method="post" autocomplete="off" action="${studentLink(root, student.folder)}">
    ${formFields(versionOf(student), saved, parts.unsaved)}
    <div class="scroll">
      ${notices}
      ${standing.items.map((item) => itemRow(root, student, standing, item, markField(item.id, values[item.id], blanks[item.id])))}
      ${adjustRow(values.adjust)}
      ${notes}
    </div>
    <label for="comment">Comment for the student <kbd class="key">;</kbd></label>
    ${commentField(values.comment)}
    <div class="submit">${saveButton(label, isChoice)}
      <span><output>${total}</output> / ${standing.max}</span>
    </div>
    <small><span class="key"><kbd>1</kbd>-<kbd>${Math.min(9, standing.items.length)}</kbd> an item,</span>
      <kbd>Shift+Enter</kbd> new line, <kbd>Esc</kbd> leave a field</small>
  </form>`;
}

function itemRow(
  root: string,
  student: MarkedStudent,
  standing: Standing,
  item: ItemResult,
  field: Html,
): Html {
  const { id, max, marks } = item;
  const findings = findingsOf(root, student, item);
  return h`<div class="item ${marks !== null && marks < max && "lost"}">
    <label for="${id}">${id}</label>
    <span>${field} / ${max}</span>
    <small>${sourceOfMark(student, standing, item)}</small>
    ${findings.length > 0 && h`<ul>${findings}</ul>`}</div>`;
}

function markField(id: string, value = "", blank = ""): Html {
  return h`<input id="${id}" name="${id}" inputmode="decimal" autocomplete="off" value="${value}"
    placeholder="${blank}" data-number>`;
}

function sourceOfMark({ result }: MarkedStudent, standing: Standing, item: ItemResult): string {
  if (item.says && !item.isHeldBack) return item.says;
  if (result.status === "error") return "";
  if (item.marks === null) return whyUnmarked(item, { items: itemsAsMarked(standing) });
  const ruled = item.id in standing.ruled ? `; after the ruling: ${standing.ruled[item.id]}` : "";
  return `${item.decidedBy === "person" ? "suggested" : "marker"}: ${item.marks}${ruled}`;
}

function findingsOf(root: string, { sources }: MarkedStudent, item: ItemResult): Html[] {
  const paths = ownCode(sources);
  return failedChecks(item).flatMap(({ id, findings }) =>
    findings.map(({ file = "", line, message }, i) => {
      const link = h`<a href="#f${paths.indexOf(file)}-${line ?? 1}">${file}${line && `:${line}`}</a>`;
      const everyone = h`<a href="${faultLink(root, id)}">Everyone with this fault</a>`;
      return h`<li>${paths.includes(file) ? link : file} ${message}
        ${i === findings.length - 1 && everyone}</li>`;
    }),
  );
}

function adjustRow(value = ""): Html {
  return h`<div class="item"><label for="adjust">adjust</label>
    <span><input id="adjust" name="adjust" autocomplete="off" value="${value}" placeholder="0" data-number></span>
    <small>a penalty, such as -1, or a bonus</small></div>`;
}
