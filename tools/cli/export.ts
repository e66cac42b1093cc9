// snakes export

import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { naming, printable } from "../../internal/errors";
import { exportOf } from "../course/export/export";
import { REPORT, reportOf } from "../course/export/report";
import { saveExport } from "../course/export/save";
import { newClassAdvice } from "../course/export/toGradebook";
import { readClassList } from "../course/record/classList";
import { readExports, recordExport } from "../course/record/exports";
import { openCourse } from "../course/record/results";
import { Blocked, readClass } from "../course/record/students";
import { count } from "../lists";
import { readGradebook } from "../lms/gradebooks";
import { readCsvText } from "../lms/gradebooks/table";

interface ExportFlags {
  out: string;
  column?: string;
  acceptSuggestions?: boolean;
  all?: boolean;
  notUploaded?: boolean;
}

export async function run(
  folder: string,
  path: string | undefined,
  { out, column, acceptSuggestions = false, all = false, notUploaded = false }: ExportFlags,
): Promise<number> {
  const course = openCourse(folder);
  const exports = readExports(folder);
  const earlier = exports.map((one) => one.column);
  const wanted = { column, title: course.title, earlier, advice: newClassAdvice(folder) };
  const book =
    path === undefined
      ? undefined
      : naming(path, () => readGradebook(readCsvText(path), wanted, statSync(path).mtimeMs));
  if (path && resolve(path) === resolve(out, "gradebook.csv"))
    throw new Error(
      `${path}: it would be replaced by the export's own file; give --out another folder`,
    );
  if (statSync(out, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${out}: it is a file, where --out needs a folder`);
  const list = readClassList(folder);
  const { students } = readClass(course, list.students);
  const blocked = students
    .filter((student) => student instanceof Blocked)
    .filter(({ state }) => state === "damaged" || state === "out of date");
  const others = blocked.length > 1 ? ` (${count(blocked.length - 1, "other")} too)` : "";
  if (blocked.length === students.length) throw new Error(`${blocked[0]!.message}${others}`);

  const options = { out, acceptSuggestions, all, notUploaded, book, list, exports };
  const done = await exportOf(course, students, options);
  const { screen, file } = reportOf(done, join(out, REPORT));
  if (file) done.files.set(REPORT, file);
  if (done.record) recordExport(folder, done.record, exports.at(-1));
  const backups = saveExport(out, done.files, path);
  for (const warning of book?.warnings ?? []) console.error(printable(`Warning: ${warning}.`));
  if (backups.length > 0) {
    const kept = `${count(backups.length, "earlier file")}, as in ${backups[0]}`;
    console.error(printable(`Note: kept ${kept}.`));
  }
  console.log(screen);
  if (blocked.length > 0) console.error(printable(`${blocked[0]!.message}${others}`));
  return blocked.length > 0 ? 2 : 0;
}
