// Shares out the files of a bulk download, in the one layout that fits the whole of it.

import { SYSTEMS } from "../../lms";
import type { Origin, ParsedName, System } from "../../lms/system";
import { groupBy } from "../../lists";
import { type Entry, inside, nameOf } from "./entries";
import { isArchive, isSource, roleOf } from "./names";
import type { Part, Submission, Upload } from "./submission";

interface Download {
  readonly system: System;
  readonly submissions: Submission[];
  /** What is beside the download but no part of it. */
  readonly others: Part[];
}

type NamedPart = Part & { readonly parsed: ParsedName };

/** Reads a folder as the system that names most of it, if it is a download at all. */
export function readDownload(parts: readonly Part[]): Download | undefined {
  const { system, uploads } = SYSTEMS.map((system) => {
    const read = system.read(parts);
    const uploads = parts.flatMap((part, i) => (read[i] ? { ...part, parsed: read[i] } : []));
    return { system, uploads };
  }).reduce((best, other) => (other.uploads.length > best.uploads.length ? other : best));
  const named = new Set(uploads.map(({ name }) => name));
  const others = parts.filter(({ name }) => !named.has(name));
  const students = [...groupBy(uploads, ({ parsed }) => parsed.id ?? parsed.student).values()];
  // Among plain folders or one student's files, a name may look like a system's by chance.
  const isChance =
    (!uploads.some(holdsWork) && others.some(holdsWork)) ||
    (students.length === 1 && others.some(({ name }) => roleOf(name)));
  if (uploads.length === 0 || isChance) return undefined;
  return { system, submissions: students.map((all) => submissionOf(system, all)), others };
}

export function holdsWork({ entries }: { entries: readonly Entry[] }): boolean {
  return entries.map(nameOf).some((name) => isSource(name) || isArchive(name));
}

function submissionOf(system: System, parts: NamedPart[]): Submission {
  const { student, id } = parts[0]!.parsed;
  const isOneUpload = system.ranksFiles || parts.some(hasUnknownDate);
  const attempts = groupBy(parts, ({ parsed }) => (isOneUpload ? "" : `${parsed.rank}`));
  const uploads = [...attempts.values()].map((attempt) => uploadOf(system, attempt));
  return { id: student, lmsId: id, uploads };
}

function hasUnknownDate({ parsed }: NamedPart): boolean {
  return Number.isNaN(parsed.rank);
}

function uploadOf(system: System, parts: NamedPart[]): Upload {
  const sent = parts.filter(({ parsed }) => !parsed.instead);
  // Blackboard's receipt is all that there is of what a student typed.
  const typed = parts.find(
    ({ parsed }) => parsed.instead && (parsed.instead !== "a receipt" || sent.length === 0),
  );
  const origin = originOf(
    system,
    parts[0]!.parsed,
    sent.map(({ parsed }) => parsed),
  );
  return {
    entries: sent.flatMap(entriesOf),
    origin,
    rank: origin.latest ?? typed?.parsed.rank,
    late: parts.some(({ parsed }) => parsed.late),
    instead:
      typed &&
      `handed in ${typed.parsed.instead!.replace("a receipt", "no file")}; see ${typed.name}`,
    doubt:
      sent.length > 1 && sent.some(hasUnknownDate)
        ? "the dates of the uploads could not be read; check that the latest was marked"
        : undefined,
  };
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
