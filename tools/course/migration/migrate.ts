// Brings a course folder of an earlier format up to date. Nothing else knows the earlier formats.
//
// Each old file is first kept as NAME.format-N, and each new one is made from the old files alone. So
// a migration that is killed is finished by the next, and two clones write the same files.

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import { decode } from "../../../internal/files";
import { remove, save } from "../../files/save";
import { isUnicode } from "../../lms/gradebooks/table";
import { rosterPath } from "../identity/roster";
import { DECISION } from "../record/decisions";
import {
  DAMAGED,
  foldersIn,
  namesIn,
  recordName,
  recordsIn,
  saveRecord,
  studentsPath,
} from "../record/files";
import {
  type Converter,
  DECISIONS_1,
  decisionsFrom,
  firstUpload,
  MARKED,
  newCodeHashes,
  RESULT_1,
  type Upload2,
  UPLOAD_2,
  uploadConverter,
} from "./formats";

export { isReplacedBy } from "./formats";

interface OldUpload {
  readonly path: string;
  readonly record: Upload2;
}

const ANY = v.looseObject({});

/** Returns an error message for each student folder that has an old file which cannot be read. */
export function migrate(course: string): Map<string, string> {
  const faults = new Map<string, string>();
  const folders = foldersIn(course).map((name) => studentsPath(course, name));
  const others = [...recordsIn(join(course, "rulings")), studentsPath(course, ".reading.json")];
  const due = folders.filter(isDue);
  if (due.length === 0 && !others.some(isFormat2)) return faults;

  const uploads = new Map(folders.map((folder) => [folder, oldUploads(folder)]));
  const convert = uploadConverter([...uploads.values()].flat().map(({ record }) => record));
  if (due.length > 0) convertRoster(rosterPath(course));
  for (const path of others) rewrite(path, original(path, 2, ANY));
  for (const folder of due) {
    const fault = migrateFolder(folder, uploads.get(folder)!, convert);
    if (fault) faults.set(basename(folder), `${fault}: ${DAMAGED}`);
  }
  return faults;
}

function isDue(folder: string): boolean {
  const uploads = recordsIn(join(folder, "uploads"));
  if (decisionFiles(folder).length > 0) return true;
  if (uploads.length === 0 && holdsOnlyWork(folder)) return true;
  return [...uploads, ...recordsIn(join(folder, "decisions"))].some(isFormat2);
}

/** Returns the path of a file of format 1 that cannot be read, if there is one. */
function migrateFolder(
  folder: string,
  olds: readonly OldUpload[],
  convert: Converter,
): string | undefined {
  const result = join(folder, "result.json");
  if (olds.length === 0 && holdsOnlyWork(folder)) keep(result, 1);
  const records = olds.map(({ record }) => record);
  const uploads = records.map((record) => convert(record, records));
  const fingerprints = newCodeHashes(records, uploads);
  const onSameWork = <One extends { work: string }>(decision: One): One => ({
    ...decision,
    work: fingerprints.get(decision.work) ?? decision.work,
  });
  for (const [i, { path }] of olds.entries()) {
    if (existsSync(path)) rewrite(path, uploads[i]);
    else {
      keep(result, 1);
      saveRecord(dirname(path), basename(path), uploads[i]!);
    }
  }
  for (const path of recordsIn(join(folder, "decisions"))) {
    const decision = original(path, 2, DECISION);
    rewrite(path, decision && onSameWork(decision));
  }
  const marked = original(result, 1, MARKED) ?? original(result, 2, MARKED);
  const first = records.find(({ received }) => received === "")?.id ?? "";
  for (const path of decisionFiles(folder)) {
    const all = original(path, 1, DECISIONS_1);
    if (!all) return path;
    for (const decision of decisionsFrom(all, first, marked))
      saveRecord(
        join(folder, "decisions"),
        recordName(decision.when, decision.id),
        onSameWork(decision),
      );
    keep(path, 1);
    remove(path);
  }
  return olds.length === 0 && holdsOnlyWork(folder) ? result : undefined;
}

function oldUploads(folder: string): OldUpload[] {
  const olds = recordsIn(join(folder, "uploads")).flatMap((path) => {
    const record = original(path, 2, UPLOAD_2);
    return record ? { path, record } : [];
  });
  const result = original(join(folder, "result.json"), 1, RESULT_1);
  if (result && !olds.some(({ record }) => record.received === "")) {
    const record = firstUpload(result);
    olds.push({ path: join(folder, "uploads", `format-1-${record.id.slice(0, 12)}.json`), record });
  }
  return olds.sort((a, b) => a.record.received.localeCompare(b.record.received));
}

/** Lists decision.json, and any copy that a shared drive has made of it. */
function decisionFiles(folder: string): string[] {
  const names = namesIn(folder).filter((name) => /^decision.*\.json$/.test(name));
  return names.map((name) => join(folder, name));
}

/** Tells whether result.json is in format 1, in which it held the only copy of the work. */
function holdsOnlyWork(folder: string): boolean {
  const path = join(folder, "result.json");
  if (!existsSync(path) || recordsIn(join(folder, "uploads")).length > 0) return false;
  return !/^\{"format":[^1]/.test(readFileSync(path, "utf8"));
}

function isFormat2(path: string): boolean {
  return existsSync(path) && /"format": ?2\b/.test(readFileSync(path, "latin1").slice(0, 40));
}

/** Reads a file as it was in a format, whether or not it has been replaced since. */
function original<Schema extends v.GenericSchema>(
  path: string,
  format: number,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  for (const one of [path, `${path}.format-${format}`]) {
    try {
      const { format: found, ...data } = JSON.parse(decode(readFileSync(one)));
      if (found === format) return v.parse(schema, data);
    } catch {
      // A file that cannot be read is left as it is, and is named when the course is read.
    }
  }
  return undefined;
}

function keep(path: string, format: number): void {
  const kept = `${path}.format-${format}`;
  if (!existsSync(kept)) save(kept, readFileSync(path));
}

function rewrite(path: string, record: object | undefined): void {
  if (!record || !isFormat2(path)) return;
  keep(path, 2);
  saveRecord(dirname(path), basename(path), record);
}

/**
 * Converts a Windows-1252 roster to UTF-8. If the result does not look like Latin names, the file is
 * left alone and refused later.
 */
function convertRoster(path: string): void {
  if (!existsSync(path) || isUnicode(readFileSync(path))) return;
  const text = decode(readFileSync(path));
  if (/[^\0-~À-ÖØ-öø-ÿŠšŽžŒœ’–\u00a0]|[^\0-~]{3}/.test(text)) return;
  keep(path, 2);
  save(path, `\ufeff${text}`);
  console.error(`Note: ${path} was read as Windows-1252, and is now in UTF-8; check its accents.`);
}
