// Drafts: what a person has typed and not saved. They are stored in the course folder, so that they survive a
// restart.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson, studentsPath } from "../course/record/files";
import { currentUser } from "../course/record/history";
import { remove, save } from "../files/save";
import { hash } from "../hash";

/** The drafts of one person on one page. Each is a whole form, and belongs to the browser window that it names. */
export class Drafts {
  private readonly path: string;

  /** `address` is the page's URL path below the class page, such as "student/ada". */
  constructor(course: string, address: string) {
    this.path = studentsPath(course, ".drafts", `${hash([currentUser(), address])}.json`);
  }

  /** Oldest first. */
  all(): URLSearchParams[] {
    const { forms = [] } = (readJson(this.path) ?? {}) as { forms?: string[] };
    return forms.map((form) => new URLSearchParams(form));
  }

  /** Drops some drafts, and adds any new one. */
  replace(isDropped: (draft: URLSearchParams) => boolean, added?: URLSearchParams): void {
    const forms = [...this.all().filter((draft) => !isDropped(draft)), ...(added ? [added] : [])];
    if (forms.length === 0) return remove(this.path);
    const ignore = join(dirname(this.path), ".gitignore");
    if (!existsSync(ignore)) save(ignore, "*\n");
    save(this.path, JSON.stringify({ forms: forms.map(String) }));
  }
}

export function hasDraft(course: string, { folder }: { folder: string }): boolean {
  return new Drafts(course, `student/${folder}`).all().length > 0;
}

/** Identifies a draft and its number of edits. */
export function stateOf(draft: URLSearchParams): string {
  return `${draft.get("window")} ${draft.get("edits")}`;
}

/**
 * A form replaces its own window's draft. It also replaces a draft that it took over, unless that has
 * been edited since.
 */
export function takesPlaceOf(form: URLSearchParams, draft: URLSearchParams): boolean {
  return form.get("window") === draft.get("window") || form.get("resumes") === stateOf(draft);
}
