// The order of one student's uploads: the LMS's own where it has one, and otherwise that of arrival.

import { groupBy } from "../../lists";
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
    const repeat = one.rank === undefined && one.isUnordered && one.id;
    return `${one.origin?.system} ${one.fingerprint} ${one.rank} ${repeat}`;
  };
  const byArrival = uploads.toSorted((a, b) => a.arrived - b.arrived);
  const distinct = [...groupBy(byArrival, keyOf).values()].map((all) => ({ ...all[0]!, all }));
  // An upload that arrives after one that outranks it existed by that time.
  const timed = distinct.map((one) => {
    const later = distinct.filter((other) => isSameSystem(one, other) && other.rank! > one.rank!);
    return { ...one, existed: Math.min(one.arrived, ...later.map(({ arrived }) => arrived)) };
  });
  timed.sort(
    (a, b) =>
      a.existed - b.existed ||
      // Only so that uploads keep their numbers: `doubtOnOrder` does not believe it.
      Number(!a.origin) - Number(!b.origin) ||
      (a.rank ?? -1) - (b.rank ?? -1) ||
      a.arrived - b.arrived ||
      a.fingerprint.localeCompare(b.fingerprint),
  );
  return timed.map(({ all }) => all);
}

/** Says why one upload may not be later than another, though `inOrder` puts it so. */
export function doubtOnOrder(latest: UploadFacts, earlier: UploadFacts): string | undefined {
  if (!isSameSystem(latest, earlier)) return "they were handed in by different routes";
  if (latest.rank! > earlier.rank!) return undefined;
  if (latest.arrived === earlier.arrived) return "they came together";
  if (latest.isUnordered) return "the one that came last may be old work";
  const isOneDated = (latest.rank === undefined) !== (earlier.rank === undefined);
  return latest.origin && isOneDated ? "only one of them has a date" : undefined;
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
