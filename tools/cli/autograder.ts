// snakes autograder

import { printable } from "../../internal/errors";
import { readCourse } from "../course/settings";
import { withTests } from "../course/tests";
import { requireNew, save } from "../files/save";
import { sumOf } from "../marker/result";
import { rubricFor } from "../marker/rubric/rubric";
import { autograderZip } from "../starter/autograder";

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
