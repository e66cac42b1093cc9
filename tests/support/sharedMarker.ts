// A marking starts compilers, and a process for each submission, which takes most of its time. In
// the tests, the same code runs in the compiler and the observer that environment.js keeps warm.

import { EventEmitter } from "node:events";
import { basename } from "node:path";
import { PassThrough } from "node:stream";

/** A test of the processes themselves, or of their limits, adds "child.cjs" or "compiler.cjs". */
export const inOwnProcess = new Set();

/** Checking types is a third of the cost of marking, so it is done only for tests that set this. */
export const types = { areChecked: false };

jest.mock("../../tools/marker/run/processes", () => {
  const real = jest.requireActual("../../tools/marker/run/processes");
  class Processes extends real.Processes {
    start(args, megabytes, options) {
      const programs = args.map((word) => basename(word));
      const isShared = (program) => programs.includes(program) && !inOwnProcess.has(program);
      if (isShared("compiler.cjs")) return compilerProcess();
      if (isShared("child.cjs") && !programs.includes("meter.cjs"))
        return childProcess(args.slice(0, -1).filter((flag) => !/^--(allow|no-opt)/.test(flag)));
      return super.start(args, megabytes, options);
    }
  }
  return { ...real, Processes };
});

function compilerProcess() {
  const child = new EventEmitter();
  const real = shared.newCompiler();
  let batch = [];
  const answer = (request) => {
    if (request !== "types") return real((batch = request));
    return types.areChecked ? real(request) : batch.map(() => []);
  };
  const asSent = (message) => JSON.parse(JSON.stringify(message));
  child.send = (request) => setImmediate(() => child.emit("message", asSent(answer(request))));
  return child;
}

function childProcess(flags) {
  const [stdin, report] = [new PassThrough(), new PassThrough()];
  const child = Object.assign(new EventEmitter(), { stdin, stdio: [stdin, null, null, report] });
  const observer = shared.takeObserver(flags);
  child.kill = (signal) => observer.child.kill(signal);
  stdin.once("data", async (job) => {
    const lines = await observer.reportOn(job);
    if (lines === undefined) return child.emit("close", null, "SIGKILL");
    shared.giveBack(observer);
    report.on("end", () => child.emit("close", 0, null)).end(lines);
  });
  return child;
}
