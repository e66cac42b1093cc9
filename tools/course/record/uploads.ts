// The uploads that a course keeps. Each is written once, and never changed.

import { join } from "node:path";
import * as v from "valibot";
import type { Sources } from "../../grader/collect/sources";
import { hash } from "../../hash";
import type { Sender } from "../identity/senders";
import { readRecord, recordName, saveRecord, studentsPath } from "./files";

const TEXTS = v.array(v.string());

export const SAVED_SOURCES = v.pipe(
  v.object({
    files: v.record(v.string(), v.string()),
    roles: v.record(v.string(), v.string()),
    ranks: v.optional(v.record(v.string(), v.number())),
    isMarkable: v.boolean(),
    notes: TEXTS,
    unopened: TEXTS,
    packed: v.optional(v.string()),
    doubts: TEXTS,
    others: TEXTS,
  }),
  v.check(({ files, roles }) => Object.values(roles).every((path) => path in files)),
);

export const ORIGIN = v.object({
  system: v.string(),
  name: v.string(),
  id: v.optional(v.string()),
  prefix: v.optional(v.string()),
  folder: v.optional(v.string()),
  latest: v.optional(v.number()),
  upload: v.optional(v.object({ name: v.string(), rank: v.optional(v.number()) })),
});

const UPLOAD = v.object({
  id: v.string(),
  received: v.union([v.literal(""), v.pipe(v.string(), v.isoTimestamp())]),
  /** The name of the folder or zip that was marked. */
  from: v.optional(v.string()),
  /** When that zip was last written, which is no earlier than its download. */
  downloaded: v.optional(v.string()),
  name: v.string(),
  section: v.optional(v.string()),
  hasNamesake: v.optional(v.boolean()),
  origin: v.optional(ORIGIN),
  rank: v.optional(v.number()),
  late: v.optional(v.boolean()),
  fingerprint: v.string(),
  putBack: v.optional(v.number()),
  /** For the work that a format 1 folder held: its fingerprints of the uploads that it had met. */
  replaces: v.optional(TEXTS),
  /** Whether this is one of those uploads, which counts as earlier although it was saved later. */
  isReplaced: v.optional(v.boolean()),
  sources: SAVED_SOURCES,
});

/** All that an upload's file holds. */
export type UploadRecord = v.InferOutput<typeof UPLOAD>;

/** An upload as it is held in memory, with its files left on disk. */
export interface SavedUpload
  extends Sender, Pick<UploadRecord, "id" | "from" | "downloaded" | "replaces"> {
  /** The folder under students/ that holds it, if one does yet. */
  readonly folder?: string;
  readonly isMarkable: boolean;
  readonly read: () => UploadRecord;
}

/** Gives the same id to the same files from the same sender, whenever and wherever they are marked. */
export function withId(record: Omit<UploadRecord, "id">): UploadRecord {
  const { name, section, hasNamesake, origin, late, fingerprint } = record;
  const sender = origin?.prefix ?? [name, origin?.system, origin?.id, section, hasNamesake];
  return { id: hash([sender, !!late, fingerprint]), ...record };
}

export function summaryOf(
  { sources, ...facts }: UploadRecord,
  read: () => UploadRecord,
  folder?: string,
): SavedUpload {
  const arrived = facts.isReplaced ? -1 : Date.parse(facts.received) || 0;
  const attachments = [...new Set([...Object.values(sources.ranks ?? {}), facts.rank ?? 0])];
  const { isMarkable } = sources;
  return { ...facts, arrived, attachments: attachments.filter(Boolean), isMarkable, folder, read };
}

export function readUpload(path: string, folder: string): SavedUpload {
  const read = (): UploadRecord => readRecord(path, UPLOAD);
  return summaryOf(read(), read, folder);
}

/** Saves an upload, and returns it as it is now read from its file. */
export function saveUpload(course: string, folder: string, record: UploadRecord): SavedUpload {
  const uploads = studentsPath(course, folder, "uploads");
  const name = recordName(record.received, record.id);
  saveRecord(uploads, name, record);
  return summaryOf(record, () => readRecord(join(uploads, name), UPLOAD), folder);
}

export function toSaved({ files, ...rest }: Sources): UploadRecord["sources"] {
  const sorted = [...files].sort(([a], [b]) => Number(a > b) - Number(a < b));
  return { ...rest, files: Object.fromEntries(sorted) };
}

export function fromSaved({ files, ranks = {}, ...rest }: UploadRecord["sources"]): Sources {
  return { ...rest, ranks, files: new Map(Object.entries(files)) };
}
