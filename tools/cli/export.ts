// snakes export

import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { naming, printable } from "../../internal/errors";
import { exportOf } from "../course/export/export";
import { readClassList } from "../course/record/classList";
import { openCourse } from "../course/record/results";
import { HeldUp, readClass } from "../course/record/students";
import { readGradebook } from "../lms/gradebooks";
import { readCsvText } from "../lms/gradebooks/table";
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
  const course = openCourse(folder);
  const book =
    path === undefined
      ? undefined
      : naming(path, () => readGradebook(readCsvText(path), { column, title: course.title }));
  if (path && resolve(path) === resolve(out, "gradebook.csv"))
    throw new Error(`${path}: it would be replaced; give --out another folder`);
  const { members, roster } = readClassList(folder);
  const students = readClass(course, { members });
  const heldUp = students.filter((student) => student instanceof HeldUp);
  if (heldUp.length === students.length) {
    const others = heldUp.length > 1 ? " (nor can any other student be exported)" : "";
    throw new Error(`${heldUp[0]!.message}${others}`);
  }

  const options = { out, acceptSuggestions, book, roster };
  const { files, lists, summary, steps } = await exportOf(course, students, options);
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
    ...members
      .flatMap(({ folder, folders }) => [folder, ...folders.map(({ name }) => name)])
      .map((name) => join("feedback", `${name}.txt`)),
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
  for (const { message } of heldUp) console.error(printable(message));
  return heldUp.length > 0 ? 2 : 0;
}
