// Runs a job's scenarios. It replaces the globals, so it needs a process of its own.

import { Clock } from "./clock";
import { Loader } from "./loader";
import { probeDie, probePlayer } from "./probes";
import type { ChildJob, Outcome, Scenario } from "./protocol";
import { Run } from "./run";
import { Watcher } from "./watch";
import { install } from "./world";

// The student's code is given a stand-in for the global.
const realProcess = process;
let run: Run;
process.on("uncaughtException", (error) => run.fail(error));
process.on("unhandledRejection", (error) => run.fail(error));

/** `report` is given a line of JSON as each scenario ends. */
export async function observe(job: ChildJob, report: (line: string) => void): Promise<void> {
  for (const scenario of job.scenarios) {
    const outcome = await perform(job, scenario, scenario.seed);
    report(`${JSON.stringify({ [scenario.name]: outcome })}\n`);
    if (scenario.name === "player" && outcome.stop) job.isPlayerFragile = true;
    // One endless game is enough to know.
    const endless = outcome.stop?.cause === "loop" || outcome.stop?.cause === "output";
    if (endless && "faces" in scenario) break;
  }
}

async function perform(job: ChildJob, scenario: Scenario, seed: number): Promise<Outcome> {
  run = new Run(job, Math.imul(seed, 0x2545f491));
  const clock = new Clock(run);
  const game = "faces" in scenario ? scenario : undefined;
  const outside = install(run, clock, game?.boardFile);
  const load = (): Loader => new Loader(run, outside);
  const watcher = game && new Watcher(run, game);
  const begin = (): void => {
    if (watcher) watcher.play(load());
    else if (scenario.name === "player")
      run.outcome.seen = probePlayer(run, load, scenario.playerName);
    else run.outcome.seen = probeDie(run, load, scenario.dieFaces);
  };
  // The program itself, and then each timer that it has set.
  for (let step: (() => void) | undefined = begin; step; step = clock.next()) {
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
