// What each export found in the gradebook, and what it sent. Each is written once.

import { join } from "node:path";
import * as v from "valibot";
import { hash } from "../../hash";
import { readRecord, recordName, recordsIn, saveRecord } from "./files";
import { inSequence, nextEntry, SIGNATURE } from "./history";

const ROW = v.object({
  /** The gradebook's id for the row. `upload` is the id of one of that student's uploads. */
  row: v.string(),
  upload: v.string(),
  /** The grade's cell as it was, and the course's mark. */
  found: v.string(),
  mark: v.number(),
  /** "held" is a row whose cell a mark must not replace. Its feedback is held with it. */
  state: v.picklist(["sent", "unchanged", "held"]),
  /** A hash of the feedback, and whether an earlier export had already sent that. */
  feedback: v.string(),
  hasArrived: v.boolean(),
});

const EXPORT = v.object({
  id: v.string(),
  ...SIGNATURE,
  /** One more than the last export's, as two people's clocks may disagree. */
  number: v.number(),
  system: v.string(),
  column: v.string(),
  /** When the gradebook's file was written, in milliseconds since 1970. */
  downloaded: v.number(),
  /** A hash of that file and its time. An export replaces any earlier one that has the same. */
  file: v.optional(v.string()),
  /** The id of an earlier export that a person has said was never uploaded. */
  notUploaded: v.optional(v.string()),
  rows: v.array(ROW),
});

export type ExportedRow = v.InferOutput<typeof ROW>;
export type PastExport = v.InferOutput<typeof EXPORT>;
export type Exported = Omit<PastExport, "id" | "who" | "when" | "number">;

export function sendsFeedback({ state, hasArrived }: ExportedRow): boolean {
  return state !== "held" && !hasArrived;
}

/** Reads every export, oldest first, or throws an error that names the damaged file. */
export function readExports(course: string): PastExport[] {
  const all = recordsIn(join(course, "exports")).map((path) => readRecord(path, EXPORT));
  return inSequence(all).sort((a, b) => a.number - b.number);
}

/** Records an export, unless it only repeats the last. */
export function recordExport(course: string, exported: Exported, last?: PastExport): void {
  if (last && hash({ ...last, ...exported }) === hash(last)) return;
  const { id, who, when } = nextEntry([]);
  const record: PastExport = { id, who, when, number: (last?.number ?? 0) + 1, ...exported };
  saveRecord(join(course, "exports"), recordName(when, id), record, 0);
}
