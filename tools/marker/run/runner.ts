// Runs a submission's code in a limited child process, and collects what it observed.

import { formatFile } from "../../engine/formats/write";
import type { Sources } from "../sources";
import type { ChildJob, Module, Observed } from "./child/protocol";
import { runContained } from "./contained";
import type { Processes } from "./processes";
import { dataFilesOf, providedModules } from "./program";
import type { Script } from "./scripts";

export class Runner {
  private readonly scenarios: ChildJob["scenarios"];
  private readonly provided = providedModules();

  constructor(
    private readonly processes: Processes,
    scripts: readonly Script[],
    private readonly seconds: number,
  ) {
    const all = [
      { name: "die", dieFaces: scripts[0]!.dieFaces } as const,
      { name: "player", playerName: scripts[0]!.game.players[0]! } as const,
      ...scripts.map(({ game, ...script }) => ({ boardText: formatFile(game), ...script })),
    ];
    this.scenarios = all.map((scenario, i) => ({ ...scenario, seed: i + 1 }));
  }

  /** Returns the outcomes for the die, the player, and each game up to the first that hangs. */
  async run(sources: Sources, modules: Record<string, Module>): Promise<Observed> {
    const program = {
      modules: { ...this.provided, ...modules },
      files: dataFilesOf(sources),
      roles: sources.roles,
    };
    const observed: Observed = {};
    const left = (): ChildJob["scenarios"] => this.scenarios.filter(({ name }) => !observed[name]);
    // A limit costs a mark only when a second child, which is metered and starts with that scenario, meets it too.
    for (let suspect: ChildJob["scenarios"][number] | undefined; left().length > 0;) {
      const job: ChildJob = {
        ...program,
        isPlayerFragile: !!observed.player?.stop,
        scenarios: left(),
      };
      const limits = { program: "child.cjs", seconds: this.seconds, isMetered: !!suspect };
      const { reports, stop } = await runContained<Observed>(this.processes, limits, job);
      Object.assign(observed, ...reports);
      const [next] = left();
      if (!stop || !next) break;
      if (next === suspect) observed[next.name] = { stop };
      // A Die that hangs must not cost the Player's marks, but one endless game is enough to know.
      if (next === suspect && "faces" in next) break;
      suspect = next;
    }
    return observed;
  }
}
