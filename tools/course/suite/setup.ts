// Marks the submission before jest starts, so that the suite knows which checks were skipped.
// The student's code never runs inside this jest, which could not stop it.

import { resolve } from "node:path";
import { printable } from "../../../internal/errors";
import { findSubmissions } from "../../grader/collect/find";
import { jobOf, markAll } from "../../grader/mark";
import { modelAnswer } from "../model";
import { readCourse } from "../settings";
import { withTests } from "../tests";

export default async function setup(): Promise<void> {
  const { SUBMISSION, COURSE, INIT_CWD = "." } = process.env;
  try {
    const course = await withTests(readCourse(COURSE ? resolve(INIT_CWD, COURSE) : undefined));
    const path = SUBMISSION && resolve(INIT_CWD, SUBMISSION);
    const submissions = path
      ? (await findSubmissions(path, { single: true })).submissions
      : [modelAnswer(course)];
    const [result] = await markAll(submissions.map(jobOf), course);
    process.env.SNAKES_RESULT = JSON.stringify(result);
  } catch (error) {
    console.error(printable((error as Error).message));
    process.exit(2);
  }
}
