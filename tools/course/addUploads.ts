// Copies into a course the uploads that it does not have yet.

import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { inOrder, openUpload } from "../grader/collect/standing";
import type { Submission } from "../grader/collect/submission";
import { groupBy, listed } from "../lists";
import { backUp } from "../files/save";
import type { Directory } from "./identity/directory";
import { shownName } from "./identity/lookUp";
import { namesakesIn } from "./identity/namesakes";
import { convertedFolders, type Folder, type Member, membersOf } from "./record/classList";
import { studentsPath } from "./record/files";
import { isReplacedBy } from "./record/format1";
import {
  type SavedUpload,
  saveUpload,
  summaryOf,
  toSaved,
  type UploadRecord,
  withId,
} from "./record/uploads";
import { workFingerprint, workOf } from "./record/work";

export interface Added {
  /** The ids of all the uploads that were given, whether new or not. */
  readonly ids: ReadonlySet<string>;
  readonly notes: string[];
}

/** `paths` are where the submissions were found. */
export async function addUploads(
  course: string,
  roster: Directory | undefined,
  submissions: readonly Submission[],
  paths: readonly string[],
): Promise<Added> {
  const folders = convertedFolders(course);
  const incoming = await readIncoming(submissions, paths, nextTime(folders));
  const added: string[] = [];
  const replaced: string[] = [];
  const kept: string[] = [];
  for (const member of membersOf(folders, incoming, roster)) {
    const saved = member.uploads.filter(({ folder }) => folder !== undefined);
    const given = member.uploads.filter(({ folder }) => folder === undefined);
    if (given.length === 0) continue;
    const fresh = newUploads(saved, given).map((record) => store(course, member, record));
    const all = inOrder([...saved, ...fresh]);
    if (saved.length === 0 && folders.length > 0) added.push(shownName(member));
    if (member.folders.some(({ damage }) => damage)) continue;
    if (saved.length === 0) continue;
    if (fresh.length > 0 && isOtherWork(saved, all)) replaced.push(shownName(member));
    else if (isSuperseded(given, all)) kept.push(shownName(member));
  }
  const notes: string[] = [];
  if (added.length > 0) notes.push(`new to the course: ${listed(added)}`);
  if (replaced.length > 0) notes.push(`other work has replaced that of ${listed(replaced)}`);
  if (kept.length > 0) {
    const advice = "to go back, mark a plain folder";
    notes.push(`kept the later work that the course already has from ${listed(kept)}; ${advice}`);
  }
  return { ids: new Set(incoming.map(({ id }) => id)), notes };
}

/** Later than every upload so far, even if someone's clock is wrong. */
function nextTime(folders: readonly Folder[]): number {
  return folders
    .flatMap(({ uploads }) => uploads)
    .reduce((time, { received }) => Math.max(time, (Date.parse(received) || 0) + 1), Date.now());
}

async function readIncoming(
  submissions: readonly Submission[],
  paths: readonly string[],
  time: number,
): Promise<SavedUpload[]> {
  const sent = submissions.flatMap(({ id, name = id, lmsId, section, uploads }) => ({
    // A label that only numbers two folders of one name is all that tells them apart.
    name: lmsId || section ? name : id,
    section: lmsId ? undefined : section,
    pathNumber: uploads[0]!.pathNumber ?? 0,
    lmsId,
    uploads,
  }));
  const plain = groupBy(
    sent.filter(({ lmsId }) => !lmsId),
    ({ pathNumber }) => `${pathNumber}`,
  );
  const namesakes = new Set([...plain.values()].flatMap((all) => [...namesakesIn(all)]));
  const places = paths.map((path) => {
    const stats = statSync(path);
    return {
      from: basename(path),
      downloaded: stats.isFile() ? stats.mtime.toISOString() : undefined,
    };
  });
  const incoming: SavedUpload[] = [];
  for (const one of sent) {
    const received = new Date(time + one.pathNumber).toISOString();
    const { from, downloaded } = places[one.pathNumber]!;
    const hasNamesake = namesakes.has(one) || undefined;
    const sender = {
      received,
      from,
      downloaded,
      name: one.name,
      section: one.section,
      hasNamesake,
    };
    for (const upload of one.uploads) {
      const { origin, rank, late, fingerprint, sources } = await openUpload(upload, time);
      const record = withId({
        ...sender,
        origin,
        rank,
        late,
        fingerprint,
        sources: toSaved(sources),
      });
      incoming.push(summaryOf(record, () => record));
    }
  }
  return incoming;
}

/** An upload is added once. But a plain folder is put back if other work has come after it. */
function newUploads(saved: readonly SavedUpload[], given: readonly SavedUpload[]): UploadRecord[] {
  const ids = new Set(saved.map(({ id }) => id));
  const isPlain = ({ origin, rank }: SavedUpload): boolean => !origin && rank === undefined;
  const lastPlain = given.findLast(isPlain);
  const latest = inOrder([...saved, ...given.filter((upload) => upload !== lastPlain)]).at(-1);
  return given.flatMap((upload) => {
    const copies = saved.filter((one) => isPlain(one) && one.fingerprint === upload.fingerprint);
    const count = Math.max(-1, ...copies.map(({ putBack = 0 }) => putBack));
    const isPutBack =
      upload === lastPlain && count >= 0 && latest!.fingerprint !== upload.fingerprint;
    if (!isPutBack && ids.has(upload.id)) return [];
    const putBack = count + Number(isPutBack);
    return { ...upload.read(), putBack: putBack > 0 ? putBack : undefined };
  });
}

function store(course: string, member: Member, record: UploadRecord): SavedUpload {
  // A result.json in format 1 that cannot be read may be the only copy of some work.
  const result = studentsPath(course, member.folder, "result.json");
  const hasUploads = existsSync(studentsPath(course, member.folder, "uploads"));
  if (!hasUploads && existsSync(result) && member.folders.some(({ damage }) => damage))
    backUp(result);
  const isReplaced = member.uploads.some((first) => isReplacedBy(first, record)) || undefined;
  return saveUpload(course, member.folder, { ...record, isReplaced });
}

function isOtherWork(before: readonly SavedUpload[], after: readonly SavedUpload[]): boolean {
  return workFingerprint(workOf(before)) !== workFingerprint(workOf(after));
}

/** Tells whether the uploads that were given would be other work than that which stands. */
function isSuperseded(given: readonly SavedUpload[], all: readonly SavedUpload[]): boolean {
  const latest = all.at(-1)!;
  const isAmongGiven = given.some(
    ({ fingerprint, rank }) => fingerprint === latest.fingerprint || (rank && rank === latest.rank),
  );
  return !isAmongGiven && isOtherWork(given, all);
}
