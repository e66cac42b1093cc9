// Runs a submission's code in a limited child process, and collects what it observed.

import { spawn } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync } from "node:fs";
import { realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { formatFile } from "../../formats/write";
import { HOME } from "../../home";
import { save } from "../../saving";
import type { Job, Module, Outcome, Scenario, Stop } from "./child/protocol";
import { transpile } from "./compile";
import type { Script } from "./scripts";
import type { Sources } from "../collect/sources";

const HEAP_MEGABYTES = 128;
/** Buffers lie outside the heap, so on Linux the whole process is watched too. */
const PROCESS_MEGABYTES = 400;
const CHILD = "tools/grader/run/child";
const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

export class Runner {
  /** The permission flag needs real paths. */
  private readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), "snakes-grade-")));
  private readonly shared = join(this.scratch, "shared");
  private readonly scenarios: Scenario[];

  constructor(
    scripts: readonly Script[],
    private readonly seconds: number,
    private readonly signal?: AbortSignal,
  ) {
    save(join(this.shared, "package.json"), "{}");
    for (const name of readdirSync(join(HOME, CHILD))) {
      save(join(this.shared, name.replace(/ts$/, "js")), transpile(`${CHILD}/${name}`));
    }
    const games = scripts.map(({ game, ...script }): Scenario => {
      const boardFile = join(this.shared, `${game.board.getWidth()}`, "boardConfig.txt");
      save(boardFile, formatFile(game));
      return { kind: "game", boardFile, ...script };
    });
    this.scenarios = [{ kind: "die" }, { kind: "player" }, ...games];
  }

  /** Returns the outcomes for the die, the player, and each game up to the first that hangs. */
  async run({ files, roles }: Sources, modules: Record<string, Module>): Promise<Outcome[]> {
    const base = mkdtempSync(join(this.scratch, "job-"));
    const job: Job = { folder: join(base, "work"), modules, roles, scenarios: this.scenarios };
    const cwd = dirname(join(job.folder, roles.SLGame ?? "SLGame.ts"));
    try {
      save(join(base, "job.json"), JSON.stringify(job));
      mkdirSync(cwd, { recursive: true });
      for (const [path, text] of files)
        if (!path.endsWith(".ts")) trySave(join(job.folder, path), text);
      const outcomes: Outcome[] = [];
      // A Die that kills its process must not cost the Player's marks, so a new child carries on.
      while (this.scenarios[outcomes.length - 1]?.kind !== "game") {
        const stop = await this.child(base, cwd, outcomes.length);
        const reports = this.reports(base);
        if (!stop && reports.length === 0) throw new Error("the child process reported nothing");
        outcomes.push(...reports);
        if (stop && outcomes.length < this.scenarios.length) outcomes.push({ stop });
      }
      return outcomes;
    } finally {
      rmSync(base, { recursive: true, force: true });
    }
  }

  close(): void {
    rmSync(this.scratch, { recursive: true, force: true });
  }

  /** Runs a child to its end, and says why it died if it did. */
  private child(base: string, cwd: string, first: number): Promise<Stop | undefined> {
    this.signal?.throwIfAborted();
    // A file, because what is still in a pipe is lost when a process dies.
    const report = openSync(join(base, "report"), "w");
    const args = [
      PERMISSION,
      `--allow-fs-read=${join(this.shared, "*")}`,
      `--allow-fs-read=${join(base, "*")}`,
      `--max-old-space-size=${HEAP_MEGABYTES}`,
      "--no-warnings",
      // In so short a run, optimising and helper threads cost more than they save.
      "--no-opt",
      "--single-threaded",
      join(this.shared, "main.js"),
      join(base, "job.json"),
      `${first}`,
    ];
    const child = spawn(process.execPath, args, {
      cwd,
      env: {},
      stdio: ["ignore", "ignore", "ignore", report],
    });
    closeSync(report);
    const kill = (): boolean => child.kill("SIGKILL");
    let late = false;
    const timer = setTimeout(() => (late = kill()), Math.min(this.seconds * 1000, 2 ** 31 - 1));
    const watch = setInterval(() => megabytesUsedBy(child.pid) > PROCESS_MEGABYTES && kill(), 100);
    this.signal?.addEventListener("abort", kill);
    return new Promise<Stop | undefined>((resolve, reject) => {
      child.on("error", reject).on("exit", (code, signal) => {
        const outOfMemory = /^SIG(ABRT|TRAP|KILL)$/.test(`${signal}`) || code === 134;
        if (this.signal?.aborted) reject(this.signal.reason);
        else if (code === 0) resolve(undefined);
        else if (late) resolve({ cause: "timeout", detail: `${this.seconds}` });
        else if (outOfMemory) resolve({ cause: "memory", detail: "" });
        else reject(new Error(`the child process ended with ${signal ?? `status ${code}`}`));
      });
    }).finally(() => {
      clearTimeout(timer);
      clearInterval(watch);
      this.signal?.removeEventListener("abort", kill);
    });
  }

  /** Reads the finished reports, without the scratch paths, which differ from run to run. */
  private reports(base: string): Outcome[] {
    let text = readFileSync(join(base, "report"), "utf8");
    for (const path of [join(base, "work", "/"), base, join(this.shared, "/")]) {
      text = text.replaceAll(JSON.stringify(path).slice(1, -1), "");
    }
    return text
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  }
}

function megabytesUsedBy(pid: number | undefined): number {
  try {
    return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
  } catch {
    return 0;
  }
}

function trySave(path: string, text: string): void {
  try {
    save(path, text);
  } catch {
    // A name that this system cannot hold. If the program needs the file, its error says so.
  }
}
