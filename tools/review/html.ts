// An HTML template tag that escapes its values, and the parts that every page has.

import { randomUUID } from "node:crypto";
import escapeHtml from "escape-html";

export class Html {
  constructor(readonly text: string) {}
}

export type HtmlPart = Html | string | number | false | null | undefined | readonly HtmlPart[];

/**
 * A template tag that escapes its values. It is not called html, because Prettier would then reformat
 * the templates.
 */
export function h(strings: TemplateStringsArray, ...parts: HtmlPart[]): Html {
  return new Html(strings.reduce((all, text, i) => all + render(parts[i - 1]) + text));
}

function render(part: HtmlPart): string {
  if (part instanceof Html) return part.text;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === null || part === undefined ? "" : escapeHtml(`${part}`);
}

/** What a page shows. `bar` goes in the header, after the title. */
export interface Page {
  readonly title: string;
  readonly bar?: Html;
  readonly body: Html;
  readonly status?: number;
}

/** `root` is the address of the class page, with its token. The script must come before any button. */
export function documentOf(root: string, { title, bar, body }: Page, above: HtmlPart): Html {
  return h`<!doctype html>
<html lang="en"><head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="${root}review.css"><script src="${root}review.js"></script>
</head><body><header><h1>${title}</h1>${bar}</header>${above}
<p class="notice" id="stray" hidden>Those keys were ignored. To type a comment, first press ; or click its field.</p>
${body}</body></html>`;
}

export function studentLink(root: string, folder: string): string {
  return `${root}student/${encodeURIComponent(folder)}`;
}

export function faultLink(root: string, check: string): string {
  return `${root}fault/${encodeURIComponent(check)}`;
}

export function nextLink(root: string, after = ""): string {
  return `${root}next/${encodeURIComponent(after)}`;
}

/** A link with a keyboard shortcut. */
export function keyedLink(href: string, text: string, key: string): Html {
  return h`<a href="${href}" data-key="${key}">${text} <kbd>${key}</kbd></a>`;
}

export function navigation(root: string, folder: string): Html {
  const skip = keyedLink(nextLink(root, folder), "Skip", ">");
  return h`<nav>${keyedLink(root, "All students", "<")}${skip}</nav>`;
}

export function tag(text: string): Html {
  return h`<span class="tag ${text.replaceAll(" ", "-")}">${text}</span>`;
}

export function notice(message: HtmlPart): Html {
  return h`${message && h`<p class="notice" role="alert">${message}</p>`}`;
}

export function hidden(name: string, value: string): Html {
  return h`<input type="hidden" name="${name}" value="${value}">`;
}

/** A unique id for the page, so that a form sent twice can be told from an identical form on a later page. */
export function formId(): Html {
  return hidden("page", randomUUID());
}

/** A form of one button, which is never the one that Enter presses. */
export function action(address: string, label: string, fields: Record<string, string>): Html {
  const inputs = Object.entries(fields).map(([name, value]) => hidden(name, value));
  const button = h`<button class="quiet">${label}</button>`;
  return h`<form class="action" method="post" action="${address}">${inputs}${formId()}${button}</form>`;
}

/** A table that compares some things, each in a column under its heading. */
export function sideBySide(headings: HtmlPart[], rows: [label: string, cells: HtmlPart[]][]): Html {
  const body = rows.map(([label, cells]) => {
    const differs = label !== "" && new Set(cells.map(render)).size > 1;
    const data = cells.map((cell) => h`<td>${cell}</td>`);
    return h`<tr class="${differs && "differs"}"><th scope="row">${label}</th>${data}</tr>`;
  });
  const head = headings.map((heading) => h`<th>${heading}</th>`);
  return h`<table class="compare"><thead><tr><td></td>${head}</tr></thead><tbody>${body}</tbody></table>`;
}
