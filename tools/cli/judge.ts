// snakes judge

import type { GameOptions } from "../game/rules";
import { gamesToJudge } from "../referee/boards";
import { runCandidate } from "../referee/candidate";
import { judge, type Judgement } from "../referee/judge";
import { interruptibly } from "./interruptibly";

const STATUS = { passed: 0, failed: 1, unjudged: 2 };

export async function run(
  command: string[],
  { json, timeout = 10, ...options }: GameOptions & { json?: boolean; timeout?: number },
): Promise<number> {
  const games = gamesToJudge(options);
  if (games.length === 0)
    throw new Error("none of the judge's boards can be won under these rules");
  const judgement = await interruptibly("Judging", games.length, (step) =>
    judge(games, (game) => runCandidate(command, game, timeout).finally(step)),
  );
  console.log(json ? JSON.stringify(judgement, null, 2) : report(judgement));
  return STATUS[judgement.verdict];
}

function report({ verdict, rules, wording, notes }: Judgement): string {
  // A board's lines are joined, so that the verdicts stay on one screen.
  const compact = (text: string): string =>
    text.replace(
      /\nThe board:\n([^]*)/,
      (_, board) => `\n    The board, with | for each new line: ${board.replaceAll("\n", " | ")}`,
    );
  const broken = rules.filter(({ status }) => status === "failed").map(({ id }) => id);
  const verdicts = {
    passed: "Right: no rule is broken.",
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
