// What the student's form and the ruling's form have in common.

import { randomUUID } from "node:crypto";
import { action, h, hidden, type Html } from "./html";

/** What the fields of a form hold, by name. */
export type Values = Readonly<Record<string, string>>;

/** A form that has not been saved, to be shown again as it was typed. */
export interface Unsaved {
  readonly form: URLSearchParams;
  /** Why it was refused. A draft has no such reason. */
  readonly refusal?: string;
}

/**
 * Starts a form. `seen` is the version of what it shows, `saved` what its fields would hold with
 * nothing typed, `page` tells this form from others, `resumes` names any that it carries on from, and
 * the script counts changes in `edits`.
 */
export function formFields(seen: string, saved: Values, unsaved: Unsaved | undefined): Html {
  const resumes = unsaved?.form.get("page") ?? "";
  const fields = { seen, resumes, saved: JSON.stringify(saved), page: randomUUID(), edits: "0" };
  const offline = h`<p class="notice" id="offline" hidden>The review has stopped, so what you type
    is not being kept. Copy it before you start the review again.</p>`;
  return h`${Object.entries(fields).map(([name, value]) => hidden(name, value))}${offline}`;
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

/** Says why a form holds what is not saved, and offers to drop it. */
export function unsavedNotice({ form, refusal }: Unsaved, more = ""): Html {
  const why = refusal ? `Nothing was saved: ${refusal}.` : "What you typed here is not saved yet.";
  const discard = h`<button class="quiet" form="discard">Discard what I typed</button>`;
  return h`<p class="notice" role="alert">${why} ${more} ${!form.has("do") && discard}</p>`;
}

export function discardForm(address: string): Html {
  return h`<form id="discard" method="post" action="${address}">${hidden("do", "discard")}</form>`;
}

export const SAVE_MINE = h`<button class="quiet" form="marks">Save mine</button>`;

/** Chooses one of those that stand. If only one does, keeping it just drops what was typed. */
export function keepButton(address: string, index: number, standing: number, seen: string): Html {
  const fields: Values =
    standing > 1 ? { do: "keep", keep: `${index + 1}`, seen } : { do: "discard" };
  return action(address, "Keep this one", fields);
}

export function commentField(comment: string | undefined): Html {
  // A parser drops the first line end in a textarea.
  return h`<textarea id="comment" name="comment" rows="3" data-key="c">\n${comment}</textarea>`;
}

/** The button that Enter presses. While there is a choice to make, it takes a click or a Tab. */
export function saveButton(label: string, isChoice: boolean): Html {
  return isChoice
    ? h`<button id="save">${label}</button>`
    : h`<button id="save" data-enter autofocus>${label} <kbd>Enter</kbd></button>`;
}
