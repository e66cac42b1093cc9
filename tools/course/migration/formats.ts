// What the records of formats 1 and 2 held, and what each becomes. These functions touch no file.

import * as v from "valibot";
import { hash } from "../../hash";
import { groupBy } from "../../lists";
import { sharedPrefix } from "../../lms/download/names";
import { fingerprint, isProvided } from "../../marker/provided";
import type { Sources } from "../../marker/sources";
import { folded } from "../identity/senders";
import { DECISION, type SavedDecision } from "../record/decisions";
import {
  fromSaved,
  type SavedUpload,
  summaryOf,
  UPLOAD,
  type UploadRecord,
} from "../record/uploads";
import { ownCode, pastWork, workFingerprint } from "../record/work";
import { keeping, rivalsIn } from "../work/rivals";
import { fingerprintOf } from "../work/standing";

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

/** SLBoard.ts and boardData.ts in the first starter. Work was run with these, where it had them. */
const FIRST_STARTER = ["46909d5a7b68249e", "ad31d7d090f80d7c"];
/** The notes that told of a guess. Each is now a question, or is worked out afresh. */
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

/** Tells whether an upload is one that a format 1 folder had met, though it kept only the latest work. */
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

/**
 * Format 1 told people that their marks do not move the gate. So where they overruled its only 0, they
 * gave 0 for all that was behind it.
 */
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
 * Returns what converts an upload. It goes only by the uploads that came no later, so that two clones
 * of a course convert it alike.
 */
export function uploadConverter(all: readonly Upload2[]): Converter {
  const plain = all.filter(({ origin }) => !origin);
  const downloadOf = ({ received, section }: Upload2): string => `${received} ${section}`;
  const prefixes = new Map(
    [...groupBy(plain, downloadOf)].map(([key, some]) => [key, sharedPrefix(some.map(ownName))]),
  );
  const byName = groupBy(plain, (upload) => folded(ownName(upload)));
  return (old, folder) => {
    const { section, putBack, ...facts } = old;
    const sources = withoutGuesses(old.sources);
    const converted = {
      ...facts,
      // Files that were put back had the id of their first arrival.
      id: putBack ? hash([old.id, putBack]) : old.id,
      fingerprint: fingerprintOf(fromSaved(sources)),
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
      hasNamesake: hasNamesake(old, byName.get(folded(name))!) || undefined,
    };
  };
}

function withoutGuesses(sources: Upload2["sources"]): Upload2["sources"] {
  const { files, notes, doubts } = sources;
  const provided = Object.keys(files).filter(
    (path) => isProvided(path) && FIRST_STARTER.includes(fingerprint(files[path]!)),
  );
  return {
    ...sources,
    notes: notes.filter((note) => !GUESSED.test(note)),
    doubts: doubts.filter((note) => !GUESSED.test(note)),
    provided: provided.length > 0 ? provided : undefined,
  };
}

/** Tells whether an upload was taken for the latest by a guess. */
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
 * Gives the fingerprints of work that have changed. One used to cover every copy of the work, and the
 * messages about what could not be opened. It now covers the copy that was marked.
 */
export function newFingerprints(
  olds: readonly Upload2[],
  uploads: readonly UploadRecord[],
): Map<string, string> {
  const saved = uploads.map((record) => summaryOf(record, () => record));
  const marked = olds.toReversed().map(({ sources }) => Object.values(sources.roles));
  const all = [saved, ...saved.map((one) => [one])].flatMap(pastWork);
  return new Map(
    all.map((work) => {
      const files = marked.find((paths) => paths.every((path) => work.files.has(path))) ?? [];
      const copy = rivalsIn(work).length > 0 ? keeping(files, work) : work;
      return [oldFingerprint(work), workFingerprint(copy)];
    }),
  );
}

function oldFingerprint(sources: Sources): string {
  const texts = ownCode(sources).map((path) => sources.files.get(path)!.replaceAll("\r\n", "\n"));
  const messages = new Set(sources.unopened.map((one) => one.replace(/^skipped /, "passed over ")));
  return hash([texts.sort(), sources.isMarkable || [[...messages], sources.packed]]);
}
