// The feedback that a student gets back: the final marks, the findings and the person's comment.

import { printable } from "../../../internal/errors";
import { zipOf } from "../../files/zip";
import { systemOf } from "../../lms";
import { citedLine, findingText, whyUnmarked } from "../../marker/report/text";
import type { ItemResult } from "../../marker/rubric/rubric";
import { shownName } from "../identity/studentIndex";
import { allComments, itemsAsMarked, type Standing } from "../marks";
import type { MarkedStudent } from "../record/students";

/** Tells whether a text is feedback that an export wrote. */
export function isFeedback(text: string): boolean {
  return /^.*: [\d.]+ of [\d.]+ for /.test(text);
}

export function feedbackOf(title: string, student: MarkedStudent, standing: Standing): string {
  const final = itemsAsMarked(standing);
  const items = standing.items.flatMap((item) => {
    const mark = standing.marks[item.id] ?? null;
    const why = mark === null ? whyUnmarked(item, { items: final }) : remarkOn(item, mark);
    const findings = item.checks
      .flatMap((check) => check.findings)
      .flatMap((finding) => {
        const code = citedLine(student.sources, finding);
        return [`    ${findingText(finding)}`, ...(code ? [`        ${printable(code)}`] : [])];
      });
    return [`${item.id.padEnd(8)} ${mark ?? 0}/${item.max}  ${why}`.trimEnd(), ...findings];
  });
  const { adjust, total, max } = standing;
  const comment = allComments(standing);
  const lines = [
    `${printable(title)}: ${total} of ${max} for ${printable(shownName(student))}`,
    "",
    ...items,
    ...(adjust === 0 ? [] : [`adjusted by ${adjust > 0 ? "+" : ""}${adjust}`]),
    ...(comment
      ? ["", "Comment", ...comment.split("\n").map((line) => `    ${printable(line)}`)]
      : []),
    "",
    `Total: ${total} of ${max}`,
  ];
  return `${lines.join("\n")}\n`;
}

function remarkOn(item: ItemResult, mark: number): string {
  const isOverruled = item.marks !== null && mark !== item.marks;
  return isOverruled ? `set by your instructor, in place of ${item.marks}` : (item.says ?? "");
}

/** Returns the file that a student's LMS takes back in a zip, if it takes one. */
export async function forUpload(
  { student: { origin }, feedback: text }: { student: MarkedStudent; feedback: string },
  system: string,
): Promise<[name: string, content: Buffer] | undefined> {
  const file = origin?.system === system && systemOf(origin)?.feedbackFile?.(origin, text);
  if (!file) return undefined;
  const isZip = file.name.endsWith(".zip");
  return [file.name, isZip ? await zipOf([["feedback.txt", text]]) : Buffer.from(file.text)];
}
