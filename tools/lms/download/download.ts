// Splits an LMS's bulk download into submissions.

import { groupBy } from "../../lists";
import { isSource, roleOf } from "../../marker/sources";
import { SYSTEMS } from "..";
import type { Origin, ParsedName, System } from "../system";
import { type Entry, inside, nameOf } from "./entries";
import { isArchive } from "./names";
import type { Part, Submission, Upload } from "./submission";

interface Download {
  readonly system: System;
  readonly submissions: Submission[];
  /** The files and folders whose names do not follow the LMS's pattern. */
  readonly others: Part[];
}

type NamedPart = Part & { readonly parsed: ParsedName };

const LARGEST_RECEIPT = 100_000;

/** Reads a folder as a download from whichever LMS matches most of its names, or returns undefined. */
export async function readDownload(folder: readonly Part[]): Promise<Download | undefined> {
  const parts = await Promise.all(folder.map(withText));
  const { system, uploads } = SYSTEMS.map((system) => {
    const read = system.read(parts);
    const uploads = parts.flatMap((part, i) => (read[i] ? { ...part, parsed: read[i] } : []));
    return { system, uploads };
  }).reduce((best, other) => (other.uploads.length > best.uploads.length ? other : best));
  const named = new Set(uploads.map(({ name }) => name));
  const others = parts.filter(({ name }) => !named.has(name));
  const students = [...groupBy(uploads, ({ parsed }) => parsed.id ?? parsed.student).values()];
  // Plain folders, or one student's own files, may match an LMS's naming pattern by chance.
  const isChance =
    (!uploads.some(holdsWork) && others.some(holdsWork)) ||
    (students.length === 1 && others.some(({ name }) => roleOf(name)));
  if (uploads.length === 0 || isChance) return undefined;
  return { system, submissions: students.map((all) => submissionOf(system, all)), others };
}

/** Adds the text of a Blackboard receipt, which gives the username. */
async function withText(part: Part): Promise<Part> {
  const [entry] = part.entries as [Entry];
  const isRecord = SYSTEMS.some(({ isReceipt }) => isReceipt?.(part.name));
  if (!isRecord || part.isFolder || entry.size() > LARGEST_RECEIPT) return part;
  return { ...part, text: await entry.read().then(String, () => undefined) };
}

export function holdsWork({ entries }: { entries: readonly Entry[] }): boolean {
  return entries.map(nameOf).some((name) => isSource(name) || isArchive(name));
}

function submissionOf(system: System, parts: NamedPart[]): Submission {
  // An attempt whose date cannot be read is known by its folder.
  const attempts = groupBy(parts, ({ parsed: { rank, folder } }) =>
    system.ranksFiles ? "" : `${rank || folder}`,
  );
  const uploads = [...attempts.values()].map((attempt) => uploadOf(system, attempt));
  return { name: parts[0]!.parsed.student, uploads };
}

function uploadOf(system: System, parts: NamedPart[]): Upload {
  const sent = parts.filter(({ parsed }) => !parsed.instead);
  // A receipt counts as a text entry only if the student attached no file.
  const typed = parts.find(
    ({ parsed }) => parsed.instead && (parsed.instead !== "a receipt" || sent.length === 0),
  );
  const origin = originOf(
    system,
    (parts.find(({ parsed }) => !parsed.prefix) ?? parts[0]!).parsed,
    sent.map(({ parsed }) => parsed),
  );
  const entries = sent.flatMap(entriesOf);
  return {
    entries,
    origin,
    rank: system.datesFiles ? lastTime(entries) : (origin.latest ?? typed?.parsed.rank),
    late: parts.some(({ parsed }) => parsed.late),
    instead:
      typed &&
      `handed in ${typed.parsed.instead!.replace("a receipt", "no file")}; see ${typed.name}`,
  };
}

/** Returns when the last of some files was handed in, if each has kept its time. */
function lastTime(entries: readonly Entry[]): number | undefined {
  const times = entries.filter(({ isFolder }) => !isFolder).map((one) => one.zipTime?.() ?? NaN);
  return times.reduce((last, time) => Math.max(last, time), 0) || undefined;
}

function originOf(
  system: System,
  { student, id, prefix, folder }: ParsedName,
  sent: ParsedName[],
): Origin {
  const newestFirst = sent.toSorted((a, b) => (b.rank || 0) - (a.rank || 0));
  const best =
    newestFirst.find(({ name }) => isSource(name)) ??
    newestFirst.find(({ name }) => isArchive(name)) ??
    newestFirst[0];
  const upload = best?.rank ? { name: best.name, rank: best.rank } : undefined;
  return {
    system: system.name,
    name: student,
    id,
    prefix,
    folder: newestFirst[0]?.folder ?? folder,
    latest: newestFirst[0]?.rank || undefined,
    upload,
  };
}

function entriesOf({ parsed: { name, rank }, entries }: NamedPart): Entry[] {
  const own = name
    ? entries.map((one) => ({ ...one, path: one.path.with(0, name) }))
    : inside(entries);
  return own.map((entry) => ({ ...entry, rank: rank || undefined }));
}
