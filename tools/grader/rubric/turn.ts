import ts from "typescript";
import type { Call, Frame } from "../run/child/protocol";
import { type Check, type Fault, type Finding, type Work } from "./check";
import { inEveryGame, played, PLAYS_TURNS } from "./methods";
import { firstBadTurn, playAfterWin } from "./moves";
import { enclosing, nameOf, placeOfNode } from "./syntax";

/** The board's methods that decide a move. */
const DECIDES = /^(move|getlanding|issnake|isladder|getsnaketail|getladdertop)$/;

export const TURN_CHECKS: Check[] = [
  PLAYS_TURNS,
  inEveryGame(
    "each turn is one throw and one legal, printed move, by each player in order",
    /^(slboard.move|player.setposition)/,
    firstBadTurn,
  ),
  inEveryGame(
    "play stops as soon as someone wins",
    /^slboard.getlength/,
    (story) => !firstBadTurn(story) && playAfterWin(story),
  ),
  {
    says: "one function holds all of a turn, calls Die, Player and SLBoard, and is called for each player",
    fault: (work) => turnFunction(work).fault,
  },
];

export function turnEvidence(work: Work): Finding[] {
  const { holder } = turnFunction(work);
  if (!holder) return [];
  const message = `${nameOf(holder)} throws the die, moves the player and prints, on every turn of both players.`;
  return [{ message, ...placeOfNode(work, holder) }];
}

/** Finds the function that plays every turn, from the call stacks of the traced games. */
function turnFunction(work: Work): { holder?: ts.Node; fault?: Fault } {
  const within = (call: Call, holder: ts.Node): boolean =>
    call.frames.some((frame) => enclosing(work, frame).holder === holder);
  const turns = tracedTurns(work);
  let first: ReturnType<typeof enclosing> | undefined;
  for (const calls of turns) {
    const parts = calls.filter((call) => call.moved || DECIDES.test(call.method));
    const prints = calls.filter(({ on, method }) => on === "Player" && method === "tostring");
    const site = calls[0]!.frames
      .map((frame) => enclosing(work, frame))
      .find(
        ({ holder }) =>
          parts.every((call) => within(call, holder)) &&
          (prints.length === 0 || prints.some((call) => within(call, holder))),
      );
    first ??= site;
    if (!site || site.inLoop || !nameOf(site.holder))
      return { fault: scattered(work, calls[0]!, parts.at(-1), prints[0]) };
    if (site.node !== first!.node) {
      const message =
        "The turn is written out more than once. Write it as one function that takes the player, and call that for each.";
      return { fault: { message, ...placeOfNode(work, site.node) } };
    }
  }
  if (!first) return {}; // The die is never thrown, which the check on moves reports.
  const { holder } = first;
  const unused = (["Player", "SLBoard"] as const).find(
    (kind) => !turns.flat().some((call) => call.on === kind && within(call, holder)),
  );
  const isMethodOfIt =
    unused === "Player" && placeOfNode(work, holder).file === work.sources.roles.Player;
  if (!unused || isMethodOfIt) return { holder };
  return {
    fault: {
      message: `${nameOf(holder)} never calls a method of ${unused}. A turn must use the die, the player and the board.`,
      ...placeOfNode(work, holder),
    },
  };
}

/** Returns the calls of each turn, from its throw up to the next. */
function tracedTurns(work: Work): Call[][] {
  return played(work).flatMap(({ seen, warmUps, stop }) => {
    const turns: Call[][] = [];
    for (const call of seen.calls) {
      if (call.on === "Die" && call.method === "throw" && call.throws > warmUps) turns.push([]);
      turns.at(-1)?.push(call);
    }
    // A turn with no move was cut short, or is a spare throw that the check on moves reports.
    const whole = turns.filter((calls) => calls.some((call) => call.on !== "Die"));
    return stop ? whole.slice(0, -1) : whole;
  });
}

function scattered(work: Work, thrown: Call, moved?: Call, printed?: Call): Finding {
  const where = (frame: Frame | undefined): string => {
    const holder = frame && enclosing(work, frame).holder;
    if (!holder || ts.isSourceFile(holder)) return "outside any function";
    return `in ${nameOf(holder) ?? "a function with no name"}`;
  };
  const [first, second, third] = [thrown, moved ?? thrown, printed ?? moved ?? thrown].map((call) =>
    where(call.frames[0]),
  );
  const message =
    first === second && first === third
      ? `The turn is written inline, ${first}, with the game's loop. Move it into a function of its own, and call that for each player.`
      : `No one function holds a whole turn: the die is thrown ${first}, the player is moved ${second} and printed ${third}.`;
  const frame = thrown.frames[0];
  return { message, ...(frame && placeOfNode(work, enclosing(work, frame).node)) };
}
