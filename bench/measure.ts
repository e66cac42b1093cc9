// Runs and times Node programs.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "..");
export const SNAKES = join(ROOT, "dist/tools/snakes.js");
export const EMPTY_NODE = ["-e", "0"];

// With this set, an empty Node takes three times as long, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

export const SCRATCH = mkdtempSync(join(tmpdir(), "snakes-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export function scratchFile(name: string, text: string): string {
  const path = join(SCRATCH, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

interface Run {
  ms: number;
  stdout: string;
  stderr: string;
}

/** Runs node, and throws unless it ends with the expected status. */
export function run(args: string[], { cwd = ROOT, status = 0 } = {}): Run {
  const start = performance.now();
  const result = spawnSync(process.execPath, args, { cwd, maxBuffer: 2 ** 30 });
  const ms = performance.now() - start;
  if (result.status !== status) throw new Error(`${args.join(" ")} failed: ${result.stderr}`);
  return { ms, stdout: `${result.stdout}`, stderr: `${result.stderr}` };
}

/** Returns each program's median time. They take turns, so that noise falls on all alike. */
export function medians(rounds: number, ...programs: string[][]): number[] {
  const times = Array.from({ length: rounds }, () => programs.map((args) => run(args).ms));
  return programs.map(
    (_, i) => times.map((round) => round[i]!).sort((a, b) => a - b)[rounds >> 1]!,
  );
}

// On Linux, maxRSS starts from the parent's size, so the process's own figure is read instead.
const PEAK = scratchFile(
  "peak.js",
  `process.on("exit", () => {
    const status = process.platform === "linux" ? require("fs").readFileSync("/proc/self/status") : "";
    console.error("peak", /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS);
  });`,
);

/** Runs node once, and also returns its peak memory in MB. */
export function runWithPeak(args: string[], status = 0): Run & { megabytes: number } {
  const result = run(["-r", PEAK, ...args], { status });
  return { ...result, megabytes: Number(/peak (\d+)/.exec(result.stderr)![1]) / 1024 };
}

/** Runs node once, and returns the most MB that it and its descendants held together. Linux only. */
export async function peakOfTree(args: string[]): Promise<number> {
  const megabytes = (pid: string): number => {
    try {
      const own = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0;
      const children = readdirSync(`/proc/${pid}/task`).flatMap(
        (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
      );
      return children.reduce((sum, child) => sum + megabytes(child), Number(own) / 1024);
    } catch {
      return 0; // It has just ended.
    }
  };
  const child = spawn(process.execPath, args, { stdio: "ignore" });
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, megabytes(`${child.pid}`));
  }, 50);
  const [status] = await once(child, "exit").finally(() => clearInterval(timer));
  if (status !== 0 || peak === 0) throw new Error(`${args.join(" ")} could not be measured`);
  return peak;
}

export function report(
  what: string,
  value: number,
  goal: { atMost: number } | { atLeast: number },
  detail: string,
): void {
  const met = "atMost" in goal ? value <= goal.atMost : value >= goal.atLeast;
  const bound = "atMost" in goal ? `<= ${goal.atMost}` : `>= ${goal.atLeast}`;
  console.log(
    `${met ? "ok  " : "MISS"} ${what.padEnd(55)}${value.toFixed(2).padStart(7)}  ${bound.padEnd(7)} ${detail}`,
  );
  if (!met) process.exitCode = 1;
}

/** Reports one quantity as a multiple of another. */
export function reportRatio(
  what: string,
  value: number,
  base: number,
  atMost: number,
  unit = "ms",
): void {
  report(what, value / base, { atMost }, `${value.toFixed(0)} / ${base.toFixed(0)} ${unit}`);
}
