// The note that `grade` leaves while it copies downloads into a course. If it is cut short, nobody
// can tell whose work is missing, so nothing is settled or exported until `grade` has finished the job.

import { existsSync } from "node:fs";
import * as v from "valibot";
import { remove } from "../../files/save";
import { readRecord, saveRecord, studentsPath } from "./files";

const NAME = ".reading.json";

const READING = v.object({
  paths: v.array(v.string()),
  single: v.optional(v.boolean()),
  /** The reports, which are nobody's work. */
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
