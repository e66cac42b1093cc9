// snakes export

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { naming, printable } from "../../internal/errors";
import { exportOf } from "../course/export/export";
import { saveExport } from "../course/export/save";
import { readClassList } from "../course/record/classList";
import { openCourse } from "../course/record/results";
import { HeldUp, readClass } from "../course/record/students";
import { readGradebook } from "../lms/gradebooks";
import { readCsvText } from "../lms/gradebooks/table";

interface ExportFlags {
  out: string;
  column?: string;
  acceptSuggestions?: boolean;
}

export async function run(
  folder: string,
  path: string | undefined,
  { out, column, acceptSuggestions = false }: ExportFlags,
): Promise<number> {
  const course = openCourse(folder);
  const book =
    path === undefined
      ? undefined
      : naming(path, () => readGradebook(readCsvText(path), { column, title: course.title }));
  if (path && resolve(path) === resolve(out, "gradebook.csv"))
    throw new Error(`${path}: it would be replaced; give --out another folder`);
  if (statSync(out, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${out}: it is a file, where --out needs a folder`);
  const list = readClassList(folder);
  const students = readClass(course, list.members);
  const heldUp = students
    .filter((student) => student instanceof HeldUp)
    .filter(({ state }) => state === "damaged" || state === "out of date");
  if (heldUp.length === students.length) {
    const others = heldUp.length > 1 ? " (nor can any other student be exported)" : "";
    throw new Error(`${heldUp[0]!.message}${others}`);
  }

  const options = { out, acceptSuggestions, book, list };
  const { files, lists, summary, steps } = await exportOf(course, students, options);
  for (const warning of book?.warnings ?? []) console.error(printable(`Warning: ${warning}.`));
  for (const note of saveExport(out, files, path)) console.error(printable(`Note: ${note}.`));
  const sections = lists
    .filter(([, lines]) => lines.length > 0)
    .flatMap(([heading, lines]) => [
      "",
      `${heading} (${lines.length})`,
      ...lines.map((line) => `    ${line}`),
    ]);
  console.log(
    [summary, ...sections, "", ...steps.map((step, i) => (book ? `${i + 1}. ${step}` : step))]
      .map(printable)
      .join("\n"),
  );
  for (const { message } of heldUp) console.error(printable(message));
  return heldUp.length > 0 ? 2 : 0;
}
