// The uploads that a course keeps. Each is written once, and never changed.

import { join } from "node:path";
import * as v from "valibot";
import { readRecord, recordName, saveRecord, studentsPath } from "./files";
import type { WorkFiles } from "../work/files";

const TEXTS = v.array(v.string());

const SAVED_SOURCES = v.pipe(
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
    provided: v.optional(TEXTS),
  }),
  v.check(({ files, roles }) => Object.values(roles).every((path) => path in files)),
);

const ORIGIN = v.object({
  system: v.string(),
  name: v.string(),
  id: v.optional(v.string()),
  prefix: v.optional(v.string()),
  folder: v.optional(v.string()),
  latest: v.optional(v.number()),
  upload: v.optional(v.object({ name: v.string(), rank: v.optional(v.number()) })),
});

export const UPLOAD = v.object({
  /** A hash of the files and their sender. `fingerprint` is the `uploadHash` of the files alone. */
  id: v.string(),
  received: v.union([v.literal(""), v.pipe(v.string(), v.isoTimestamp())]),
  /** The name of the folder or zip that was marked. */
  from: v.optional(v.string()),
  /** When that zip was last written. Only earlier releases saved this. */
  downloaded: v.optional(v.string()),
  /**
   * The name in the download. A plain folder also has its `path`, and the `prefix` shared with its
   * sibling folders.
   */
  name: v.string(),
  path: v.optional(v.string()),
  prefix: v.optional(v.string()),
  /** Whether other work came under that name. */
  hasNamesake: v.optional(v.boolean()),
  /** For work from an LMS: who sent it, its `rank` in the LMS's order, and whether it is labelled `late`. */
  origin: v.optional(ORIGIN),
  rank: v.optional(v.number()),
  late: v.optional(v.boolean()),
  fingerprint: v.string(),
  /** True if it may be older than uploads that arrived before it. */
  isUnordered: v.optional(v.boolean()),
  /** From format 1: hashes of the earlier uploads that this one replaced, whose files were not kept. */
  replaces: v.optional(TEXTS),
  /** True if this is one of those earlier uploads, marked again. It then sorts first. */
  isReplaced: v.optional(v.boolean()),
  sources: SAVED_SOURCES,
});

export type UploadRecord = v.InferOutput<typeof UPLOAD>;

/** An upload as it is held in memory, with its files left on disk. */
export interface SavedUpload extends Omit<UploadRecord, "sources"> {
  /** `received` in milliseconds, or 0 if that is not known. */
  readonly arrived: number;
  /** The ranks of its files, which in Canvas are their attachment ids. */
  readonly attachments: readonly number[];
  /** The folder under students/ that holds it, if one does yet. */
  readonly folder?: string;
  readonly read: () => UploadRecord;
}

export function summaryOf(
  { sources, ...facts }: UploadRecord,
  read: () => UploadRecord,
  folder?: string,
): SavedUpload {
  const arrived = facts.isReplaced ? -1 : Date.parse(facts.received) || 0;
  const attachments = [...new Set([...Object.values(sources.ranks ?? {}), facts.rank ?? 0])];
  return { ...facts, arrived, attachments: attachments.filter(Boolean), folder, read };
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

export function toSaved({ files, provided, ...rest }: WorkFiles): UploadRecord["sources"] {
  const sorted = [...files].sort(([a], [b]) => Number(a > b) - Number(a < b));
  return { ...rest, provided: provided && [...provided], files: Object.fromEntries(sorted) };
}

export function fromSaved({ files, ranks = {}, ...rest }: UploadRecord["sources"]): WorkFiles {
  return { ...rest, ranks, files: new Map(Object.entries(files)) };
}
