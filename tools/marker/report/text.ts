// A result as text: the feedback for one student.

import { printable } from "../../../internal/errors";
import { listed } from "../../lists";
import { allNotes, type Result, sumOf } from "../result";
import type { Finding } from "../rubric/check";
import { awaitsPerson, isGating, type ItemResult } from "../rubric/rubric";
import type { Sources } from "../sources";

/** The report on one submission, which is also the student's feedback. */
export function feedback(result: Result): string {
  const { id, total, items } = result;
  const notes = allNotes(result);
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
  return {
    ...result,
    notes: result.notes.filter(({ kind }) => kind !== "copy" && kind !== "gate"),
  };
}

/** Formats the total as "7 of 10", leaving out any item that this run cannot mark. */
export function outOf({ total, items }: Result): string {
  const tests = items.filter(({ id, marks }) => id === "tests" && marks === null);
  const own = items.filter(awaitsPerson);
  const seen = items.filter((item) => !tests.includes(item) && !own.includes(item));
  const more = [
    tests.length > 0 && `your instructor's tests add up to ${sumOf(tests, "max")} more`,
    own.length > 0 &&
      `a person adds up to ${sumOf(own, "max")} more for ${listed(own.map(({ id }) => id))}`,
  ].filter(Boolean);
  return `${total} of ${sumOf(seen, "max")}${more.length > 0 ? ` (${more.join("; ")})` : ""}`;
}

/** Says why an item has no mark. */
export function whyUnmarked(item: ItemResult, { items }: Pick<Result, "items">): string {
  if (item.id === "tests") return "run only by your instructor";
  if (awaitsPerson(item)) return `marked by a person: ${item.says}`;
  if (!item.isHeldBack) return "not inspected, so the marker has no suggestion";
  const lost = items.filter((one) => isGating(one) && one.marks === 0).map(({ id }) => id);
  return `not inspected, because ${listed(lost)} earned 0`;
}

function itemHeading(item: ItemResult, result: Result): string {
  const { id, marks, max, decidedBy } = item;
  const heading = `${id.padEnd(8)} ${marks ?? "-"}/${max}`;
  if (marks === null) return `${heading}  ${whyUnmarked(item, result)}`;
  return decidedBy === "person" ? `${heading}  suggested; a person decides` : heading;
}

export function findingText({ message, file, line }: Finding): string {
  return printable(`${file}${line ? `:${line}` : ""}: ${message}`);
}

/** Returns the line of code that a finding is about, cut to a length that can be shown. */
export function citedLine(
  { files }: Sources,
  { file = "", line = 0 }: Finding,
): string | undefined {
  const lines = files.get(file)?.split(/\r\n?|\n/);
  return lines?.[line - 1]?.trim().slice(0, 200);
}
