// One run of a program on one board, and what it showed.

import { printable, quote } from "../../internal/errors";
import type { Game } from "../engine/rules";
import type { ProgramRun } from "./candidate";
import { type Evidence, evidenceOf } from "./evidence";
import { showsBoard } from "./evidence/board";
import type { Fault } from "./evidence/observation";

export interface Attempt {
  readonly game: Game;
  readonly input: string;
  readonly run: ProgramRun;
}

export interface Trial extends Attempt, Evidence {
  /** Why the run could not be judged to its end, if no broken rule explains that. */
  readonly problem?: string;
  /** Whether the problem is only that nothing in the run shows which board was played. */
  readonly isUnread?: boolean;
}

const LAST_LINES = 4;
const ERROR_LINES = 15;

export function trialOf(attempt: Attempt): Trial {
  const { game, run } = attempt;
  const { failure } = run;
  const evidence = evidenceOf(game, run.stdout);
  const { turns, unfinished, winner } = evidence;
  const faults = evidence.faults.filter(({ isUnconfirmed }) => !isUnconfirmed);
  const trial = { ...attempt, ...evidence, faults };
  const unjudged = (words: string): Trial => ({ ...trial, problem: problemOf(attempt, words) });
  const setAside = (words: string): Trial => ({
    ...unjudged(words),
    faults: [],
    seen: new Set(),
    wording: new Map(),
    rolls: [],
    logChanceOfNoOvershoot: 0,
  });

  if (turns === 0)
    return setAside(`The program ${failure ? `${failure.words}, and ` : ""}printed no move.`);
  const isWrong = faults.length > 0 || (unfinished && !failure);
  if (isWrong && !showsBoard(evidence.board))
    return {
      ...setAside("The program did not show that it played the board that it was given."),
      isUnread: true,
    };
  if (failure && unfinished)
    return faults.length > 0 && failure.kind !== "crash"
      ? trial
      : unjudged(`The program ${failure.words}.`);
  if (failure?.kind === "crash")
    return {
      ...trial,
      wording: new Map(trial.wording).set("status", `After the game it ${failure.words}.`),
    };
  // If a rule is already broken, that explains why the game ended early, so report no other problem.
  if (faults.length > 0) return trial;
  const neverStops: Fault | undefined =
    failure && winner
      ? { rule: "win", line: Infinity, message: `${winner} won, but the program ${failure.words}` }
      : undefined;
  return { ...trial, faults: [neverStops ?? unfinished ?? []].flat() };
}

export function problemOf({ input, run: { stdout, stderr } }: Attempt, words: string): string {
  const output = linesIn(stdout).slice(-LAST_LINES).map(quote).join(", ") || "nothing";
  return [`${words} Its last output was ${output}.`, ...errorsIn(stderr), boardOf(input)].join(
    "\n",
  );
}

export function boardOf(input: string): string {
  return `The board:\n${input.trimEnd().split("\n").map(printable).join("\n")}`;
}

/** Gives all that a program wrote on stderr or, if that is more than a screen, both its ends. */
function errorsIn(stderr: string): string[] {
  const lines = linesIn(stderr).map(
    (line) => `    > ${printable(line.replaceAll("\t", " ").slice(0, 500))}`,
  );
  if (lines.length > 2 * ERROR_LINES)
    lines.splice(ERROR_LINES, lines.length - 2 * ERROR_LINES, "    ...");
  return lines.length > 0 ? ["On stderr:", ...lines] : [];
}

function linesIn(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}
