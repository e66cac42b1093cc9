// A student's file as numbered, coloured lines, with the findings under the lines that they cite.

import Prism from "prismjs";
import "prismjs/components/prism-typescript";
import type { Sources } from "../marker/sources";
import type { ItemResult } from "../marker/rubric/rubric";
import { ownCode } from "../course/work/hashes";
import { h, type Html } from "./html";

/** Colouring a bigger file could keep the page waiting. */
const MOST_COLOURED = 30_000;

export function allCode(
  sources: Pick<Sources, "files" | "roles">,
  items: readonly ItemResult[],
): Html[] {
  return ownCode(sources).map((path, i) => codeOf(path, sources.files.get(path)!, items, `f${i}`));
}

function codeOf(path: string, source: string, items: readonly ItemResult[], anchor: string): Html {
  const rows = linesOf(source.replace(/\r\n?/g, "\n").trimEnd()).map((line, i) => {
    const cited = items.flatMap((item) =>
      item.findings
        .filter((one) => one.file === path && one.line === i + 1)
        .map((one) => ({ item, ...one })),
    );
    const isFault = cited.some(({ item }) => item.marks !== item.max);
    const kind = cited.length > 0 && (isFault ? "fault" : "evidence");
    const notes = cited.map(({ item, message }) => h`<p><b>${item.id}</b> ${message}</p>`);
    return h`<div class="line ${kind}" id="${anchor}-${i + 1}"><i>${i + 1}</i><code>${line}</code>${notes}</div>`;
  });
  return h`<section class="file"><h2>${path}</h2>${rows}</section>`;
}

function linesOf(source: string): Html[][] {
  const lines: Html[][] = [[]];
  const add = (token: Prism.TokenStream, kind: string): void => {
    if (Array.isArray(token)) return token.forEach((one) => add(one, kind));
    if (typeof token !== "string") return add(token.content, token.type);
    token.split("\n").forEach((text, i) => {
      if (i > 0) lines.push([]);
      lines.at(-1)!.push(kind ? h`<span class="${kind}">${text}</span>` : h`${text}`);
    });
  };
  add(
    source.length > MOST_COLOURED ? source : Prism.tokenize(source, Prism.languages.typescript!),
    "",
  );
  return lines;
}
