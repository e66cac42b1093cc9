import { count } from "../../lists";
import type { Call } from "../run/child/protocol";
import { brokenRules } from "./brokenRules";
import type { Check, Checks, Finding, Work } from "./check";
import { played, PLAYS_TURNS, PRINTED_PLAYERS } from "./played";
import { replayOf } from "./replay";
import { placeOfTurn } from "./sourceLocation";
import {
  isInline,
  isSameCode,
  isWithin,
  type TracedTurn,
  tracedTurns,
  turnFunction,
} from "./traces";
import type { TurnRule } from "./turnRules";

/** One ruling can cover every fault in how a turn is played and printed. */
export const ANY_RULE = { id: "turn.legal", says: "any rule of a turn" };

function ruleCheck(rule: TurnRule, says: string): Check {
  return {
    says,
    detail: "one rule of a turn that is wrong, but not two",
    needs: "plays",
    trusts: [...PRINTED_PLAYERS, "die.loads"],
    onlyIf: ({ rules }) => rules.onMax !== "none" || (rule !== "again" && rule !== "third"),
    partOf: (work) =>
      rule !== "stops" || played(work).some((record) => replayOf(record).bad)
        ? ANY_RULE.id
        : undefined,
    *faults(work) {
      const finding = brokenRules(work).get(rule);
      if (finding) yield finding;
    },
  };
}

export const TURN_CHECKS: Checks = {
  plays: PLAYS_TURNS,
  move: ruleCheck("move", "each player in order rolls, and moves by the roll"),
  jumps: ruleCheck("jumps", "a move that ends on a snake or a ladder follows it"),
  overshoot: ruleCheck("overshoot", "a move past the last square ends where the rules say"),
  again: ruleCheck("again", "the highest roll is followed by another"),
  third: ruleCheck("third", "a third highest roll in one turn cancels it, and nothing else does"),
  stops: ruleCheck("stops", "play stops as soon as someone wins"),
  printed: ruleCheck("printed", "the player is printed when each turn ends"),
  ownMove: {
    says: "the move is the student's own: the game calls neither move nor getLanding of the board",
    needs: "plays",
    onlyIf: ({ ownMove }) => ownMove,
    *faults(work) {
      const call = played(work).find(({ seen }) => seen.boardMove)?.seen.boardMove;
      if (!call) return;
      const message = `The game calls the board's ${call.method} method. In this assignment, work out the move yourself, with getLength, getSnakeTail and getLadderTop.`;
      yield { message, ...work.code.placeOf(call.at) };
    },
  },
  whole: {
    says: "one function holds all of a turn: the throw, the move and the printing",
    needs: "plays",
    *faults(work) {
      const turn = tracedTurns(work).find((one) => !one.site?.holder?.name || isInline(work, one));
      if (turn) yield scattered(work, turn);
    },
  },
  once: {
    says: "the function that plays a turn is called for each player",
    needs: "whole",
    *faults(work) {
      const [first, ...others] = tracedTurns(work);
      const copy = others.find((other) => !isSameCode(first!, other));
      if (copy)
        yield {
          message:
            "The turn is written out more than once. Write it as one function that takes the player, and call that for each.",
          ...copy.site!.place,
        };
    },
  },
  uses: {
    says: "the function that plays a turn calls methods of the player and of the board",
    needs: "once",
    *faults(work) {
      const turns = tracedTurns(work);
      const { holder, place } = turnFunction(work) ?? {};
      const calls = turns
        .flatMap(({ calls }) => calls)
        .filter((call) => isWithin(work, call, holder));
      const kinds = place?.file === work.sources.roles.Player ? ["SLBoard"] : ["Player", "SLBoard"];
      const unused = holder && kinds.find((kind) => !calls.some(({ on }) => on === kind));
      if (unused)
        yield {
          message: `${holder.name} never calls a method of ${unused}. A turn must use the die, the player and the board.`,
          file: place!.file,
          line: holder.line,
        };
    },
  },
  followed: {
    says: "both players' turns can be followed through a whole game",
    isPrecondition: true,
    needs: "plays",
    trusts: [...PRINTED_PLAYERS, "player.defaults"],
    *faults(work) {
      const replays = played(work).map((record) => ({ ...record, ...replayOf(record) }));
      const isWon = replays.some(
        ({ right, game }) => right.at(-1)?.turn?.to === game.board.getLength(),
      );
      if (isWon || brokenRules(work).size > 0) return;
      const most = Math.max(...replays.map(({ right }) => right.length));
      const seen = most === 0 ? "No turn" : `No more than ${count(most, "turn")}`;
      const message = `${seen} of any game could be followed, so the rules of a turn could not all be inspected. See the findings above.`;
      yield { message, ...placeOfTurn(work) };
    },
  },
};

export function turnEvidence(work: Work): Finding[] {
  const { holder, place } = turnFunction(work) ?? {};
  if (!holder) return [];
  const message = `${holder.name} throws the die, moves the player and prints, on every turn of both players.`;
  return [{ message, file: place!.file, line: holder.line }];
}

function scattered({ code }: Work, { thrown, moves, prints }: TracedTurn): Finding {
  const where = ({ frames: [frame] }: Call): string => {
    const holder = frame && code.siteOf(frame).holder;
    return holder ? `in ${holder.name ?? "a function with no name"}` : "outside any function";
  };
  const moved = moves.at(-1) ?? thrown;
  const [first, second, third] = [thrown, moved, prints[0] ?? moved].map(where);
  const message =
    first === second && first === third
      ? `The turn is written inline, ${first}, with the game's loop. Move it into a function of its own, and call that for each player.`
      : `No one function holds a whole turn: the die is thrown ${first}, the player is moved ${second} and printed ${third}.`;
  return { message, ...code.placeOf(thrown.frames[0]) };
}
