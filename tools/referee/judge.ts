// Judges a program by its rules: runs it on many boards, and gives a verdict for each rule.

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { printable, quote } from "../../internal/errors";
import { formatEvent, squash } from "../formats/lines";
import { play } from "../game/race";
import type { Game } from "../game/rules";
import { type Audit, audit } from "./audit";
import { inputOf, type Run } from "./candidate";
import { fairnessOf } from "./fairness";
import type { Fault } from "./findings";
import { pathFrom, type Rule, RULES } from "./movement";

export interface Judgement {
  readonly verdict: "passed" | "failed" | "unjudged";
  readonly rules: { id: Rule; status: "passed" | "failed" | "untested"; evidence: string | null }[];
  readonly wording: string[];
  /** Whatever else the user should know: a crash or a hang with its board, or a fixed seed. */
  readonly notes: string[];
}

interface Trial extends Audit {
  readonly game: Game;
  /** Why the run could not be judged to its end, if no broken rule explains that. */
  readonly problem?: string;
}

/** The cases that must come up before a rule has passed. */
const CASES: Record<Rule, string[]> = {
  turns: ["two players", "more players"],
  moves: ["moves"],
  snakes: ["snakes"],
  ladders: ["ladders"],
  chains: ["SS", "SL", "LS", "LL", "long chain"],
  overshoot: ["overshoot"],
  win: ["win exactly", "win by a ladder"],
  die: [],
};

/** While one of these is broken, a rule's own faults may only follow from that. */
const RESTS_ON: Partial<Record<Rule, Rule[]>> = {
  snakes: ["moves"],
  ladders: ["moves"],
  chains: ["moves", "snakes", "ladders"],
  overshoot: ["moves"],
  win: ["moves"],
};

/** No more runs are started after this many have had to be stopped. */
const PATIENCE = { hang: 2, flood: 10, crash: Infinity };

export async function judge(
  games: readonly Game[],
  runOn: (game: Game) => Promise<Run>,
): Promise<Judgement> {
  const trials: Trial[] = [];
  const left = { ...PATIENCE };
  const attempt = async (game: Game): Promise<void> => {
    if (Object.values(left).some((count) => count <= 0)) return;
    const run = await runOn(game);
    if (run.mishap) left[run.mishap.kind]--;
    trials.push(trialOf(game, run));
  };
  // The first run is alone, so that a program which cannot be read is refused at once.
  await attempt(games[0]!);
  const limit = pLimit(availableParallelism());
  if (trials[0]!.turns > 0) await Promise.all(games.slice(1).map((game) => limit(attempt, game)));
  return judgementOf(trials.sort((a, b) => sizeOf(a.game) - sizeOf(b.game)));
}

function sizeOf(game: Game): number {
  return inputOf(game).length;
}

function trialOf(game: Game, { stdout, stderr, mishap }: Run): Trial {
  const found = audit(game, stdout);
  const { faults, turns, unfinished, winner } = found;
  const ending = `Its last output was ${tailOf(stdout)}${stderr.trim() && `, and on stderr ${tailOf(stderr)}`}.`;
  const unjudged = (words: string): Trial => ({
    ...found,
    game,
    problem: `${words} ${ending}\n${boardOf(game)}`,
  });
  if (turns === 0) {
    found.wording.clear();
    const [example] = [...play(game, { seed: 1 })].flatMap((event) =>
      event.type === "turn" ? formatEvent(game, event) : [],
    );
    const needsLayout = game.layout !== "classroom" && /boardConfig|S1H/.test(stdout + stderr);
    return unjudged(
      `The program ${mishap ? `${mishap.words}, and ` : ""}printed no move. Lines such as ${quote(example!)} were expected.${needsLayout ? " For the classroom game, add --layout classroom." : ""}`,
    );
  }
  if (
    game.layout === "classroom" &&
    stdout.includes("S1H") &&
    !squash(stdout).includes(squash(game.board.toString()))
  ) {
    if (faults.length > 0)
      return {
        ...unjudged(
          "The program printed another board than the one in its working folder's boardConfig.txt.",
        ),
        faults: [],
        turns: 0,
      };
  }
  if (mishap && unfinished)
    return faults.length > 0 && mishap.kind !== "crash"
      ? { ...found, game }
      : unjudged(`The program ${mishap.words}.`);
  if (mishap && mishap.kind !== "crash" && winner && faults.length === 0) {
    faults.push({
      rule: "win",
      line: Infinity,
      message: `${winner} won, but the program ${mishap.words}`,
    });
  }
  if (mishap?.kind === "crash") found.wording.set("status", `After the game it ${mishap.words}.`);
  // A game that went wrong may well end in the wrong place.
  return { ...found, game, faults: unfinished && faults.length === 0 ? [unfinished] : faults };
}

