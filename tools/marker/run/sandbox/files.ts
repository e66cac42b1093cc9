// The file system as a student's program sees it: its own data files and the board, in memory.

import { posix } from "node:path";
import { FOLDER, type Outside, type Refuse } from "./outside";
import { inputStream, linesOf, outputStream } from "./streams";

type Call = (...args: never[]) => unknown;
type Options = BufferEncoding | { encoding?: BufferEncoding } | null;

const WRITERS = "writeFile appendFile write mkdir rm rmdir unlink rename copyFile cp truncate";
const FIRST_DESCRIPTOR = 100;

/** A write is noted, and reaches no disk. */
export function fakeFs(
  outside: Outside,
  resolve: (path: string) => string,
  refuse: Refuse,
  ProgramError: ErrorConstructor,
): object {
  const files = new Map(
    Object.entries(outside.files).map(([path, text]) => [`${FOLDER}/${path}`, text]),
  );
  const isNearby = (path: string): boolean => path.startsWith(`${posix.dirname(FOLDER)}/`);
  // Accept backslashes as folder separators, as Windows does. A path with a drive letter exists only on the
  // student's machine.
  const placeOf = (path: string | URL): string => {
    if (path instanceof URL) return decodeURI(path.pathname);
    return resolve(/^[a-z]:/i.test(path) ? path : path.replaceAll("\\", "/"));
  };

  /** Reading boardConfig.txt, by any sensible path, gives the marker's board. */
  function textAt(path: string): string | undefined {
    const place = placeOf(path);
    const isBoard = isNearby(place) && /\/boardConfig\.txt$/i.test(place);
    return (
      outside.givenFile?.(path) ?? (isBoard ? outside.boardText : undefined) ?? files.get(place)
    );
  }
  function namesIn(path: string): string[] {
    const folder = `${placeOf(path)}/`;
    const inside = [resolve("boardConfig.txt"), ...files.keys()].filter((one) =>
      one.startsWith(folder),
    );
    return [...new Set(inside.map((one) => one.slice(folder.length).split("/")[0]!))].sort();
  }
  const exists = (path: string): boolean => textAt(path) !== undefined || namesIn(path).length > 0;
  function missing(path: string): never {
    if (!isNearby(placeOf(path))) refuse("a file outside its own folder");
    const error = new ProgramError(`ENOENT: no such file or directory, open '${path}'`);
    throw Object.assign(error, { code: "ENOENT", path });
  }

  /** What is left to read of each open file. */
  const unread: Buffer[] = [];
  function bytesAt(path: string | number): Buffer {
    if ([0, "/dev/stdin", "/dev/tty"].includes(path)) outside.stop("input", "reads standard input");
    if (typeof path === "number") return unread[path - FIRST_DESCRIPTOR] ?? missing(`${path}`);
    const text = textAt(path) ?? missing(path);
    const isExact = files.has(placeOf(path)) || placeOf(path) === resolve("boardConfig.txt");
    if (!isExact) outside.onLoosePath?.(posix.relative(resolve("."), placeOf(path)));
    return Buffer.from(text);
  }
  function readFile(path: string | number, options?: Options): string | Buffer {
    const encoding = typeof options === "string" ? options : options?.encoding;
    return encoding ? bytesAt(path).toString(encoding) : bytesAt(path);
  }
  function write(path: unknown, data?: unknown): number {
    if (path === 1 || path === 2) outside.print(String(data), path === 1 ? "stdout" : "stderr");
    else outside.onWrite(posix.basename(String(path)));
    return String(data).length;
  }
  function keep(path: string, before: string, data: unknown): void {
    write(path, data);
    if (typeof path === "string") files.set(placeOf(path), before + String(data));
  }
  function stat(path: string): object {
    if (!exists(path)) missing(path);
    const text = textAt(path);
    const isFile = text !== undefined;
    return {
      isFile: () => isFile,
      isDirectory: () => !isFile,
      size: Buffer.byteLength(text ?? ""),
    };
  }

  const calls: Record<string, Call> = {
    ...Object.fromEntries(WRITERS.split(" ").map((name) => [name, write])),
    writeFile: (path: string, data: unknown) => keep(path, "", data),
    appendFile: (path: string, data: unknown) => keep(path, textAt(`${path}`) ?? "", data),
    readFile,
    fstat: (file: number) => ({ isFile: () => true, size: bytesAt(file).length }),
    stat,
    lstat: stat,
    access: (path: string) => void stat(path),
    realpath: (path: string) => (exists(path) ? placeOf(path) : missing(path)),
    readdir(path: string, options?: { withFileTypes?: boolean }) {
      const names = exists(path) ? namesIn(path) : missing(path);
      return options?.withFileTypes
        ? names.map((name) => ({ name, ...stat(`${path}/${name}`) }))
        : names;
    },
    open(path: string, flags = "r") {
      const isRead = /^(r|0)$/.test(flags);
      if (!isRead) write(path);
      return FIRST_DESCRIPTOR + unread.push(isRead ? bytesAt(path) : Buffer.alloc(0)) - 1;
    },
    read(file: number, space: Buffer, start = 0, length = space.length - start) {
      const count = bytesAt(file).copy(space, start, 0, length);
      unread[file - FIRST_DESCRIPTOR] = bytesAt(file).subarray(count);
      return count;
    },
    close() {},
  };
  const forms = inEachForm(calls);
  forms.promises.open = async (path: string, flags = "r") => {
    const file = (calls.open as (path: string, flags: string) => number)(path, flags);
    return {
      ...Object.fromEntries(
        ["write", "writeFile", "appendFile", "close"].map((name) => [name, async () => {}]),
      ),
      readFile: async (options?: Options) => readFile(file, options),
      readLines: () => linesOf(readFile(file)),
    };
  };
  return {
    ...forms,
    existsSync: (path: unknown) => typeof path === "string" && exists(path),
    createReadStream: (path: string, options?: Options) =>
      inputStream("data", [readFile(path, options)]),
    createWriteStream(path: string) {
      write(path);
      return outputStream(() => {});
    },
    constants: { F_OK: 0, R_OK: 4, W_OK: 2 },
  };
}

/** Gives each call as Node does: with Sync, with a callback, and under `promises`. */
function inEachForm(calls: Record<string, Call>): { promises: Record<string, Call> } {
  const promises: Record<string, Call> = {};
  const forms: Record<string, unknown> = {};
  for (const [name, call] of Object.entries(calls)) {
    const promised = async (...args: never[]): Promise<unknown> => call(...args);
    promises[name] = promised;
    forms[`${name}Sync`] = call;
    forms[name] = (...args: never[]): void => {
      const done = args.pop() as unknown as (error: unknown, result?: unknown) => void;
      promised(...args).then((result) => done(null, result), done);
    };
  }
  return { ...forms, promises };
}
