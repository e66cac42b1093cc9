// What the records of formats 1 and 2 held, and what each becomes. These functions touch no file.

import * as v from "valibot";
import { hash } from "../../hash";
import { groupBy } from "../../lists";
import { sharedPrefix } from "../../lms/download/names";
import { hashIgnoringSpacing, isProvided } from "../../marker/provided";
import { normalizedName } from "../identity/senders";
import { DECISION, type SavedDecision } from "../record/decisions";
import {
  fromSaved,
  type SavedUpload,
  summaryOf,
  UPLOAD,
  type UploadRecord,
} from "../record/uploads";
import { pastWork } from "../record/work";
import type { WorkFiles } from "../work/files";
import { codeHash, ownCode, uploadHash } from "../work/hashes";
import { versionsIn, withOnlyVersion } from "../work/versions";

export const UPLOAD_2 = v.object({
  ...UPLOAD.entries,
  section: v.optional(v.string()),
  putBack: v.optional(v.number()),
});
export type Upload2 = v.InferOutput<typeof UPLOAD_2>;

/** In format 1, result.json held the only copy of the work, and decision.json every decision. */
export const RESULT_1 = v.object({
  ...v.pick(UPLOAD, ["origin", "late", "sources"]).entries,
  uploads: v.array(v.string()),
  result: v.object({ id: v.string() }),
});
const DECISION_1 = v.omit(DECISION, ["id", "follows", "upload", "settles"]);
export const DECISIONS_1 = v.object({ decisions: v.pipe(v.array(DECISION_1), v.minLength(1)) });
export const MARKED = v.object({
  result: v.object({ items: v.array(v.object({ id: v.string(), marks: v.nullable(v.number()) })) }),
});

/**
 * Hashes of the first starter's SLBoard.ts and boardData.ts. Work that included these was run with
 * them, and still is.
 */
const FIRST_STARTER = ["46909d5a7b68249e", "ad31d7d090f80d7c"];
/** Notes in which format 2 reported a guess. They are dropped, as those cases are now questions. */
const GUESSED =
  /^(read .* as \w+\.ts$|marked .* which differs$|this name is at two|took the folders|the dates of)/;

/** The id is the one that format 2 gave this work, since decisions and rulings may name it. */
export function firstUpload({
  origin,
  late,
  uploads,
  result,
  sources,
}: v.InferOutput<typeof RESULT_1>): Upload2 {
  const rank = origin?.latest;
  const texts = Object.entries(sources.files).map(([path, text]) => [
    path,
    text.replaceAll("\r\n", "\n"),
  ]);
  const fingerprint = hash([texts.sort(), sources.others.toSorted(), sources.packed, rank]);
  const id = hash([result.id, fingerprint]);
  return {
    id,
    received: "",
    name: result.id,
    origin,
    rank,
    late,
    fingerprint,
    replaces: uploads,
    sources,
  };
}

/** Format 1 kept only the latest work, with hashes of the earlier uploads. Tells whether an upload is one of those. */
export function isReplacedBy(first: SavedUpload, { origin, rank, sources }: UploadRecord): boolean {
  if (!first.replaces) return false;
  const digest = hash([
    sources.files,
    sources.others.toSorted(),
    [],
    sources.packed,
    origin?.latest,
  ]);
  const isSameRank = rank !== undefined && rank === first.rank;
  return first.replaces.includes(digest) || (isSameRank && first.read().sources.isMarkable);
}

/** In format 1, overruling a 0 did not open the gate. To keep those totals, the items behind it get an explicit 0. */
export function decisionsFrom(
  { decisions }: v.InferOutput<typeof DECISIONS_1>,
  upload: string,
  marked: v.InferOutput<typeof MARKED> | undefined,
): SavedDecision[] {
  const gating =
    marked?.result.items.filter(({ id }) => ["die", "player", "game"].includes(id)) ?? [];
  let follows: string[] = [];
  return decisions.map((decided) => {
    const { who, when, work, max, marks } = decided;
    const isOpened =
      gating.some((item) => item.marks === 0) &&
      gating.every((item) => (marks[item.id] ?? item.marks) !== 0);
    const behind = ["methods", "turn", "docs"].filter(
      (id) => isOpened && id in max && !(id in marks),
    );
    const zeros = behind.filter((id) => decided.accepted?.[id] === undefined).map((id) => [id, 0]);
    const decision = {
      id: hash([who, when, work, follows]),
      follows,
      upload,
      settles: true,
      ...decided,
      marks: { ...Object.fromEntries(zeros), ...marks },
    };
    follows = [decision.id];
    return decision;
  });
}

