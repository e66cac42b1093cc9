import type { Answer } from "../record/answers";
import type { Member } from "../record/classList";

/** The records that a person's words come to. */
export interface Said {
  readonly about: Member;
  readonly answers: Answer[];
  /** Tells the person what was saved, given the student whose work it then is. */
  readonly sentence: (now: Member) => string;
}
