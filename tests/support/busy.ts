// A machine that is busy with other work.

import { spawn } from "node:child_process";
import { B, MODEL, within } from "../marker/solutions";
import { folderOf } from "./helpers";

/** Marks right work and an endless loop beside 16 busy processes. `snakes` runs the command. */
export async function expectFairWhileBusy(snakes) {
  const endless = B("SLGame.ts", "this.go(current);", "while (true) {}");
  const work = folderOf({ ...within("endless", endless), ...within("right", MODEL()) });
  // Each ends when its input does, so that none outlives a test that is killed.
  const spin =
    "process.stdin.on('end', process.exit).resume(); (function spin() { for (let i = 0; i < 1e8; i++); setImmediate(spin); })()";
  const busy = Array.from({ length: 16 }, () => spawn(process.execPath, ["-e", spin]));
  try {
    const { stdout } = await snakes(["grade", work, "--json", "--timeout", "1"]);
    const [caught, right] = JSON.parse(stdout).submissions;
    expect([caught.total, right.total]).toEqual([3, 10]);
    expect(caught.items[2].findings[0].message).toContain("within the time limit of 1 s");
  } finally {
    for (const one of busy) one.kill("SIGKILL");
  }
}
