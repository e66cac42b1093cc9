// Runs a program that holds a student's code, under the marker's limits.

import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { afterSecondsAwake } from "../../clock";
import { END_OF_REPORT, REPORT_FD, type Stop } from "./child/protocol";
import { type Processes, programPath } from "./processes";
import { Meter, SPARE_WAITING, type TimeLimit } from "./timeLimits";

const HEAP_MEGABYTES = 128;
const PROCESS_MEGABYTES = 300;
const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

export interface Containment {
  /** The name of one of the marker's programs. */
  readonly program: string;
  readonly cwd?: string;
  /** The folders that the process may read, and any other flags for Node. */
  readonly reads?: readonly string[];
  readonly flags?: readonly string[];
  readonly seconds: number;
  /**
   * If true, the limit is on processor time. Otherwise it is on elapsed time, which is cheaper to
   * measure, and a run that hits it is repeated with this set.
   */
  readonly isMetered: boolean;
}

/** Returns each line of JSON that the program reported, and which limit stopped it if one did. It throws if the report was cut short in any other way. */
export async function runContained<Report>(
  processes: Processes,
  { program, cwd, reads = [], flags = [], seconds, isMetered }: Containment,
  job: object,
): Promise<{ reports: Report[]; stop?: Stop }> {
  const [main, meter] = [program, "meter.cjs"].map(programPath) as [string, string];
  const args = [
    PERMISSION,
    ...[join(main, ".."), ...reads].map((folder) => `--allow-fs-read=${join(folder, "*")}`),
    ...SANDBOX_FLAGS,
    `--max-old-space-size=${HEAP_MEGABYTES}`,
    "--no-warnings",
    // In so short a run, optimising and helper threads cost more than they save.
    "--no-opt",
    "--single-threaded",
    ...flags,
    ...(isMetered ? ["--allow-worker", "--require", meter] : []),
    main,
  ];
  const child = processes.start(args, PROCESS_MEGABYTES, {
    cwd,
    stdio: ["pipe", "ignore", "ignore", "pipe", isMetered ? "pipe" : "ignore"],
  });
  const chunks: Buffer[] = [];
  // If the process dies, its status says why.
  child.stdin?.on("error", () => {}).end(JSON.stringify(job));
  const report = child.stdio?.[REPORT_FD] as Readable | undefined;
  report?.on("data", (chunk) => chunks.push(chunk)).on("error", () => {});
  let limit: TimeLimit | undefined;
  const expire = (met: TimeLimit): void => {
    limit ??= met;
    child.kill("SIGKILL");
  };
  const cancel = isMetered
    ? new Meter(child).limit(seconds, expire)
    : afterSecondsAwake(seconds, () => expire("clock"));
  const [code, signal] = await once(child, "close").finally(cancel);

  const reports = `${Buffer.concat(chunks)}`
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  if (reports.at(-1) === END_OF_REPORT) return { reports: reports.slice(0, -1) };
  if (limit === "clock" && isMetered)
    throw new Error("the work could not be run in time, perhaps because the machine is too busy");
  if (limit) {
    const allowed = limit === "waiting" ? seconds + SPARE_WAITING : seconds;
    return { reports, stop: { cause: "timeout", detail: `${allowed}` } };
  }
  if (/^SIG(ABRT|TRAP|KILL)$/.test(signal) || code === 134)
    return { reports, stop: { cause: "memory", detail: "" } };
  throw new Error(`${main} ended with ${signal ?? `status ${code}`} before its report was whole`);
}

/**
 * With these flags, student code cannot reach the real process through any object that it is given, or
 * change Node's built-ins.
 */
export const SANDBOX_FLAGS = [
  "--disallow-code-generation-from-strings",
  "--frozen-intrinsics",
  "--zero-fill-buffers",
  "--stack-trace-limit=25",
];
