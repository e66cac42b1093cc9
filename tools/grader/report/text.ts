// The results as text: feedback for one student, and a summary of a class.

import { printable } from "../../../internal/errors";
import { groupBy, listed } from "../../lists";
import type { Stray } from "../collect/submission";
import { SAME_AS } from "../copies";
import { NEAR_MISS } from "../gate";
import { isHeldBack, type Result, sumOf } from "../result";
import type { Finding } from "../rubric/check";
import { awaitsPerson, isGating, type ItemResult } from "../rubric/rubric";

const MOST_MISTAKES = 8;

/** The report on one submission, which is also the student's feedback. */
export function feedback(result: Result): string {
  const { id, total, notes, items } = result;
  const suggested = items.some((item) => item.decidedBy === "person" && item.marks !== null);
  const verdict =
    total === null
      ? "not marked"
      : `${outOf(result)}${suggested ? ", with the suggested marks" : ""}`;
  const sections =
    total === null
      ? []
      : items.flatMap((item) => [
          itemHeading(item, result),
          ...item.findings.map((finding) => `    ${findingText(finding)}`),
        ]);
  const noted = notes.length > 0 ? ["", "Notes", ...notes.map((note) => `    ${note}`)] : [];
  return `${[`Marks for ${printable(id)}: ${verdict}`, "", ...sections, ...noted].join("\n")}\n`;
}

/** Leaves out the notes that are for the instructor alone: they may name another student. */
export function forStudent(result: Result): Result {
  const isShown = (note: string): boolean =>
    !note.startsWith(SAME_AS) && !note.startsWith(NEAR_MISS);
  return {
    ...result,
    notes: result.notes.filter(isShown),
    attention: result.attention.filter(isShown),
  };
}

/** Gives the total as "7 of 10". It leaves out the items that this run of the marker cannot give. */
export function outOf({ total, items }: Result): string {
  const tests = items.filter(({ id, marks }) => id === "tests" && marks === null);
  const own = items.filter(awaitsPerson);
  const seen = items.filter((item) => !tests.includes(item) && !own.includes(item));
  const more = [
    tests[0] && `your instructor's tests add up to ${sumOf(tests, "max")} more`,
    own[0] &&
      `a person adds up to ${sumOf(own, "max")} more for ${listed(own.map(({ id }) => id))}`,
  ].filter(Boolean);
  return `${total} of ${sumOf(seen, "max")}${more[0] ? ` (${more.join("; ")})` : ""}`;
}

/** Says why an item has no mark. */
export function whyUnmarked(item: ItemResult, { items }: Pick<Result, "items">): string {
  if (item.id === "tests") return "run only by your instructor";
  if (awaitsPerson(item)) return `marked by a person: ${item.says}`;
  const lost = items.filter((one) => isGating(one) && one.marks === 0).map(({ id }) => id);
  return `not inspected${lost.length > 0 ? `, because ${listed(lost)} earned 0` : ""}`;
}

function itemHeading(item: ItemResult, result: Result): string {
  const { id, marks, max, decidedBy } = item;
  const label =
    marks === null
      ? whyUnmarked(item, result)
      : decidedBy === "person"
        ? "suggested; a person decides"
        : "";
  return `${id.padEnd(8)} ${marks ?? "-"}/${max}  ${label}`.trimEnd();
}

export function findingText({ message, file, line }: Finding): string {
  return printable(`${file}${line ? `:${line}` : ""}: ${message}`);
}

/** The report on a class: a table, the checks that most students failed, and who needs a look. */
export function summary(results: readonly Result[], strays: readonly Stray[]): string {
  const rubric = results[0]!.items;
  const own = rubric.filter(({ says }) => says).map(({ id }) => id);
  const columns = [
    ...rubric.map(({ id, decidedBy }) => (decidedBy === "person" ? `${id}*` : id)),
    "total",
  ];
  // The name comes last, where its width cannot upset the columns.
  const row = (cells: unknown[], name: string): string =>
    [...cells.map((cell, i) => `${cell}`.padStart(columns[i]!.length)), printable(name)].join("  ");
  const rows = results.map(({ id, items, total }) =>
    row([...items.map((item) => item.marks ?? "-"), total ?? "error"], id),
  );
  const totals = results.flatMap(({ total }) => total ?? []);
  const mean = totals.reduce((sum, total) => sum + total, 0) / (totals.length || 1);
  const failed = results.flatMap(({ items }) =>
    items.flatMap(({ id, checks }) =>
      checks.filter(({ status }) => status === "failed").map(({ says }) => `${id}: ${says}`),
    ),
  );
  const mistakes = [...groupBy(failed, (check) => check)]
    .map(([check, all]) => [check, all.length] as const)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_MISTAKES);
  return [
    row(columns, "student"),
    ...rows,
    "",
    `* suggested; a person decides.  - not inspected, because of the gate or an error.`,
    ...(own[0]
      ? [`The marker suggests nothing for ${listed(own)}, and its totals leave that out.`]
      : []),
    `${totals.length} of ${results.length} marked; mean ${mean.toFixed(1)} of ${sumOf(
      rubric.filter(({ says }) => !says),
      "max",
    )}.`,
    ...(mistakes.length > 0 ? ["", "Commonest mistakes (students who failed each check)"] : []),
    ...mistakes.map(([check, count]) => `${`${count}`.padStart(5)}  ${check}`),
    "",
    ...lookList(results, strays),
    `The gate held back ${results.filter(isHeldBack).length} of ${results.length}.`,
    "",
  ].join("\n");
}

function lookList(results: readonly Result[], strays: readonly Stray[]): string[] {
  const looks = [
    ...results
      .filter(({ attention }) => attention.length > 0)
      .map(
        ({ id, total, attention }) =>
          `${id}${total === null ? " (no total)" : ""}: ${attention.join("; ")}`,
      ),
    ...strays.filter(({ isWork }) => isWork).map(strayText),
  ];
  if (looks.length === 0) return ["Nobody needs a look beyond the suggested marks."];
  return [
    `Needs a person's look (${looks.length})`,
    ...looks.map((look) => `    ${printable(look)}`),
  ];
}

export function strayText({ path, reason }: Stray): string {
  return printable(`${path} was not marked: it ${reason}`);
}
