// What a page with a form provides: the class's, a student's, and a ruling's.

import type { ClassView } from "./classView";
import type { Unsaved, Values } from "./forms";
import type { Page } from "./html";

export interface Context {
  /** The address of the whole class, with its token. */
  readonly home: string;
  /** The address of the class as it was last filtered and sorted. All other addresses start with it. */
  readonly root: string;
  readonly view: ClassView;
  /** The student's folder, or the check's id. */
  readonly name: string;
  readonly query: URLSearchParams;
}

/** What the next page says about a save. */
export interface Receipt {
  readonly text: string;
  /** The address of what was saved, and the words of any link back to it. */
  readonly address: string;
  readonly link?: string;
  /** The id of the decision or ruling, if it can be undone. */
  readonly undo?: string;
}

export interface Saved {
  readonly receipt: Receipt;
  readonly goTo: string;
}

/** What saving a form would give: its total, and the mark that each field counts as if it is blank. */
export interface Preview {
  readonly total: string;
  readonly blanks: Values;
}

/** A method returns undefined if there is no such page. */
export interface Route {
  show(context: Context, unsaved?: Unsaved): Page | undefined;
  /** Throws if the form is refused. Its field `do` names any action but the usual one. */
  save(context: Context, form: URLSearchParams): Promise<Saved | undefined>;
  typedIn(form: URLSearchParams): Values;
  preview?(context: Context, form: URLSearchParams): Preview | undefined;
}
