// Lists the files in a folder or a zip. A zip is never unpacked, so its paths lead nowhere.

import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";

export interface Entry {
  /** The names of the folders that lead to it, and its own. */
  readonly path: readonly string[];
  readonly isFolder?: boolean;
  /** Why it cannot be used, if it cannot. */
  readonly fault?: string;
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

function isClutter(name: string): boolean {
  return /^(\.|node_modules$|__MACOSX$)/.test(name);
}

export function isZip({ path, isFolder, fault }: Entry): boolean {
  return !isFolder && !fault && /\.zip$/i.test(path.at(-1)!);
}

/** Lists a folder. Links are not followed. */
export function folderEntries(folder: string, above: string[] = []): Entry[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((item): Entry[] => {
    const [full, path] = [join(folder, item.name), [...above, item.name]];
    if (isClutter(item.name)) return [];
    if (item.isFile())
      return [{ path, size: () => statSync(full).size, read: async () => readFileSync(full) }];
    if (!item.isDirectory()) return [{ path, fault: LINK, ...NO_CONTENT }];
    try {
      return [{ path, isFolder: true, ...NO_CONTENT }, ...folderEntries(full, path)];
    } catch {
      return [{ path, isFolder: true, fault: "cannot be read", ...NO_CONTENT }];
    }
  });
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
      : yauzl.fromBufferPromise(await source.read(), options);
  const zip = await opening.catch(() => {
    throw new Error("it is not a folder or a readable zip");
  });
  if (zip.entryCount > limits.files) {
    throw new Error(`it holds ${zip.entryCount} files, and the limit for a zip is ${limits.files}`);
  }
  const entries: Entry[] = [];
  let total = 0;
  for await (const item of zip.eachEntry()) {
    const name = nameOf(item);
    const parts = name.split(/[/\\]/);
    const path = parts.filter((part) => !/^\.{0,2}$/.test(part));
    if (path.length === 0 || path.some(isClutter)) continue;
    requireSize((total += item.uncompressedSize));
    const isLink = ((item.externalFileAttributes >>> 16) & 0o170000) === 0o120000;
    const escapes = parts.includes("..") || parts[0] === "";
    entries.push({
      path,
      isFolder: parts.at(-1) === "",
      fault: escapes ? "has a path that leads out of the zip" : isLink ? LINK : undefined,
      size: () => item.uncompressedSize,
      read: async () => buffer(await zip.openReadStreamPromise(item)),
    });
  }
  return entries;
}

/** Many zip programs write UTF-8 names without saying so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}
