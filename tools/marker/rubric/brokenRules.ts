// Which rules of a turn a program breaks. Each is shown by the simplest turn that goes wrong.

import { gameOf, hasUsualRules, USUAL_RULES } from "../assignment";
import type { Finding, Work } from "./check";
import type { GameRecord } from "./gameRecord";
import { badMove, badPrint, extraThrow, neverThrown, playAfterWin } from "./moves";
import { played } from "./played";
import { type BadTurn, misplacedTurn, replayOf } from "./replay";
import { quoted, RULES, rulesNeeded, type TurnRule } from "./turnRules";

interface Fault {
  readonly rule: TurnRule;
  /** Other rules that, if broken, could also cause this fault. */
  readonly restsOn: readonly TurnRule[];
  /** Lower for a simpler turn, which makes a better example. */
  readonly rank: number;
  readonly finding: (quoted: string) => Finding;
}

/** Added to the rank of a fault that may only follow from a wrong move. */
const LATER = 10_000;

const found = new WeakMap<Work, Map<TurnRule, Finding>>();

export function brokenRules(work: Work): ReadonlyMap<TurnRule, Finding> {
  if (!found.has(work)) found.set(work, findBroken(work));
  return found.get(work)!;
}

function findBroken(work: Work): Map<TurnRule, Finding> {
  const unthrown = played(work)
    .map((record) => neverThrown(record, work))
    .find(Boolean);
  if (unthrown) return new Map([["move", unthrown]]);

  const faults = [
    ...work.trials.flatMap((record) => faultsIn(record, work, true)),
    ...played(work).flatMap((record) => faultsIn(record, work, false)),
  ];
  const broken = new Map<TurnRule, Finding>();
  for (const { rule, restsOn, finding } of faults.sort((a, b) => a.rank - b.rank)) {
    if (![rule, ...restsOn].some((one) => broken.has(one)))
      broken.set(rule, finding(quoted(rule, work)));
  }
  // A program written for the usual rules may fail so early that its other differences never show, so add
  // them.
  for (const rule of playsUsualGame(work) ? rulesThatDiffer(work) : []) {
    if (!broken.has(rule))
      broken.set(rule, { message: `The game follows other rules. ${quoted(rule, work)}` });
  }
  return broken;
}

/** Returns a game's first wrong move, and any earlier turn that was played correctly but printed wrongly. */
function faultsIn(record: GameRecord, work: Work, isTrial: boolean): Fault[] {
  const hasLines = record.moves.length > 0;
  // A program may print nothing until the game ends, and a trial is stopped before that.
  const bad = isTrial && !hasLines ? undefined : replayOf(record).bad;
  const misplaced = misplacedTurn(record);
  const move = (turn: BadTurn): Fault => moveFault(record, turn, work, isTrial);
  const late = playAfterWin(record, work);
  const stops = (finding: Finding): Fault => ({
    rule: "stops",
    restsOn: [],
    rank: LATER,
    finding: () => finding,
  });
  if (!bad && misplaced && !hasLines) return [move(misplaced)];
  if (!bad) return late ? [stops(late)] : [];

  const isPlaced = !misplaced || misplaced.number > bad.number;
  const hasWon = bad.turn?.to === record.game.board.getLength();
  if (hasWon && isPlaced && bad.shown?.name === bad.name && bad.made > bad.throws)
    return [stops(extraThrow(record, bad, work))];
  // An extra throw does not show in the players' positions until the next turn.
  if (misplaced && misplaced.number <= bad.number + Number(hasLines))
    return [move(bad.shown || isPlaced ? bad : misplaced)];
  // A turn that uses the wrong number of throws can look like a missing line, and puts the later turns out of
  // step.
  const { restsOn, rank } = move(bad);
  const finding = (): Finding => badPrint(record, bad, work);
  const printed: Fault = {
    rule: "printed",
    restsOn: restsOn.filter((one) => one !== "jumps"),
    rank: LATER + rank,
    finding,
  };
  if (!misplaced) return [printed];
  const next = move(misplaced);
  return [printed, { ...next, restsOn: [...next.restsOn, ...restsOn], rank: LATER + next.rank }];
}

function moveFault(record: GameRecord, bad: BadTurn, work: Work, isTrial: boolean): Fault {
  const needed = rulesNeeded(record, bad, work);
  const rule = needed.at(-1)!;
  const isAboutRolls = needed.includes("again");
  const restsOn = [...needed];
  if (isAboutRolls) restsOn.push("third");
  // A whole game has snakes and ladders, so a wrong jump could explain any wrong square.
  if (!isTrial) restsOn.push("jumps");
  return {
    rule,
    restsOn,
    rank: (isTrial ? 0 : 1000) + 100 * needed.length + 10 * RULES.indexOf(rule) + bad.throws / 100,
    finding: (quoted) => badMove(record, bad, work, { quoted, isAboutRolls }),
  };
}

function rulesThatDiffer({ assignment: { rules } }: Work): TurnRule[] {
  const keys = { move: "dice", overshoot: "overshoot", again: "onMax" } as const;
  return (["move", "overshoot", "again"] as const).filter(
    (rule) => rules[keys[rule]] !== USUAL_RULES[keys[rule]],
  );
}

/** Tells whether a program follows the usual rules where the course has others, as an old answer would. */
export function playsUsualGame(work: Work): boolean {
  const { assignment, observed, trials } = work;
  if (hasUsualRules(assignment) || played(work).length === 0) return false;
  if (rulesThatDiffer(work).length === 0)
    return observed.die?.seen?.sample.kinds.length === USUAL_RULES.faces;
  const rules = { ...USUAL_RULES, faces: assignment.rules.faces };
  return [...played(work), ...trials.filter(({ moves }) => moves.length > 0)].every((record) => {
    const { board, players } = record.game;
    const config = {
      width: board.getWidth(),
      snakes: board.getSnakes(),
      ladders: board.getLadders(),
    };
    const { right, bad } = replayOf({ ...record, game: gameOf({ players, rules, board: config }) });
    return right.length > 0 && !bad;
  });
}
