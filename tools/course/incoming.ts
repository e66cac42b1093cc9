// Reads the paths given to `grade` into uploads, without saving them.

import { basename, resolve } from "node:path";
import { hash } from "../hash";
import { groupBy } from "../lists";
import { findAtEach, type FoundAtPath } from "../lms/download/find";
import type { Stray } from "../lms/download/submission";
import { normalizedName } from "./identity/senders";
import type { ClassList } from "./record/classList";
import type { Reading } from "./record/reading";
import { type SavedUpload, summaryOf, toSaved, type UploadRecord } from "./record/uploads";
import { codeHash, uploadHash } from "./work/hashes";
import { readSources } from "./work/read";

type Facts = Omit<UploadRecord, "id" | "sources">;

/** The uploads of one submission. */
interface Read {
  readonly name: string;
  readonly path?: string;
  readonly records: Omit<UploadRecord, "id">[];
  readonly code: string;
}

/** The arguments of one `grade` command, with the uploads and the stray files found at its paths. */
export interface Incoming extends Reading {
  readonly uploads: readonly SavedUpload[];
  readonly strays: readonly Stray[];
}

/** The class list, which is empty without a course, is used to recognise a folder that is one student's. */
export async function readIncoming(
  reading: Reading,
  { students, index }: ClassList,
): Promise<Incoming> {
  const isStudent = (name: string): boolean =>
    index.matches(name).some((one) => !("senders" in one) || !(one.isAside || one.question));
  const found = await findAtEach(reading.paths, { ...reading, isStudent });
  // Use a time later than every saved upload's, even if someone's clock was wrong.
  const time = students
    .flatMap(({ uploads }) => uploads)
    .reduce((latest, { arrived }) => Math.max(latest, arrived + 1), Date.now());
  const strays = found.flatMap((one) => one.strays);
  return { ...reading, strays, uploads: await uploadsIn(found, time) };
}

/** Each path gets an arrival time one millisecond after the last, starting at `time`. */
async function uploadsIn(found: readonly FoundAtPath[], time: number): Promise<SavedUpload[]> {
  const all: Read[] = [];
  for (const [i, { path: given, submissions }] of found.entries()) {
    const arrival = {
      received: new Date(time + i).toISOString(),
      from: basename(resolve(given)),
    };
    for (const { uploads, ...sender } of submissions) {
      const [records, codes]: [Read["records"], string[]] = [[], []];
      for (const upload of uploads) {
        const { origin, rank, late } = upload;
        const sources = await readSources(upload);
        const fingerprint = uploadHash(sources);
        records.push({
          ...arrival,
          ...sender,
          origin,
          rank,
          late,
          fingerprint,
          sources: toSaved(sources),
        });
        codes.push(codeHash(sources));
      }
      all.push({ ...sender, records, code: codes.join() });
    }
  }
  const namesakes = pathsOfNamesakes(all.filter(({ path }) => path));
  return all.flatMap((one) =>
    one.records.map((facts) => {
      const apart = namesakes.has(one) ? { path: namesakes.get(one), hasNamesake: true } : {};
      const record = {
        id: hash([placeOf(facts), contentOf(facts), apart.path]),
        ...facts,
        ...apart,
      };
      return summaryOf(record, () => record);
    }),
  );
}

/** A key for where an upload came from: its sender, and its date in the LMS or else the path that was marked. */
export function placeOf({ name, origin, rank, from }: Facts): string {
  const where = origin?.folder ?? (rank === undefined && from);
  return JSON.stringify([normalizedName(name), origin?.system, origin?.id, where, rank]);
}

export function contentOf({ fingerprint, late }: Facts): string {
  return `${fingerprint} ${!!late}`;
}

/** Finds folders that share a name but hold different code, and gives each a unique path. */
function pathsOfNamesakes(folders: readonly Read[]): Map<Read, string> {
  const namesakes = [...groupBy(folders, ({ name }) => normalizedName(name)).values()]
    .filter((same) => new Set(same.map(({ code }) => code)).size > 1)
    .flat();
  const paths = [...groupBy(namesakes, ({ path }) => normalizedName(path!)).values()].flatMap(
    (same) =>
      same.map((one, i) => [one, same.length > 1 ? `${one.path} (${i + 1})` : one.path!] as const),
  );
  return new Map(paths);
}
