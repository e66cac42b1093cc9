// A submission as a folder that can be run: its files under their repaired names, beside the provided ones.

import { posix } from "node:path";
import { ownFile } from "../home";
import { isProvided, isStarterFile, providedFiles } from "./provided";
import type { Sources } from "./sources";

let provided: (readonly [string, string])[] | undefined;

/** Returns the text of each file, by its path in the folder. */
export function runnableFiles(sources: Sources, boardText: string): Map<string, string> {
  provided ??= providedFiles().map((path) => [path, ownFile(path)] as const);
  const own = [...placesOf(sources)].map(
    ([path, place]) => [place, sources.files.get(path)!] as const,
  );
  return new Map([...provided, ["boardConfig.txt", boardText], ...own]);
}

/** Returns where each of the student's own files goes in the folder, by its path in the submission. */
export function placesOf({ files, roles, provided: kept }: Sources): Map<string, string> {
  const home = `${posix.dirname(roles.SLGame ?? "")}/`;
  const threeFiles = new Map(Object.entries(roles).map(([role, path]) => [path, `${role}.ts`]));
  const isOwn = (path: string, text: string): boolean =>
    !isProvided(path) || kept?.includes(path) || !/\b(boardData|class SLBoard)\b/.test(text);
  const others = [...files]
    .filter(([path, text]) => isOwn(path, text) && !threeFiles.has(path))
    .map(([path]) => [path, path.startsWith(home) ? path.slice(home.length) : path] as const)
    .filter(([, place]) => !isStarterFile(place) && ![...threeFiles.values()].includes(place));
  return new Map([...threeFiles, ...others]);
}
