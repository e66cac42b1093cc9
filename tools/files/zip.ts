import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

/**
 * The same files always give the same bytes. Compression is off by default, as thousands of files
 * would need hundreds of megabytes.
 */
export function zipOf(
  files: Iterable<[name: string, content: string | Buffer]>,
  { compress = false, mode = 0o100664 } = {},
): Promise<Buffer> {
  const zip = new ZipFile();
  const options = { mtime: new Date(2000, 0), compress, mode };
  for (const [name, content] of files) zip.addBuffer(Buffer.from(content), name, options);
  zip.end();
  return buffer(zip.outputStream);
}
