// snakes export

import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { naming, printable } from "../../internal/errors";
import { readText } from "../../internal/files";
import { exportOf } from "../course/export/export";
import { readClass } from "../course/records";
import { readCourse } from "../course/settings";
import { readGradebook } from "../lms/gradebooks";
import { backUp, saveWithBackup } from "../saving";

interface Options {
  out: string;
  column?: string;
  acceptSuggestions?: boolean;
}

export async function run(
  folder: string,
  path: string | undefined,
  { out, column, acceptSuggestions = false }: Options,
): Promise<number> {
  const course = readCourse(folder);
  const book =
    path === undefined
      ? undefined
      : naming(path, () => readGradebook(readText(path), { column, title: course.title }));
  if (path && resolve(path) === resolve(out, "gradebook.csv"))
    throw new Error(`${path}: it would be replaced; give --out another folder`);
  const { students, damaged } = readClass(folder);
  if (damaged[0]) throw new Error(damaged[0]);
  if (students.length === 0)
    throw new Error(`${folder}: it has no students yet; run snakes grade with --course first`);

  const { files, lists, summary, steps } = await exportOf(
    course,
    students,
    out,
    acceptSuggestions,
    book,
  );
  for (const [name, content] of files) {
    const backup = naming(join(out, name), () => saveWithBackup(join(out, name), content));
    if (backup)
      console.error(
        printable(`Note: ${join(out, name)} has changed; the old one is kept as ${backup}.`),
      );
  }
  // What an earlier export wrote, and this one does not, is out of date.
  for (const name of [
    "feedback.zip",
    ...students.map(({ folder }) => join("feedback", `${folder}.txt`)),
  ]) {
    if (files.has(name) || !existsSync(join(out, name))) continue;
    console.error(
      printable(
        `Note: ${join(out, name)} is from an earlier export, and is now ${backUp(join(out, name))}.`,
      ),
    );
    rmSync(join(out, name));
  }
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
  return 0;
}
