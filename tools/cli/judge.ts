// snakes judge

import type { GameOptions } from "../engine/rules";
import { gamesToJudge } from "../judge/boards";
import { programOf } from "../judge/candidate";
import { judge } from "../judge/judge";
import { type Judgement, untestedRules } from "../judge/verdict";
import { listed } from "../lists";
import { interruptibly } from "./progress";

interface JudgeFlags extends GameOptions {
  json?: boolean;
  timeout?: number;
  boardFile?: string;
}

const STATUS = { passed: 0, failed: 1, unjudged: 2 };

export async function run(
  command: string[],
  { json, timeout = 10, boardFile, ...options }: JudgeFlags,
): Promise<number> {
  const program = programOf(command, {
    seconds: timeout,
    boardFile: boardFile ?? (options.layout === "classroom" ? "boardConfig.txt" : undefined),
  });
  const judgement = await interruptibly("Judging", gamesToJudge(options).length, (step) =>
    judge(options, program, step),
  );
  console.log(json ? JSON.stringify(judgement, null, 2) : report(judgement));
  return STATUS[judgement.verdict];
}

function report(judgement: Judgement): string {
  const { verdict, rules, wording, notes } = judgement;
  // A board's lines are joined, so that the verdicts stay on one screen.
  const compact = (text: string): string =>
    text.replace(
      /\nThe board:\n([^]*)/,
      (_, board) => `\n    The board, with | for each new line: ${board.replaceAll("\n", " | ")}`,
    );
  const broken = rules.filter(({ status }) => status === "failed").map(({ id }) => id);
  const untested = untestedRules(judgement);
  const verdicts = {
    passed:
      untested.length > 0
        ? `No rule is broken, but ${listed(untested)} stayed untested.`
        : "Right: no rule is broken.",
    failed: `Wrong: it breaks ${broken.join(", ")}.`,
    unjudged: "It could not be judged.",
  };
  const hasResults = rules.some(({ status }) => status !== "untested");
  return [
    ...(hasResults
      ? rules.map(
          ({ id, status, evidence }) =>
            `${id.padEnd(10)} ${status}${evidence ? `: ${compact(evidence)}` : ""}`,
        )
      : []),
    ...(wording.length > 0
      ? ["", "Wording, which breaks no rule", ...wording.map((sentence) => `    ${sentence}`)]
      : []),
    ...notes.flatMap((note) => ["", compact(note)]),
    "",
    verdicts[verdict],
  ]
    .join("\n")
    .trimStart();
}
