// One run of a program on one board, and what it showed.

import { printable, quote } from "../../internal/errors";
import type { Game } from "../game/rules";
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
  // A game that went wrong may well end in the wrong place.
  if (faults.length > 0) return trial;
  const neverStops: Fault | undefined =
    failure && winner
      ? { rule: "win", line: Infinity, message: `${winner} won, but the program ${failure.words}` }
      : undefined;
  return { ...trial, faults: [neverStops ?? unfinished ?? []].flat() };
}

export function problemOf({ input, run: { stdout, stderr } }: Attempt, words: string): string {
  const ending = `Its last output was ${tailOf(stdout)}${stderr.trim() && `, and on stderr ${tailOf(stderr)}`}.`;
  return `${words} ${ending}\n${boardOf(input)}`;
}

export function boardOf(input: string): string {
  return `The board:\n${input.trimEnd().split("\n").map(printable).join("\n")}`;
}

/** Quotes the last lines of some output, and the line that names an error if a trace has hidden it. */
function tailOf(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const error = lines.slice(0, -4).findLast((line) => /^\S*(Error|Exception)\b/.test(line));
  return [...(error ? [error] : []), ...lines.slice(-4)].map(quote).join(", ") || "nothing";
}
