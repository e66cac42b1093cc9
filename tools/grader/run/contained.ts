// Runs a program that holds a student's code, under the marker's limits.

import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterSecondsAwake } from "../../clock";
import type { Stop } from "./child/protocol";
import { type Processes, PROGRAMS } from "./processes";
import { Meter, SPARE_WAITING, type TimeLimit } from "./timeLimits";

const HEAP_MEGABYTES = 128;
const PROCESS_MEGABYTES = 300;
const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

export interface Containment {
  readonly program: string;
  /** The run's own folder, which it may read. Its job and its report are kept there. */
  readonly base: string;
  readonly cwd: string;
  /** The other folders that it may read, and any other flags for Node. */
  readonly reads: readonly string[];
  readonly flags?: readonly string[];
  readonly seconds: number;
  /**
   * Whether the seconds are of processor time. Otherwise they are on the clock, which is cheaper,
   * and a stop is only a reason to run it again with the meter.
   */
  readonly isMetered: boolean;
}

/** Returns each line of JSON that the program reported, and which limit stopped it if one did. */
export async function runContained<Report>(
  processes: Processes,
  { program, base, cwd, reads, flags = [], seconds, isMetered }: Containment,
  job: object,
): Promise<{ reports: Report[]; stop?: Stop }> {
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(base, "job.json"), JSON.stringify(job));
  // A file, because what is still in a pipe is lost when a process dies.
  const report = openSync(join(base, "report"), "w");
  const args = [
    PERMISSION,
    ...[base, ...reads, ...(isMetered ? [PROGRAMS] : [])].map(
      (folder) => `--allow-fs-read=${join(folder, "*")}`,
    ),
    `--max-old-space-size=${HEAP_MEGABYTES}`,
    "--no-warnings",
    // In so short a run, optimising and helper threads cost more than they save.
    "--no-opt",
    "--single-threaded",
    ...flags,
    ...(isMetered ? ["--allow-worker", "--require", join(PROGRAMS, "meter.cjs")] : []),
    program,
    join(base, "job.json"),
  ];
  const child = processes.start(args, PROCESS_MEGABYTES, {
    cwd,
    stdio: ["ignore", "ignore", "ignore", report, isMetered ? "pipe" : "ignore"],
  });
  closeSync(report);
  let limit: TimeLimit | undefined;
  const expire = (met: TimeLimit): void => {
    limit ??= met;
    child.kill("SIGKILL");
  };
  const cancel = isMetered
    ? new Meter(child).limit(seconds, expire)
    : afterSecondsAwake(seconds, () => expire("clock"));
  const [code, signal] = await once(child, "exit").finally(cancel);

  // The scratch paths differ from run to run, so they are taken out.
  let text = readFileSync(join(base, "report"), "utf8");
  for (const path of [join(base, "work", "/"), base, join(dirname(program), "/")]) {
    text = text.replaceAll(JSON.stringify(path).slice(1, -1), "");
  }
  const reports = text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  if (code === 0) return { reports };
  if (limit === "clock" && isMetered)
    throw new Error("the work could not be run in time, perhaps because the machine is too busy");
  if (limit) {
    const allowed = limit === "waiting" ? seconds + SPARE_WAITING : seconds;
    return { reports, stop: { cause: "timeout", detail: `${allowed}` } };
  }
  if (/^SIG(ABRT|TRAP|KILL)$/.test(signal) || code === 134)
    return { reports, stop: { cause: "memory", detail: "" } };
  return { reports, stop: { cause: "exit", detail: `${signal ?? code}` } };
}
