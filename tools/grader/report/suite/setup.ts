// Marks the submission before jest starts, so that the suite knows which checks were skipped.
// The student's code never runs inside jest, which could not stop it.

import { resolve } from "node:path";
import { HOME } from "../../../home";
import { findSubmissions } from "../../collect/find";
import { markAll } from "../../mark";

export default async function setup(): Promise<void> {
  const { SUBMISSION, INIT_CWD = "." } = process.env;
  const path = SUBMISSION ? resolve(INIT_CWD, SUBMISSION) : HOME;
  const { submissions } = await findSubmissions(path, { single: true }).catch((error: Error) => {
    console.error(`SUBMISSION=${SUBMISSION}: ${error.message}`);
    process.exit(2);
  });
  const [result] = await markAll(submissions);
  process.env.SNAKES_RESULT = JSON.stringify(result);
}
