// Writes an export, so that only its own files look current and nothing is lost.

import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { backUp, remove, saveWithBackup } from "../../files/save";
import { namesIn } from "../record/files";
import type { Export } from "./export";
import { isFeedback } from "./feedback";
import { isSheet } from "./sheet";

/** Yields a note for each file that it keeps as a backup. `gradebook` is the file that was read. */
export function* saveExport(
  out: string,
  files: Export["files"],
  gradebook: string | undefined,
): Iterable<string> {
  for (const [name, content] of files) {
    const path = join(out, name);
    const backup = saveWithBackup(path, content);
    if (backup) yield `${path} has changed; the old one is kept as ${backup}`;
  }
  for (const name of leftOver(out, files)) {
    const path = join(out, name);
    if (gradebook && resolve(path) === resolve(gradebook)) continue;
    const backup = backUp(path);
    remove(path);
    yield `${path} is from an earlier export, and is now ${backup}`;
  }
}

/** Lists what an earlier export wrote and this one does not. */
function leftOver(out: string, files: Export["files"]): string[] {
  const isOld = (name: string): boolean =>
    !files.has(name) && !!statSync(join(out, name), { throwIfNoEntry: false })?.isFile();
  const holding = (test: (text: string) => boolean, names: string[]): string[] =>
    names.filter((name) => isOld(name) && test(readFileSync(join(out, name), "utf8")));
  const texts = namesIn(join(out, "feedback")).filter((name) => name.endsWith(".txt"));
  return [
    ...["gradebook.csv", "feedback.zip"].filter(isOld),
    ...holding(isSheet, ["marks.csv"]),
    ...holding(
      isFeedback,
      texts.map((name) => join("feedback", name)),
    ),
  ];
}
