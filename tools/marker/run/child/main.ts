// The child process: observes one submission, and reports on each scenario. Its job is its input.

import { readFileSync } from "node:fs";
import { endReport, report } from "../report";
import { observe } from "./observe";

// The tests call this for one submission after another, to save starting a process for each.
export { observe };

if (require.main === module)
  void observe(JSON.parse(readFileSync(0, "utf8")), report).then(endReport);
