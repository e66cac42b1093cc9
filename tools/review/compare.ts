// Comparisons on a student's page: decisions that clash, and new work against the work that was settled.

import { structuredPatch } from "diff";
import { versionOf } from "../course/decide";
import { marksDecided, type Standing, standingOf, standingUnder } from "../course/marks";
import type { Decision } from "../course/record/decisions";
import { authorOf, inForce } from "../course/record/history";
import type { MarkedStudent } from "../course/record/students";
import { ownTexts, pastWork } from "../course/record/work";
import type { WorkFiles } from "../course/work/files";
import { codeHash } from "../course/work/hashes";
import { keepButton, SAVE_MINE, type Values } from "./forms";
import { h, type Html, type HtmlPart, sideBySide } from "./html";
import { decisionFrom } from "./studentForm";

/** Past this many changed lines, a file counts as rewritten. */
const MOST_EDITS = 1000;

export interface Column {
  readonly heading: string;
  readonly values: Values;
  readonly choice?: HtmlPart;
}

export function marksTable({ result }: MarkedStudent, columns: Column[]): Html {
  const names = [...result.items.map(({ id }) => id), "adjust", "total", "comment"];
  const rows = names.map((name): [string, HtmlPart[]] => [
    name,
    columns.map(({ values }) => values[name] || "-"),
  ]);
  if (columns.some(({ choice }) => choice)) rows.push(["", columns.map(({ choice }) => choice)]);
  return sideBySide(
    columns.map(({ heading }) => heading),
    rows,
  );
}

/** Gives every mark, whoever gave it, as a column of a table. */
function columnOf(
  { marks, total }: Pick<Standing, "marks" | "total">,
  { adjust, comment }: Pick<Standing, "adjust" | "comment">,
): Values {
  const figures = Object.entries({ ...marks, adjust: adjust || null, total });
  return { ...Object.fromEntries(figures.map(([name, mark]) => [name, `${mark ?? ""}`])), comment };
}

function columnUnder(student: MarkedStudent, decision: Decision | undefined): Values {
  const standing = standingUnder(student, decision);
  return columnOf(standing, standing);
}

/** Shows the conflicting decisions beside what the person has typed, so that they can choose one. */
export function clashTable(
  address: string,
  student: MarkedStudent,
  yours: Values | undefined,
): Html {
  const decisions = inForce(student.decisions);
  const columns = decisions.map((decision, i): Column => ({
    heading: authorOf(decision),
    values: decision.work === student.work ? columnUnder(student, decision) : asDecided(decision),
    choice: keepButton(address, i, decisions.length, versionOf(student)),
  }));
  if (yours) {
    const typed = decisionFrom(yours, student);
    const values = typed ? columnUnder(student, typed) : yours;
    columns.push({ heading: "Yours, not saved", values, choice: SAVE_MINE });
  }
  return h`<section class="file"><h2>There is more than one decision. Which one should count?</h2>
    ${marksTable(student, columns)}</section>`;
}

/** A decision's marks as they were when it was made. */
export function asDecided(decision: Decision): Values {
  return columnOf(decision.stood ?? marksDecided(decision, new Map()), decision);
}

/** Finds the earlier version of the work that a decision was made on. */
export function workDecidedOn(
  { uploads }: MarkedStudent,
  { work }: Decision,
): WorkFiles | undefined {
  return pastWork(uploads).find((sources) => codeHash(sources) === work);
}

/** Shows what has changed since the student was last settled, until they are settled again. */
export function newWork(student: MarkedStudent): Html | undefined {
  const standing = standingOf(student);
  const undone = new Set(student.decisions.map(({ undoes }) => undoes));
  const decision = student.decisions.findLast(
    ({ id, settles, undoes }) => settles && !undoes && !undone.has(id),
  );
  if (!decision || standing.state === "settled") return undefined;
  const isSameWork = decision.work === student.work;
  if (isSameWork && standing.state !== "changed") return undefined;
  const [latest] = inForce(student.decisions);
  const afresh = columnUnder(student, undefined);
  const isCarried = Object.keys(standingUnder(student, latest).given).length > 0;
  // Show the settled marks with later rulings applied, unless the gate has opened: nobody saw the marks
  // behind it.
  const settled =
    decision.seen.isGateClosed && !standing.isGateClosed
      ? asDecided(decision)
      : columnOf(marksDecided(decision, student.rulings), decision);
  const table = marksTable(student, [
    // Decisions that clash are shown in a table of their own.
    ...(inForce(student.decisions).length > 1
      ? []
      : [{ heading: `Settled by ${authorOf(decision)}`, values: settled }]),
    ...(isCarried ? [{ heading: "Now, with no person's marks", values: afresh }] : []),
    { heading: "Now, in the form", values: columnUnder(student, latest) },
  ]);
  const diff = isSameWork
    ? h`<p>The code is the same.</p>`
    : diffOf(workDecidedOn(student, decision), student.sources);
  return h`<section class="file"><h2>Since the last decision</h2>${table}${diff}</section>`;
}

function diffOf(before: WorkFiles | undefined, after: WorkFiles): HtmlPart {
  if (!after.isMarkable)
    return h`<p><b>The new work could not be opened.</b> Any code below may be from an earlier upload.</p>`;
  if (!before) return h`<p>The course does not have the work that was settled.</p>`;
  const [old, now] = [ownTexts(before), ownTexts(after)];
  return [...new Set([...now.keys(), ...old.keys()])].map((name) =>
    fileDiff(name, old.get(name) ?? "", now.get(name) ?? ""),
  );
}

function fileDiff(name: string, before: string, after: string): HtmlPart {
  const lines = (text: string): string => text && `${text.replace(/\r\n?/g, "\n").trimEnd()}\n`;
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch(name, name, lines(before), lines(after), "", "", options);
  if (!patch) return h`<h3>${name}</h3><p>It has been rewritten.</p>`;
  if (patch.hunks.length === 0) return h`<h3>${name} <small>is the same</small></h3>`;
  const hunks = patch.hunks.map(({ newStart, lines }) => {
    let number = newStart;
    const rows = lines.map((line) => diffLine(line, line[0] === "-" ? "" : number++));
    return h`<div class="hunk">${rows}</div>`;
  });
  return h`<h3>${name}</h3>${hunks}`;
}

function diffLine(line: string, number: number | ""): Html {
  const kind = { "+": "added", "-": "removed" }[line[0]!];
  return h`<div class="line ${kind}"><i>${number}</i><code>${line}</code></div>`;
}
