// Finds differing versions of the three files in one student's work. Only a person can say which is meant.

import { posix } from "node:path";
import { groupBy } from "../../lists";
import { ROLES } from "../../marker/run/child/protocol";
import { roleOf } from "../../marker/sources";
import type { WorkFiles } from "./files";
import { copiesOf, rolesIn } from "./read";

/** One version, named by its folder or, if versions share a folder, by its file. */
export interface Version {
  readonly name: string;
  /** The paths of its Die.ts, Player.ts and SLGame.ts. */
  readonly files: readonly string[];
}

/** Lists the copies to choose from, or none if all the copies of each file are the same. */
export function versionsIn(sources: WorkFiles): Version[] {
  const textOf = (path: string): string => sources.files.get(path)!.replaceAll("\r\n", "\n");
  const copies = ROLES.map((role) => copiesOf(role, sources));
  const differing = copies.filter((paths) => new Set(paths.map(textOf)).size > 1).flat();
  if (differing.length === 0) return [];
  const top = folderOfAll(differing);
  const nameOf = (path: string): string => {
    const [folder, inner] = path.slice(top.length).split("/");
    if (inner) return top + folder;
    const isTwin = (other: string): boolean =>
      other !== path &&
      roleOf(other) === roleOf(path) &&
      posix.dirname(other) === posix.dirname(path);
    return differing.some(isTwin) ? path : posix.dirname(path);
  };
  const names = new Set(differing.map(nameOf));
  const all = groupBy(
    copies.flat().filter((path) => path.startsWith(top)),
    nameOf,
  );
  return [...names].sort().map((name) => ({ name, files: all.get(name)! }));
}

/** Removes the other versions of the `kept` files, and any folder that held only those versions. */
export function withOnlyVersion(kept: readonly string[], sources: WorkFiles): WorkFiles {
  const roles = new Set(kept.filter((path) => sources.files.has(path)).map(roleOf));
  const all = [...sources.files.keys()].filter(roleOf);
  const lost = all.filter((path) => roles.has(roleOf(path)) && !kept.includes(path));
  const left = all.filter((path) => !lost.includes(path));
  const folders = lost
    .map((path) => folderOfAll([path]))
    .filter((folder) => !left.some((path) => path.startsWith(folder)));
  const isLost = (path: string): boolean =>
    lost.includes(path) || folders.some((folder) => path.startsWith(folder));
  const files = new Map([...sources.files].filter(([path]) => !isLost(path)));
  return { ...sources, files, roles: rolesIn({ files, ranks: sources.ranks }) };
}

/** Returns the deepest folder that holds all the paths, with its slash, or "" for the top. */
function folderOfAll(paths: readonly string[]): string {
  let folder = paths[0]!.replace(/[^/]*$/, "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}
