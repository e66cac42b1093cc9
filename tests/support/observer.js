// Does the work of the marker's child process for many submissions. It reads a line of JSON for each
// job, and answers with a line that holds the report.
/* global process, Buffer */

const { readFileSync, readSync, writeFileSync } = require("node:fs");
const { observe } = require("../../dist/marker/child.cjs");

const realProcess = process;

/** Blocks, since a scenario ends only when Node has nothing left to wait for. */
function nextRequest() {
  const space = Buffer.alloc(10_000);
  const length = readSync(0, space);
  return length > 0 ? JSON.parse(space.toString("utf8", 0, length)) : undefined;
}

async function main() {
  for (let request = nextRequest(); request; request = nextRequest()) {
    let report = "";
    realProcess.chdir(request.cwd);
    await observe(JSON.parse(readFileSync(request.jobFile, "utf8")), (line) => (report += line));
    realProcess.chdir(__dirname);
    writeFileSync(1, `${JSON.stringify(report)}\n`);
  }
}

void main();
