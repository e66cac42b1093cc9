// Copies into a course the uploads that it does not have yet.

import { hash } from "../hash";
import { groupBy, listed } from "../lists";
import type { FoundAtPath } from "../lms/download/find";
import { shownName } from "./identity/lookUp";
import { readRoster } from "./identity/roster";
import { bySaving } from "./identity/senders";
import { contentOf, placeOf, readIncoming } from "./incoming";
import { isReplacedBy } from "./migration/migrate";
import { classListOf, type Member, readFolders } from "./record/classList";
import { fromSaved, type SavedUpload, saveUpload, type UploadRecord } from "./record/uploads";
import { workOf } from "./record/work";
import { inOrder } from "./work/order";
import { codeIn } from "./work/standing";

export interface Added {
  /** The ids of all the uploads that were given, whether new or not. */
  readonly ids: ReadonlySet<string>;
  readonly notes: string[];
}

export async function addUploads(course: string, found: readonly FoundAtPath[]): Promise<Added> {
  const folders = readFolders(course);
  const saved = folders.flatMap(({ uploads }) => uploads).sort(bySaving);
  // Later than every upload so far, even if someone's clock is wrong.
  const time = Math.max(Date.now(), (Date.parse(saved.at(-1)?.received ?? "") || 0) + 1);
  const incoming = await readIncoming(found, time);
  const known = markedBefore(saved, incoming);
  const ids = new Set([...known.values()].map(({ id }) => id));
  const fresh = incoming.filter((upload) => !known.has(upload));

  const [added, replaced, kept]: [string[], string[], string[]] = [[], [], []];
  for (const member of classListOf(folders, readRoster(course), fresh).members) {
    const before = member.uploads.filter(({ folder }) => folder !== undefined);
    const after = [...before];
    for (const upload of member.uploads.filter(({ folder }) => folder === undefined)) {
      after.push(saveUpload(course, member.folder, placed(upload.read(), after, member)));
      ids.add(after.at(-1)!.id);
    }
    const given = after.filter(({ id }) => ids.has(id));
    if (given.length === 0 || member.isAside || member.question || isDamaged(member)) continue;
    if (before.length === 0 && saved.length > 0) added.push(shownName(member));
    if (before.length === 0 || after.length === 1) continue;
    const now = workOf(after, member.answers);
    const differs = (uploads: SavedUpload[], answers = member.answers): boolean =>
      codeIn(workOf(uploads, answers).sources) !== codeIn(now.sources);
    if (now.question) continue;
    if (differs(before)) replaced.push(shownName(member));
    else if (!now.latest.some((id) => ids.has(id)) && differs(given, []))
      kept.push(shownName(member));
  }
  const notes = [
    added.length > 0 && `new to the course: ${listed(added)}`,
    replaced.length > 0 && `other work has replaced that of ${listed(replaced)}`,
    kept.length > 0 &&
      `kept the work that stands for ${listed(kept)}; to change it, use snakes settle with --work`,
  ];
  return { ids, notes: notes.filter((note) => note !== false) };
}

/** Pairs each upload that is the same as when its path was last marked with the one that was saved then. */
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

/** Adds to an upload what the student's others show of its place among them. */
function placed(
  record: UploadRecord,
  others: readonly SavedUpload[],
  member: Member,
): UploadRecord {
  if (others.length === 0 || isDamaged(member)) return record;
  if (others.some((other) => isReplacedBy(other, record))) return { ...record, isReplaced: true };
  const sources = fromSaved(record.sources);
  if (Object.keys(sources.roles).length === 0 && !sources.packed) return record;
  const isSame = (other: SavedUpload): boolean =>
    codeIn(fromSaved(other.read().sources)) === codeIn(sources);
  const latest = inOrder(others).at(-1)![0]!;
  if (isSame(latest) || !others.some(isSame)) return record;
  if (codeIn(workOf(others, member.answers).sources) === codeIn(sources)) return record;
  // Files that were replaced have come again: from an old folder, or because the student went back.
  return { ...record, id: hash([record.id, latest.id]), isUnordered: true };
}

function isDamaged({ folders }: Member): boolean {
  return folders.some(({ damage }) => damage);
}
