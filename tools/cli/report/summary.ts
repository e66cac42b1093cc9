// The report on a class: a table, the checks that most students failed, and who needs attention.

import { printable } from "../../../internal/errors";
import type { ClassResult } from "../../course/record/students";
import { groupBy, listed } from "../../lists";
import type { Stray } from "../../lms/download/submission";
import { attentionIn, sumOf } from "../../marker/result";

const MOST_MISTAKES = 8;

export function summary(results: readonly ClassResult[], strays: readonly Stray[]): string {
  return [
    ...table(results),
    "",
    ...underTable(results),
    ...commonestMistakes(results),
    "",
    ...attentionList(results, strays),
    `The gate held back ${results.filter(({ items }) => items.some(({ isHeldBack }) => isHeldBack)).length} of ${results.length}.`,
    "",
  ].join("\n");
}

export function strayText({ path, reason }: Stray): string {
  return printable(`${path} was not marked: it ${reason}`);
}

function table(results: readonly ClassResult[]): string[] {
  const ids = results[0]!.items.map(({ id, decidedBy }) =>
    decidedBy === "person" ? `${id}*` : id,
  );
  const columns = [...ids, "total"];
  // The name comes last, where its width cannot upset the columns.
  const row = (cells: unknown[], name: string): string =>
    [...cells.map((cell, i) => `${cell}`.padStart(columns[i]!.length)), printable(name)].join("  ");
  const rows = results.map(({ name, items, total }) =>
    row([...items.map((item) => item.marks ?? "-"), total ?? "none"], name),
  );
  return [row(columns, "student"), ...rows];
}

/** The table's key, and the mean. */
function* underTable(results: readonly ClassResult[]): Iterable<string> {
  const { items } = results[0]!;
  yield "* suggested; a person decides.  - not inspected.";
  const coursesOwn = items.filter(({ says }) => says).map(({ id }) => id);
  if (coursesOwn.length > 0)
    yield `The marker suggests nothing for ${listed(coursesOwn)}, and its totals leave that out.`;
  const totals = results.map(({ total }) => total).filter((total) => total !== null);
  const mean = totals.reduce((sum, total) => sum + total, 0) / (totals.length || 1);
  const counted = items.filter(({ says }) => !says);
  yield `${totals.length} of ${results.length} marked; mean ${mean.toFixed(1)} of ${sumOf(counted, "max")}.`;
}

function commonestMistakes(results: readonly ClassResult[]): string[] {
  const failed = results
    .flatMap(({ items }) => items)
    .flatMap(({ id, checks }) =>
      checks.filter(({ status }) => status === "failed").map(({ says }) => `${id}: ${says}`),
    );
  if (failed.length === 0) return [];
  const lines = [...groupBy(failed, (check) => check).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_MISTAKES)
    .map((all) => `${`${all.length}`.padStart(5)} failed ${all[0]}`);
  return ["", "The checks that most students failed", ...lines];
}

function attentionList(results: readonly ClassResult[], strays: readonly Stray[]): string[] {
  const students = results
    .map((result) => ({ ...result, attention: attentionIn(result) }))
    .filter(({ attention }) => attention.length > 0)
    .map(
      ({ name, total, attention }) =>
        `${name}${total === null ? " (no total)" : ""}: ${attention.join("; ")}`,
    );
  const lines = [...students, ...strays.filter(({ isWork }) => isWork).map(strayText)];
  if (lines.length === 0)
    return ["Nobody needs attention. The suggested marks still need a person to agree with them."];
  return [
    `Needs a person's attention (${lines.length})`,
    ...lines.map((line) => `    ${printable(line)}`),
  ];
}
