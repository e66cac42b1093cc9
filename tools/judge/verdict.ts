// From the evidence of all the runs to a verdict on each rule.

import type { Game } from "../engine/rules";
import { pathFrom, type Rule, RULES } from "./evidence/movement";
import type { Fault } from "./evidence/observation";
import { fairnessOf, FALSE_ALARM, repeatsThrows, separateRuns } from "./fairness";
import { boardOf, type Trial } from "./trial";

export interface RuleVerdict {
  readonly id: Rule;
  readonly status: "passed" | "failed" | "untested";
  readonly evidence: string | null;
}

export interface Judgement {
  readonly verdict: "passed" | "failed" | "unjudged";
  readonly rules: RuleVerdict[];
  readonly wording: string[];
  /** Whatever else the user should know: a crash with its board, the input that it wanted, runs that repeat. */
  readonly notes: string[];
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

/** The rules that each rule depends on. If one of them is broken, this rule cannot be judged. */
const RESTS_ON: Partial<Record<Rule, Rule[]>> = {
  snakes: ["moves"],
  ladders: ["moves"],
  chains: ["moves", "snakes", "ladders"],
  overshoot: ["moves"],
  win: ["moves"],
};

const NO_CHAINS = "the classroom game has none.";

export function judgementOf(unsorted: readonly Trial[]): Judgement {
  // Sort the trials so that each fault is shown on the smallest board that has it.
  const trials = unsorted.toSorted((a, b) => a.input.length - b.input.length);
  const rules = verdictsOn(trials);
  const isFailed = rules.some(({ status }) => status === "failed");
  const problem = trials.find((trial) => trial.problem && !(isFailed && trial.isUnread))?.problem;
  const unlessFailed = problem ? "unjudged" : "passed";
  return {
    verdict: isFailed ? "failed" : unlessFailed,
    rules,
    wording: [...new Map(trials.toReversed().flatMap(({ wording }) => [...wording])).values()],
    notes: [
      ...(problem ? [problem] : []),
      ...(repeatsThrows(trials)
        ? ["The program repeats the same throws from run to run, so only the distinct ones count."]
        : []),
    ],
  };
}

/** Lists the rules that the game has, and that were neither seen to hold nor seen to break. */
export function untestedRules({ rules }: Judgement): Rule[] {
  return rules
    .filter(({ status, evidence }) => status === "untested" && evidence !== NO_CHAINS)
    .map(({ id }) => id);
}

function verdictsOn(trials: readonly Trial[]): RuleVerdict[] {
  const separate = separateRuns(trials);
  const faults = faultsIn(trials);
  const seen = casesIn(trials);
  const { rules: settings, layout } = trials[0]!.game;
  const die = fairnessOf(settings, separate);
  const isBroken = (rule: Rule): boolean => faults.some((fault) => fault.rule === rule);
  const logChance = separate.reduce((sum, trial) => sum + trial.logChanceOfNoOvershoot, 0);
  const avoidsOvershoots =
    !seen.has("overshoot") && logChance < Math.log(FALSE_ALARM) && !die.fault;

  return RULES.map((id) => {
    const failed = (evidence: string): RuleVerdict => ({ id, status: "failed", evidence });
    const untested = (evidence: string): RuleVerdict => ({ id, status: "untested", evidence });
    const cause = RESTS_ON[id]?.find(isBroken);
    const fault = faults.find(({ rule }) => rule === id);
    if (cause) return untested(`it cannot be told apart from the fault in ${cause}.`);
    if (fault) return failed(`${fault.message}.\n${boardOf(fault.trial.input)}`);
    if (id === "die" && die.fault) return failed(`${die.fault}.`);
    if (id === "die" && die.doubt) return untested(`${die.doubt}.`);
    if (id === "chains" && layout === "classroom") return untested(NO_CHAINS);
    if (id === "overshoot" && avoidsOvershoots)
      return failed(
        "near the end it never rolls too much, as fair dice would have done many times. It may throw again until the roll fits.",
      );
    const isTested =
      CASES[id].every((one) => seen.has(one)) &&
      (id !== "win" || trials.some(({ winner }) => winner));
    return isTested
      ? { id, status: "passed", evidence: null }
      : untested("not all of its cases came up.");
  });
}

function faultsIn(trials: readonly Trial[]): (Fault & { trial: Trial })[] {
  const all = trials.flatMap((trial) => trial.faults.map((fault) => ({ ...fault, trial })));
  // If plain boards show a fault in moves or jumps, ignore the boards with chains, where it could look like
  // any fault.
  const plain = all.filter(({ trial }) => !hasChain(trial.game));
  const usable = plain.some(({ rule }) => RESTS_ON.chains!.includes(rule)) ? plain : all;
  const isShown = (rule: Rule | undefined): boolean =>
    usable.some((other) => other.rule === rule && !other.unless);
  // If plain boards show none, a wrong move or jump on a board with chains is blamed on the chain.
  const followsChain = ({ rule }: Fault): boolean =>
    usable === all && RESTS_ON.chains!.includes(rule) && isShown("chains");
  return usable.filter((fault) => !isShown(fault.unless) && !followsChain(fault));
}

function hasChain({ board }: Game): boolean {
  return [...board.getSnakes(), ...board.getLadders()].some(
    ([, end]) => pathFrom(board, end).length > 1,
  );
}

function casesIn(trials: readonly Trial[]): Set<string> {
  const seen = new Set(trials.flatMap((trial) => [...trial.seen]));
  const { layout, players } = trials[0]!.game;
  // The classroom game has no ladder to the last square and always has two players, so count those cases as
  // seen.
  if (layout === "classroom") seen.add("win by a ladder").add("win exactly");
  if (trials.length > 2 && trials.every(({ game }) => game.players.length === players.length))
    seen.add("two players").add("more players");
  return seen;
}
