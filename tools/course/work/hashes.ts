// The two ways in which work is hashed, one for each question. Saved courses depend on their values.

import { hash } from "../../hash";
import { isProvided, isStarterFile } from "../../marker/provided";
import { isSource } from "../../marker/sources";
import type { WorkFiles } from "./files";

/** Is this the same upload again? Every file and its name counts, but line ends do not. */
export function uploadHash({ files, others, packed }: WorkFiles): string {
  const texts = [...files].map(([path, text]) => [path, text.replaceAll("\r\n", "\n")]);
  return hash([texts.sort(), others.toSorted(), packed]);
}

/** Is this the same code? Only the student's own code counts, under any file names. */
export function codeHash(sources: WorkFiles): string {
  const texts = ownCode(sources).map((path) => sources.files.get(path)!.replaceAll("\r\n", "\n"));
  return hash([texts.sort(), sources.isMarkable || [sources.packed]]);
}

/** Lists the code that a student wrote: the three files, the game first, and any modules of their own. */
export function ownCode({ roles, files }: Pick<WorkFiles, "files" | "roles">): string[] {
  const others = [...files.keys()].filter(
    (path) => isSource(path) && !isProvided(path) && !isStarterFile(path),
  );
  return [...new Set([roles.SLGame, roles.Player, roles.Die, ...others])].filter(
    (path) => path !== undefined,
  );
}
