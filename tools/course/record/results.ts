// result.json: what the marker said of a student's work, with what it was worked out from.

import * as v from "valibot";
import { hasUsualRules, markingRules } from "../../grader/assignment";
import type { Sources } from "../../grader/collect/sources";
import type { Result } from "../../grader/result";
import { closesGate } from "../../grader/rubric/rubric";
import { hash } from "../../hash";
import { ownFile, ownFiles } from "../../home";
import { MARKER_PROGRAM } from "../bundledMarker";
import { type Course, readCourse } from "../settings";
import { testTexts } from "../tests";
import type { Member } from "./classList";
import { FORMAT, readJson, saveRecord, studentsPath } from "./files";
import { readRulings, rulingsInForce, type RulingsInForce } from "./rulings";
import { toSaved } from "./uploads";

/** A course with a folder, and the fingerprint of all in it that decides a mark. */
export interface OpenCourse extends Course {
  readonly folder: string;
  readonly settings: string;
  /** Reads the rulings when they are first needed, and throws if one is damaged. */
  readonly rulings: () => RulingsInForce;
}

export interface SavedResult {
  readonly result: Result;
  /** Whether the gate applies. The suggestions are kept either way, except in format 1. */
  readonly gate: boolean;
  readonly isFormat1?: boolean;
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
  format: v.picklist([1, FORMAT]),
  settings: v.optional(v.string()),
  marker: v.string(),
  input: v.string(),
  gate: v.optional(v.boolean()),
  result: v.looseObject({ attention: LIST, notes: LIST, items: v.array(ITEM) }),
});

export function openCourse(folder: string): OpenCourse {
  const course = readCourse(folder);
  const settings = settingsFingerprint(course);
  let inForce: RulingsInForce | undefined;
  const rulings = (): RulingsInForce => {
    inForce ??= rulingsInForce(readRulings(folder));
    return inForce;
  };
  return { ...course, folder, settings, rulings };
}

/** Saved results hold this, so a course that uses none of the later keys must keep its value. */
function settingsFingerprint(course: Course): string {
  const { rules, items, typeErrors, ...first } = markingRules(course);
  const tests = course.marks.tests > 0 && testTexts(course);
  const usesLaterKeys = !hasUsualRules(course) || items.length > 0 || typeErrors !== "free";
  return hash([
    ...Object.values(first),
    tests,
    ...(usesLaterKeys ? [rules, items, typeErrors] : []),
  ]);
}

/** Returns a student's result if it is for this work and these settings, and otherwise why not. */
export function readResult(
  course: OpenCourse,
  member: Member,
  sources: Sources,
): SavedResult | string {
  const saved = readJson(studentsPath(course.folder, member.folder, "result.json"));
  if (!v.is(RESULT, saved)) return "there is no result, or it cannot be read";
  const result = saved.result as unknown as Result;
  const isFormat1 = saved.format === 1;
  const settings = saved.settings ?? saved.marker.split(" ")[0];
  if (settings !== course.settings) return "the settings have changed since the work was marked";
  // A result in format 1 is for the first upload, and stands until the next marking.
  const [first, second] = member.uploads;
  const isSameWork = isFormat1 ? first!.replaces && !second : saved.input === inputOf(sources);
  if (!isSameWork) return "there is work that has not been marked";
  if (!isFormat1 && saved.marker !== markerVersion())
    return "the work was marked by another version of snakes";
  return { result, isFormat1, gate: saved.gate ?? (course.gate && !wasGateOff(result)) };
}

/** It is one line, so that what git makes of two different ones is never valid. */
export function saveResult(
  course: OpenCourse,
  folder: string,
  sources: Sources,
  { result, gate }: SavedResult,
): void {
  const { settings } = course;
  const record = { settings, marker: markerVersion(), input: inputOf(sources), gate, result };
  saveRecord(studentsPath(course.folder, folder), "result.json", record, 0);
}

function inputOf(sources: Sources): string {
  return hash(toSaved({ ...sources, late: !!sources.late }));
}

function wasGateOff({ items }: Result): boolean {
  return closesGate(items) && items.some((one) => one.decidedBy === "person" && one.marks !== null);
}

let version: string | undefined;

function markerVersion(): string {
  version ??= hash([MARKER_PROGRAM, ...ownFiles("dist/marker")].map(ownFile));
  return version;
}
