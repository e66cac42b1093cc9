// Merges a student's uploads, so that a file missing from the latest is taken from an earlier one.

import { listed } from "../../lists";
import { type Role, ROLES } from "../../marker/run/child/protocol";
import { isSource, lacksFile, roleOf, stem } from "../../marker/sources";
import type { WorkFiles } from "./files";

const MOST_NAMED = 5;

/** The uploads are given oldest first. */
export function merged(uploads: readonly WorkFiles[]): WorkFiles {
  return uploads
    .map(withoutOldCopies)
    .reduceRight((later, earlier) => mergeUploads(later, earlier));
}

/** Drops the older copies of a file, which an upload has if two downloads were unzipped into one folder. */
function withoutOldCopies(sources: WorkFiles): WorkFiles {
  const files = [...sources.files].filter(([path]) => {
    const role = roleOf(path);
    return !(role && (sources.ranks[path] ?? NaN) < rankOf(sources, role));
  });
  return { ...sources, files: new Map(files) };
}

function rankOf({ roles, ranks }: WorkFiles, role: Role): number {
  return ranks[roles[role]!] ?? NaN;
}

/** Gives later work the files that it lacks, or has only older copies of, from an earlier upload. */
function mergeUploads(later: WorkFiles, earlier: WorkFiles): WorkFiles {
  const taken = ROLES.filter(
    (role) =>
      earlier.roles[role] && (!later.roles[role] || rankOf(earlier, role) > rankOf(later, role)),
  );
  if (taken.length === 0 && !lacksFile(later)) return later;

  const replaced = new Set(taken.map(stem));
  const own = [...later.files].filter(([path]) => !isSource(path) || !replaced.has(stem(path)));
  const sent = own.map(([path]) => path).filter(isSource);
  const stems = new Set(sent.map(stem));
  const kept = [...earlier.files].filter(([path]) => !isSource(path) || !stems.has(stem(path)));
  const roles = { ...later.roles };
  for (const role of taken) roles[role] = earlier.roles[role];

  const has = [...sent, ...later.others].slice(0, MOST_NAMED);
  const names = listed(taken.map((role) => `${role}.ts`));
  const took = `took ${names} from an earlier upload${has.length > 0 ? `; the latest has ${listed(has)}` : ""}`;
  // An unopened archive may hold the real work, unless one of the three files was handed in after it.
  const isHidden = isPacked(later) || (isPacked(earlier) && !ROLES.some((r) => later.roles[r]));
  const isInDoubt = lacksFile({ roles }) && !(later.isMarkable && earlier.isMarkable);
  return {
    files: new Map([...kept, ...own]),
    roles,
    ranks: Object.fromEntries([...ranksOf(kept, earlier), ...ranksOf(own, later)]),
    isMarkable: !isHidden && !isInDoubt,
    notes: later.notes,
    unopened: [...new Set([...later.unopened, ...earlier.unopened])],
    packed: isHidden ? (later.packed ?? earlier.packed) : undefined,
    doubts: taken.length > 0 && !isHidden ? [...later.doubts, took] : later.doubts,
    others: later.others,
    provided: later.provided ?? earlier.provided,
  };
}

function ranksOf(files: [string, string][], { ranks }: WorkFiles): [string, number][] {
  return files.flatMap(([path]) => (ranks[path] ? [[path, ranks[path]]] : []));
}

function isPacked({ isMarkable, packed }: WorkFiles): boolean {
  return !isMarkable && packed !== undefined;
}
