// The files in a course's handout/ folder, which are copied into the starter as they are.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../internal/files";
import { legalPath, nameKey } from "../files/names";

const MAX_MEGABYTES = 100;
const CLUTTER = /(^|\/)(\.git|node_modules|\.DS_Store|Thumbs\.db|desktop\.ini)(\/|$)/;

/** Reads the files, by their path in the starter. Throws if one would collide with a path in `taken`. */
export function instructorFiles(course: string, taken: readonly string[]): Map<string, Buffer> {
  const folder = join(course, "handout");
  if (!existsSync(folder)) return new Map();
  if (!statSync(folder).isDirectory())
    throw new Error(`${folder}: it is a file; make it a folder of files for the starter`);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !CLUTTER.test(path) && statSync(join(folder, path)).isFile())
    .sort();
  const keys = new Set<string>();
  for (const path of paths) {
    if (legalPath(path) !== path || keys.has(nameKey(path)))
      throw new Error(`${join(folder, path)}: Windows cannot hold this file; give it another name`);
    keys.add(nameKey(path));
    const own = taken.find((other) => isWithin(path, other) || isWithin(other, path));
    if (!own) continue;
    const advice = own === "README.md" ? "put your words in intro.md" : "give it another name";
    throw new Error(`${join(folder, path)}: the starter has its own ${own}; ${advice}`);
  }
  const bytes = paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
  if (bytes > MAX_MEGABYTES * 2 ** 20)
    throw new Error(`${folder}: it is over the limit of ${MAX_MEGABYTES} MB`);
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path))]));
}

/** Letter case is ignored, as it is on many students' machines. */
function isWithin(path: string, other: string): boolean {
  return `${path}/`.toLowerCase().startsWith(`${other}/`.toLowerCase());
}

/** Reads one of a course's files, with the same result whatever line ends git has given it. */
export function readLines(path: string): string {
  return readText(path).replaceAll("\r\n", "\n");
}
