// Marks into a course: keeps each student's work and result, and skips what has not changed.

import { existsSync } from "node:fs";
import { posix } from "node:path";
import { markingRules } from "../grader/assignment";
import { readSources, type Sources } from "../grader/collect/sources";
import type { Submission } from "../grader/collect/submission";
import type { MarkOptions } from "../grader/mark";
import { isProvided, isReleasedCopy, isStarterFile, providedFiles } from "../grader/provided";
import type { Result } from "../grader/result";
import { ownFile, ownFiles } from "../home";
import { listed } from "../lists";
import { saveFolder } from "../saving";
import { KIT_PROGRAM } from "./kit";
import { nameFor, type Place, placesFor, recordIn } from "./places";
import { hash, type Marked, pathOf, readMarked, saveMarked, studentFolders } from "./records";
import type { Course } from "./settings";
import { testTexts } from "./tests";
import { type Draft, type Upload, uploadOf, withUpload } from "./uploads";

type Mark = (submissions: Submission[], options: MarkOptions) => Promise<unknown>;

interface Kept {
  /** For the submissions that were given, in their order. */
  readonly results: Result[];
  readonly notes: string[];
  readonly isAllSaved: boolean;
}

const RUNNABLE = {
  compilerOptions: { target: "es2023", module: "commonjs", rootDir: "." },
  "ts-node": { transpileOnly: true },
};

export async function markIntoCourse(
  course: Course & { folder: string },
  submissions: readonly Submission[],
  gate: boolean,
  mark: Mark,
): Promise<Kept> {
  const marker = `${settingsOf(course)} ${hash([gate, [KIT_PROGRAM, ...ownFiles("dist/marker")].map(ownFile)])}`;
  const places = studentFolders(course.folder).map((folder): Place => ({
    folder,
    marked: attempt(() => readMarked(course.folder, folder)),
  }));
  const uploads: Upload[] = [];
  for (const one of submissions) uploads.push(uploadOf(one, await readSources(one)));
  const chosen = placesFor(uploads, places);
  const results = new Map<Place, Result>();
  const [notes, added, replaced]: [string[], string[], string[]] = [[], [], []];
  const todo = new Map<Submission, { place: Place; draft: Draft }>();

  for (const place of new Set([...chosen.keys(), ...places])) {
    const upload = chosen.get(place);
    const old = recordIn(place);
    if (place.marked instanceof Error) notes.push(place.marked.message);
    const { draft, why } = upload ? withUpload(old, upload) : { draft: old, why: undefined };
    if (!draft) continue;
    if (why) notes.push(`${old!.result.id}: ${why}`);
    if (old && old.work !== draft.work) replaced.push(old.result.id);
    if (!place.marked && places.length > 0) added.push(nameFor(upload!, place));
    const isFresh =
      old?.input === draft.input &&
      old.marker === marker &&
      existsSync(pathOf(course.folder, place.folder, "work"));
    if (isFresh && !old.result.mayVary) results.set(place, old.result);
    else {
      // A name changes when blind marking ends.
      const isRenamed = !old || old.origin?.name !== draft.origin?.name;
      const id = isRenamed ? nameFor(upload!, place) : old.result.id;
      todo.set({ id, lmsId: draft.origin?.id, late: draft.late, entries: [] }, { place, draft });
    }
  }

  const onMarked = (result: Result, submission: Submission): void => {
    const { place, draft } = todo.get(submission)!;
    results.set(place, result);
    if (place.marked instanceof Error) return;
    const failure = attempt(() => saveStudent(course, place.folder, { ...draft, marker, result }));
    if (failure)
      notes.push(
        `${pathOf(course.folder, place.folder)}: it could not be written: ${failure.message}`,
      );
    place.marked = failure ?? undefined;
  };
  const read = async (submission: Submission): Promise<Sources> => {
    const { sources } = todo.get(submission)!.draft;
    return { ...sources, files: new Map(Object.entries(sources.files)) };
  };
  if (todo.size > 0) await mark([...todo.keys()], { read, onMarked });
  if (added.length > 0) notes.push(`new to the course: ${listed(added)}`);
  if (replaced.length > 0) notes.push(`other work has replaced that of ${listed(replaced)}`);
  notes.push(
    `${course.folder} has ${results.size} student${results.size === 1 ? "" : "s"}: ${todo.size} marked now, and ${results.size - todo.size} unchanged`,
  );
  const isAllSaved = ![...places, ...chosen.keys()].some(({ marked }) => marked instanceof Error);
  return { results: [...chosen.keys()].map((place) => results.get(place)!), notes, isAllSaved };
}

/** The fingerprint of all in a course that decides a mark. A record's `marker` starts with it. */
export function settingsOf(course: Course): string {
  return hash([
    ...Object.values(markingRules(course)),
    course.marks.tests > 0 && testTexts(course),
  ]);
}

/** result.json comes last, so that a run that is killed leaves the student to be done again. */
function saveStudent(course: Course & { folder: string }, folder: string, marked: Marked): void {
  saveFolder(pathOf(course.folder, folder, "work"), workFiles(course, marked.sources));
  saveMarked(course.folder, folder, marked);
}

/** The student's files with their names repaired, and what else it takes to run them. */
function workFiles(
  { boardText }: Course,
  { files, roles }: Marked["sources"],
): Map<string, string> {
  const home = posix.dirname(roles.SLGame ?? "");
  const isOwn = (path: string, text: string): boolean =>
    !isProvided(path) || isReleasedCopy(text) || !/\b(boardData|class SLBoard)\b/.test(text);
  const beside = Object.entries(files)
    .filter(([path, text]) => isOwn(path, text) && !Object.values(roles).includes(path))
    .map(
      ([path, text]) =>
        [path.startsWith(`${home}/`) ? path.slice(home.length + 1) : path, text] as const,
    )
    .filter(([path]) => !isStarterFile(path));
  return new Map([
    ...providedFiles().map((path) => [path, ownFile(path)] as const),
    ["boardConfig.txt", boardText],
    ["tsconfig.json", JSON.stringify(RUNNABLE)],
    ...beside,
    ...Object.entries(roles).map(([role, path]) => [`${role}.ts`, files[path]!] as const),
  ]);
}

function attempt<T>(work: () => T): T | Error {
  try {
    return work();
  } catch (error) {
    return error as Error;
  }
}
