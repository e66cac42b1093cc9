// snakes settle

import { printable, quote } from "../../internal/errors";
import { answer } from "../course/answer";
import { sendOver } from "../course/answer/send";
import { decide, numberFrom, whyStillToDo } from "../course/decide";
import { shownName } from "../course/identity/studentIndex";
import { markerFor } from "../course/marker";
import { standingOf } from "../course/marks";
import { readClassList } from "../course/record/classList";
import { openCourse } from "../course/record/results";
import type { MarkedStudent } from "../course/record/students";

interface SettleFlags {
  adjust?: string;
  comment?: string;
  reopen?: boolean;
  keep?: number;
  is?: string;
  work?: string;
  send?: boolean;
}

export async function run(
  folder: string,
  who: string,
  pairs: string[],
  { comment, reopen, keep, is, work, send, ...options }: SettleFlags,
): Promise<number> {
  const course = openCourse(folder);
  if (send) {
    for (const sentence of sendOver(folder, [who, ...pairs])) console.log(printable(sentence));
    return 0;
  }
  if (is !== undefined || work !== undefined) {
    if (pairs.length > 0)
      throw new Error(
        "--is and --work cannot be combined with marks; run that first, and give the marks in a second command",
      );
    const { text } = await answer(course, { who, is, work }, markerFor(course));
    console.log(printable(text));
    return 0;
  }
  const marks = Object.fromEntries(pairs.map(markFrom));
  const adjust = options.adjust === undefined ? undefined : numberFrom("--adjust", options.adjust);
  const { index } = readClassList(folder);
  const changes = { marks, adjust, comment, reopen, keep };
  const student = await decide(course, index.student(who), () => changes);
  console.log(printable(report(student, !!reopen)));
  return 0;
}

function markFrom(pair: string): [id: string, mark: number] {
  const [, id, mark] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
  if (!id) throw new Error(`${quote(pair)} is not a mark; write it as in turn=2`);
  return [id, numberFrom(id, mark!)];
}

function report(student: MarkedStudent, isReopened: boolean): string {
  const standing = standingOf(student);
  const before = standingOf({ ...student, decisions: student.decisions.slice(0, -1) });
  const { state, items, marks, unmarked, adjust, total, max } = standing;
  const parts = items.map(
    (item) =>
      `${item.id} ${marks[item.id] ?? (unmarked.includes(item) ? "not marked" : "0 (not inspected)")}`,
  );
  if (adjust !== 0) parts.push(`adjusted by ${adjust}`);
  const name = shownName(student);
  const since =
    before.changes.length > 0 ? ` Since the last decision: ${before.changes.join("; ")}.` : "";
  const figures = `${total === null ? "no total yet" : `${total} of ${max}`} (${parts.join(", ")}).${since}`;
  if (state === "settled") return `Settled ${name}: ${figures}`;
  if (isReopened) return `Reopened ${name}, who must be settled again: ${figures}`;
  const next = unmarked[0]
    ? `with a mark, as in ${unmarked[0].id}=${unmarked[0].max}`
    : "to agree with the suggested marks";
  return `Saved, ${before.isGateClosed ? "and" : "but"} ${whyStillToDo(before, standing)}, so ${name} is to do: ${figures} Settle again ${next}.`;
}
