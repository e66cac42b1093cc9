// Runs a job's scenarios. It catches whatever the program leaves uncaught, so it needs a process of its own.

import { setImmediate } from "node:timers/promises";
import { loggerOn } from "../sandbox/modules";
import { Sandbox } from "../sandbox/sandbox";
import { outputStream } from "../sandbox/streams";
import { Clock } from "./clock";
import { Loader } from "./loader";
import { probeDie, probePlayer } from "./probes";
import type { ChildJob, Outcome, Scenario } from "./protocol";
import { Run, textOf } from "./run";
import { Watcher } from "./watch";

let run: Run;
process.on("uncaughtException", (error) => run.fail(error));
process.on("unhandledRejection", (error) => run.fail(error));

/** `report` is called as each scenario ends. The games after an endless one are not played. */
export async function observe(job: ChildJob, report: (line: object) => void): Promise<void> {
  const sandbox = new Sandbox();
  for (const scenario of job.scenarios) {
    run = new Run(job, sandbox, Math.imul(scenario.seed, 0x2545f491));
    const outcome = await perform(scenario);
    report({ [scenario.name]: outcome });
    if (scenario.name === "player" && outcome.stop) job.isPlayerFragile = true;
    const isEndless = outcome.stop?.cause === "loop" || outcome.stop?.cause === "output";
    if (isEndless && "faces" in scenario) break;
  }
}

async function perform(scenario: Scenario): Promise<Outcome> {
  const clock = new Clock(run);
  const game = "faces" in scenario ? scenario : undefined;
  connect(run, clock, game?.boardText ?? run.job.boardText);
  const load = (): Loader => new Loader(run);
  const watcher = game && new Watcher(run, game);
  const begin = (): void => {
    if (watcher) watcher.play(load());
    else if (scenario.name === "player")
      run.outcome.seen = probePlayer(run, load, scenario.playerName);
    else run.outcome.seen = probeDie(run, load, scenario.dieFaces);
  };
  // The program itself, and then each timer that it has set. After each, its promises settle.
  for (let step: (() => void) | undefined = begin; step; step = clock.next()) {
    try {
      step();
    } catch (error) {
      run.fail(error);
    }
    await setImmediate();
  }
  const exitCode = Object.getOwnPropertyDescriptor(
    run.sandbox.builtin("process"),
    "exitCode",
  )?.value;
  if (typeof exitCode === "number" && exitCode !== 0)
    run.outcome.stop ??= { cause: "exit", detail: `${exitCode}` };
  if (watcher) run.outcome.seen = watcher.finish();
  return run.outcome;
}

function connect(run: Run, time: Clock, boardText: string): void {
  const { job, outcome } = run;
  const stdout = outputStream((text) => run.print(text, "stdout"));
  const stderr = outputStream((text) => run.print(text, "stderr"));
  const log = loggerOn({ stdout, stderr, ignoreErrors: false, colorMode: false });
  run.sandbox.connect({
    main: job.roles.SLGame ?? "SLGame.ts",
    files: job.files,
    boardText,
    random: run.random,
    time,
    log: (method, args) => run.onLog(method === "log" ? args : [], () => log(method, args)),
    print: (text, stream) => run.print(text, stream),
    stop: (cause, detail) => run.stop(cause, detail),
    onWrite(path) {
      outcome.write ??= { path: textOf(path), at: run.frames()[0] };
    },
    onLoosePath(path) {
      outcome.looseBoardPath ??= textOf(path);
    },
    onRefusal(what) {
      outcome.refused ??= what;
    },
  });
}
