// Works out which of a course's rules a program has missed, by asking which other rule it does follow.

import { CHOICES, MAX_ROLL } from "../../game/rules";
import { type CourseRules, gameOf } from "../assignment";
import type { RuleName } from "../ruleWords";
import type { Work } from "./check";
import { replayOf } from "./replay";
import type { GameRecord } from "./gameRecord";

/** One difference from the course's game. */
interface Difference {
  readonly rule: RuleName;
  readonly rules?: Partial<CourseRules>;
  readonly jumps?: { snakes?: []; ladders?: [] };
}

const missed = new WeakMap<Work, RuleName | undefined>();

/** Names the one rule that, if it were changed, would make the most of the program's turns right. */
export function missedRule(work: Work): RuleName | undefined {
  if (!missed.has(work)) {
    const rightTurns = (difference?: Difference): number =>
      work.records.reduce(
        (sum, record) => sum + replayOf(changed(record, difference)).right.length,
        0,
      );
    const scored = differencesFrom(work.assignment.rules).map((one) => ({
      ...one,
      score: rightTurns(one),
    }));
    const [best] = scored.sort((a, b) => b.score - a.score);
    const explainsFault = (record: GameRecord): boolean => {
      const { right, bad } = replayOf(record);
      return !bad || replayOf(changed(record, best)).right.length > right.length;
    };
    const isExplained = best!.score > rightTurns() && work.records.every(explainsFault);
    missed.set(work, isExplained ? best!.rule : undefined);
  }
  return missed.get(work);
}

function differencesFrom(own: CourseRules): Difference[] {
  const aboutRolls = own.onMax === "none" ? "Roll" : "Highest roll";
  return [
    ...CHOICES.overshoot
      .filter((overshoot) => overshoot !== own.overshoot)
      .map((overshoot): Difference => ({
        rule: "Overshoot",
        rules: { overshoot },
      })),
    ...CHOICES.onMax
      .filter((onMax) => onMax !== own.onMax)
      .map((onMax): Difference => ({ rule: aboutRolls, rules: { onMax } })),
    ...[1, 2]
      .filter((dice) => dice !== own.dice && dice * own.faces <= MAX_ROLL)
      .map((dice): Difference => ({ rule: "Roll", rules: { dice } })),
    { rule: "Snakes and ladders", jumps: { snakes: [] } },
    { rule: "Snakes and ladders", jumps: { ladders: [] } },
    { rule: "Snakes and ladders", jumps: { snakes: [], ladders: [] } },
  ];
}

function changed(record: GameRecord, difference?: Difference): GameRecord {
  if (!difference) return record;
  const { board, players, rules } = record.game;
  const own = { width: board.getWidth(), snakes: board.getSnakes(), ladders: board.getLadders() };
  const game = gameOf({
    players,
    rules: { ...rules, ...difference.rules },
    board: { ...own, ...difference.jumps },
  });
  return { ...record, game };
}
