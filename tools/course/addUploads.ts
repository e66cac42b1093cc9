// Copies into a course the uploads that it does not have yet.

import { hash } from "../hash";
import { groupBy, listed } from "../lists";
import { readRoster } from "./identity/roster";
import { byTimeSaved } from "./identity/senders";
import { shownName } from "./identity/studentIndex";
import { contentOf, placeOf } from "./incoming";
import { isReplacedBy } from "./migration/migrate";
import { classListOf, readFolders, type Student } from "./record/classList";
import { fromSaved, type SavedUpload, saveUpload, type UploadRecord } from "./record/uploads";
import { workOf } from "./record/work";
import { codeHash } from "./work/hashes";
import { inOrder } from "./work/order";

export interface Added {
  /** The ids of all the uploads that were given, whether new or not. */
  readonly ids: ReadonlySet<string>;
  readonly notes: string[];
}

export function addUploads(course: string, incoming: readonly SavedUpload[]): Added {
  const folders = readFolders(course);
  const saved = folders.flatMap(({ uploads }) => uploads).sort(byTimeSaved);
  const known = markedBefore(saved, incoming);
  const ids = new Set([...known.values()].map(({ id }) => id));
  const fresh = incoming.filter((upload) => !known.has(upload));

  const [added, replaced, kept]: [string[], string[], string[]] = [[], [], []];
  for (const student of classListOf(folders, readRoster(course), fresh).students) {
    const before = student.uploads.filter(({ folder }) => folder !== undefined);
    const after = [...before];
    for (const upload of student.uploads.filter(({ folder }) => folder === undefined)) {
      after.push(saveUpload(course, student.folder, placed(upload.read(), after, student)));
      ids.add(after.at(-1)!.id);
    }
    const given = after.filter(({ id }) => ids.has(id));
    if (given.length === 0 || student.isAside || student.question || isDamaged(student)) continue;
    if (before.length === 0 && saved.length > 0) added.push(shownName(student));
    if (before.length === 0 || after.length === 1) continue;
    const now = workOf(after, student.answers);
    const differs = (uploads: SavedUpload[], answers = student.answers): boolean =>
      codeHash(workOf(uploads, answers).sources) !== codeHash(now.sources);
    if (now.question) continue;
    if (differs(before)) replaced.push(shownName(student));
    else if (!now.latest.some((id) => ids.has(id)) && differs(given, []))
      kept.push(shownName(student));
  }
  const notes = [
    added.length > 0 && `new to the course: ${listed(added)}`,
    replaced.length > 0 && `new work has replaced the earlier work of ${listed(replaced)}`,
    kept.length > 0 &&
      `kept the current work of ${listed(kept)}, not the older files that you gave; to use those, run snakes settle with --work`,
  ];
  return { ids, notes: notes.filter((note) => note !== false) };
}

/** Finds the incoming uploads that the course already has, and maps each to its saved copy. */
function markedBefore(
  saved: readonly SavedUpload[],
  incoming: readonly SavedUpload[],
): Map<SavedUpload, SavedUpload> {
  const places = groupBy(saved, placeOf);
  const pairs = incoming.flatMap((upload) => {
    const all = places.get(placeOf(upload)) ?? [];
    const isCurrent = (one: SavedUpload): boolean =>
      one.rank !== undefined || one === all.findLast(({ path }) => path === one.path);
    const same = all.findLast((one) => contentOf(one) === contentOf(upload) && isCurrent(one));
    return same ? [[upload, same] as const] : [];
  });
  return new Map(pairs);
}

/** Flags a new upload that may be older than the student's others, although it arrived after them. */
function placed(
  record: UploadRecord,
  others: readonly SavedUpload[],
  student: Student,
): UploadRecord {
  if (others.length === 0 || isDamaged(student)) return record;
  if (others.some((other) => isReplacedBy(other, record))) return { ...record, isReplaced: true };
  const sources = fromSaved(record.sources);
  if (Object.keys(sources.roles).length === 0 && !sources.packed) return record;
  const isSame = (other: SavedUpload): boolean =>
    codeHash(fromSaved(other.read().sources)) === codeHash(sources);
  const latest = inOrder(others).at(-1)![0]!;
  if (isSame(latest) || !others.some(isSame)) return record;
  if (codeHash(workOf(others, student.answers).sources) === codeHash(sources)) return record;
  // This code was marked before and later replaced. Either an old folder was marked again, or the student
  // went back to it.
  return { ...record, id: hash([record.id, latest.id]), isUnordered: true };
}

function isDamaged({ folders }: Student): boolean {
  return folders.some(({ damage }) => damage);
}
