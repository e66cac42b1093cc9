// Does the work of the marker's child process for many submissions. It reads a line of JSON for each
// job, and answers with a line that holds the report.
/* global process */

const { createInterface } = require("node:readline");
const { observe } = require("../../dist/marker/child.cjs");

async function main() {
  for await (const job of createInterface({ input: process.stdin })) {
    const lines = [];
    await observe(JSON.parse(job), (line) => lines.push(JSON.stringify(line)));
    process.stdout.write(`${JSON.stringify(`${lines.join("\n")}\n"end"\n`)}\n`);
  }
}

void main();
