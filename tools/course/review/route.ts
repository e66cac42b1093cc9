// What a page with a form provides: a student's, and a ruling's.

import type { ClassView } from "./classView";
import type { Unsaved, Values } from "./forms";
import type { Page } from "./html";

export interface Context {
  /** The address of the class page, with its token. */
  readonly root: string;
  readonly view: ClassView;
  /** The student's folder, or the check's id. */
  readonly name: string;
  readonly query: URLSearchParams;
}

/** What the next page says about a save. */
export interface Receipt {
  readonly text: string;
  /** The address of what was saved, and the words of the link back to it. */
  readonly address: string;
  readonly link: string;
  /** The id of the decision or ruling, if it can be undone. */
  readonly undo?: string;
}

export interface Saved {
  readonly receipt: Receipt;
  /** The version that now stands. */
  readonly version: string;
  readonly goTo: string;
}

/** Where a method gives undefined, there is no such page. */
export interface Route {
  show(context: Context, unsaved?: Unsaved): Page | undefined;
  /** Gives the page again if the form is refused. Its field `do` names any action but the usual one. */
  save(context: Context, form: URLSearchParams): Promise<Saved | Page | undefined>;
  version(context: Context): string | undefined;
  typedIn(form: URLSearchParams): Values;
}
