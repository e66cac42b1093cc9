// What the marker is given: the files of one submission.

import { type Role, ROLES } from "./run/child/protocol";

export interface Sources {
  /** TypeScript and data files, by their path in the submission. */
  readonly files: ReadonlyMap<string, string>;
  readonly roles: Partial<Record<Role, string>>;
  /** The paths of the files that are of no use to the marker, such as Die.py. */
  readonly others: string[];
  /** The paths of any copies of the provided files that are run in place of the marker's. */
  readonly provided?: readonly string[];
}

export function lacksFile({ roles }: Pick<Sources, "roles">): boolean {
  return ROLES.some((role) => !roles[role]);
}

/** Reduces a file name or an import to what matters: "SL_Game (1).ts" gives "slgame". */
export function stem(name: string): string {
  return name
    .slice(name.lastIndexOf("/") + 1)
    .replace(/(\.[jt]s|\.txt)+$/i, "")
    .replace(/(-\d+| ?\(\d+\)|[- ]{1,3}copy( \d+)?)+$/i, "")
    .replace(/[-_ ]/g, "")
    .toLowerCase();
}

export function isSource(name: string): boolean {
  return /\.ts(\.txt)?$/i.test(name) && !/\.d\.ts$/i.test(name);
}

/** Says which of the student's three files a name stands for, if any. */
export function roleOf(name: string): Role | undefined {
  return isSource(name) ? ROLES.find((role) => role.toLowerCase() === stem(name)) : undefined;
}
