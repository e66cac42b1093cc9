// A student's work as it stands, and work/, the copy of it that can be run or compared.

import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isSource } from "../../grader/collect/names";
import type { Sources } from "../../grader/collect/sources";
import { standingWork } from "../../grader/collect/standing";
import { asFingerprinted } from "../../grader/collect/unopened";
import { isProvided, isReleasedCopy, isStarterFile, providedFiles } from "../../grader/provided";
import type { Finding } from "../../grader/rubric/check";
import { hash } from "../../hash";
import { ownFile } from "../../home";
import { withLegalPaths } from "../../files/names";
import { put, remove } from "../../files/save";
import { fromSaved, type SavedUpload } from "./uploads";

const RUNNABLE = {
  compilerOptions: { target: "es2023", module: "commonjs", rootDir: "." },
  "ts-node": { transpileOnly: true },
};

/** Holds a fingerprint of what work/ was made from. */
const STAMP = ".made-from";

export function workOf(uploads: readonly SavedUpload[]): Sources {
  return standingWork(uploads.map((one) => ({ ...one, sources: fromSaved(one.read().sources) })));
}

/** Lists the code that a student wrote: the three files, the game first, and any modules of their own. */
export function ownCode({ roles, files }: Sources): string[] {
  const others = [...files.keys()].filter(
    (path) => isSource(path) && !isProvided(path) && !isStarterFile(path),
  );
  return [...new Set([roles.SLGame, roles.Player, roles.Die, ...others])].filter(
    (path) => path !== undefined,
  );
}

/** Gives the text of a student's own code by its repaired name, so that two uploads can be compared. */
export function ownTexts(sources: Sources): Map<string, string> {
  const roles = new Map(Object.entries(sources.roles).map(([role, path]) => [path, `${role}.ts`]));
  const texts = new Map<string, string>();
  for (const path of ownCode(sources)) {
    const name = roles.get(path) ?? posix.basename(path);
    texts.set(texts.has(name) ? path : name, sources.files.get(path)!);
  }
  return texts;
}

/** Returns the line of code that a finding is about, cut to a length that can be shown. */
export function citedLine(
  { files }: Sources,
  { file = "", line = 0 }: Finding,
): string | undefined {
  const lines = files.get(file)?.split(/\r\n?|\n/);
  return lines?.[line - 1]?.trim().slice(0, 200);
}

/** What a decision is made on. The same files, uploaded again under other names, are the same work. */
export function workFingerprint(sources: Sources): string {
  const texts = ownCode(sources).map((path) => sources.files.get(path)!.replaceAll("\r\n", "\n"));
  return hash([
    texts.sort(),
    sources.isMarkable || [asFingerprinted(sources.unopened), sources.packed],
  ]);
}

/** Writes work/ unless it is whole and was made from the same files. */
export function saveWork(folder: string, sources: Sources, boardText: string): void {
  const files = withLegalPaths(runnableFiles(sources, boardText));
  const stamp = hash([...files]);
  files.set(STAMP, stamp);
  const isWhole = [...files.keys()].every((path) => existsSync(join(folder, path)));
  if (isWhole && readFileSync(join(folder, STAMP), "utf8") === stamp) return;
  remove(folder);
  // The stamp is the last, so a folder that was cut short is made again.
  for (const [path, text] of files) put(join(folder, path), text);
}

let provided: (readonly [string, string])[] | undefined;

/** The student's files with their names repaired, and what else it takes to run them. */
function runnableFiles({ files, roles }: Sources, boardText: string): Map<string, string> {
  provided ??= providedFiles().map((path) => [path, ownFile(path)] as const);
  const home = posix.dirname(roles.SLGame ?? "");
  const isOwn = (path: string, text: string): boolean =>
    !isProvided(path) || isReleasedCopy(text) || !/\b(boardData|class SLBoard)\b/.test(text);
  const beside = [...files]
    .filter(([path, text]) => isOwn(path, text) && !Object.values(roles).includes(path))
    .map(
      ([path, text]) =>
        [path.startsWith(`${home}/`) ? path.slice(home.length + 1) : path, text] as const,
    )
    .filter(([path]) => !isStarterFile(path));
  return new Map([
    ...provided,
    ["boardConfig.txt", boardText],
    ["tsconfig.json", JSON.stringify(RUNNABLE)],
    ...Object.entries(roles).map(([role, path]) => [`${role}.ts`, files.get(path)!] as const),
    ...beside.filter(([path]) => !Object.keys(roles).some((role) => path === `${role}.ts`)),
  ]);
}
