// snakes handout

import { printable } from "../../internal/errors";
import { readCourse } from "../course/settings";
import { isTest, testTexts } from "../course/tests";
import { requireNew, save, saveAllNew } from "../files/save";
import { zipOf } from "../files/zip";
import { handoutFiles } from "../starter/handout";
import { answerFiles } from "../starter/model";

export async function run(
  path: string,
  options: { course?: string; answer?: boolean },
): Promise<number> {
  const course = readCourse(options.course);
  const files = new Map([...handoutFiles(course), ...(options.answer ? answerFiles(course) : [])]);
  if (/\.zip$/i.test(path)) {
    requireNew(path);
    save(path, await zipOf(files, { compress: true }));
  } else {
    saveAllNew(path, files);
  }
  if (course.marks.tests > 0 && !Object.keys(testTexts(course)).some(isTest)) {
    console.error(
      'Warning: the handout promises marks for "tests", but the course has no tests/*.test.ts yet.',
    );
  }
  const about = options.answer
    ? "Die.ts, Player.ts and SLGame.ts are the model answer, so keep this from the students."
    : "The assignment is in README.md.";
  console.log(`Wrote ${files.size} files to ${printable(path)}. ${about}`);
  return 0;
}
