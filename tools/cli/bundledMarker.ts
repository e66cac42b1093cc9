// The program of the marker's copy in a starter or an autograder. See course/bundledMarker.ts.
// Usage: node bundledMarker.js FOLDER [--json] [--gradescope FILE] [--timeout SECONDS]

import { parseArgs } from "node:util";
import { printable } from "../../internal/errors";
import type { Assignment } from "../grader/assignment";
import { findSubmissions } from "../grader/collect/find";
import { jobOf } from "../grader/mark";
import { gradescope } from "../grader/report/gradescope";
import { nextStep } from "../grader/report/next";
import { feedback, forStudent, outOf } from "../grader/report/text";
import { HOME, ownFile } from "../home";
import { save } from "../files/save";
import { markInterruptibly } from "./marking";

// A student's jest loads this file for this.
export { describeResult } from "../grader/report/jest";

async function markFolder(): Promise<void> {
  const options = {
    json: { type: "boolean" },
    gradescope: { type: "string" },
    timeout: { type: "string", default: "5" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { tests, ...settings }: Assignment = JSON.parse(ownFile("assignment.json"));
  const assignment = { ...settings, tests: tests && { ...tests, jestFrom: HOME } };
  const { submissions } = await findSubmissions(positionals[0] ?? ".", { single: true });
  const timeout = Number(values.timeout);
  const job = jobOf(submissions[0]!);
  const [marked] = await markInterruptibly([job], assignment, { timeout });
  const result = forStudent(marked!);
  if (values.gradescope) save(values.gradescope, gradescope(result));
  const total = result.total === null ? "" : `\nTotal: ${outOf(result)}`;
  const report = `${feedback(result)}${total}\n${nextStep(result, await job.read())}`;
  console.log(values.json ? JSON.stringify(result) : report);
}

export function main(): void {
  markFolder().catch((error: Error) => {
    console.error(printable(error.message));
    process.exitCode = 2;
  });
}

if (require.main === module) main();
