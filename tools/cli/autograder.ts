// snakes autograder

import { printable } from "../../internal/errors";
import { autograderZip } from "../course/autograder";
import { readCourse } from "../course/settings";
import { withTests } from "../course/tests";
import { sumOf } from "../grader/result";
import { rubricFor } from "../grader/rubric/rubric";
import { requireNew, save } from "../files/save";

export async function run(path: string, options: { course?: string }): Promise<number> {
  requireNew(path);
  const course = await withTests(readCourse(options.course));
  save(path, await autograderZip(course));
  const points = sumOf(
    rubricFor(course).filter(({ decidedBy }) => decidedBy === "machine"),
    "max",
  );
  console.log(
    `Wrote ${printable(path)}. In Gradescope, give the autograder ${points} points and upload it.`,
  );
  return 0;
}
