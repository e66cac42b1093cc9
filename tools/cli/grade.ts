// snakes grade

import { readCourse } from "../course/settings";
import { withTests } from "../course/tests";
import { findSubmissions } from "../grader/collect/find";
import { json } from "../grader/report/json";
import { feedback, strayText, summary } from "../grader/report/text";
import { markInterruptibly } from "./marking";
import { type OutputOptions, planOutputs } from "./outputs";

interface Options extends OutputOptions {
  course?: string;
  json?: boolean;
  single?: boolean;
  gate: boolean;
  timeout?: number;
}

export async function run(path: string, options: Options): Promise<number> {
  const settings = readCourse(options.course);
  const skip = [options.csv, options.feedback, options.gradescope].flatMap(
    (output) => output ?? [],
  );
  const { submissions, strays } = await findSubmissions(path, { single: options.single, skip });
  const writeOutputs = planOutputs(submissions, options);
  const course = await withTests({ ...settings, gate: settings.gate && options.gate });
  for (const stray of strays) console.error(`Note: ${strayText(stray)}.`);
  const results = await markInterruptibly(submissions, course, options.timeout);
  const isWritten = writeOutputs(results);
  const text = (): string =>
    results.length > 1 ? summary(results, strays) : feedback(results[0]!);
  process.stdout.write(options.json ? json(results) : text());
  return isWritten ? 0 : 2;
}
