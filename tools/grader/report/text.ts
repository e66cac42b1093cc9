// Renderings of the marker's results.

import { stringify } from "csv-stringify/sync";
import { printable } from "../../../internal/errors";
import { type Finding, tally } from "../rubric/check";
import type { Result } from "../mark";
import { type ItemResult, RUBRIC } from "../rubric/rubric";

export const FULL_MARKS = RUBRIC.reduce((sum, item) => sum + item.max, 0);
const MOST_MISTAKES = 8;
const GATE = "not inspected until the die, player and game marks are all earned";

export function json(results: readonly Result[]): string {
  const withoutChecks = (key: string, value: unknown): unknown =>
    key === "checks" ? undefined : value;
  return `${JSON.stringify({ submissions: results }, withoutChecks, 2)}\n`;
}

/** The report on one submission, which is also the student's feedback. */
export function feedback(result: Result): string {
  const { id, total, notes, items } = result;
  const suggested = items.some((item) => item.decidedBy === "person" && item.marks !== null);
  const verdict =
    total === null
      ? "not marked"
      : `${total} of ${FULL_MARKS}${suggested ? ", with the suggested marks" : ""}`;
  const sections =
    total === null
      ? []
      : items.flatMap((item) => [
          itemHeading(item),
          ...item.findings.map((finding) => `    ${findingText(finding)}`),
        ]);
  const noted = notes.length > 0 ? ["", "Notes", ...notes.map((note) => `    ${note}`)] : [];
  return `${[`Marks for ${printable(id)}: ${verdict}`, "", ...sections, ...noted].join("\n")}\n`;
}

function itemHeading({ id, marks, max, decidedBy }: ItemResult): string {
  const label = marks === null ? GATE : decidedBy === "person" ? "suggested; a person decides" : "";
  return `${id.padEnd(8)} ${marks ?? "-"}/${max}  ${label}`.trimEnd();
}

export function findingText({ message, file, line }: Finding): string {
  return printable(`${file}${line ? `:${line}` : ""}: ${message}`);
}

/** The report on a class: a table, and the checks that most students failed. */
export function summary(results: readonly Result[]): string {
  const columns = [
    ...RUBRIC.map(({ id, decidedBy }) => (decidedBy === "person" ? `${id}*` : id)),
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
  const mistakes = [...tally(failed)].sort((a, b) => b[1] - a[1]).slice(0, MOST_MISTAKES);
  return [
    row(columns, "student"),
    ...rows,
    "",
    `* suggested; a person decides.  - ${GATE}.`,
    `${totals.length} of ${results.length} marked; mean ${mean.toFixed(1)} of ${FULL_MARKS}.`,
    ...(mistakes.length > 0 ? ["", "Commonest mistakes (students who failed each check)"] : []),
    ...mistakes.map(([check, count]) => `${`${count}`.padStart(5)}  ${check}`),
    "",
  ].join("\n");
}

export function csv(results: readonly Result[]): string {
  const ids = (who: string): string[] =>
    RUBRIC.filter(({ decidedBy }) => decidedBy === who).map(({ id }) => id);
  const header = [
    "id",
    "lms_id",
    "status",
    ...ids("machine"),
    "machine_total",
    ...ids("person").map((id) => `suggested_${id}`),
    "total",
    "first_fault",
    "notes",
  ];
  const rows = results.map((result) => {
    const marks = (who: string): (number | null)[] =>
      result.items.filter(({ decidedBy }) => decidedBy === who).map((item) => item.marks);
    const fault = result.items.find((item) => item.marks === 0)?.findings[0];
    return [
      printable(result.id),
      result.lmsId,
      result.status,
      ...marks("machine"),
      machineTotal(result),
      ...marks("person"),
      result.total,
      fault?.message,
      result.notes.join("; "),
    ];
  });
  const text = stringify([header, ...rows], { escape_formulas: true });
  // Without a BOM, Excel misreads accented names.
  return /[^\n -~]/.test(text) ? `\ufeff${text}` : text;
}

function machineTotal({ status, items }: Result): number | null {
  if (status === "error") return null;
  return items.reduce((sum, item) => sum + (item.decidedBy === "machine" ? item.marks! : 0), 0);
}

/** Gradescope's results.json. A suggested mark is a test with no score, for a person to enter. */
export function gradescope(result: Result): string {
  const tests = result.items.map(({ id, marks, max, decidedBy, findings }) => ({
    ...(decidedBy === "machine"
      ? { name: id, score: marks, max_score: max }
      : { name: `${id} (${marks === null ? "not inspected" : `suggested: ${marks} of ${max}`})` }),
    status: marks === max ? "passed" : "failed",
    output: marks === null ? `This is ${GATE}.` : findings.map(findingText).join("\n"),
    output_format: "text",
    visibility: "visible",
  }));
  const marked = result.status === "marked";
  const opening = marked
    ? "This score is for die, player and game. A person gives the other marks."
    : "The marker failed, so this 0 is not your mark. Please tell your instructor.";
  const output = [opening, ...result.notes].join("\n");
  const results = {
    score: machineTotal(result) ?? 0,
    output,
    output_format: "text",
    tests: marked ? tests : [],
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}
