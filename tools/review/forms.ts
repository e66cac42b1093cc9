// What the student's form and the ruling's form have in common.

import { randomUUID } from "node:crypto";
import { stateOf } from "./drafts";
import { action, formId, h, hidden, type Html } from "./html";

/** What the fields of a form hold, by name. */
export type Values = Readonly<Record<string, string>>;

/** A form that was not saved, with its values as typed, and the reason if it was refused. */
export interface Unsaved {
  readonly form?: URLSearchParams;
  readonly refusal?: string;
}

export const HIDDEN_FIELDS = ["seen", "saved", "page", "edits", "window", "resumes", "typedAt"];

/**
 * Hidden fields that identify a draft. The browser's script fills in `window` and `edits`. `resumes`
 * is the draft that the form started from.
 */
function ownerFields({ form }: Unsaved): Html[] {
  const window = form?.get("window") ?? randomUUID();
  return [
    hidden("window", window),
    hidden("edits", "0"),
    hidden("resumes", form ? stateOf(form) : ""),
  ];
}

/** Starts a form. `seen` is the version of what it shows, and `saved` what its fields hold with nothing typed. */
export function formFields(seen: string, saved: Values, unsaved: Unsaved = {}): Html {
  const fields = [hidden("seen", seen), hidden("saved", JSON.stringify(saved)), formId()];
  const offline = h`<p class="notice" id="offline" hidden>The review has stopped, so what you type
    is not being kept. Copy it before you start the review again.</p>`;
  return h`${fields}${ownerFields(unsaved)}${offline}`;
}

/** Picks the fields in which a person has typed something other than what was saved. */
export function editedIn(form: URLSearchParams, typed: Values): Values {
  const saved: Values = JSON.parse(form.get("saved") ?? "{}");
  return Object.fromEntries(Object.entries(typed).filter(([name, text]) => text !== saved[name]));
}

/** Reads those of the named fields that a form has. */
export function valuesIn(form: URLSearchParams, names: readonly string[]): Values {
  const present = names.filter((name) => form.has(name));
  return Object.fromEntries(present.map((name) => [name, form.get(name)!.replace(/\r\n?/g, "\n")]));
}

/**
 * Tells whether someone else has saved since the form was opened. The form carries the values that
 * were saved then.
 */
export function hasChangedUnder(form: URLSearchParams, saved: Values): boolean {
  return Object.keys(editedIn(form, saved)).length > 0;
}

/** Explains why a form shows unsaved values, and offers to discard them. */
export function unsavedNotice({ form, refusal }: Unsaved, more = ""): Html {
  const why = refusal ? `Nothing was saved: ${refusal}.` : "What you typed here is not saved yet.";
  const discard = h`<button class="quiet" form="discard">Discard what I typed</button>`;
  return h`<p class="notice" role="alert">${why} ${more} ${form && discard}</p>`;
}

/**
 * Offers a draft other than the one in the form. If it is this window's own, the browser's script
 * opens it at once.
 */
export function otherDraft(draft: URLSearchParams, typed: Values): Html {
  const texts = Object.entries(editedIn(draft, typed)).map(([name, text]) => `${name}: ${text}`);
  const window = draft.get("window") ?? "";
  return h`<p class="notice other">Typed here in another window, and not saved: <q>${texts.join("; ")}</q>
    <a href="?typed=${encodeURIComponent(window)}" data-window="${window}">Take it over</a></p>`;
}

export function discardForm(address: string, unsaved: Unsaved = {}): Html {
  return h`<form id="discard" method="post" action="${address}">${hidden("do", "discard")}${ownerFields(unsaved)}</form>`;
}

export const SAVE_MINE = h`<button class="quiet" form="marks">Save mine</button>`;

/** The button that keeps one of several decisions or rulings. If there is only one, it just discards the draft. */
export function keepButton(address: string, index: number, standing: number, seen: string): Html {
  if (standing === 1) return h`<button class="quiet" form="discard">Keep this one</button>`;
  return action(address, "Keep this one", { do: "keep", keep: `${index + 1}`, seen });
}

export function commentField(comment: string | undefined): Html {
  // A browser drops the first line break in a textarea, so add a spare one.
  return h`<textarea id="comment" name="comment" rows="3" data-key=";">\n${comment}</textarea>`;
}

/** The Save button. Enter presses it, unless the person must first choose between versions. */
export function saveButton(label: string, isChoice: boolean): Html {
  return isChoice
    ? h`<button id="save">${label}</button>`
    : h`<button id="save" data-enter autofocus>${label} <kbd>Enter</kbd></button>`;
}
