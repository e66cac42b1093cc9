// Judges a program: finds the input that it wants, runs it on many boards, and gives a verdict.

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import type { Game, GameOptions } from "../engine/rules";
import { listed } from "../lists";
import { firstGame, gamesToJudge } from "./boards";
import type { Program } from "./candidate";
import { RULES } from "./evidence/movement";
import { repeatsThrows } from "./fairness";
import { flagsToPass } from "./otherRules";
import { findInput, readsBoard, whyUnread } from "./search";
import { type Trial, trialOf } from "./trial";
import { type Judgement, judgementOf, untestedRules } from "./verdict";

/** No more runs are started after this many have had to be stopped. */
const MOST_FAILURES = { hang: 2, flood: 10, crash: Infinity };

/** `onRun` is called after each run on the first set of boards. */
export async function judge(
  options: GameOptions,
  program: Program,
  onRun = (): void => {},
): Promise<Judgement> {
  const { shape, trial: first } = await findInput(firstGame(options), program);
  if (!shape) return unread(first, options, program);

  const trials: Trial[] = [first];
  const mayGoOn = (): boolean =>
    Object.entries(MOST_FAILURES).every(
      ([kind, most]) => trials.filter(({ run }) => run.failure?.kind === kind).length < most,
    );
  const limit = pLimit(availableParallelism());
  const attempt = async (game: Game): Promise<void> => {
    const input = shape.write(game);
    if (mayGoOn()) trials.push(trialOf({ game, input, run: await program(input, shape) }));
  };
  await Promise.all(gamesToJudge(options).map((game) => limit(attempt, game).then(onRun)));
  // One game is not enough to show that the program ignored its board, so add up the evidence of them all.
  const doubt = trials.reduce((sum, { board }) => sum + board.otherJumps - board.ownJumps, 0);
  if (doubt > 0)
    return unread(
      trials.find(({ board }) => board.otherJumps > 0)!,
      options,
      program,
    );
  let judgement = judgementOf(trials);
  // Other boards can force a rule's cases, but cannot make a fixed seed give new throws.
  const isForceable = (rule: string): boolean => rule !== "die" || !repeatsThrows(trials);
  if (judgement.verdict === "passed" && untestedRules(judgement).some(isForceable)) {
    await Promise.all(gamesToJudge(options, "more").map((game) => limit(attempt, game)));
    judgement = judgementOf(trials);
  }

  const flags = judgement.verdict !== "passed" && flagsToPass(trials);
  const notes = [
    ...(shape.differences.length > 0
      ? [`It wanted other input, which is no fault: ${listed(shape.differences)}.`]
      : []),
    ...judgement.notes,
    ...(flags ? [`It passes with ${flags}.`] : []),
  ];
  return { ...judgement, notes };
}

async function unread(trial: Trial, options: GameOptions, program: Program): Promise<Judgement> {
  const rules = RULES.map((id) => ({
    id,
    status: "untested" as const,
    evidence: "no board was played.",
  }));
  const isExtended =
    trial.game.layout === "basic" &&
    (await readsBoard(firstGame({ ...options, layout: "extended" }), program));
  const note = isExtended
    ? "The program did not read the basic layout, but it plays a board in the extended one. Add --layout extended."
    : whyUnread(trial);
  return { verdict: "unjudged", rules, wording: [], notes: [note] };
}
