// snakes handout

import { join } from "node:path";
import { printable } from "../../internal/errors";
import { handoutFiles } from "../course/handout";
import { requireNew, save } from "../saving";

export function run(folder: string): number {
  const files = [...handoutFiles()].map(([name, text]) => [join(folder, name), text] as const);
  for (const [path] of files) requireNew(path);
  for (const [path, text] of files) save(path, text);
  console.log(
    `Wrote ${files.length} files to ${printable(folder)}. The assignment is in README.md.`,
  );
  return 0;
}
