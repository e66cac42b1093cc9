// A marking starts compilers, and a process for each submission, which takes most of its time. In
// the tests, the same code runs in the compiler and the observer that environment.js keeps warm.

import { EventEmitter } from "node:events";
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** A test of the processes themselves, or of their limits, adds "child.cjs" or "compiler.cjs". */
export const inOwnProcess = new Set();

/** Checking types is a third of the cost of marking, so it is done only for tests that set this. */
export const types = { areChecked: false };

jest.mock("../../tools/grader/run/processes", () => {
  const real = jest.requireActual("../../tools/grader/run/processes");
  class Processes extends real.Processes {
    start(args, megabytes, options) {
      const programs = args.map((word) => basename(word));
      const isShared = (program) => programs.includes(program) && !inOwnProcess.has(program);
      if (isShared("compiler.cjs")) return compilerProcess();
      if (isShared("child.cjs") && !programs.includes("meter.cjs"))
        return childProcess(args.at(-1), options.cwd);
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

function childProcess(jobFile, cwd) {
  const child = new EventEmitter();
  const observer = shared.takeObserver();
  child.kill = (signal) => observer.child.kill(signal);
  observer.reportOn(jobFile, cwd).then((report) => {
    if (report === undefined) return child.emit("exit", null, "SIGKILL");
    shared.giveBack(observer);
    writeFileSync(join(dirname(jobFile), "report"), report);
    child.emit("exit", 0, null);
  });
  return child;
}
