// result.json: the marker's result for a student, with hashes of the work and settings that produced it.

import * as v from "valibot";
import { hash } from "../../hash";
import { ownFile, ownFiles } from "../../home";
import { type Course, markingRules } from "../../marker/assignment";
import type { Result } from "../../marker/result";
import { MARKER_PROGRAM } from "../../starter/bundledMarker";
import { readCourse } from "../settings";
import { testTexts } from "../tests";
import { FORMAT, readJson, saveRecord, studentsPath } from "./files";
import { readRulings, rulingsInForce, type RulingsInForce } from "./rulings";
import { toSaved } from "./uploads";
import type { WorkFiles } from "../work/files";

/** A saved course. `settings` is a hash of everything in it that affects a mark. */
export interface OpenCourse extends Course {
  readonly folder: string;
  readonly settings: string;
  /** Reads the rulings when they are first needed, and throws if one is damaged. */
  readonly rulings: () => RulingsInForce;
}

const LIST = v.array(v.unknown());
const ITEM = v.pipe(
  v.looseObject({
    id: v.string(),
    max: v.number(),
    marks: v.nullable(v.number()),
    findings: LIST,
    checks: v.array(v.looseObject({ id: v.string(), findings: LIST })),
  }),
  v.check(({ marks, max }) => (marks ?? 0) >= 0 && (marks ?? 0) <= max),
);
const RESULT = v.looseObject({
  format: v.literal(FORMAT),
  settings: v.string(),
  marker: v.string(),
  input: v.string(),
  result: v.looseObject({ notes: LIST, items: v.array(ITEM) }),
});

export function openCourse(folder: string): OpenCourse {
  const course = readCourse(folder);
  const settings = settingsHash(course);
  let inForce: RulingsInForce | undefined;
  const rulings = (): RulingsInForce => {
    inForce ??= rulingsInForce(readRulings(folder));
    return inForce;
  };
  return { ...course, folder, settings, rulings };
}

function settingsHash(course: Course): string {
  return hash([markingRules(course), course.marks.tests > 0 && testTexts(course)]);
}

/** Returns a student's result if it is for this work and these settings, and otherwise why not. */
export function readResult(
  course: OpenCourse,
  folder: string,
  sources: WorkFiles,
): Result | string {
  const saved = readJson(studentsPath(course.folder, folder, "result.json"));
  if (saved?.marker && saved.marker !== markerVersion())
    return "the work was marked by another version of snakes";
  if (!v.is(RESULT, saved)) return "there is no result, or it cannot be read";
  if (saved.settings !== course.settings)
    return "the settings have changed since the work was marked";
  if (saved.input !== markerInputHash(sources)) return "there is work that has not been marked";
  return saved.result as unknown as Result;
}

/** The file is one line, so that git's merge of two results is invalid JSON, and the work is marked again. */
export function saveResult(
  course: OpenCourse,
  folder: string,
  sources: WorkFiles,
  result: Result,
): void {
  const { settings } = course;
  const record = { settings, marker: markerVersion(), input: markerInputHash(sources), result };
  saveRecord(studentsPath(course.folder, folder), "result.json", record, 0);
}

function markerInputHash(sources: WorkFiles): string {
  return hash(toSaved({ ...sources, late: !!sources.late }));
}

let version: string | undefined;

function markerVersion(): string {
  version ??= hash([MARKER_PROGRAM, ...ownFiles("dist/marker")].map(ownFile));
  return version;
}
