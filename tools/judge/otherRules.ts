// Finds the rule flags under which a failing program's own output would pass.

import { SLBoard } from "../../SLBoard";
import { CHOICES, type Game, MAX_ROLL, type Rules } from "../engine/rules";
import { type Attempt, type Trial, trialOf } from "./trial";
import { judgementOf } from "./verdict";

const FLAGS = {
  dice: "--dice",
  faces: "--faces",
  overshoot: "--overshoot",
  onMax: "--on-max",
  until: "--until",
};

/** Returns the fewest flags that would do, as they are typed. */
export function flagsToPass(trials: readonly Trial[]): string | undefined {
  const { rules } = trials[0]!.game;
  const flagsFor = (other: Rules): string[] =>
    Object.entries(FLAGS).flatMap(([rule, flag]) => {
      const value = other[rule as keyof Rules];
      return value === rules[rule as keyof Rules] ? [] : `${flag} ${value}`;
    });
  // Short games with faults come first, so that rules which do not fit are soon dropped.
  const attempts = trials.toSorted((a, b) => {
    const [aIsFaulty, bIsFaulty] = [a.faults.length > 0, b.faults.length > 0];
    if (aIsFaulty !== bIsFaulty) return aIsFaulty ? -1 : 1;
    // With two players, --until makes no difference, so more players come first.
    return b.game.players.length - a.game.players.length || a.turns - b.turns;
  });
  const passing = otherRules(trials)
    .filter((other) => flagsFor(other).length > 0)
    .sort((a, b) => flagsFor(a).length - flagsFor(b).length)
    .find((other) => passesUnder(other, attempts));
  return passing && flagsFor(passing).join(" ");
}

function otherRules(trials: readonly Trial[]): Rules[] {
  const { rules, layout } = trials[0]!.game;
  const highest = Math.max(...trials.map(({ highestRoll }) => highestRoll));
  // The extended layout's input gives the faces.
  const hasOtherFaces =
    layout === "basic" && Number.isInteger(highest) && highest >= 2 && highest <= MAX_ROLL;
  const dice = [
    ...[...new Set([rules.dice, 1, 2])].map((count) => ({ dice: count, faces: rules.faces })),
    ...(hasOtherFaces ? [{ dice: 1, faces: highest }] : []),
  ];
  return dice.flatMap((die) =>
    CHOICES.overshoot.flatMap((overshoot) =>
      CHOICES.onMax.flatMap((onMax) =>
        CHOICES.until.map((until) => ({ ...rules, ...die, overshoot, onMax, until })),
      ),
    ),
  );
}

function passesUnder(rules: Rules, attempts: readonly Attempt[]): boolean {
  const trials: Trial[] = [];
  for (const { game, input, run } of attempts) {
    const trial = trialOf({ game: withRules(game, rules), input, run });
    if (trial.faults.length > 0 || trial.problem) return false;
    trials.push(trial);
  }
  return judgementOf(trials).verdict === "passed";
}

function withRules(game: Game, rules: Rules): Game {
  const { board } = game;
  const settings = { overshoot: rules.overshoot, sharedSquares: "chain" } as const;
  return {
    ...game,
    rules,
    board: new SLBoard(board.getWidth(), board.getSnakes(), board.getLadders(), settings),
  };
}
