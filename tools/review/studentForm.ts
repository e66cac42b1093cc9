// The form on which one student is settled.

import { type Changes, numberFrom, versionOf } from "../course/decide";
import {
  failedChecks,
  itemsAsMarked,
  ruledMarks,
  type Standing,
  standingUnder,
} from "../course/marks";
import { inForce } from "../course/record/history";
import type { Student } from "../course/record/students";
import { ownCode } from "../course/record/work";
import { whyUnmarked } from "../marker/report/text";
import { closesGate, isGating, type ItemResult } from "../marker/rubric/rubric";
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

/** Gives the marks, the adjustment and the comment. */
export function typedIn(form: URLSearchParams): Values {
  return valuesIn(
    form,
    [...form.keys()].filter((name) => !HIDDEN_FIELDS.some((hidden) => hidden === name)),
  );
}

export function valuesOf({ marks, adjust, comment }: Standing): Values {
  const texts = Object.entries(marks).map(([id, mark]) => [id, `${mark ?? ""}`]);
  return { ...Object.fromEntries(texts), adjust: `${adjust || ""}`, comment };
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

export function studentForm(root: string, student: Student, parts: FormParts): Html {
  const { standing, typed, notices, notes, isChoice } = parts;
  const values = { ...valuesOf(standing), ...typed };
  const label = isChoice ? "Save this form instead" : "Settle and go on";
  return h`<form id="marks" method="post" autocomplete="off" action="${studentLink(root, student.folder)}"
      ${student.gate && h`data-gate`}>
    ${formFields(versionOf(student), valuesOf(standing), parts.unsaved)}
    <div class="scroll">
      ${notices}
      ${standing.items.map((item) => itemRow(root, student, standing, item, values[item.id]))}
      ${adjustRow(values.adjust)}
      ${notes}
    </div>
    <label for="comment">Comment for the student <kbd class="key">;</kbd></label>
    ${commentField(values.comment)}
    <div class="submit">${saveButton(label, isChoice)}
      <span><output data-max="${standing.max}">${standing.total ?? "-"}</output> / ${standing.max}</span>
    </div>
    <small><span class="key"><kbd>1</kbd>-<kbd>${Math.min(9, standing.items.length)}</kbd> an item,</span>
      <kbd>Shift+Enter</kbd> new line, <kbd>Esc</kbd> leave a field</small>
  </form>`;
}

function itemRow(
  root: string,
  student: Student,
  standing: Standing,
  item: ItemResult,
  value = "",
): Html {
  const { id, max, marks } = item;
  const findings = findingsOf(root, student, item);
  return h`<div class="item ${marks !== null && marks < max && "lost"}">
    <label for="${id}">${id}</label>
    <span>${markField(student, standing, item, value)} / ${max}</span>
    <small>${sourceOfMark(student, standing, item)}</small>
    ${findings.length > 0 && h`<ul>${findings}</ul>`}</div>`;
}

/** Its data tells the script what a blank counts as, and how the item stands to the gate. */
function markField(
  { result, rulings }: Student,
  standing: Standing,
  item: ItemResult,
  value: string,
): Html {
  const { id } = item;
  const ungated = result.items.find((one) => one.id === id)!;
  const usual = ruledMarks([ungated], rulings)[id] ?? ungated.marks;
  const role = roleInGate(item);
  const isSuggested =
    role === "gated" && !item.says && !standing.isGateClosed && !(id in standing.given);
  const suggested = isSuggested && h`data-suggested="${standing.marks[id]}"`;
  return h`<input id="${id}" name="${id}" inputmode="decimal" autocomplete="off" value="${value}"
    data-usual="${usual}" data-role="${role}" ${suggested}>`;
}

function roleInGate(item: ItemResult): string {
  if (isGating(item)) return "gating";
  return item.decidedBy === "person" ? "gated" : "";
}

function sourceOfMark({ result }: Student, standing: Standing, item: ItemResult): string {
  if (item.says && !item.isHeldBack) return item.says;
  if (result.status === "error") return "";
  if (item.marks === null) return whyUnmarked(item, { items: itemsAsMarked(standing) });
  const ruled = item.id in standing.ruled ? `; after the ruling: ${standing.ruled[item.id]}` : "";
  return `${item.decidedBy === "person" ? "suggested" : "marker"}: ${item.marks}${ruled}`;
}

function findingsOf(root: string, { sources }: Student, item: ItemResult): Html[] {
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
    <span><input id="adjust" name="adjust" autocomplete="off" value="${value}" data-usual="0"></span>
    <small>a penalty, such as -1, or a bonus</small></div>`;
}

/** A mark that is left as it was says nothing new. One that is blanked or put back is no longer a person's. */
export function changesFrom(values: Values, student: Student): Changes {
  const [first, rival] = inForce(student.decisions);
  const standing = standingUnder(student, first);
  const typed = standing.items
    .filter(({ id }) => id in values)
    .map((item) => {
      const text = values[item.id]!.trim();
      const usual = standing.ruled[item.id] ?? item.marks;
      return { ...item, usual, typed: text === "" ? null : numberFrom(item.id, text) };
    });
  // Behind a gate that this form closes, a mark counts only as a person's own.
  const marksNow = typed.map((item) => ({ ...item, marks: item.typed ?? item.usual }));
  const isClosing = student.gate && !standing.isGateClosed && closesGate(marksNow);
  const marks = typed.flatMap(({ id, decidedBy, usual, typed }) => {
    if (isClosing && decidedBy === "person") return [[id, typed]];
    return typed === standing.marks[id] ? [] : [[id, typed === usual ? null : typed]];
  });
  const adjust = values.adjust?.trim();
  return {
    marks: Object.fromEntries(marks),
    adjust: adjust === undefined ? undefined : numberFrom("adjust", adjust || "0"),
    comment: values.comment,
    keep: rival && 1,
  };
}
