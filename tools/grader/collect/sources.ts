// Reads one submission's files, and decides which are Die.ts, Player.ts and SLGame.ts.

import { posix } from "node:path";
import { decode } from "../../../internal/files";
import { type Role, ROLES } from "../run/child/protocol";
import { isZip, STUDENT_ZIP, zipEntries } from "./entries";
import type { Submission, SubmittedFile } from "./find";
import { isSource, roleOf } from "./names";

export interface Sources {
  /** TypeScript and data files, by their path in the submission. */
  readonly files: ReadonlyMap<string, string>;
  readonly roles: Partial<Record<Role, string>>;
  /** Every repair that was made, and every file that had to be passed over. */
  readonly notes: string[];
}

const MAX_FILES = 200;
const MAX_KILOBYTES = 200;

export async function readSources(submission: Submission): Promise<Sources> {
  const notes = [...submission.notes];
  const wanted = (await withZipsOpened(submission.files, notes))
    .filter(({ path, isFolder, fault }) => fault || (!isFolder && isWanted(path.at(-1)!)))
    .sort(byPreference);
  if (wanted.length > MAX_FILES) notes.push(`read only ${MAX_FILES} of the ${wanted.length} files`);
  const files = new Map<string, string>();
  const ranks = new Map<string, number | undefined>();
  for (const file of wanted.slice(0, MAX_FILES)) {
    const path = file.path.join("/");
    try {
      if (files.has(path)) throw new Error("it was uploaded again later");
      files.set(path, await readText(file));
      ranks.set(path, file.rank);
    } catch (error) {
      if (file.fault || isSource(path))
        notes.push(`passed over ${path}: ${(error as Error).message}`);
    }
  }
  return { files, roles: chooseRoles(ranks, notes), notes };
}

function isWanted(name: string): boolean {
  return isSource(name) || (/\.(txt|json|csv)$/i.test(name) && name !== "package-lock.json");
}

async function withZipsOpened(
  files: readonly SubmittedFile[],
  notes: string[],
): Promise<SubmittedFile[]> {
  const opened = [...files];
  for (const zip of files.filter(isZip)) {
    try {
      const entries = await zipEntries(zip, STUDENT_ZIP);
      for (const entry of entries)
        opened.push({ ...entry, path: [...zip.path, ...entry.path], rank: zip.rank });
    } catch (error) {
      notes.push(`passed over ${zip.path.join("/")}: ${(error as Error).message}`);
    }
  }
  return opened;
}

/** The three files come first; then later uploads, shallower paths and exact names. */
function byPreference(a: SubmittedFile, b: SubmittedFile): number {
  const key = ({ path, rank = 0 }: SubmittedFile): number[] => {
    const role = roleOf(path.at(-1)!);
    const isSpare = path.slice(0, -1).some((folder) => /^(old|backup|tests?)$/i.test(folder));
    return [
      Number(!role),
      -rank,
      Number(isSpare),
      path.length,
      Number(path.at(-1) !== `${role}.ts`),
    ];
  };
  const [first, second] = [key(a), key(b)];
  const difference = first.map((value, i) => value - second[i]!).find((value) => value !== 0);
  // Backwards, so that Die-2.ts comes before Die-1.ts.
  return difference ?? b.path.join("/").localeCompare(a.path.join("/"), "en", { numeric: true });
}

async function readText(file: SubmittedFile): Promise<string> {
  if (file.fault) throw new Error(`it ${file.fault}`);
  const bytes = await Promise.resolve()
    .then(() => (file.size() > MAX_KILOBYTES * 1024 ? undefined : file.read()))
    .catch(() => {
      throw new Error("it cannot be read");
    });
  if (!bytes) throw new Error(`it is over the limit of ${MAX_KILOBYTES} KB`);
  return decode(bytes);
}

/** Takes the first path for each role or, from the same upload, one that is beside the game. */
function chooseRoles(ranks: Map<string, number | undefined>, notes: string[]): Sources["roles"] {
  const roles: Sources["roles"] = {};
  const paths = [...ranks.keys()];
  const home = posix.dirname(paths.find((path) => roleOf(path) === "SLGame") ?? "");
  const depth = (path: string): number => path.split("/").length;
  for (const role of ROLES) {
    const [first, ...others] = paths.filter((path) => roleOf(path) === role);
    if (first === undefined) continue;
    const isBeside = (path: string): boolean =>
      posix.dirname(path) === home && ranks.get(path) === ranks.get(first);
    const chosen = (roles[role] = [first, ...others].find(isBeside) ?? first);
    if (chosen !== `${role}.ts`) notes.push(`read ${chosen} as ${role}.ts`);
    for (const other of [first, ...others]) {
      const isRival = other !== chosen && depth(other) <= depth(chosen) + 1;
      if (isRival) notes.push(`passed over ${other} in favour of ${chosen}`);
    }
  }
  return roles;
}