/** Quotes the last lines of some output, and the line that names an error if a trace has hidden it. */
function tailOf(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const error = lines.slice(0, -4).findLast((line) => /^\S*(Error|Exception)\b/.test(line));
  return [...(error ? [error] : []), ...lines.slice(-4)].map(quote).join(", ") || "nothing";
}

function boardOf(game: Game): string {
  return `The board:\n${inputOf(game).trimEnd().split("\n").map(printable).join("\n")}`;
}

/** A wrong move or jump can lead anywhere on a board with chains, so what that shows is set aside. */
function faultsIn(trials: Trial[]): (Fault & { game: Game })[] {
  const all = trials.flatMap(({ game, faults }) => faults.map((fault) => ({ ...fault, game })));
  const plain = all.filter(({ game }) => !hasChain(game));
  return plain.some(({ rule }) => RESTS_ON.chains!.includes(rule)) ? plain : all;
}

function hasChain({ board }: Game): boolean {
  return [...board.getSnakes(), ...board.getLadders()].some(
    ([, end]) => pathFrom(board, end).length > 1,
  );
}

/** `trials` are in order of size, so that the evidence is from the smallest board that shows a fault. */
function judgementOf(trials: Trial[]): Judgement {
  const faults = faultsIn(trials);
  const isBroken = (rule: Rule): boolean => faults.some((fault) => fault.rule === rule);
  const seen = new Set(trials.flatMap((trial) => [...trial.seen]));
  const { rules: settings, layout, players } = trials[0]!.game;
  const die = fairnessOf(
    settings,
    trials.map(({ rolls }) => rolls),
  );
  // The classroom game has no ladder to the end, and a fixed list of players is all that can be asked for.
  if (layout === "classroom") seen.add("win by a ladder").add("win exactly");
  if (trials.every(({ game }) => game.players.length === players.length) && trials.length > 2)
    seen.add("two players").add("more players");

  const rules = RULES.map((id): Judgement["rules"][number] => {
    const cause = RESTS_ON[id]?.find(isBroken);
    const fault = faults.find(
      ({ rule, isStart }) => rule === id && !(isStart && isBroken("moves")),
    );
    if (fault && !cause)
      return { id, status: "failed", evidence: `${fault.message}.\n${boardOf(fault.game)}` };
    if (cause)
      return {
        id,
        status: "untested",
        evidence: `it cannot be told apart from the fault in ${cause}.`,
      };
    if (id === "die" && die.fault) return { id, status: "failed", evidence: `${die.fault}.` };
    if (id === "die" && die.doubt) return { id, status: "untested", evidence: `${die.doubt}.` };
    if (id === "chains" && layout === "classroom")
      return { id, status: "untested", evidence: "the classroom game has none." };
    const isTested =
      CASES[id].every((one) => seen.has(one)) &&
      (id !== "win" || trials.some(({ winner }) => winner));
    return isTested
      ? { id, status: "passed", evidence: null }
      : { id, status: "untested", evidence: "not all of its cases came up." };
  });
  const problem = trials.find((trial) => trial.problem)?.problem;
  return {
    verdict: rules.some(({ status }) => status === "failed")
      ? "failed"
      : problem
        ? "unjudged"
        : "passed",
    rules,
    wording: [...new Map(trials.toReversed().flatMap(({ wording }) => [...wording])).values()],
    notes: [
      ...(problem ? [problem] : []),
      ...(die.repeats
        ? ["The program repeats the same throws from run to run, as with a fixed seed."]
        : []),
    ],
  };
}
