// The file system as a student's program sees it.

import { EventEmitter } from "node:events";
import fs from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import type { Method } from "./loader";
import { overlay, type Run } from "./run";

const READERS = ["readFile", "exists", "stat", "lstat", "access", "open", "realpath", "read"];
const WRITERS = [
  "writeFile",
  "appendFile",
  "write",
  "mkdir",
  "rm",
  "rmdir",
  "unlink",
  "rename",
  "copyFile",
  "cp",
  "truncate",
];

/**
 * Reading boardConfig.txt, by any sensible path, gives the scenario's board. A write is noted and
 * skipped; Node's permission flag stops any that is made some other way.
 */
export function fakeFs(run: Run, boardFile: string | undefined): typeof fs {
  const redirect = (given: unknown): unknown => {
    // On the student's Windows, a backslash parts folders. A path from a drive is only on their machine.
    const path =
      typeof given === "string" && !/^[a-z]:/i.test(given) ? given.replaceAll("\\", "/") : given;
    if (path === 0 || path === "/dev/stdin" || path === "/dev/tty")
      run.stop("input", "reads standard input");
    if (typeof path !== "string" || !/^boardConfig\.txt$/i.test(basename(path))) return path;
    return resolve(path).startsWith(dirname(run.job.folder) + sep) ? (boardFile ?? path) : path;
  };
  const reader =
    (from: () => object, name: string): Method =>
    (path, ...rest) =>
      Reflect.get(from(), name)(redirect(path), ...rest);
  const write: Method = (path, data, ...rest) => {
    if (path === 1 || path === 2) run.print(String(data), path === 1 ? "stdout" : "stderr");
    else run.outcome.write ??= { path: basename(String(path)), at: run.frames()[0] };
    const callback = [data, ...rest].at(-1);
    if (typeof callback === "function") queueMicrotask(() => callback(null));
    return String(data).length;
  };
  const replaced: Record<string, Method> = {
    createReadStream: reader(() => fs, "createReadStream"),
    createWriteStream(path) {
      write(path);
      return silentStream(() => {});
    },
  };
  const promised: Record<string, Method> = {};
  for (const name of READERS) {
    for (const key of [name, `${name}Sync`]) replaced[key] = reader(() => fs, key);
    promised[name] = reader(() => fs.promises, name);
  }
  for (const name of WRITERS) {
    for (const key of [name, `${name}Sync`]) replaced[key] = write;
    promised[name] = async (...args) => write(...args);
  }
  Object.defineProperty(replaced, "promises", { get: () => overlay(fs.promises, promised) });
  return overlay(fs, replaced);
}

/** Enough of a writable stream for console and for a student's own writes. */
export function silentStream(take: (text: string) => void, fd?: number): NodeJS.WritableStream {
  const write = (text: unknown, ...rest: unknown[]): boolean => {
    take(String(text));
    const callback = rest.at(-1);
    if (typeof callback === "function") queueMicrotask(() => callback(null));
    return true;
  };
  return idleStream({ fd, writable: true, write }) as NodeJS.WritableStream;
}

const IDLE_METHODS =
  "end close destroy ref unref pause resume cork uncork clearLine cursorTo setEncoding setDefaultEncoding setRawMode";

/** Makes a stream that has the given members, and on which the other usual calls do nothing. */
export function idleStream(members: object): object {
  const stream = new EventEmitter();
  const idle = IDLE_METHODS.split(" ").map((name) => [name, () => stream]);
  return Object.assign(stream, Object.fromEntries(idle), members);
}
