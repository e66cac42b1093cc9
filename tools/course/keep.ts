// Marks into a course: keeps each student's work and result, and skips what has not changed.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { markingRules } from "../grader/assignment";
import { readSources, type Sources } from "../grader/collect/sources";
import type { Submission } from "../grader/collect/submission";
import type { MarkOptions } from "../grader/mark";
import { isProvided, isReleasedCopy, isStarterFile, providedFiles } from "../grader/provided";
import type { Result } from "../grader/result";
import { ownFile, ownFiles } from "../home";
import { freeName, saveFolder } from "../saving";
import { KIT_PROGRAM } from "./kit";
import { type Marked, ownCode, pathOf, readMarked, saveMarked, studentFolders } from "./records";
import type { Course } from "./settings";
import { testTexts } from "./tests";

type Mark = (submissions: Submission[], options: MarkOptions) => Promise<unknown>;

/** A student's place in the course. `marked` is an error if their result.json cannot be read. */
interface Place {
  readonly folder: string;
  marked?: Marked | Error;
}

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
  const chosen = placesFor(submissions, places);
  const results = new Map<Place, Result>();
  const notes: string[] = [];
  const todo = new Map<Submission, { place: Place; draft: Omit<Marked, "result"> }>();

  for (const place of new Set([...chosen.keys(), ...places])) {
    const submission = chosen.get(place);
    const old = place.marked instanceof Error ? undefined : place.marked;
    if (place.marked instanceof Error) notes.push(place.marked.message);
    const reason = submission && old && whyKeep(old, submission);
    if (reason) notes.push(`${old.result.id}: ${reason}`);
    const draft =
      submission && !reason ? recordOf(submission, await readSources(submission), old) : old;
    if (!draft) continue;
    const isFresh =
      old?.input === draft.input &&
      old.marker === marker &&
      existsSync(pathOf(course.folder, place.folder, "work"));
    if (isFresh && !old.result.mayVary) results.set(place, old.result);
    else {
      // A name changes when blind marking ends.
      const isRenamed = !old || (old.origin && old.origin.name !== draft.origin?.name);
      const id = isRenamed ? nameFor(submission!, place) : old.result.id;
      todo.set(
        { id, lmsId: draft.origin?.id, late: draft.late, entries: [] },
        { place, draft: { ...draft, marker } },
      );
    }
  }

  const onMarked = (result: Result, submission: Submission): void => {
    const { place, draft } = todo.get(submission)!;
    results.set(place, result);
    if (place.marked instanceof Error) return;
    const failure = attempt(() => saveStudent(course, place.folder, { ...draft, result }));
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
  notes.push(
    `${course.folder} has ${results.size} students: ${todo.size} marked now, and ${results.size - todo.size} unchanged`,
  );
  const isAllSaved = ![...places, ...chosen.keys()].some(({ marked }) => marked instanceof Error);
  return { results: [...chosen.keys()].map((place) => results.get(place)!), notes, isAllSaved };
}

/** A download from before the one that is kept must not undo a resubmission. */
function whyKeep(old: Marked, { origin, entries, instead }: Submission): string | undefined {
  if (instead && entries.length === 0 && old.result.status === "marked")
    return `kept the files that the course has, though in this download they ${instead}`;
  const isOlder = (origin?.latest ?? Infinity) < (old.origin?.latest ?? 0);
  return isOlder ? "kept the later work that the course already has" : undefined;
}

/** A student is known by the LMS's id, else by name. A new one gets a folder that nobody has. */
function placesFor(submissions: readonly Submission[], places: Place[]): Map<Place, Submission> {
  const taken = new Set(places.map(({ folder }) => folder.toLowerCase()));
  const known = (place: Place): Marked | undefined =>
    place.marked instanceof Error ? undefined : place.marked;
  const keyOf = ({ origin }: Pick<Marked, "origin"> = {}): string | undefined =>
    origin?.id && `${origin.system} ${origin.id}`;
  const byId = new Map(places.map((place) => [keyOf(known(place)), place]));
  // When anonymous marking ends, Canvas gives other ids, but the same attachments.
  for (const place of places) {
    const origin = known(place)?.origin;
    if (origin?.name !== `anon_${origin?.id}` || !origin.latest) continue;
    const named = submissions.find(
      (one) => one.origin?.system === origin.system && one.origin.latest === origin.latest,
    );
    if (named && !byId.has(keyOf(named))) byId.set(keyOf(named), place);
  }
  const byName = new Map(places.map((place) => [known(place)?.result.id ?? place.folder, place]));
  const own = new Set(submissions.map((one) => keyOf(one) && byId.get(keyOf(one))));
  const chosen = new Map<Place, Submission>();
  for (const submission of submissions) {
    const named = byName.get(submission.id);
    const isSame = named && !own.has(named) && !(keyOf(submission) && keyOf(known(named)));
    const found =
      (keyOf(submission) && byId.get(keyOf(submission))) || (isSame ? named : undefined);
    const name =
      named && submission.lmsId ? `${submission.id} (${submission.lmsId})` : submission.id;
    chosen.set(found && !chosen.has(found) ? found : { folder: freeName(name, taken) }, submission);
  }
  return chosen;
}

/** A second student of one name is shown by their folder's name, which tells them apart. */
function nameFor({ id, lmsId }: Submission, { folder }: Place): string {
  return lmsId && folder.endsWith(`(${lmsId})`) && !id.endsWith(`(${lmsId})`)
    ? `${id} (${lmsId})`
    : id;
}

function recordOf(
  { origin, late }: Submission,
  all: Sources,
  old: Marked | undefined,
): Omit<Marked, "result"> {
  const files = [...all.files].sort(([a], [b]) => (a < b ? -1 : 1));
  const sources = { ...all, files: Object.fromEntries(files) };
  // The same files, uploaded again under other names, are the same work.
  const texts = ownCode(sources).map((path) => sources.files[path]!.replaceAll("\r\n", "\n"));
  const work = hash([texts.sort(), all.isMarkable || [all.unopened, origin?.latest]]);
  const kept = origin ?? old?.origin;
  return { origin: kept, late, work, input: hash([sources, kept, late]), marker: "", sources };
}

/** The fingerprint of all in a course that decides a mark. A record's `marker` starts with it. */
export function settingsOf(course: Course): string {
  return hash([
    ...Object.values(markingRules(course)),
    course.marks.tests > 0 && testTexts(course),
  ]);
}

function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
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
