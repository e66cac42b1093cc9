// Whether each student's mark goes out, and what a person should know about it.

import { listed } from "../../lists";
import { attentionIn } from "../../marker/result";
import { describeClash } from "../decide";
import { shownName } from "../identity/lookUp";
import { allComments, needsPerson, type Standing, standingOf, type State } from "../marks";
import type { Member } from "../record/classList";
import { inForce } from "../record/history";
import { itemOf } from "../record/rulings";
import { HeldUp, reasonsToReview, type Student } from "../record/students";
import { feedbackOf } from "./feedback";

interface Common {
  readonly member: Member;
  readonly name: string;
  readonly state: State | HeldUp["state"];
  readonly isLate?: boolean;
  readonly comment: string;
}

export interface Given extends Common {
  readonly isGiven: true;
  readonly student: Student;
  readonly standing: Standing;
  readonly feedback: string;
}

interface Withheld extends Common {
  readonly isGiven: false;
  /** A sentence that names the student, and says why they have no mark to give. */
  readonly withheld: string;
}

export type ExportEntry = Given | Withheld;

export function entryOf(
  student: Student | HeldUp,
  title: string,
  acceptSuggestions: boolean,
): ExportEntry {
  if (student instanceof HeldUp) {
    const { member, state, message } = student;
    return {
      member,
      name: shownName(member),
      state,
      comment: "",
      isGiven: false,
      withheld: message,
    };
  }
  const standing = standingOf(student);
  const { state, total } = standing;
  const comment = allComments(standing);
  const name = shownName(student);
  const common = { member: student, name, state, comment, isLate: student.sources.late };
  if (!needsPerson(standing) || (acceptSuggestions && total !== null))
    return {
      ...common,
      isGiven: true,
      student,
      standing,
      feedback: feedbackOf(title, student, standing),
    };
  return { ...common, isGiven: false, withheld: `${name} ${whyWithheld(student, standing)}` };
}

function whyWithheld(student: Student, { state, disputed, unmarked, changes }: Standing): string {
  if (disputed.length > 0)
    return `fails ${disputed[0]}, on which two rulings clash; choose one in snakes review`;
  if (state === "clash") return `has a clash: ${describeClash(student)}`;
  if (state === "not marked") return "could not be marked";
  if (state === "changed") {
    const unopened = student.result.status === "error" ? ["the work could not be marked"] : [];
    return `must be settled again: ${[...changes, ...unopened].join("; ")}`;
  }
  const ids = listed(unmarked.map(({ id }) => id));
  const reasons = attentionIn(student.result)
    .map((reason) => `; ${reason}`)
    .join("");
  return `is not settled${ids && `, and has no mark for ${ids}`}${reasons}`;
}

/** Says what the mark may not allow for, as no person has seen it. */
export function doubtsOn({ name, student, standing }: Given): string[] {
  const { state, items, total } = standing;
  const [decision] = inForce(student.decisions);
  const isSeen = state === "settled" && student.latest.includes(decision!.upload);
  const doubts = isSeen ? [] : reasonsToReview(student);
  for (const { check, mark, max } of standing.rulings) {
    if (mark !== null && max !== items.find(({ id }) => id === itemOf(check))!.max)
      doubts.push(`the ruling's mark on ${check} was out of ${max}, and no longer counts`);
  }
  return doubts.length > 0 ? [`${name}, with ${total}: ${doubts.join("; ")}`] : [];
}
