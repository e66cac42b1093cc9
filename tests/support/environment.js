// jest's usual environment, with a compiler and an observer that all of a worker's test files share.
// This file runs outside jest's sandbox, so what it starts outlasts each test file.
/* global process */

const { spawn } = require("node:child_process");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { TestEnvironment } = require("jest-environment-node");

// No test uses the network, and reading certificates triples the time that Node takes to start.
delete process.env.NODE_EXTRA_CA_CERTS;

/** A process that observes one submission after another. It ends with this one. */
class Observer {
  constructor(flags) {
    const args = [
      ...flags,
      `--allow-fs-read=${join(__dirname, "../../*")}`,
      join(__dirname, "observer.js"),
    ];
    this.child = spawn(process.execPath, args, { env: {}, stdio: ["pipe", "pipe", "ignore"] });
    this.answers = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  /** Returns the report on a job, or undefined if the process was killed. */
  async reportOn(job) {
    const handles = [this.child, this.child.stdin, this.child.stdout];
    for (const handle of handles) handle.ref();
    this.child.stdin.write(`${job}\n`);
    const { value } = await this.answers.next();
    for (const handle of handles) handle.unref();
    return value && JSON.parse(value);
  }
}

const idleObservers = [];

const shared = {
  newCompiler: () => require("../../dist/marker/compiler.cjs").answerer(),
  takeObserver: (flags) => idleObservers.pop() ?? new Observer(flags),
  giveBack: (observer) => idleObservers.push(observer),
};

module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.shared = shared;
  }
};
