// The order of one student's uploads: the LMS's own where it has one, and otherwise that of arrival.

import { groupBy } from "../../lists";
import { onLocalClock } from "../../lms/dates";
import type { Upload } from "../../lms/download/submission";
import type { Origin } from "../../lms/system";

/** What places an upload among a student's others. */
export interface UploadFacts extends Pick<Upload, "origin" | "rank" | "late"> {
  readonly id: string;
  /** When it reached the course, or 0 if that is not known. Uploads that came together have the same time. */
  readonly arrived: number;
  /** The name of the path that was marked, and where a plain folder was in it. */
  readonly from?: string;
  readonly path?: string;
  /** The same for the same files, whatever their line ends. */
  readonly fingerprint: string;
  /** Whether its arrival says nothing of its age, as when files that were replaced arrive again. */
  readonly isUnordered?: boolean;
}

/** Puts uploads in order, oldest first. Each list holds all the times that one upload was marked. */
export function inOrder<Facts extends UploadFacts>(uploads: readonly Facts[]): Facts[][] {
  const keyOf = (one: Facts): string => {
    const rank = rankOf(one, uploads);
    const repeat = rank === undefined && one.isUnordered && one.id;
    return `${one.origin?.system} ${one.fingerprint} ${rank} ${repeat}`;
  };
  const byArrival = uploads.toSorted((a, b) => a.arrived - b.arrived);
  const distinct = [...groupBy(byArrival, keyOf).values()].map((all) => ({
    ...all[0]!,
    rank: rankOf(all[0]!, uploads),
    all,
  }));
  // An upload that arrives after one that outranks it existed by that time.
  const timed = distinct.map((one) => {
    const later = distinct.filter((other) => isSameSystem(one, other) && other.rank! > one.rank!);
    return { ...one, existed: Math.min(one.arrived, ...later.map(({ arrived }) => arrived)) };
  });
  timed.sort(
    (a, b) =>
      a.existed - b.existed ||
      // A folder that someone has put beside a download is later than the download.
      Number(!a.origin) - Number(!b.origin) ||
      (a.rank ?? -1) - (b.rank ?? -1) ||
      a.arrived - b.arrived ||
      a.fingerprint.localeCompare(b.fingerprint),
  );
  return timed.map(({ all }) => all);
}

/** Says why one upload may not be later than another, though `inOrder` puts it so. */
export function doubtOnOrder(
  latest: UploadFacts,
  earlier: UploadFacts,
  uploads: readonly UploadFacts[],
): string | undefined {
  const [rank, earlierRank] = [rankOf(latest, uploads), rankOf(earlier, uploads)];
  const isAlike = isSameSystem(latest, earlier);
  if (isAlike && rank! > earlierRank!) return undefined;
  if (isAlike && latest.arrived === earlier.arrived) return "they came together";
  if (latest.isUnordered) return "the one that came last may be old work";
  if (!isAlike || !latest.origin || (rank === undefined) === (earlierRank === undefined))
    return undefined;
  return rank === undefined || isBefore(rank, earlier) ? "only one of them has a date" : undefined;
}

/** Returns the upload that says most about the student's last hand-in to an LMS, if they made one. */
export function latestFromLms<Facts extends UploadFacts>(
  uploads: readonly Facts[],
): (Facts & { origin: Origin }) | undefined {
  const fromLms = inOrder(uploads)
    .flat()
    .filter((one): one is Facts & { origin: Origin } => !!one.origin);
  const last = fromLms.findLast(({ origin }) => origin.latest) ?? fromLms.at(-1);
  return last && isSameSystem(last, fromLms.at(-1)!) ? last : fromLms.at(-1);
}

export function isSameSystem(a: UploadFacts, b: UploadFacts): boolean {
  return a.origin?.system === b.origin?.system;
}

/** A download whose files have lost their times gets the time that the same files have in another. */
function rankOf(upload: UploadFacts, uploads: readonly UploadFacts[]): number | undefined {
  if (upload.rank !== undefined || !upload.origin || upload.isUnordered) return upload.rank;
  const times = uploads
    .filter((other) => isSameSystem(upload, other) && other.fingerprint === upload.fingerprint)
    .flatMap(({ rank }) => (rank !== undefined && isBefore(rank, upload) ? rank : []));
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** Tells whether a time on the LMS's clock may be before an upload's arrival. */
function isBefore(time: number, { arrived }: UploadFacts): boolean {
  return arrived <= 0 || time <= onLocalClock(arrived);
}
