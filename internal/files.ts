// Reads text files, up to a limit.

import { isUtf8 } from "node:buffer";
import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from "node:fs";

const MAX_BYTES = 10 * 1024 * 1024;

/** Reads a text file. An ordinary one is read by readFileSync, which a test may have mocked. */
export function readText(path: string): string {
  try {
    return mayBeTooBig(path) ? readInPieces(path) : decode(Buffer.from(readFileSync(path)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EISDIR") throw new Error("it is a folder; name a text file", { cause: error });
    if (code && !existsSync(path)) throw new Error("there is no such file", { cause: error });
    throw error;
  }
}

/** A pipe or a device has no size, and may never end. */
function mayBeTooBig(path: string): boolean {
  try {
    const stats = statSync(path);
    return !stats.isFile() || stats.size > MAX_BYTES;
  } catch {
    return false; // Reading it will say what is wrong.
  }
}

function readInPieces(path: string): string {
  const file = openSync(path, "r");
  try {
    return readAll((space) => readSync(file, space));
  } finally {
    closeSync(file);
  }
}

/** Calls `read` for bytes until it has no more, and stops early if there are too many. */
export function readAll(read: (space: Buffer) => number): string {
  const space = Buffer.allocUnsafe(64 * 1024);
  const chunks: Buffer[] = [];
  for (let count, size = 0; (count = read(space)) > 0;) {
    size += count;
    if (size > MAX_BYTES) throw new Error("it is over the limit of 10 MB");
    chunks.push(Buffer.copyBytesFrom(space, 0, count));
  }
  return decode(Buffer.concat(chunks));
}

/** Decodes text that was saved as UTF-8, UTF-16 or Windows-1252. Saved files depend on it. */
export function decode(bytes: Buffer): string {
  let encoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  if (bytes[1] === 0 || (bytes[0] === 0xff && bytes[1] === 0xfe)) encoding = "utf-16le";
  if (bytes[0] === 0 || (bytes[0] === 0xfe && bytes[1] === 0xff)) encoding = "utf-16be";
  // Without `stream`, some versions of Node take Windows-1252 for Latin-1.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true });
  if (text.includes("\0")) throw new Error("it is a binary file; save it as plain text");
  return text;
}
