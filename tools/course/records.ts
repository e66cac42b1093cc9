// The files that a course keeps for each student. docs/course.md states their formats.

import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { naming } from "../../internal/errors";
import { readText } from "../../internal/files";
import { isSource } from "../grader/collect/names";
import type { Sources } from "../grader/collect/sources";
import { isProvided, isStarterFile } from "../grader/provided";
import type { Result } from "../grader/result";
import type { Origin } from "../lms/system";
import { removeLostDrafts, save, update } from "../saving";

const FORMAT = 1;

/** result.json, which is the marker's. */
export interface Marked {
  readonly origin?: Origin;
  readonly late?: boolean;
  /** Fingerprints of the student's own files, of all that was read, and of the settings and marker. */
  readonly work: string;
  readonly input: string;
  readonly marker: string;
  /** Fingerprints of the uploads that have been the student's work. The last one stands. */
  readonly uploads: readonly string[];
  readonly result: Result;
  readonly sources: Omit<Sources, "files"> & { readonly files: Record<string, string> };
}

const MARKS = v.record(v.string(), v.number());
const DECISION = v.looseObject({
  who: v.string(),
  when: v.string(),
  /** The work and the maxima that it was made on. */
  work: v.string(),
  max: MARKS,
  /** The marks that a person gave, and the suggestions that they agreed with. */
  marks: MARKS,
  accepted: MARKS,
  adjust: v.number(),
  comment: v.string(),
});
export type Decision = v.InferOutput<typeof DECISION>;

const DECISIONS = v.object({ decisions: v.pipe(v.array(DECISION), v.minLength(1)) });
const LIST = v.array(v.unknown());
const MARKED = v.looseObject({
  work: v.string(),
  uploads: LIST,
  result: v.looseObject({
    id: v.string(),
    attention: LIST,
    notes: LIST,
    items: v.array(
      v.looseObject({
        id: v.string(),
        max: v.number(),
        marks: v.nullable(v.number()),
        findings: LIST,
        checks: LIST,
      }),
    ),
  }),
  sources: v.looseObject({ files: v.record(v.string(), v.string()), roles: v.looseObject({}) }),
});

export interface Student {
  /** The name of their folder under students/. */
  readonly folder: string;
  readonly marked: Marked;
  /** Oldest first. The last one stands. */
  readonly decisions: readonly Decision[];
}

/** Lists the code that a student wrote: the three files, the game first, and any modules of their own. */
export function ownCode({ roles, files }: Marked["sources"]): string[] {
  const others = Object.keys(files).filter(
    (path) => isSource(path) && !isProvided(path) && !isStarterFile(path),
  );
  return [...new Set([roles.SLGame, roles.Player, roles.Die, ...others])].filter(
    (path) => path !== undefined,
  );
}

/** Why the marker asks for a person's look, apart from lateness, which it always says first. */
export function looksAt({ result, late }: Marked): string[] {
  return result.attention.slice(late ? 1 : 0);
}

export function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}

export function pathOf(course: string, folder: string, name = ""): string {
  return join(course, "students", folder, name);
}

/** Lists the folders of the students who have been marked. */
export function studentFolders(course: string): string[] {
  const all = existsSync(pathOf(course, "")) ? readdirSync(pathOf(course, "")) : [];
  return all
    .filter((folder) => existsSync(pathOf(course, folder, "result.json")))
    .sort((a, b) => a.localeCompare(b, "en"));
}

/** Throws a line that names the file if it is damaged or newer. */
export function readStudent(course: string, folder: string): Student {
  const path = pathOf(course, folder, "decision.json");
  // A shared drive keeps the second of two decisions that were made apart as "decision (1).json".
  const copy = readdirSync(pathOf(course, folder)).find((name) => /^decision.+\.json$/.test(name));
  if (copy) {
    throw new Error(
      `${pathOf(course, folder, copy)}: it may be a shared drive's copy of someone's decision; keep the one that should stand as decision.json, and move the other away`,
    );
  }
  const decisions = existsSync(path) ? readRecord(path, DECISIONS).decisions : [];
  return { folder, marked: readMarked(course, folder), decisions };
}

export function readMarked(course: string, folder: string): Marked {
  return readRecord(pathOf(course, folder, "result.json"), MARKED) as unknown as Marked;
}

/** Reads every student that can be read, and gives a line for each of the others. */
export function readClass(course: string): { students: Student[]; damaged: string[] } {
  const [students, damaged]: [Student[], string[]] = [[], []];
  for (const folder of studentFolders(course)) {
    try {
      students.push(readStudent(course, folder));
    } catch (error) {
      damaged.push((error as Error).message);
    }
  }
  return { students, damaged };
}

export function saveMarked(course: string, folder: string, marked: Marked): void {
  save(pathOf(course, folder, "result.json"), recordText(marked));
  removeLostDrafts(pathOf(course, folder));
}

/** Adds the decision that `next` makes, which it makes again if someone else's comes between. */
export async function addDecision(
  course: string,
  folder: string,
  next: (student: Student) => Decision,
): Promise<Student> {
  let decided!: Student;
  await update(pathOf(course, folder, "decision.json"), () => {
    const student = readStudent(course, folder);
    decided = { ...student, decisions: [...student.decisions, next(student)] };
    return recordText({ decisions: decided.decisions });
  });
  return decided;
}

function recordText(record: object): string {
  return `${JSON.stringify({ format: FORMAT, ...record }, null, 1)}\n`;
}

function readRecord<Schema extends v.GenericSchema>(
  path: string,
  schema: Schema,
): v.InferOutput<Schema> {
  return naming(path, () => {
    let data;
    try {
      data = JSON.parse(readText(path));
    } catch {
      // It is reported below.
    }
    if (data?.format > FORMAT)
      throw new Error(
        `it is in format ${Number(data.format)}, which needs a later version of snakes`,
      );
    if (data?.format === FORMAT && v.is(schema, data)) return data;
    throw new Error("it is damaged, and has been left as it is; mend it, restore it or remove it");
  });
}
