// Reads a student's folder in format 1, where result.json also held the work and decision.json held
// every decision.

import * as v from "valibot";
import { fingerprintOf } from "../../grader/collect/standing";
import { asFingerprinted } from "../../grader/collect/unopened";
import { hash } from "../../hash";
import { DECIDED, type Decision, requireInRange } from "./decisions";
import { namesIn, readRecord, studentsPath } from "./files";
import { fromSaved, ORIGIN, SAVED_SOURCES, type SavedUpload, type UploadRecord } from "./uploads";

const RESULT = v.object({
  origin: v.optional(ORIGIN),
  late: v.optional(v.boolean()),
  uploads: v.array(v.string()),
  result: v.object({ id: v.string() }),
  sources: SAVED_SOURCES,
});

const DECISIONS = v.object({ decisions: v.pipe(v.array(v.object(DECIDED)), v.minLength(1)) });

/** Reads the work in a result.json as the student's first upload. */
export function readFirstUpload(path: string): UploadRecord {
  const { origin, late, uploads, result, sources } = readRecord(path, RESULT, 1);
  const rank = origin?.latest;
  const fingerprint = fingerprintOf(fromSaved(sources), rank);
  const id = hash([result.id, fingerprint]);
  const name = result.id;
  return { id, received: "", name, origin, rank, late, fingerprint, replaces: uploads, sources };
}

/** Reads decision.json, and any copy that a shared drive has made of it, as chains of decisions. */
export function readOldestDecisions(course: string, folder: string): Decision[] {
  const names = namesIn(studentsPath(course, folder)).filter((name) =>
    /^decision.*\.json$/.test(name),
  );
  return names.flatMap((name) => {
    const path = studentsPath(course, folder, name);
    let follows: string[] = [];
    return readRecord(path, DECISIONS, 1).decisions.map((decided) => {
      const id = hash([decided.who, decided.when, decided.work, follows]);
      const decision = { ...decided, id, follows, upload: "", settles: true, isFormat1: true };
      follows = [id];
      return requireInRange(path, decision);
    });
  });
}

/** Tells whether an LMS's upload is one that the work in a format 1 folder was made from, or replaced. */
export function isReplacedBy(first: SavedUpload, { origin, rank, sources }: UploadRecord): boolean {
  if (!origin || !first.replaces) return false;
  const { files, others, unopened, packed, isMarkable } = sources;
  const parts = [files, others.toSorted(), asFingerprinted(unopened), packed, origin.latest];
  if (first.replaces.includes(hash(parts))) return true;
  const isNoLater = origin.system === first.origin?.system && rank! <= first.rank!;
  return isNoLater && (first.isMarkable || !isMarkable || rank !== first.rank);
}
