// The feedback that a student gets back: the final marks, the findings and the person's comment.

import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { printable } from "../../../internal/errors";
import { findingText, whyUnmarked } from "../../grader/report/text";
import { SYSTEMS } from "../../lms";
import type { Standing } from "../decide";
import type { Student } from "../records";

export function feedbackOf(
  title: string,
  { marked: { result, sources } }: Student,
  standing: Standing,
): string {
  const final = result.items.map((item) => ({ ...item, marks: standing.marks[item.id] ?? null }));
  const items = result.items.flatMap((item) => {
    const mark = standing.marks[item.id] ?? null;
    const why =
      mark === null
        ? whyUnmarked(item, { items: final })
        : item.marks !== null && mark !== item.marks
          ? `set by your instructor, in place of ${item.marks}`
          : "";
    const findings = item.checks
      .flatMap((check) => check.findings)
      .flatMap((finding) => {
        const code =
          finding.line &&
          sources.files[finding.file ?? ""]?.split(/\r\n?|\n/)[finding.line - 1]?.trim();
        return [
          `    ${findingText(finding)}`,
          ...(code ? [`        ${printable(code.slice(0, 200))}`] : []),
        ];
      });
    return [`${item.id.padEnd(8)} ${mark ?? 0}/${item.max}  ${why}`.trimEnd(), ...findings];
  });
  const { adjust, comment, total, max } = standing;
  const lines = [
    `${printable(title)}: ${total} of ${max} for ${printable(result.id)}`,
    "",
    ...items,
    ...(adjust === 0 ? [] : [`adjusted by ${adjust > 0 ? "+" : ""}${adjust}`]),
    ...(comment
      ? ["", "Comment", ...comment.split("\n").map((line) => `    ${printable(line)}`)]
      : []),
  ];
  return `${lines.join("\n")}\n`;
}

/** Returns the file that a student's LMS takes back in a zip, if it takes one. */
export async function forUpload(
  { marked: { origin } }: Student,
  text: string,
): Promise<[name: string, content: Buffer] | undefined> {
  const file =
    origin && SYSTEMS.find(({ name }) => name === origin.system)?.feedbackFile?.(origin, text);
  return (
    file && [
      file.name,
      file.name.endsWith(".zip")
        ? await zipOf([["feedback.txt", Buffer.from(text)]])
        : Buffer.from(file.text),
    ]
  );
}

/** The same files always give the same bytes. */
export function zipOf(files: Iterable<[name: string, content: Buffer]>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of files) zip.addBuffer(content, name, { mtime: new Date(2000, 0) });
  zip.end();
  return buffer(zip.outputStream);
}
