// How a process that holds a student's code reports to the marker: a line of JSON at a time.

import { writeFileSync } from "node:fs";
import { END_OF_REPORT, REPORT_FD } from "./child/protocol";

/**
 * Writes one line of the report. If it cannot, the process exits, so that a report with a missing line
 * never looks complete.
 */
export function report(line: unknown): void {
  try {
    writeFileSync(REPORT_FD, `${JSON.stringify(line)}\n`);
  } catch {
    process.exit(1);
  }
}

export function endReport(): never {
  report(END_OF_REPORT);
  process.exit(0);
}
