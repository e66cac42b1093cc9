// A student's earlier uploads and decisions: the list of them, and a page for each.

import { partsOf } from "../course/decide";
import { shownName } from "../course/identity/studentIndex";
import type { Decision } from "../course/record/decisions";
import { authorOf, timeText } from "../course/record/history";
import type { MarkedStudent } from "../course/record/students";
import { fromSaved, type SavedUpload } from "../course/record/uploads";
import { inOrder } from "../course/work/order";
import { allCode } from "./code";
import { asDecided, marksTable, workDecidedOn } from "./compare";
import { h, type Html, keyedLink, notice, type Page, studentLink } from "./html";

/** Lists the decisions and then the uploads, each newest first. */
export function historyList(root: string, student: MarkedStudent): Html {
  const link = (query: Record<string, string>, text: string): Html =>
    h`<a href="${studentLink(root, student.folder)}?${`${new URLSearchParams(query)}`}">${text}</a>`;
  const decisions = student.decisions.map((decision) => {
    const { id, undoes, comment } = decision;
    const author = undoes ? authorOf(decision) : link({ decision: id }, authorOf(decision));
    return h`<li>${author}: ${partsOf(decision).join(", ")}. ${!undoes && comment && h`<q>${comment}</q>`}</li>`;
  });
  const uploads = inOrder(student.uploads).map(
    ([upload], i) =>
      h`<li>${link({ upload: `${i + 1}` }, `Upload ${i + 1}`)}: ${arrivalOf(upload!)}</li>`,
  );
  return h`<ul class="notes">${decisions.reverse()}${uploads.reverse()}<li>${link({ correct: "" }, "Change whose work this is, or which upload is marked")}</li></ul>`;
}

export function historyPage(
  root: string,
  student: MarkedStudent,
  query: URLSearchParams,
): Page | undefined {
  const number = Number(query.get("upload"));
  const upload = inOrder(student.uploads)[number - 1]?.[0];
  const decision = student.decisions.find(({ id }) => id === query.get("decision"));
  const content = upload ? uploadView(upload) : decision && decisionView(student, decision);
  const back = keyedLink(studentLink(root, student.folder), "Back to the student", "<");
  return (
    content && {
      title: `${shownName(student)}: ${upload ? `upload ${number}` : "a decision"}`,
      bar: h`<nav>${back}<a href="${root}">All students</a></nav>`,
      body: h`<main class="history">${content}</main>`,
    }
  );
}

export function arrivalOf({ received, from, path, origin, late }: SavedUpload): string {
  const when = received && `in ${path ?? from}, marked ${timeText(received)}`;
  return [origin?.system ?? "a plain folder", when, late && "late"].filter(Boolean).join(", ");
}

function uploadView(upload: SavedUpload): Html {
  const sources = fromSaved(upload.read().sources);
  const others =
    sources.others.length > 0 && h`<p>It also held ${sources.others.slice(0, 20).join(", ")}.</p>`;
  return h`<p>From ${arrivalOf(upload)}.</p>${others}${sources.unopened.map(notice)}${allCode(sources, [])}`;
}

function decisionView(student: MarkedStudent, decision: Decision): Html {
  const table = marksTable(student, [{ heading: authorOf(decision), values: asDecided(decision) }]);
  const sources = workDecidedOn(student, decision);
  const code = sources ? allCode(sources, []) : notice("The course does not have this work.");
  return h`<section class="file">${table}</section>${code}`;
}
