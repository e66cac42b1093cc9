// Which work stands? This is the one place that answers it, in a course and outside one.

import { hash } from "../../hash";
import { listed } from "../../lists";
import type { Origin } from "../../lms/system";
import { type Role, ROLES } from "../run/child/protocol";
import { isSource, roleOf, stem } from "./names";
import { lacksFile, readSources, type Sources } from "./sources";
import type { Submission, Upload } from "./submission";

/** What places an upload among a student's others. */
export interface UploadFacts extends Pick<Upload, "origin" | "rank" | "late"> {
  /** When it reached the course. Uploads that came together have the same time. */
  readonly arrived: number;
  /** The same for the same files, whatever their line ends. */
  readonly fingerprint: string;
  /** How many times these files had been put back, in a plain folder, after other work. */
  readonly putBack?: number;
}

export interface OpenedUpload extends UploadFacts {
  readonly sources: Sources;
}

const MOST_NAMED = 5;

export async function openUpload(upload: Upload, arrived: number): Promise<OpenedUpload> {
  const { origin, rank, late } = upload;
  const sources = await readSources(upload);
  return { origin, rank, late, arrived, fingerprint: fingerprintOf(sources, rank), sources };
}

export function fingerprintOf(
  { files, others, packed }: Sources,
  rank: number | undefined,
): string {
  const texts = [...files].map(([path, text]) => [path, text.replaceAll("\r\n", "\n")]);
  return hash([texts.sort(), others.toSorted(), packed, rank]);
}

/** Reads the work that stands in what was given to one command. */
export async function readWork({ uploads }: Submission): Promise<Sources> {
  const opened: OpenedUpload[] = [];
  for (const upload of uploads) opened.push(await openUpload(upload, upload.pathNumber ?? 0));
  return standingWork(opened);
}

/**
 * Puts one student's uploads in order, oldest first: by rank where two have one, else by arrival.
 * An upload that arrives after its own copy, or after one that outranks it, existed by that time.
 */
export function inOrder<Facts extends UploadFacts>(uploads: readonly Facts[]): Facts[] {
  const existedBy = (upload: Facts): number => {
    const proofs = uploads.filter(
      (other) =>
        isSameSystem(other, upload) &&
        (upload.rank === undefined
          ? other.fingerprint === upload.fingerprint && other.putBack === upload.putBack
          : (other.rank ?? -1) >= upload.rank),
    );
    return Math.min(upload.arrived, ...proofs.map(({ arrived }) => arrived));
  };
  const times = new Map(uploads.map((upload) => [upload, existedBy(upload)]));
  return uploads.toSorted(
    (a, b) =>
      times.get(a)! - times.get(b)! ||
      // A folder that someone has put beside a download is later than the download.
      Number(!a.origin) - Number(!b.origin) ||
      (a.rank ?? -1) - (b.rank ?? -1) ||
      a.arrived - b.arrived ||
      a.fingerprint.localeCompare(b.fingerprint),
  );
}

/** Returns the upload that says most about the student's last hand-in to an LMS, if they made one. */
export function latestFromLms<Facts extends UploadFacts>(
  uploads: readonly Facts[],
): (Facts & { origin: Origin }) | undefined {
  const fromLms = inOrder(uploads).filter((one): one is Facts & { origin: Origin } => !!one.origin);
  const last = fromLms.findLast(({ origin }) => origin.latest) ?? fromLms.at(-1);
  return last && isSameSystem(last, fromLms.at(-1)!) ? last : fromLms.at(-1);
}

/** Works out the files to mark from all of a student's uploads, which may be given in any order. */
export function standingWork(uploads: readonly OpenedUpload[]): Sources {
  const opened = uploads.filter((upload) => !uploads.some((other) => isOpened(upload, other)));
  const distinct = inOrder(opened).filter(
    ({ fingerprint }, i, all) => i === all.findLastIndex((one) => one.fingerprint === fingerprint),
  );
  const [latest, ...earlier] = distinct.toReversed() as [OpenedUpload, ...OpenedUpload[]];
  let work = withoutOldCopies(latest.sources);
  for (const { sources } of earlier) work = mergeUploads(work, withoutOldCopies(sources));
  const doubts = [...work.doubts, ...doubtsOnOrder(latest, earlier)];
  if (!work.isMarkable && earlier.some(({ sources }) => sources.isMarkable))
    doubts.push("an earlier upload could be opened; to mark that, put it in a plain folder");
  const notes = [...work.notes];
  if (earlier.length > 0) notes.push(`marked the latest of ${distinct.length} uploads`);
  return { ...work, doubts, notes, late: latestFromLms(uploads)?.late };
}

function isSameSystem(a: UploadFacts, b: UploadFacts): boolean {
  return a.origin?.system === b.origin?.system;
}

/** Says why the latest upload may not be what the student meant to be marked. */
function* doubtsOnOrder(latest: UploadFacts, earlier: readonly UploadFacts[]): Iterable<string> {
  const [previous] = earlier;
  if (!previous) return;
  const isTied = latest.arrived === previous.arrived && latest.rank === previous.rank;
  if (isTied && isSameSystem(latest, previous))
    yield "two uploads came together, in no known order; check that the latest was marked";
  if (latest.putBack) yield "a plain folder has put back earlier work, in place of a later upload";
  if (latest.origin && earlier.every(({ origin }) => !origin))
    yield "their first download has replaced a plain folder; if that was the later work, mark it again";
}

/** Tells whether an upload that could not be opened is the same as another, which could. */
function isOpened(upload: OpenedUpload, other: OpenedUpload): boolean {
  if (upload.sources.isMarkable || !other.sources.isMarkable) return false;
  const isSameRank =
    upload.rank !== undefined && isSameSystem(upload, other) && upload.rank === other.rank;
  return isSameRank || (!!upload.sources.packed && upload.sources.packed === other.sources.packed);
}

/** One upload has an earlier copy of a file if two downloads were unzipped into one folder. */
function withoutOldCopies(sources: Sources): Sources {
  const files = [...sources.files].filter(([path]) => {
    const role = roleOf(path);
    return !(role && (sources.ranks[path] ?? NaN) < rankOf(sources, role));
  });
  return { ...sources, files: new Map(files) };
}

function rankOf({ roles, ranks }: Sources, role: Role): number {
  return ranks[roles[role]!] ?? NaN;
}

/** Gives later work the files that it lacks, or has only older copies of, from an earlier upload. */
function mergeUploads(later: Sources, earlier: Sources): Sources {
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
  // What is in an archive may be the work, unless some of the three files came after it.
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
  };
}

function ranksOf(files: [string, string][], { ranks }: Sources): [string, number][] {
  return files.flatMap(([path]) => (ranks[path] ? [[path, ranks[path]]] : []));
}

function isPacked({ isMarkable, packed }: Sources): boolean {
  return !isMarkable && packed !== undefined;
}
