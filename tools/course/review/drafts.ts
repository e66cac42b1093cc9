// What a person has typed and not saved. It is kept in the course, since a browser's own storage
// goes with the port, which changes when the server is started again.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { hash } from "../../hash";
import { remove, save } from "../../files/save";
import { readJson, studentsPath } from "../record/files";
import { currentUser } from "../record/history";

/** `page` is an address without its root, as in "student/ada". */
export function draftPath(course: string, page: string): string {
  return studentsPath(course, ".drafts", `${hash([currentUser(), page])}.json`);
}

/** Lists a page's drafts, oldest first. Each tab that has it open has its own. */
export function readDrafts(path: string): URLSearchParams[] {
  const { forms = [] } = (readJson(path) ?? {}) as { forms?: string[] };
  return forms.map((form) => new URLSearchParams(form));
}

/** Drops the drafts of a form and of the one that it carries on from, and keeps any new one. */
export function replaceDraft(path: string, form: URLSearchParams, draft?: URLSearchParams): void {
  const own = [form.get("page"), form.get("resumes")];
  const others = readDrafts(path).filter((other) => !own.includes(other.get("page")));
  const forms = [...others, ...(draft ? [draft] : [])].map(String);
  if (forms.length === 0) return dropDrafts(path);
  const ignore = join(dirname(path), ".gitignore");
  if (!existsSync(ignore)) save(ignore, "*\n");
  save(path, JSON.stringify({ forms }));
}

export function dropDrafts(path: string): void {
  remove(path);
}
