// People's answers to questions. Like a decision, an answer is never edited, and lists the earlier answers
// that it replaces.

import * as v from "valibot";
import { readRecord, recordName, saveRecord, studentsPath } from "./files";
import { LINKS, SIGNATURE } from "./history";

/** An answer refers to an upload by id, because students' names can change. */
const COMMON = { ...LINKS, ...SIGNATURE, upload: v.string() };

/** The work from the upload's sender is nobody's, or belongs to the student with this upload or key. `word` is what the person typed. */
const WHO = v.object({
  ...COMMON,
  is: v.union([
    v.literal("nobody"),
    v.object({ upload: v.string(), word: v.optional(v.string()) }),
    v.object({ key: v.string() }),
  ]),
  /** Present if it is only about the work at this path. */
  path: v.optional(v.string()),
  /** Present if it is only about the uploads that have these fingerprints. */
  only: v.optional(v.array(v.string())),
});

/**
 * An answer to "Which work?": `upload`, and within it `files`, was chosen over the uploads in `over`.
 * Earlier releases saved only the last of those.
 */
const WORK = v.object({
  ...COMMON,
  over: v.union([v.array(v.string()), v.string()]),
  files: v.array(v.string()),
});

/** The course's mark may replace the grade that the export with this id found in the LMS. */
const SEND = v.object({ ...COMMON, sendOver: v.string() });

export type WhoAnswer = v.InferOutput<typeof WHO>;
export type WorkAnswer = v.InferOutput<typeof WORK>;
type SendAnswer = v.InferOutput<typeof SEND>;
export type Answer = WhoAnswer | WorkAnswer | SendAnswer;

export function isAboutWho(answer: Answer): answer is WhoAnswer {
  return "is" in answer;
}

export function isAboutWork(answer: Answer): answer is WorkAnswer {
  return "over" in answer;
}

export function isAboutSending(answer: Answer): answer is SendAnswer {
  return "sendOver" in answer;
}

export function readAnswer(path: string): Answer {
  return readRecord(path, v.union([WHO, WORK, SEND]));
}

export function saveAnswer(course: string, folder: string, answer: Answer): void {
  saveRecord(studentsPath(course, folder, "answers"), recordName(answer.when, answer.id), answer);
}
