// Runs a submission's code in a limited child process, and collects what it observed.

import { mkdtempSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatFile } from "../../formats/write";
import { ownFile } from "../../home";
import { legalPath } from "../../files/names";
import { put, remove } from "../../files/save";
import type { Sources } from "../collect/sources";
import { PROVIDED, providedPath } from "../provided";
import type { ChildJob, Module, Observed } from "./child/protocol";
import { runContained } from "./contained";
import type { Processes } from "./processes";
import type { Script } from "./scripts";

export class Runner {
  private readonly shared: string;
  /** Making and removing folders is slow, so they are emptied and used again. */
  private readonly spareFolders: string[] = [];
  private readonly scenarios: ChildJob["scenarios"];
  private readonly provided: Record<string, Module> = {};

  constructor(
    private readonly processes: Processes,
    scripts: readonly Script[],
    private readonly seconds: number,
  ) {
    this.shared = join(processes.scratch, "shared");
    put(join(this.shared, "child.cjs"), ownFile("dist/marker/child.cjs"));
    for (const name of PROVIDED) {
      const code = ownFile(`dist/marker/${name.replace(/ts$/, "cjs")}`);
      const imports = { "./SLBoard": providedPath("SLBoard.ts") };
      this.provided[providedPath(name)] = { code, imports, provided: true };
    }
    const games = scripts.map(({ game, ...script }, i) => {
      const boardFile = join(this.shared, `${i}`, "boardConfig.txt");
      put(boardFile, formatFile(game));
      return { boardFile, ...script };
    });
    const all = [
      { name: "die", dieFaces: scripts[0]!.dieFaces } as const,
      { name: "player", playerName: scripts[0]!.game.players[0]! } as const,
      ...games,
    ];
    this.scenarios = all.map((scenario, i) => ({ ...scenario, seed: i + 1 }));
  }

  /** Returns the outcomes for the die, the player, and each game up to the first that hangs. */
  async run({ files, roles }: Sources, modules: Record<string, Module>): Promise<Observed> {
    const base = this.spareFolders.pop() ?? mkdtempSync(join(this.processes.scratch, "job-"));
    const paths = Object.fromEntries(Object.keys(modules).map((path) => [path, legalPath(path)]));
    const job = {
      folder: join(base, "work"),
      modules: { ...this.provided, ...modules },
      paths,
      roles,
    };
    const cwd = dirname(join(job.folder, legalPath(roles.SLGame ?? "SLGame.ts")));
    const limits = {
      program: join(this.shared, "child.cjs"),
      base,
      cwd,
      reads: [this.shared],
      seconds: this.seconds,
    };
    const observed: Observed = {};
    const left = (): ChildJob["scenarios"] => this.scenarios.filter(({ name }) => !observed[name]);
    try {
      for (const [path, text] of files)
        if (!path.endsWith(".ts")) tryToPut(join(job.folder, legalPath(path)), text);
      // A limit costs a mark only when a second child, which is metered and starts with that scenario, meets it too.
      for (let suspect: ChildJob["scenarios"][number] | undefined; left().length > 0;) {
        const { reports, stop } = await runContained<Observed>(
          this.processes,
          { ...limits, isMetered: !!suspect },
          {
            ...job,
            isPlayerFragile: !!observed.player?.stop,
            scenarios: left(),
          },
        );
        if (stop?.cause === "exit") throw new Error(`the child process ended with ${stop.detail}`);
        Object.assign(observed, ...reports);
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
      for (const name of readdirSync(job.folder)) remove(join(job.folder, name));
      this.spareFolders.push(base);
    }
  }
}

function tryToPut(path: string, text: string): void {
  try {
    put(path, text);
  } catch {
    // A path that is too long, or is in the way of another. If the program needs the file, its error says so.
  }
}
