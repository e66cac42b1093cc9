// Where the package's own files are, whether this code runs from source or from dist/.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

export const HOME = join(__dirname, __filename.endsWith(".ts") ? ".." : "../..");

/** Reads one of the package's own text files. */
export function ownFile(path: string): string {
  return readFileSync(join(HOME, path), "utf8");
}

/** Lists the paths of the files in one of the package's own folders, in the same order on every system. */
export function ownFiles(folder: string): string[] {
  return readdirSync(join(HOME, folder))
    .sort()
    .map((name) => `${folder}/${name}`);
}

/** Returns a `require` that finds packages as a file in a folder would. */
export function requireFrom(folder: string): NodeJS.Require {
  return createRequire(join(folder, "package.json"));
}
