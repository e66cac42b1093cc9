// Writes an export's files, and moves those left from an earlier export to backups.

import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { backUp, outsideFolder, remove, saveWithBackup } from "../../files/save";
import { namesIn } from "../record/files";
import type { Export } from "./export";
import { isFeedback } from "./feedback";
import { isReport, REPORT } from "./report";
import { isSheet } from "./sheet";

/** Returns the paths of the backups that it made. `gradebook` is the file that was read. */
export function saveExport(
  out: string,
  files: Export["files"],
  gradebook: string | undefined,
): string[] {
  const keptAs = (name: string): string | undefined =>
    dirname(name) === "." ? undefined : outsideFolder(join(out, name));
  const backups = [...files].flatMap(
    ([name, content]) => saveWithBackup(join(out, name), content, keptAs(name)) ?? [],
  );
  for (const name of leftOver(out, files)) {
    const path = join(out, name);
    if (gradebook && resolve(path) === resolve(gradebook)) continue;
    backups.push(backUp(path, keptAs(name)));
    remove(path);
  }
  return backups;
}

/** Lists what an earlier export wrote and this one does not. */
function leftOver(out: string, files: Export["files"]): string[] {
  const isOld = (name: string): boolean =>
    !files.has(name) && !!statSync(join(out, name), { throwIfNoEntry: false })?.isFile();
  const holding = (test: (text: string) => boolean, names: string[]): string[] =>
    names.filter((name) => isOld(name) && test(readFileSync(join(out, name), "utf8")));
  const texts = namesIn(join(out, "feedback")).filter((name) => /\.(txt|bak)$/.test(name));
  return [
    ...["gradebook.csv", "feedback.zip"].filter(isOld),
    ...holding(isSheet, ["marks.csv"]),
    ...holding(isReport, [REPORT]),
    ...holding(
      isFeedback,
      texts.map((name) => join("feedback", name)),
    ),
  ];
}
