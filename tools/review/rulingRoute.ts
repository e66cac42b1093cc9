// Showing and saving the ruling on one check.

import { numberFrom, OutOfDateForm } from "../course/decide";
import { shownName } from "../course/identity/lookUp";
import { standingOf } from "../course/marks";
import { inForce } from "../course/record/history";
import {
  checkKey,
  itemOf,
  leavesOut,
  readRulings,
  type Ruling,
  rulingsFor,
} from "../course/record/rulings";
import { historyOf, maxFor, rule, type Terms, undoRuling } from "../course/rule";
import { count } from "../lists";
import { ANY_RULE } from "../marker/rubric/turn";
import { failuresOf } from "./faults";
import { faultLink } from "./html";
import type { Context, Route, Saved } from "./route";
import { rulingPage, type SharedFault, typedIn, untickedIn } from "./rulingPage";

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
    return saved(context, fault, ruling);
  },
};

/** A check has a page while any student has it or any ruling has been made on it. */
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
  // Whoever was left out, and was not on the page to be ticked, stays out.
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

function saved({ root, view }: Context, fault: SharedFault, ruling: Ruling): Saved {
  view.refresh();
  const rulings = view.course.rulings();
  const moved = fault.failures.flatMap(({ student, standing }) => {
    const { isGateClosed } = standingOf({ ...student, rulings: rulingsFor(student, rulings) });
    return isGateClosed === standing.isGateClosed ? [] : isGateClosed;
  });
  const closed = moved.filter(Boolean).length;
  const sentences = [
    whatWasDone(fault, ruling, view.review.parts > 1),
    moved.length > closed && `It opened the gate for ${count(moved.length - closed, "student")}.`,
    closed > 0 &&
      `It closed the gate for ${count(closed, "student")}, whose suggestions now count 0.`,
  ];
  const text = sentences.filter(Boolean).join(" ");
  const address = faultLink(root, fault.check);
  const undo = ruling.undoes ? undefined : ruling.id;
  return { receipt: { text, address, link: "Back to the ruling", undo }, goTo: root };
}

function whatWasDone({ check, failures }: SharedFault, ruling: Ruling, isShare: boolean): string {
  if (ruling.undoes) return `The last change to the ruling on ${check} is undone.`;
  if (ruling.isWithdrawn) return `The ruling on ${check} is withdrawn.`;
  const out = failures.filter(({ student }) => leavesOut(ruling, student)).length;
  const covered = count(failures.length - out, "student");
  const where = isShare ? " in the whole class, not only your share" : "";
  return `The ruling on ${check} covers ${covered}${where}${out > 0 ? `, with ${out} left out` : ""}.`;
}
