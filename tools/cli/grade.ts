// snakes grade

import { printable } from "../../internal/errors";
import { markIntoCourse } from "../course/keep";
import { readCourse } from "../course/settings";
import { withTests } from "../course/tests";
import { findSubmissions } from "../grader/collect/find";
import type { Submission } from "../grader/collect/submission";
import type { MarkOptions } from "../grader/mark";
import { json } from "../grader/report/json";
import { feedback, strayText, summary } from "../grader/report/text";
import type { Result } from "../grader/result";
import { inTurn } from "../saving";
import { markInterruptibly } from "./marking";
import { type OutputOptions, planOutputs } from "./outputs";

interface Options extends OutputOptions {
  course?: string;
  json?: boolean;
  single?: boolean;
  gate: boolean;
  save: boolean;
  timeout?: number;
}

export async function run(path: string, options: Options): Promise<number> {
  const settings = readCourse(options.course);
  const skip = [options.csv, options.feedback, options.gradescope].flatMap(
    (output) => output ?? [],
  );
  const { submissions, strays } = await findSubmissions(path, { single: options.single, skip });
  const writeOutputs = planOutputs(submissions, options);
  for (const stray of strays) console.error(`Note: ${strayText(stray)}.`);
  const course = { ...settings, gate: settings.gate && options.gate };
  const mark = async (some: readonly Submission[], more: MarkOptions = {}): Promise<Result[]> =>
    markInterruptibly(some, await withTests(course), { timeout: options.timeout, ...more });
  const folder = options.save ? options.course : undefined;
  const { results, notes, isAllSaved } = folder
    ? await inTurn(
        folder,
        () => markIntoCourse({ ...settings, folder }, submissions, course.gate, mark),
        (sign) =>
          console.error(
            printable(
              `Note: waiting for another snakes grade on this course. If there is none, remove ${sign}.`,
            ),
          ),
      )
    : { results: await mark(submissions), notes: [], isAllSaved: true };
  for (const note of notes) console.error(printable(`Note: ${note}.`));
  const isWritten = writeOutputs(results);
  const text = (): string =>
    results.length > 1 ? summary(results, strays) : feedback(results[0]!);
  process.stdout.write(options.json ? json(results) : text());
  return isWritten && isAllSaved ? 0 : 2;
}
