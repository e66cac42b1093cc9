// Lists the files in a folder or a zip. A zip is read in memory, so its paths are never written to disk.

import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { sep } from "node:path";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { decode } from "../../../internal/files";
import { onLocalClock } from "../dates";

export interface Entry {
  /** The names of the folders that lead to it, and its own. */
  readonly path: readonly string[];
  readonly isFolder?: boolean;
  /** Why it cannot be used, if it cannot. */
  readonly fault?: string;
  /** Of two copies of a file, the one with the higher rank is the later. */
  readonly rank?: number;
  /** The time that a zip gives it, on the clock of the zip's maker, counted as if that were UTC. */
  readonly zipTime?: () => number | undefined;
  readonly size: () => number;
  readonly read: () => Promise<Buffer>;
}

export interface ZipLimits {
  readonly files: number;
  readonly megabytes: number;
}

export const CLASS_ZIP: ZipLimits = { files: 50_000, megabytes: 500 };
export const STUDENT_ZIP: ZipLimits = { files: 20_000, megabytes: 100 };

const NO_CONTENT = { size: () => 0, read: async () => Buffer.alloc(0) };
const LINK = "is a link or a device, not a regular file";
const MAX_PATH = 1000;
const UTF8_FLAG = 0x800;

/** Hidden files and packages. A student with no first name may be listed as ". Lee". */
function isClutter(name: string): boolean {
  return /^(\.(?! )|node_modules$|__MACOSX$)/.test(name);
}

export function nameOf({ path }: Entry): string {
  return path.at(-1)!;
}

export function isZip(entry: Entry): boolean {
  return !entry.isFolder && !entry.fault && /\.zip$/i.test(nameOf(entry));
}

/** Returns the files of one folder, with paths that start inside it. */
export function inside(entries: readonly Entry[]): Entry[] {
  return entries
    .filter(({ path }) => path.length > 1)
    .map((entry) => ({ ...entry, path: entry.path.slice(1) }));
}

/** Lists a folder. Links are not followed. Paths are kept as bytes, as not all are UTF-8. */
export function folderEntries(folder: Buffer, above: string[] = []): Entry[] {
  return readdirSync(folder, { withFileTypes: true, encoding: "buffer" }).flatMap(
    (item): Entry[] => {
      const full = Buffer.concat([folder, Buffer.from(sep), item.name]);
      const path = [...above, decode(item.name)];
      if (isClutter(path.at(-1)!)) return [];
      if (item.isFile()) return [fileEntry(full, path)];
      if (!item.isDirectory()) return [{ path, fault: LINK, ...NO_CONTENT }];
      try {
        return [{ path, isFolder: true, ...NO_CONTENT }, ...folderEntries(full, path)];
      } catch {
        return [
          { path, fault: "is a folder that cannot be read; check its permissions", ...NO_CONTENT },
        ];
      }
    },
  );
}

function fileEntry(file: Buffer, path: string[]): Entry {
  return {
    path,
    // Unzipping gives a file the time stored in the zip, in whole seconds. A fraction of a second means that
    // it was copied or edited since.
    zipTime() {
      const { mtimeMs } = statSync(file);
      return mtimeMs % 1000 === 0 ? onLocalClock(mtimeMs) : undefined;
    },
    size: () => statSync(file).size,
    read: async () => readFileSync(file),
  };
}

/** Lists a zip, given by its path or as an entry of something else, or throws if it is too big. */
export async function zipEntries(source: string | Entry, limits: ZipLimits): Promise<Entry[]> {
  const requireSize = (bytes: number): void => {
    if (bytes > limits.megabytes * 2 ** 20)
      throw new Error(`it holds over ${limits.megabytes} MB, the limit for a zip`);
  };
  requireSize(typeof source === "string" ? statSync(source).size : source.size());
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const opening =
    typeof source === "string"
      ? yauzl.openPromise(source, options)
      : source.read().then((bytes) => yauzl.fromBufferPromise(bytes, options));
  const zip = await opening.catch(() => {
    throw new Error("it is not a folder or a readable zip");
  });
  if (zip.entryCount > limits.files) {
    throw new Error(`it holds ${zip.entryCount} files, and the limit for a zip is ${limits.files}`);
  }
  const entries: Entry[] = [];
  let total = 0;
  for await (const item of zip.eachEntry()) {
    // Many zip programs write UTF-8 names without saying so.
    const flags = isUtf8(item.fileNameRaw) ? UTF8_FLAG : 0;
    const name = yauzl.getFileNameLowLevel(flags, item.fileNameRaw, item.extraFields, true);
    // Split on \ for Windows, except where it is the second byte of a Japanese character.
    const parts = name.slice(0, MAX_PATH).split(flags ? /[/\\]/ : /\/|(?<=[ -~])\\/);
    const path = parts.filter((part) => !/^\.{0,2}$/.test(part));
    if (path.length === 0 || path.some(isClutter)) continue;
    total += item.uncompressedSize;
    requireSize(total);
    entries.push({
      path,
      isFolder: parts.at(-1) === "",
      fault: faultOf(item, parts),
      zipTime: () => item.getLastModDate({ forceDosFormat: true, timezone: "UTC" }).getTime(),
      size: () => item.uncompressedSize,
      read: async () => buffer(await zip.openReadStreamPromise(item)),
    });
  }
  return entries;
}

function faultOf(item: yauzl.Entry, parts: string[]): string | undefined {
  if (parts.includes("..") || parts[0] === "") return "has a path that leads out of the zip";
  if (((item.externalFileAttributes >>> 16) & 0o170000) === 0o120000) return LINK;
  if (parts.at(-1) === "") return undefined;
  if (item.isEncrypted()) return "is locked with a password";
  if ([0, 8].includes(item.compressionMethod)) return undefined;
  return "is packed by a method that the marker cannot read; unzip it into a folder of the zip's name, and mark again";
}
