// What a person has typed and not saved. It is kept in the course, since a browser's own storage
// goes with the port, which changes when the server is started again.

import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { hash } from "../../hash";
import { save } from "../../saving";
import { readJson, studentsPath } from "../record/files";
import { currentUser } from "../record/history";

/** `page` is an address without its root, as in "student/ada". */
export function draftPath(course: string, page: string): string {
  return studentsPath(course, ".drafts", `${hash([currentUser(), page])}.json`);
}

export function readDraft(path: string): URLSearchParams | undefined {
  const draft = readJson(path) as { form?: string } | undefined;
  return draft?.form ? new URLSearchParams(draft.form) : undefined;
}

export function saveDraft(path: string, form: URLSearchParams): void {
  const ignore = join(dirname(path), ".gitignore");
  if (!existsSync(ignore)) save(ignore, "*\n");
  save(path, JSON.stringify({ form: `${form}` }));
}

export function dropDraft(path: string): void {
  rmSync(path, { force: true });
}
