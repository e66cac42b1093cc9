// Tells the marker how much processor time a process has used, and how long it has only waited.
// Node loads it with --require, ahead of the process's own program.

import { writeSync } from "node:fs";
import threads from "node:worker_threads";
import { METER_FD, TICK_MS } from "./child/protocol";

// A thread of its own, since the main one may be in an endless loop.
const reportWork = `
  const used = () => process.cpuUsage().user + process.cpuUsage().system;
  const start = used();
  setInterval(() => require("node:fs").writeSync(${METER_FD}, (used() - start) / 1000 + "\\n"), ${TICK_MS});`;
new threads.Worker(reportWork, { eval: true, execArgv: [] }).unref();

// This timer runs only while the main thread is idle, so it measures waiting. A busy machine makes it fire
// less often, never more.
setInterval(() => writeSync(METER_FD, "waiting\n"), TICK_MS).unref();
