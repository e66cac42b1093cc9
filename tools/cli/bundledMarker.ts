// The program of the marker's copy in a starter or an autograder. See starter/bundledMarker.ts.
// Usage: node bundledMarker.js FOLDER [--json | --steps] [--gradescope FILE] [--timeout SECONDS]

import { parseArgs } from "node:util";
import { printable } from "../../internal/errors";
import { jobOf } from "../course/work/current";
import { save } from "../files/save";
import { HOME, ownFile } from "../home";
import { findSubmissions } from "../lms/download/find";
import type { Assignment } from "../marker/assignment";
import { underGate } from "../marker/gate";
import { gradescope } from "../marker/report/gradescope";
import { nextStep, stepFailures, warningsIn } from "../marker/report/steps";
import { feedback, forStudent, outOf } from "../marker/report/text";
import { markInterruptibly } from "./marking";

async function markFolder(): Promise<void> {
  const options = {
    json: { type: "boolean" },
    steps: { type: "boolean" },
    gradescope: { type: "string" },
    timeout: { type: "string", default: "5" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { tests, ...settings }: Assignment = JSON.parse(ownFile("assignment.json"));
  const assignment = { ...settings, tests: tests && { ...tests, jestFrom: HOME } };
  const { submissions } = await findSubmissions(positionals[0] ?? ".", { single: true });
  const limits = { timeout: Number(values.timeout), isSelfCheck: !values.gradescope };
  const job = jobOf(submissions[0]!);
  const [marked] = await markInterruptibly([job], assignment, limits);
  const whole = marked!;
  const { sources } = await job.read();
  if (values.steps) {
    const steps = { failures: stepFailures(whole, sources), warnings: warningsIn(whole) };
    return console.log(JSON.stringify(steps));
  }
  const result = forStudent(underGate(whole, assignment.gate));
  if (values.gradescope) save(values.gradescope, gradescope(result));
  const total = result.total === null ? "" : `\nTotal: ${outOf(result)}`;
  const report = `${feedback(result)}${total}\n${nextStep(whole, sources)}`;
  console.log(values.json ? JSON.stringify(result) : report);
}

export function main(): void {
  markFolder().catch((error: Error) => {
    console.error(printable(error.message));
    process.exitCode = 2;
  });
}

if (require.main === module) main();
