// What each export found in the gradebook, and what it sent. Each is written once.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { readRecord, recordName, recordsIn, saveRecord } from "./files";
import { inSequence, nextEntry, SIGNATURE } from "./history";

const ROW = v.object({
  /** The gradebook's id for the row, and an upload of the student's whose row it is. */
  row: v.string(),
  upload: v.string(),
  /** The grade's cell as it was, and the course's mark. */
  found: v.string(),
  mark: v.number(),
  /** "held" is a row in which a person had put another grade. Its feedback is held with it. */
  state: v.picklist(["sent", "unchanged", "held"]),
  /** A fingerprint of the feedback, and whether the student was known to have that already. */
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
  rows: v.array(ROW),
});

export type ExportedRow = v.InferOutput<typeof ROW>;
export type PastExport = v.InferOutput<typeof EXPORT>;
export type Exported = Pick<PastExport, "system" | "column" | "downloaded" | "rows">;

/** Reads every export, oldest first, or throws a line that names a damaged one. */
export function readExports(course: string): PastExport[] {
  const all = recordsIn(join(course, "exports")).map((path) => readRecord(path, EXPORT));
  return inSequence(all).sort((a, b) => a.number - b.number);
}

/** Records an export, unless it only repeats the last. */
export function recordExport(course: string, exported: Exported, last?: PastExport): void {
  if (last && isDeepStrictEqual({ ...last, ...exported }, last)) return;
  const { id, who, when } = nextEntry([]);
  const record: PastExport = { id, who, when, number: (last?.number ?? 0) + 1, ...exported };
  saveRecord(join(course, "exports"), recordName(when, id), record, 0);
}
