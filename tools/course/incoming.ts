// Reads what some paths hold as uploads, which a course may then keep.

import { basename, resolve } from "node:path";
import { hash } from "../hash";
import { groupBy } from "../lists";
import type { FoundAtPath } from "../lms/download/find";
import { folded } from "./identity/senders";
import { type SavedUpload, summaryOf, toSaved, type UploadRecord } from "./record/uploads";
import { readSources } from "./work/read";
import { codeIn, fingerprintOf } from "./work/standing";

type Facts = Omit<UploadRecord, "id" | "sources">;

/** One student's part of one path. */
interface Read {
  readonly name: string;
  readonly path?: string;
  readonly records: Omit<UploadRecord, "id">[];
  readonly code: string;
}

/** The paths count as having arrived one after another, from `time` on. */
export async function readIncoming(
  found: readonly FoundAtPath[],
  time: number,
): Promise<SavedUpload[]> {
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
        const fingerprint = fingerprintOf(sources);
        records.push({
          ...arrival,
          ...sender,
          origin,
          rank,
          late,
          fingerprint,
          sources: toSaved(sources),
        });
        codes.push(codeIn(sources));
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

/** Names the sender and, where no date tells one marking from another, the path that was marked. */
export function placeOf({ name, origin, rank, from }: Facts): string {
  const where = origin?.folder ?? (rank === undefined && from);
  return JSON.stringify([folded(name), origin?.system, origin?.id, where, rank]);
}

export function contentOf({ fingerprint, late }: Facts): string {
  return `${fingerprint} ${!!late}`;
}

/** Gives a path of its own to each folder whose name also holds other work. */
function pathsOfNamesakes(folders: readonly Read[]): Map<Read, string> {
  const namesakes = [...groupBy(folders, ({ name }) => folded(name)).values()]
    .filter((same) => new Set(same.map(({ code }) => code)).size > 1)
    .flat();
  const paths = [...groupBy(namesakes, ({ path }) => folded(path!)).values()].flatMap((same) =>
    same.map((one, i) => [one, same.length > 1 ? `${one.path} (${i + 1})` : one.path!] as const),
  );
  return new Map(paths);
}
