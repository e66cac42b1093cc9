// The child process: observes one submission, and reports on each scenario.
// Usage: node child.cjs JOB_FILE

import { readFileSync, writeFileSync } from "node:fs";
import { observe } from "./observe";
import { type ChildJob, REPORT_FD } from "./protocol";

// The tests call this for one submission after another, to save starting a process for each.
export { observe };

async function main(): Promise<void> {
  const realProcess = process;
  const job: ChildJob = JSON.parse(readFileSync(process.argv[2]!, "utf8"));
  await observe(job, (line) => writeFileSync(REPORT_FD, line));
  realProcess.exit(0);
}

if (require.main === module) void main();
