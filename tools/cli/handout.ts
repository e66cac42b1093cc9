// snakes handout

import { printable } from "../../internal/errors";
import { handoutFiles } from "../course/handout";
import { readCourse } from "../course/settings";
import { isTest, testTexts } from "../course/tests";
import { saveAllNew } from "../saving";

export function run(folder: string, options: { course?: string }): number {
  const course = readCourse(options.course);
  const files = handoutFiles(course);
  saveAllNew(folder, files);
  if (course.marks.tests > 0 && !Object.keys(testTexts(course)).some(isTest)) {
    console.error(
      'Warning: the handout promises marks for "tests", but the course has no tests/*.test.ts yet.',
    );
  }
  console.log(`Wrote ${files.size} files to ${printable(folder)}. The assignment is in README.md.`);
  return 0;
}
