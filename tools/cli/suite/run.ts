// The grading suite: npm run grade [FOLDER [COURSE]], with any of jest's flags after --.
// The work is marked before jest starts, since jest could not stop a student's endless loop.

import { run } from "jest";
import { join, resolve } from "node:path";
import { printable } from "../../../internal/errors";
import { readCourse } from "../../course/settings";
import { withTests } from "../../course/tests";
import { readWork } from "../../course/work/current";
import { markerInput } from "../../course/work/files";
import { findSubmissions } from "../../lms/download/find";
import { underGate } from "../../marker/gate";
import { type Job, markAll } from "../../marker/mark";
import { outOf } from "../../marker/report/text";
import { modelAnswer } from "../../starter/model";

const { SUBMISSION, COURSE, INIT_CWD = "." } = process.env;

async function main(args: string[]): Promise<void> {
  const firstFlag = [...args, "-"].findIndex((word) => word.startsWith("-"));
  const [folder = SUBMISSION, courseFolder = COURSE, extra] = args.slice(0, firstFlag);
  if (extra) throw new Error("give one folder; to mark a class, use npx snakes grade");
  const course = await withTests(
    readCourse(courseFolder ? resolve(INIT_CWD, courseFolder) : undefined),
  );
  const job = folder ? await jobIn(folder) : modelAnswer(course);
  const whose = folder || "the model answer";
  const hint = folder ? "" : " To mark someone's work, run: npm run grade FOLDER";
  console.error(printable(`Marking ${whose}.${hint}`));
  const result = underGate((await markAll([job], course))[0]!, course.gate);
  process.env.SNAKES_RESULT = JSON.stringify(result);
  await run(["--config", join(__dirname, "jest.config.js"), ...args.slice(firstFlag)]);
  console.error(printable(`Total for ${whose}: ${outOf(result)}`));
}

/** Throws unless the folder holds one solution that can be marked. */
async function jobIn(folder: string): Promise<Job> {
  const { submissions } = await findSubmissions(resolve(INIT_CWD, folder), { single: true });
  const sources = await readWork(submissions[0]!);
  if (!sources.isMarkable)
    throw new Error(`${folder}: ${[...sources.unopened, ...sources.doubts][0]}`);
  if (Object.keys(sources.roles).length === 0)
    throw new Error(`${folder}: it holds no Die.ts, Player.ts or SLGame.ts`);
  return { id: submissions[0]!.name, read: () => markerInput(sources) };
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(printable(error.message));
  process.exitCode = 2;
});
