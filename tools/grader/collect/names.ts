// The names that students' files and folders arrive under.

import { type Role, ROLES } from "../run/child/protocol";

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

export function isArchive(name: string): boolean {
  return /\.(zip|zipx|rar|7z|tar|t?gz|t?bz2?|t?xz|zst)$/i.test(name);
}

export function withoutEnding(name: string): string {
  return name.replace(/(\.tar)?\.\w+$/i, "");
}

/** Says which of the student's three files a name stands for, if any. */
export function roleOf(name: string): Role | undefined {
  return isSource(name) ? ROLES.find((role) => role.toLowerCase() === stem(name)) : undefined;
}

/** Tells whether a folder is a part of any project, and so is never the name of a student. */
export function isProjectFolder(name: string): boolean {
  return /^(src|source|lib|app|code|classes|models?|game|internal|tests?|dist|old|backup)$/i.test(
    name,
  );
}

/** Words for work that are also people's names. With no other word beside them, they are names. */
const GIVEN_NAMES = /^(my|bin)$/i;
const WORK_WORDS = new RegExp(
  "snakes?|and|ladders?|slgame|sl|game|assignment|homework|hw|project|starter|solution|submission|" +
    "work|part|version|v|attempt|try|draft|final|first|second|last|old|new|backup|copy|fixed|my|" +
    "documents?|docs?|images?|img|screenshots?|reports?|assets|output|out|build|bin|coverage",
  "g",
);

/** Tells whether a folder inside someone's own is named for the work, as "v2" or "hw3 final" is. */
export function isNamedForWork(name: string): boolean {
  const rest = name.toLowerCase().replace(WORK_WORDS, " ");
  if (name.split(" ").every((word) => GIVEN_NAMES.test(word))) return false;
  return isProjectFolder(name) || (rest !== name.toLowerCase() && !/\p{L}|\d{3}/u.test(rest));
}

/** Tells whether a folder's name is that of a part of a class, as "lab2" or "Section B" is. */
export function isNamedForSection(name: string): boolean {
  return /^(lab|section|sec|tutorial|cohort)([-_ ]\w{1,2}|[-_ ]?\d{1,3}[a-z]?)$/i.test(name);
}

/** Tells whether a folder's name says that it holds many students, as "lab2" or "hw3" does. */
export function isNamedForGroup(name: string): boolean {
  const isClass = /^(class|course|students|groups|teams|submissions|downloads?|all)\P{L}*$/iu.test(
    name,
  );
  return isClass || isNamedForSection(name) || isNamedForWork(name);
}
