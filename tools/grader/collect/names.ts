// The names that files arrive under: from students, and from learning management systems.

import { type Role, ROLES } from "../run/child/protocol";

/** Reduces a file name or an import to what matters: "SL_Game (1).ts" gives "slgame". */
export function stem(name: string): string {
  return name
    .replace(/^.*\//, "")
    .replace(/(\.[jt]s|\.txt)+$/i, "")
    .replace(/(-\d+| ?\(\d+\)|[- ]+copy( \d+)?)+$/i, "")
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

/** What the name of a file or folder in a bulk download says. */
export interface Upload {
  readonly student: string;
  readonly lmsId: string;
  /** The file's own name, or "" if this is the student's folder. */
  readonly name: string;
  /** Of two copies of a file, the one with the higher rank is the later. */
  readonly rank?: number;
  /** When the attempt was made; only the latest attempt is marked. */
  readonly attempt?: number;
  readonly late?: boolean;
}

const MOODLE = /^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)$/;
const BRIGHTSPACE =
  /^(\d+)-\d+ - (.+) - (\w+\.? \d+, \d{4}) (\d{1,2})[:_]?(\d\d)\s?([AP]M)(?: - (.+))?$/;
const CANVAS = /^(.+?)_(LATE_|late_)?(\d+)_(\d+)_(.+)$/;

export function uploadOf(name: string, isFolder: boolean): Upload | undefined {
  let match: string[] | null;
  if ((match = MOODLE.exec(name))) return { student: match[1]!, lmsId: match[2]!, name: match[3]! };
  if ((match = BRIGHTSPACE.exec(name))) {
    const [, lmsId, student, day, hour, minute, half, file = ""] = match;
    const attempt = Date.parse(`${day} ${hour}:${minute} ${half} UTC`) || 0;
    return { student: student!, lmsId: lmsId!, name: file, attempt };
  }
  if (isFolder || !(match = CANVAS.exec(name))) return undefined;
  return {
    student: match[1]!,
    late: !!match[2],
    lmsId: match[3]!,
    rank: Number(match[4]),
    name: match[5]!,
  };
}
