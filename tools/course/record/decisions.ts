// People's decisions on a student. A decision is never edited, and lists the earlier decisions that it
// replaces.

import * as v from "valibot";
import { naming, quote } from "../../../internal/errors";
import { foldersIn, readRecord, recordName, recordsIn, saveRecord, studentsPath } from "./files";
import { LINKS, SIGNATURE } from "./history";

const MARKS = v.record(v.string(), v.number());

/** What the marker said when a decision was made: enough to work its marks out again under later rulings. */
const SEEN = v.object({
  gate: v.boolean(),
  isGateClosed: v.boolean(),
  items: v.array(
    v.object({
      id: v.string(),
      max: v.number(),
      marks: v.nullable(v.number()),
      decidedBy: v.picklist(["machine", "person"]),
      /** Only those that failed. */
      checks: v.array(
        v.object({
          id: v.string(),
          says: v.string(),
          status: v.literal("failed"),
          worth: v.optional(v.number()),
          partOf: v.optional(v.string()),
        }),
      ),
    }),
  ),
});

export const DECISION = v.object({
  ...LINKS,
  ...SIGNATURE,
  /** The upload that was marked at the time. */
  upload: v.string(),
  /** The upload that identified the student. The decision stays with whoever has that, or else `upload`. */
  owner: v.optional(v.string()),
  /** False if the student is still "to do" after this decision. */
  settles: v.boolean(),
  /** Shared by the decisions from one press of Agree. */
  batch: v.optional(v.string()),
  /** The `codeHash` of the work, and each item's maximum, at the time. */
  work: v.string(),
  max: MARKS,
  /** The marks that a person gave. */
  marks: MARKS,
  adjust: v.number(),
  comment: v.string(),
  /** All the marks as they then were, for the student's history. */
  stood: v.optional(
    v.object({
      marks: v.record(v.string(), v.nullable(v.number())),
      total: v.nullable(v.number()),
    }),
  ),
  /** Earlier releases saved the suggestions that were `accepted`, in place of what was `seen`. */
  seen: v.optional(SEEN),
  accepted: v.optional(MARKS),
});

export type Seen = v.InferOutput<typeof SEEN>;
export type SavedDecision = v.InferOutput<typeof DECISION>;
export type Decision = SavedDecision & { readonly seen: Seen };

/** Reads a folder's decisions, or throws an error that names the damaged file. */
export function readDecisions(course: string, folder: string): SavedDecision[] {
  return recordsIn(studentsPath(course, folder, "decisions")).map((path) =>
    requireInRange(path, readRecord(path, DECISION)),
  );
}

export function hasDecisions(course: string): boolean {
  return foldersIn(course).some(
    (name) => recordsIn(studentsPath(course, name, "decisions")).length > 0,
  );
}

function requireInRange(path: string, decision: SavedDecision): SavedDecision {
  const { marks, accepted = {}, max } = decision;
  return naming(path, () => {
    for (const [id, mark] of [...Object.entries(marks), ...Object.entries(accepted)]) {
      if (!Object.hasOwn(max, id)) throw new Error(`${quote(id)} is not an item; correct it`);
      if (mark < 0 || mark > max[id]!)
        throw new Error(
          `it gives ${mark} for ${quote(id)}, which is out of ${max[id]}; correct it`,
        );
    }
    return decision;
  });
}

export function saveDecision(course: string, folder: string, decision: Decision): void {
  const name = recordName(decision.when, decision.id);
  saveRecord(studentsPath(course, folder, "decisions"), name, decision);
}
