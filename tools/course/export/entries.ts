// Whether each student's mark goes out, and what a person should know about it.

import { listed } from "../../lists";
import { attentionIn } from "../../marker/result";
import { describeClash } from "../decide";
import { shownName } from "../identity/studentIndex";
import { allComments, needsPerson, type Standing, standingOf, type State } from "../marks";
import type { Student } from "../record/classList";
import { inForce } from "../record/history";
import { itemOf } from "../record/rulings";
import { Blocked, type MarkedStudent, reasonsToReview } from "../record/students";
import { feedbackOf } from "./feedback";

interface Common {
  readonly student: Student;
  readonly name: string;
  readonly state: State | Blocked["state"];
  readonly isLate?: boolean;
  readonly comment: string;
}

export interface ExportedMark extends Common {
  readonly isGiven: true;
  readonly student: MarkedStudent;
  readonly standing: Standing;
  readonly feedback: string;
}

interface Withheld extends Common {
  readonly isGiven: false;
  /** A sentence that names the student, and says why they have no mark to give. */
  readonly withheld: string;
}

export type ExportEntry = ExportedMark | Withheld;

export function entryOf(
  student: MarkedStudent | Blocked,
  title: string,
  acceptSuggestions: boolean,
): ExportEntry {
  if (student instanceof Blocked) {
    const { state, message } = student;
    return {
      student: student.student,
      name: shownName(student.student),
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
  const common = { name, state, comment, isLate: student.sources.late };
  if (!needsPerson(standing) || (acceptSuggestions && total !== null))
    return {
      ...common,
      isGiven: true,
      student,
      standing,
      feedback: feedbackOf(title, student, standing),
    };
  return {
    ...common,
    student,
    isGiven: false,
    withheld: `${name} ${whyWithheld(student, standing)}`,
  };
}

function whyWithheld(
  student: MarkedStudent,
  { state, disputed, unmarked, changes }: Standing,
): string {
  if (disputed.length > 0)
    return `fails ${disputed[0]}, on which two rulings clash; choose one in snakes review`;
  if (state === "clash") return `has a clash: ${describeClash(student)}`;
  if (state === "not marked")
    return "could not be marked; give every mark yourself, or mark a copy of the work that can be opened";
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

/** Lists the warnings about a mark that is being exported, unless a person saw them when settling. */
export function doubtsOn({ name, student, standing }: ExportedMark): string[] {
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
