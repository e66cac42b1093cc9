// Runs a submission's code in a limited child process, and collects what it observed.

import { formatFile } from "../../engine/formats/write";
import type { Sources } from "../sources";
import type { ChildJob, Module, Observed } from "./child/protocol";
import { runContained } from "./contained";
import type { Processes } from "./processes";
import { dataFilesOf, providedModules } from "./program";
import type { Script } from "./scripts";

/** In a self-check, once Die or Player has timed out, the remaining runs get this fraction of the time limit. */
const SHARE_AFTER_HANG = 0.2;

export class Runner {
  private readonly scenarios: ChildJob["scenarios"];
  private readonly boardText: string;
  private readonly provided = providedModules();

  constructor(
    private readonly processes: Processes,
    scripts: readonly Script[],
    private readonly seconds: number,
    private readonly isSelfCheck: boolean,
  ) {
    const all = [
      { name: "die", dieFaces: scripts[0]!.dieFaces } as const,
      { name: "player", playerName: scripts[0]!.game.players[0]! } as const,
      ...scripts.map(({ game, ...script }) => ({ boardText: formatFile(game), ...script })),
    ];
    this.boardText = formatFile(scripts[0]!.game);
    this.scenarios = all.map((scenario, i) => ({ ...scenario, seed: i + 1 }));
  }

  /** Returns the outcomes for the die, the player, and each game up to the first that hangs. */
  async run(sources: Sources, modules: Record<string, Module>): Promise<Observed> {
    const program = {
      modules: { ...this.provided, ...modules },
      files: dataFilesOf(sources),
      roles: sources.roles,
      boardText: this.boardText,
    };
    const observed: Observed = {};
    const left = (): ChildJob["scenarios"] => this.scenarios.filter(({ name }) => !observed[name]);
    // A limit costs marks only if a second process, starting at that scenario and measuring processor time,
    // hits it too. A self-check measures processor time from the start, and does not try twice.
    for (let suspect: ChildJob["scenarios"][number] | undefined; left().length > 0;) {
      const job: ChildJob = {
        ...program,
        isPlayerFragile: !!observed.player?.stop,
        scenarios: left(),
      };
      const isMetered = this.isSelfCheck || !!suspect;
      const isHurried = this.isSelfCheck && !!suspect;
      const seconds = isHurried ? this.seconds * SHARE_AFTER_HANG : this.seconds;
      const limits = { program: "child.cjs", seconds, isMetered };
      const { reports, stop } = await runContained<Observed>(this.processes, limits, job);
      Object.assign(observed, ...reports);
      const [next] = left();
      if (!stop || !next) break;
      const isConfirmed = this.isSelfCheck || next === suspect;
      if (isConfirmed) observed[next.name] = { stop };
      // A Die that hangs must not cost the Player's marks, but one endless game is enough to know.
      if (isConfirmed && "faces" in next) break;
      suspect = next;
    }
    return observed;
  }
}
