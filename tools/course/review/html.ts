// HTML in which everything that is filled in stays text.

import escapeHtml from "escape-html";

export class Html {
  constructor(readonly text: string) {}
}

type Part = Html | string | number | false | null | undefined | readonly Part[];

/** A template tag. It is not named html, which Prettier would take as leave to move white space. */
export function h(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(strings.reduce((all, text, i) => all + render(parts[i - 1]) + text));
}

function render(part: Part): string {
  if (part instanceof Html) return part.text;
  if (Array.isArray(part)) return part.map(render).join("");
  return part === false || part === null || part === undefined ? "" : escapeHtml(`${part}`);
}

/** `root` is the address of the class page, with its token. */
export function page(root: string, title: string, bar: Html, body: Html): Html {
  return h`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><link rel="icon" href="data:,"><link rel="stylesheet" href="${root}review.css"><script src="${root}review.js" defer></script></head>
<body><header><h1>${title}</h1>${bar}</header>${body}</body></html>`;
}

export function studentLink(root: string, folder: string): string {
  return `${root}student/${encodeURIComponent(folder)}`;
}

export function tag(text: string): Html {
  return h`<span class="tag ${text.replaceAll(" ", "-")}">${text}</span>`;
}

export function notice(message: string | undefined): Html {
  return h`${message && h`<p class="notice" role="alert">${message}</p>`}`;
}
