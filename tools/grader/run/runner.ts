// Runs a submission's code in a limited child process, and collects what it observed.

import { once } from "node:events";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { formatFile } from "../../formats/write";
import type { Sources } from "../collect/sources";
import { PROVIDED, providedPath } from "../provided";
import type { Job, Module, Observed, Stop } from "./child/protocol";
import { limitTime, type Processes, PROGRAMS } from "./processes";
import type { Script } from "./scripts";

const HEAP_MEGABYTES = 128;
const PROCESS_MEGABYTES = 300;
const PERMISSION = process.allowedNodeEnvironmentFlags.has("--permission")
  ? "--permission"
  : "--experimental-permission";

export class Runner {
  private readonly limit: pLimit.Limit;
  private readonly shared: string;
  /** Making and removing folders is slow, so they are emptied and used again. */
  private readonly spareFolders: string[] = [];
  private readonly scenarios: Job["scenarios"];
  private readonly provided: Record<string, Module> = {};

  constructor(
    private readonly processes: Processes,
    scripts: readonly Script[],
    private readonly seconds: number,
    cores: number,
  ) {
    this.limit = pLimit(cores);
    this.shared = join(processes.scratch, "shared");
    put(join(this.shared, "child.cjs"), readFileSync(join(PROGRAMS, "child.cjs"), "utf8"));
    for (const name of PROVIDED) {
      const code = readFileSync(join(PROGRAMS, name.replace(/ts$/, "cjs")), "utf8");
      const imports = { "./SLBoard": providedPath("SLBoard.ts") };
      this.provided[providedPath(name)] = { code, imports, provided: true };
    }
    const games = scripts.map(({ game, ...script }, i) => {
      const boardFile = join(this.shared, `${i}`, "boardConfig.txt");
      put(boardFile, formatFile(game));
      return { boardFile, ...script };
    });
    const all = [{ name: "die" } as const, { name: "player" } as const, ...games];
    this.scenarios = all.map((scenario, i) => ({ ...scenario, seed: i + 1 }));
  }

  /** Returns the outcomes for the die, the player, and each game up to the first that hangs. */
  run(sources: Sources, modules: Record<string, Module>): Promise<Observed> {
    return this.limit(() => this.observe(sources, modules));
  }

  private async observe(
    { files, roles }: Sources,
    modules: Record<string, Module>,
  ): Promise<Observed> {
    const base = this.spareFolders.pop() ?? mkdtempSync(join(this.processes.scratch, "job-"));
    const job = { folder: join(base, "work"), modules: { ...this.provided, ...modules }, roles };
    const observed: Observed = {};
    const left = (): Job["scenarios"] => this.scenarios.filter(({ name }) => !observed[name]);
    try {
      for (const [path, text] of files)
        if (!path.endsWith(".ts")) tryToPut(join(job.folder, path), text);
      // A limit costs a mark only when a second child, which starts with that scenario, meets it too.
      for (let suspect; left().length > 0;) {
        const stop = await this.child(base, { ...job, scenarios: left() });
        Object.assign(observed, ...this.reports(base));
        const [next] = left();
        if (!stop || !next) break;
        if (next === suspect) observed[next.name] = { stop };
        // A Die that hangs must not cost the Player's marks, but one endless game is enough to know.
        if (next === suspect && "faces" in next) break;
        suspect = next;
      }
      if (!observed[this.scenarios[2]!.name]) throw new Error("the child process reported no game");
      return observed;
    } finally {
      for (const name of readdirSync(job.folder))
        rmSync(join(job.folder, name), { recursive: true });
      this.spareFolders.push(base);
    }
  }

  /** Runs a child to its end, and says which limit stopped it if one did. */
  private async child(base: string, job: Job): Promise<Stop | undefined> {
    const cwd = dirname(join(job.folder, job.roles.SLGame ?? "SLGame.ts"));
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(base, "job.json"), JSON.stringify(job));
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
      join(this.shared, "child.cjs"),
      join(base, "job.json"),
    ];
    const child = this.processes.start(args, PROCESS_MEGABYTES, {
      cwd,
      stdio: ["ignore", "ignore", "ignore", report],
    });
    closeSync(report);
    const cancel = limitTime(child, this.seconds, () => child.kill("SIGKILL"));
    const [code, signal] = await once(child, "exit").finally(cancel);
    if (code === 0) return undefined;
    if (child.killed) return { cause: "timeout", detail: `${this.seconds}` };
    if (/^SIG(ABRT|TRAP|KILL)$/.test(signal) || code === 134)
      return { cause: "memory", detail: "" };
    throw new Error(`the child process ended with ${signal ?? `status ${code}`}`);
  }

  /** Reads the finished reports, without the scratch paths, which differ from run to run. */
  private reports(base: string): Observed[] {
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

function put(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function tryToPut(path: string, text: string): void {
  try {
    put(path, text);
  } catch {
    // A name that this system cannot hold. If the program needs the file, its error says so.
  }
}
