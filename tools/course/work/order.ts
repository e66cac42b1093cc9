// The order of one student's uploads: the LMS's own where it has one, and otherwise that of arrival.

import { groupBy } from "../../lists";
import type { Upload } from "../../lms/download/submission";
import type { Origin } from "../../lms/system";

/** The facts by which uploads are ordered. */
export interface UploadFacts extends Pick<Upload, "origin" | "rank" | "late"> {
  readonly id: string;
  /** When it reached the course, or 0 if that is not known. Uploads that came together have the same time. */
  readonly arrived: number;
  /** The name of the path that was marked, and where a plain folder was in it. */
  readonly from?: string;
  readonly path?: string;
  /** The `uploadHash` of its files. */
  readonly fingerprint: string;
  /** True if it may be older than uploads that arrived before it. */
  readonly isUnordered?: boolean;
}

/** Sorts uploads, oldest first. Each inner list holds the repeats of one upload that was marked several times. */
export function inOrder<Facts extends UploadFacts>(uploads: readonly Facts[]): Facts[][] {
  const keyOf = (one: Facts): string => {
    const repeat = one.rank === undefined && one.isUnordered && one.id;
    return `${one.origin?.system} ${one.fingerprint} ${one.rank} ${repeat}`;
  };
  const byArrival = uploads.toSorted((a, b) => a.arrived - b.arrived);
  const distinct = [...groupBy(byArrival, keyOf).values()].map((all) => ({ ...all[0]!, all }));
  // If the LMS ranks it below an upload that arrived earlier, sort it before that one.
  const timed = distinct.map((one) => {
    const later = distinct.filter((other) => isSameSystem(one, other) && other.rank! > one.rank!);
    return { ...one, existed: Math.min(one.arrived, ...later.map(({ arrived }) => arrived)) };
  });
  timed.sort(
    (a, b) =>
      a.existed - b.existed ||
      // This only keeps the uploads' numbers stable. A person is still asked which is later.
      Number(!a.origin) - Number(!b.origin) ||
      (a.rank ?? -1) - (b.rank ?? -1) ||
      a.arrived - b.arrived ||
      a.fingerprint.localeCompare(b.fingerprint),
  );
  return timed.map(({ all }) => all);
}

/** Says why `inOrder` may be wrong to put `latest` after `earlier`, if it may be. */
export function doubtOnOrder(latest: UploadFacts, earlier: UploadFacts): string | undefined {
  if (!isSameSystem(latest, earlier)) return "one did not come through the same LMS as the other";
  if (latest.rank! > earlier.rank!) return undefined;
  if (latest.arrived === earlier.arrived) return "they came together";
  if (latest.isUnordered) return "the one that you marked last may be an older version";
  const isOneDated = (latest.rank === undefined) !== (earlier.rank === undefined);
  return latest.origin && isOneDated ? "only one of them has a date" : undefined;
}

/** Returns the student's latest upload from an LMS, preferring one that has files. */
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
