import type { Call } from "../run/child/protocol";
import type { Scope } from "../run/compiler/protocol";
import { type Checks, checksOn, type Finding, type Work } from "./check";
import type { Site } from "./code";
import { firstBadTurn, playAfterWin } from "./moves";
import { firstCall } from "./places";
import { played, PLAYS_TURNS, PRINTED_PLAYERS } from "./played";

/** The calls of one turn, from its throw up to the next. */
interface TracedTurn {
  readonly calls: Call[];
  readonly thrown: Call;
  /** The calls that decide or make the move, and those that describe the player. */
  readonly moves: Call[];
  readonly prints: Call[];
  /** Where the throw is, in the innermost function that holds all of those. */
  readonly site?: Site;
}

/** The board's methods that decide a move. */
const DECIDES = /^(move|getlanding|issnake|isladder|getsnaketail|getladdertop)$/;

export const TURN_CHECKS: Checks = {
  plays: PLAYS_TURNS,
  ...checksOn(played, {
    legal: {
      says: "each turn is one throw and one legal, printed move, by each player in order",
      needs: "plays",
      trusts: PRINTED_PLAYERS,
      *faults(story, work) {
        const message = firstBadTurn(story);
        if (message) yield { message, ...firstCall(work, /^(slboard.move|player.setposition)/) };
      },
    },
    stops: {
      says: "play stops as soon as someone wins",
      needs: "legal",
      *faults(story, work) {
        const message = playAfterWin(story);
        if (message) yield { message, ...firstCall(work, /^slboard.getlength/) };
      },
    },
  }),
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
      const turn = tracedTurns(work).find(({ site }) => !site?.holder?.name || site.inLoop);
      if (turn) yield scattered(work, turn);
    },
  },
  once: {
    says: "that function is called for each player",
    needs: "whole",
    *faults(work) {
      const [first, ...others] = tracedTurns(work);
      const copy = others.find(({ site }) => site !== first!.site);
      if (copy)
        yield {
          message:
            "The turn is written out more than once. Write it as one function that takes the player, and call that for each.",
          ...copy.site!.place,
        };
    },
  },
  uses: {
    says: "it calls methods of the player and of the board",
    needs: "once",
    *faults(work) {
      const turns = tracedTurns(work);
      const { holder, place } = turns[0]?.site ?? {};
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
};

export function turnEvidence(work: Work): Finding[] {
  const { holder, place } = tracedTurns(work)[0]?.site ?? {};
  if (!holder) return [];
  const message = `${holder.name} throws the die, moves the player and prints, on every turn of both players.`;
  return [{ message, file: place!.file, line: holder.line }];
}

const turnsByWork = new WeakMap<Work, TracedTurn[]>();

/** Returns the turns of the games whose call stacks were recorded. */
function tracedTurns(work: Work): TracedTurn[] {
  if (turnsByWork.has(work)) return turnsByWork.get(work)!;
  const traced = played(work).flatMap(({ seen, warmUps, stop }) => {
    const turns: Call[][] = [];
    for (const call of seen.calls) {
      if (call.on === "Die" && call.method === "throw" && call.throws > warmUps) turns.push([]);
      turns.at(-1)?.push(call);
    }
    // A turn with no move was cut short, or is a spare throw that the check on moves reports.
    const whole = turns.filter((calls) =>
      calls.some(({ moved, method }) => moved || method === "tostring" || DECIDES.test(method)),
    );
    return (stop ? whole.slice(0, -1) : whole).map((calls) => turnOf(work, calls));
  });
  turnsByWork.set(work, traced);
  return traced;
}

function turnOf(work: Work, calls: Call[]): TracedTurn {
  const thrown = calls[0]!;
  const prints = calls.filter(({ on, method }) => on === "Player" && method === "tostring");
  // Once the player has been moved and printed, a further question to the board is commentary.
  const printed = calls.findIndex(
    (call, i) => prints.includes(call) && calls.slice(0, i).some(({ moved }) => moved),
  );
  const moves = calls.filter(
    (call, i) => call.moved || (DECIDES.test(call.method) && (printed < 0 || i < printed)),
  );
  const holdsAll = ({ holder }: Site): boolean =>
    moves.every((call) => isWithin(work, call, holder)) &&
    (prints.length === 0 || prints.some((call) => isWithin(work, call, holder)));
  const site = thrown.frames.map((frame) => work.code.siteOf(frame)).find(holdsAll);
  return { calls, thrown, moves, prints, site };
}

function isWithin({ code }: Work, call: Call, holder: Scope | undefined): boolean {
  return call.frames.some((frame) => code.siteOf(frame).holder === holder);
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
