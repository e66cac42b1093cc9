// A person's decision on a student, and the mark that follows from it and the marker's result.

import { userInfo } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { quote } from "../../internal/errors";
import { sumOf } from "../grader/result";
import { listed } from "../lists";
import { addDecision, type Decision, type Marked, type Student } from "./records";

/** What a person says. Whatever is left out keeps its earlier decision, else the marker's mark. */
export interface Ruling {
  /** Null gives an item back to the marker. */
  readonly marks?: Readonly<Record<string, number | null>>;
  readonly adjust?: number;
  readonly comment?: string;
}

/** "final" needs no decision: the gate is closed, or no item is a person's. */
export type State = "to do" | "settled" | "changed" | "final" | "not marked";

export interface Standing {
  readonly state: State;
  /** By item. Null is an item that was not inspected, which counts as 0. */
  readonly marks: Record<string, number | null>;
  readonly adjust: number;
  readonly comment: string;
  readonly total: number | null;
  readonly max: number;
}

/** Someone else has decided, or new work has come, since the person last looked. */
export class Overtaken extends Error {}

const MAX_COMMENT = 10_000;

/** Where a student stands. If they are not settled, the marks are those that settling would give. */
export function standingOf({ marked, decisions }: Student): Standing {
  const { items, status } = marked.result;
  const last = decisions.at(-1);
  const { marks: given, accepted, adjust, comment } = carriedOn(marked, last);
  const marks = Object.fromEntries(
    items.map(({ id, marks }) => [id, given[id] ?? accepted[id] ?? marks]),
  );
  const max = sumOf(items, "max");
  const sum = sumOf(
    [...items.map((item) => ({ ...item, marks: marks[item.id] })), { max: 0, marks: adjust }],
    "marks",
  );
  const isSuggested = items.some(
    ({ decidedBy, marks }) => decidedBy === "person" && marks !== null,
  );
  const undecided = status === "error" ? "not marked" : isSuggested ? "to do" : "final";
  const state = !last ? undecided : isCurrent(marked, last) ? "settled" : "changed";
  const hasTotal = status === "marked" || state === "settled";
  return {
    state,
    marks,
    adjust,
    comment,
    total: hasTotal ? Math.min(max, Math.max(0, sum)) : null,
    max,
  };
}

export function needsPerson({ state }: Standing): boolean {
  return state !== "settled" && state !== "final";
}

/** Names what a person saw of a student, so that their decision can be refused if that is out of date. */
export function versionOf({ marked, decisions }: Student): string {
  return [
    decisions.length,
    marked.work,
    ...marked.result.items.map(({ marks, max }) => `${marks}/${max}`),
  ].join();
}

/** Adds a decision. `rule` gets the student as they are now; `seen` is how they are expected to be. */
export function decide(
  course: string,
  folder: string,
  rule: (student: Student) => Ruling,
  seen?: string,
): Promise<Student> {
  return addDecision(course, folder, (student) => {
    if (seen !== undefined && seen !== versionOf(student))
      throw new Overtaken(`${student.marked.result.id} has changed since you opened the page`);
    return decisionOf(student, rule(student));
  });
}

function maximaOf({ result }: Marked): Record<string, number> {
  return Object.fromEntries(result.items.map(({ id, max }) => [id, max]));
}

/** A decision lapses with new work, new maxima, or an item that has only now been inspected. */
function isCurrent(marked: Marked, { work, max, marks, accepted }: Decision): boolean {
  const isNew = marked.result.items.some(
    (item) =>
      item.decidedBy === "person" && item.marks !== null && !(item.id in { ...marks, ...accepted }),
  );
  return work === marked.work && isDeepStrictEqual({ ...max }, maximaOf(marked)) && !isNew;
}

/**
 * What stands if a person says nothing new. Their own mark lasts as long as its item's maximum, and
 * their agreement only as long as the decision.
 */
function carriedOn(
  marked: Marked,
  last: Decision | undefined,
): Pick<Decision, "marks" | "accepted" | "adjust" | "comment"> {
  const suggested = marked.result.items.filter(
    ({ decidedBy, marks }) => decidedBy === "person" && marks !== null,
  );
  const max = maximaOf(marked);
  return {
    marks: Object.fromEntries(
      Object.entries(last?.marks ?? {}).filter(([id]) => max[id] === last?.max[id]),
    ),
    accepted:
      last && isCurrent(marked, last)
        ? last.accepted
        : Object.fromEntries(suggested.map(({ id, marks }) => [id, marks!])),
    adjust: last?.adjust ?? 0,
    comment: last?.comment ?? "",
  };
}

function decisionOf({ marked, decisions }: Student, ruling: Ruling): Decision {
  const carried = carriedOn(marked, decisions.at(-1));
  const max = maximaOf(marked);
  const said = Object.entries({ ...carried.marks, ...ruling.marks });
  for (const [id, mark] of said) {
    if (!Object.hasOwn(max, id))
      throw new Error(`${quote(id)} is not an item; the items are ${listed(Object.keys(max))}`);
    if (mark !== null && !(mark >= 0 && mark <= max[id]!))
      throw new Error(`${id} is ${mark}; it must be from 0 to ${max[id]}`);
  }
  const marks = Object.fromEntries(
    said.flatMap(([id, mark]) => (mark === null ? [] : [[id, mark]])),
  );
  const unsaid = Object.keys(max).filter((id) => !(id in marks));
  if (marked.result.status === "error" && unsaid.length > 0) {
    throw new Error(
      `the marker could not mark ${marked.result.id}, so give a mark for ${listed(unsaid)}`,
    );
  }
  const { adjust = carried.adjust, comment = carried.comment } = ruling;
  if (comment.length > MAX_COMMENT)
    throw new Error(`the comment is over the limit of ${MAX_COMMENT} characters`);
  // An item that is given back to the marker takes its present suggestion.
  const accepted = {
    ...carried.accepted,
    ...Object.fromEntries(
      marked.result.items
        .filter(
          ({ id, decidedBy, marks }) =>
            decidedBy === "person" && marks !== null && ruling.marks?.[id] === null,
        )
        .map(({ id, marks }) => [id, marks!]),
    ),
  };
  const who = process.env.USER ?? process.env.USERNAME ?? userInfo().username;
  return {
    who,
    when: new Date().toISOString(),
    work: marked.work,
    max,
    marks,
    accepted,
    adjust,
    comment: comment.replace(/\r\n?/g, "\n").trim(),
  };
}

/** Reads a mark or an adjustment as a person types it, with a point or a comma. */
export function numberFrom(what: string, text: string): number {
  if (/^[-+]?(\d{1,4}([.,]\d\d?)?|[.,]\d\d?)$/.test(text.trim()))
    return Number(text.replace(",", "."));
  throw new Error(`${what} is ${quote(text)}; it must be a number with at most two decimals`);
}
