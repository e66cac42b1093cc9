// The one thing that a student should do now, by the order of the rubric.

import { printable } from "../../../internal/errors";
import { listed } from "../../lists";
import type { Result } from "../result";
import { awaitsPerson } from "../rubric/rubric";

export function nextStep({ status, items, notes, attention }: Result): string {
  if (status === "error") return `Next: tell your instructor that ${attention[0]}.`;
  const failed = items.flatMap(({ checks }) => checks).find((check) => check.status === "failed");
  const typeError = notes.find((note) => note.startsWith("type error"));
  if (failed) {
    const { file, line, message } = failed.findings[0]!;
    const place = printable(`${file}${line ? `, line ${line}` : ""}`);
    const [, unwritten, task] = /Error: Write ([\w.]+\(\)): (.*?\.)(?: |$)/.exec(message) ?? [];
    if (unwritten) return `Next: write ${unwritten} in ${place}: ${task}`;
    const item = failed.id.split(".")[0];
    return `Next: fix the first fault listed under "${item}", in ${place}. The check is: ${failed.says}.`;
  }
  if (typeError) return `Next: fix the first type error under "Notes", which stops npm start.`;
  const own = items.filter(awaitsPerson).map(({ id }) => id);
  const check = own[0] ? `check ${listed(own)} yourself, as MARKING.md says, and ` : "";
  return `Next: ${check}hand in Die.ts, Player.ts and SLGame.ts, with any other file that you wrote.`;
}
