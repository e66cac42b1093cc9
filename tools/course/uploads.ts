// Decides what a student's work is, from an upload and what the course has kept of theirs.

import { isSource, stem } from "../grader/collect/names";
import type { Sources } from "../grader/collect/sources";
import type { Submission } from "../grader/collect/submission";
import { ROLES } from "../grader/run/child/protocol";
import { listed } from "../lists";
import { hash, type Marked, ownCode } from "./records";

type Files = Marked["sources"];

/** A submission whose files have been read. */
export interface Upload extends Submission {
  readonly sources: Files;
  readonly fingerprint: string;
}

/** A record that is yet to be marked. */
export type Draft = Omit<Marked, "result" | "marker">;

export function uploadOf(submission: Submission, read: Sources): Upload {
  const sources = { ...read, files: sorted([...read.files]) };
  const fingerprint = hash([
    sources.files,
    read.others.toSorted(),
    read.unopened,
    read.packed,
    submission.origin?.latest,
  ]);
  return { ...submission, sources, fingerprint };
}

/** Returns the record that an upload leads to and, if it is not the work that stands, why. */
export function withUpload(
  old: Marked | undefined,
  upload: Upload,
): { draft: Draft; why?: string } {
  const { sources, fingerprint, late } = upload;
  if (!old)
    return { draft: draftOf({ origin: upload.origin, late, sources, uploads: [fingerprint] }) };
  const why = whyKeep(old, upload);
  if (why) {
    // The name and id change when anonymous marking ends.
    const { system, name, id } = upload.origin ?? old.origin ?? {};
    const origin = system && name ? { ...old.origin, system, name, id } : undefined;
    return {
      why,
      draft: draftOf({
        origin,
        late: old.late,
        uploads: old.uploads,
        sources: madeUp(old.sources, sources),
      }),
    };
  }
  const isSame = fingerprint === old.uploads.at(-1);
  return {
    draft: draftOf({
      origin: upload.origin ?? old.origin,
      late: upload.origin ? late : old.late,
      uploads: [...old.uploads.filter((one) => one !== fingerprint), fingerprint],
      sources: isSame ? old.sources : madeUp(sources, old.sources),
    }),
  };
}

/** A download must not undo a resubmission, nor what someone has unpacked or added by hand. */
function whyKeep(
  old: Marked,
  { origin, entries, instead, sources, fingerprint }: Upload,
): string | undefined {
  if (instead && entries.length === 0 && old.result.status === "marked")
    return `kept the files that the course has, though in this download they ${instead}`;
  const isSameArchive = origin?.latest
    ? origin.latest === old.origin?.latest
    : sources.packed && sources.packed === old.sources.packed;
  if (isSameArchive && old.sources.isMarkable && !sources.isMarkable)
    return "kept the files that were unpacked from this upload";
  const isOlder = (origin?.latest ?? Infinity) < (old.origin?.latest ?? 0);
  const isReplaced = origin && old.uploads.slice(0, -1).includes(fingerprint);
  return isOlder || isReplaced ? "kept the later work that the course already has" : undefined;
}

/** Makes up an upload of only the corrected files from the one before it. */
function madeUp(later: Files, earlier: Files): Files {
  const taken = ROLES.filter((role) => !later.roles[role] && earlier.roles[role]);
  if (taken.length === 0) return later;
  const sent = Object.keys(later.files).filter(isSource);
  const stems = new Set(sent.map(stem));
  const kept = Object.entries(earlier.files).filter(
    ([path]) => !isSource(path) || !stems.has(stem(path)),
  );
  const has = [...sent, ...later.others].slice(0, 5);
  const names = listed(taken.map((role) => `${role}.ts`));
  return {
    ...later,
    files: sorted([...kept, ...Object.entries(later.files)]),
    roles: { ...earlier.roles, ...later.roles },
    doubts: [
      ...later.doubts,
      ...earlier.unopened,
      `took ${names} from an earlier upload${has.length > 0 ? `; the latest has ${listed(has)}` : ""}`,
    ],
  };
}

function draftOf(parts: Omit<Draft, "work" | "input">): Draft {
  const { sources, origin, late } = parts;
  // The same files, uploaded again under other names, are the same work.
  const texts = ownCode(sources).map((path) => sources.files[path]!.replaceAll("\r\n", "\n"));
  const work = hash([texts.sort(), sources.isMarkable || [sources.unopened, sources.packed]]);
  const input = hash([sources, origin?.name, origin?.id, origin?.latest, late]);
  return { ...parts, work, input };
}

function sorted(files: [path: string, text: string][]): Files["files"] {
  return Object.fromEntries(files.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}