export type Converter = (old: Upload2, folder: readonly Upload2[]) => UploadRecord;

/**
 * Returns a function that converts an upload. It ignores later uploads, so that two clones of a course
 * get the same result.
 */
export function uploadConverter(all: readonly Upload2[]): Converter {
  const plain = all.filter(({ origin }) => !origin);
  const downloadOf = ({ received, section }: Upload2): string => `${received} ${section}`;
  const prefixes = new Map(
    [...groupBy(plain, downloadOf)].map(([key, some]) => [key, sharedPrefix(some.map(ownName))]),
  );
  const byName = groupBy(plain, (upload) => normalizedName(ownName(upload)));
  return (old, folder) => {
    const { section, putBack, ...facts } = old;
    const sources = withoutGuesses(old.sources);
    const converted = {
      ...facts,
      // In format 2, files that were marked again after being replaced reused their first id.
      id: putBack ? hash([old.id, putBack]) : old.id,
      fingerprint: uploadHash(fromSaved(sources)),
      isUnordered: isUnordered(old, folder) || undefined,
      sources,
    };
    if (old.origin) return converted;
    const name = ownName(old);
    const outer = section ?? old.name.slice(0, -name.length - 1);
    return {
      ...converted,
      name,
      path: [old.from, outer, name].filter(Boolean).join("/"),
      prefix: prefixes.get(downloadOf(old)),
      hasNamesake: hasNamesake(old, byName.get(normalizedName(name))!) || undefined,
    };
  };
}

function withoutGuesses(sources: Upload2["sources"]): Upload2["sources"] {
  const { files, notes, doubts } = sources;
  const provided = Object.keys(files).filter(
    (path) => isProvided(path) && FIRST_STARTER.includes(hashIgnoringSpacing(files[path]!)),
  );
  return {
    ...sources,
    notes: notes.filter((note) => !GUESSED.test(note)),
    doubts: doubts.filter((note) => !GUESSED.test(note)),
    provided: provided.length > 0 ? provided : undefined,
  };
}

/** Tells whether format 2 had only guessed that this upload was the latest. */
function isUnordered(old: Upload2, folder: readonly Upload2[]): boolean {
  if (old.putBack || old.sources.doubts.some((one) => /^(took the folders|the dates of)/.test(one)))
    return true;
  const isLaterDownload = ({ origin, received, downloaded }: Upload2): boolean =>
    !!origin && received < old.received && downloaded! > old.downloaded!;
  return !!old.origin && old.rank === undefined && folder.some(isLaterDownload);
}

/** `others` are the plain folders that have the same name, in any letter case. */
function hasNamesake(old: Upload2, others: readonly Upload2[]): boolean {
  if (old.hasNamesake || old.sources.doubts.some((one) => one.startsWith("this name is at two")))
    return true;
  return others.some(({ received, name, section }) =>
    received === old.received
      ? name !== old.name || section !== old.section
      : received < old.received && !!section && !!old.section && section !== old.section,
  );
}

/** A folder in a small section had the section's name in front, as in "late/Jo". */
function ownName({ name }: Upload2): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/**
 * Maps each old code hash to the new one. The old hash covered every version in an upload, and the new
 * one covers only the version that was marked.
 */
export function newCodeHashes(
  olds: readonly Upload2[],
  uploads: readonly UploadRecord[],
): Map<string, string> {
  const saved = uploads.map((record) => summaryOf(record, () => record));
  const marked = olds.toReversed().map(({ sources }) => Object.values(sources.roles));
  const all = [saved, ...saved.map((one) => [one])].flatMap(pastWork);
  return new Map(
    all.map((work) => {
      const files = marked.find((paths) => paths.every((path) => work.files.has(path))) ?? [];
      const copy = versionsIn(work).length > 0 ? withOnlyVersion(files, work) : work;
      return [oldCodeHash(work), codeHash(copy)];
    }),
  );
}

function oldCodeHash(sources: WorkFiles): string {
  const texts = ownCode(sources).map((path) => sources.files.get(path)!.replaceAll("\r\n", "\n"));
  const messages = new Set(sources.unopened.map((one) => one.replace(/^skipped /, "passed over ")));
  return hash([texts.sort(), sources.isMarkable || [[...messages], sources.packed]]);
}
