// snakes handout

import { printable } from "../../internal/errors";
import { handoutFiles } from "../course/handout";
import { readCourse } from "../course/settings";
import { saveAllNew } from "../saving";

export function run(folder: string, options: { course?: string }): number {
  const files = handoutFiles(readCourse(options.course));
  saveAllNew(folder, files);
  console.log(`Wrote ${files.size} files to ${printable(folder)}. The assignment is in README.md.`);
  return 0;
}
