// A marker file that exists while `grade` is copying downloads into a course. If `grade` is killed, some work
// may be missing, so settling and exporting are refused until it is run again.

import { existsSync } from "node:fs";
import * as v from "valibot";
import { remove } from "../../files/save";
import { readRecord, saveRecord, studentsPath } from "./files";

const NAME = ".reading.json";

const READING = v.object({
  paths: v.array(v.string()),
  single: v.optional(v.boolean()),
  /** The paths of `grade`'s own reports, which are not read as submissions. */
  skip: v.array(v.string()),
});
export type Reading = v.InferOutput<typeof READING>;

export function unfinishedReading(course: string): Reading | undefined {
  const path = studentsPath(course, NAME);
  return existsSync(path) ? readRecord(path, READING) : undefined;
}

export function beginReading(course: string, reading: Reading): void {
  saveRecord(studentsPath(course), NAME, reading);
}

export function endReading(course: string): void {
  remove(studentsPath(course, NAME));
}
