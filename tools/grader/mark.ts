// Marks submissions: read, compile, run in a child, then apply the rubric.

import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { printable } from "../../internal/errors";
import { ownFile } from "../home";
import type { DieSeen, GameSeen, Outcome, PlayerSeen } from "./run/child/protocol";
import { type Compiled, Compiler } from "./run/compile";
import type { Submission } from "./collect/find";
import { isSource, stem } from "./collect/names";
import { isReleasedCopy, PROVIDED } from "./provided";
import { applyRubric, type ItemResult, RUBRIC, unmarked } from "./rubric/rubric";
import { Runner } from "./run/runner";
import { type Script, scripts } from "./run/scripts";
import { readSources, type Sources } from "./collect/sources";
import { storyOf } from "./rubric/story";

export interface Result {
  readonly id: string;
  readonly lmsId?: string;
  /** "error" means that the marker itself failed; it is never a student's 0. */
  readonly status: "marked" | "error";
  readonly total: number | null;
  readonly notes: readonly string[];
  readonly items: readonly ItemResult[];
}

export interface MarkOptions {
  /** Whether the suggested marks wait until the machine's are all earned. */
  readonly gate?: boolean;
  /** The seconds that a submission's process may run. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
  readonly onMarked?: () => void;
}

const MOST_TYPE_ERRORS = 3;

export async function markAll(
  submissions: readonly Submission[],
  options: MarkOptions = {},
): Promise<Result[]> {
  const { gate = true, timeout = 5, signal } = options;
  const games = scripts();
  const compiler = new Compiler();
  const runner = new Runner(games, timeout, signal);
  // One more than the cores, so that none waits while this process compiles.
  const lanes = availableParallelism() + 1;
  if (signal) setMaxListeners(lanes, signal);

  async function mark(submission: Submission): Promise<Result> {
    const who = { id: submission.id, lmsId: submission.lmsId };
    try {
      signal?.throwIfAborted();
      const sources = await readSources(submission);
      const compiled = compiler.compile(sources);
      const [die, player, ...played] = await runner.run(sources, compiled.modules);
      const probes = { die: die as Outcome<DieSeen>, player: player as Outcome<PlayerSeen> };
      const items = applyRubric(
        { sources, compiled, ...probes, games: played, stories: storiesOf(games, played) },
        gate,
      );
      const total = items.reduce((sum, item) => sum + (item.marks ?? 0), 0);
      // A clone, because a slice of a string keeps the whole of a student's output alive.
      return structuredClone({
        ...who,
        status: "marked",
        total,
        notes: notesOn(sources, compiled),
        items,
      });
    } catch (error) {
      const notes = [printable(`the marker failed: ${(error as Error).message}`)];
      return { ...who, status: "error", total: null, notes, items: RUBRIC.map(unmarked) };
    } finally {
      options.onMarked?.();
    }
  }

  const limit = pLimit(lanes);
  const results = await Promise.all(submissions.map((submission) => limit(mark, submission)));
  runner.close();
  return results;
}

function storiesOf(games: readonly Script[], outcomes: Outcome[]): ReturnType<typeof storyOf>[] {
  return outcomes.flatMap(({ seen, ...rest }, i) =>
    seen ? [storyOf(games[i]!, { ...rest, seen: seen as GameSeen })] : [],
  );
}

function notesOn({ files, roles, notes }: Sources, { trees, typeErrors }: Compiled): string[] {
  const unused = [...files.keys()].filter((path) => isSource(path) && !trees.has(path));
  const same = (a: string, b: string): boolean => a.replace(/\s/g, "") === b.replace(/\s/g, "");
  const replaced = PROVIDED.flatMap((name) => {
    const copy = unused.find((path) => stem(path) === stem(name));
    return copy && !isReleasedCopy(files.get(copy)!) && !same(files.get(copy)!, ownFile(name))
      ? [`used the provided ${name} in place of ${copy}, which differs`]
      : [];
  });
  const others = unused.filter((path) => !PROVIDED.some((name) => stem(name) === stem(path)));
  const more = typeErrors.length - MOST_TYPE_ERRORS;
  return [
    ...notes,
    ...replaced,
    ...(Object.keys(roles).length < 3 && others.length > 0
      ? [`did not use ${others.slice(0, 5).join(", ")}`]
      : []),
    ...typeErrors
      .slice(0, MOST_TYPE_ERRORS)
      .map((error) => `type error, which costs nothing: ${error}`),
    ...(more > 0 ? [`${more} more type errors`] : []),
  ].map(printable);
}
