// The child process: runs a job's scenarios, and reports on each.
// Usage: node child.cjs JOB_FILE

import { readFileSync, writeFileSync } from "node:fs";
import { Clock } from "./clock";
import { Loader } from "./loader";
import { probeDie, probePlayer } from "./probes";
import { type ChildJob, type Outcome, REPORT_FD, type Scenario } from "./protocol";
import { Run } from "./run";
import { Watcher } from "./watch";
import { install } from "./world";

// The student's code is given a stand-in for the global.
const realProcess = process;
const job: ChildJob = JSON.parse(readFileSync(process.argv[2]!, "utf8"));
let run: Run;
process.on("uncaughtException", (error) => run.fail(error));
process.on("unhandledRejection", (error) => run.fail(error));

async function perform(scenario: Scenario, seed: number): Promise<Outcome> {
  run = new Run(job, Math.imul(seed, 0x2545f491));
  const clock = new Clock(run);
  const game = "faces" in scenario ? scenario : undefined;
  const outside = install(run, clock, game?.boardFile);
  const load = (): Loader => new Loader(run, outside);
  const watcher = game && new Watcher(run, game);
  let step: (() => unknown) | undefined = watcher
    ? () => watcher.play(load())
    : () =>
        (run.outcome.seen =
          scenario.name === "player"
            ? probePlayer(run, load, scenario.playerName)
            : probeDie(run, load, scenario.dieFaces));
  for (; step; step = clock.next()) {
    try {
      step();
    } catch (error) {
      run.fail(error);
    }
    await idle();
  }
  if (realProcess.exitCode)
    run.outcome.stop ??= { cause: "exit", detail: `${realProcess.exitCode}` };
  realProcess.exitCode = 0;
  if (watcher) run.outcome.seen = watcher.finish();
  return run.outcome;
}

/** Waits until Node has nothing left to do, which is when a real program would end. */
function idle(): Promise<unknown> {
  setImmediate(() => {});
  return new Promise((resolve) => realProcess.once("beforeExit", resolve));
}

async function main(): Promise<void> {
  for (const scenario of job.scenarios) {
    const outcome = await perform(scenario, scenario.seed);
    writeFileSync(REPORT_FD, `${JSON.stringify({ [scenario.name]: outcome })}\n`);
    if (scenario.name === "player" && outcome.stop) job.isPlayerFragile = true;
    // One endless game is enough to know.
    const endless = outcome.stop?.cause === "loop" || outcome.stop?.cause === "output";
    if (endless && "faces" in scenario) break;
  }
  realProcess.exit(0);
}

void main();
