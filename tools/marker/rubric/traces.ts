// Which of a student's functions played each turn, by the call stacks of the traced games.

import { type Call, MAX_RECORDS } from "../run/child/protocol";
import type { Scope } from "../run/compiler/outline";
import type { Work } from "./check";
import type { CallSite } from "./code";
import type { GameRecord } from "./gameRecord";
import { played } from "./played";
import { hasOneThrowATurn, replayOf } from "./replay";
import { DECIDES } from "./sourceLocation";

/** The calls of one turn, from its first throw up to the next turn's. */
export interface TracedTurn {
  readonly calls: Call[];
  readonly thrown: Call;
  /** The calls that decide or make the move, and those that describe the player. */
  readonly moves: Call[];
  readonly prints: Call[];
  /** Where the first throw is, in the innermost function that holds all of those. */
  readonly site?: CallSite;
  /** Where that function is called from, and so on outwards. */
  readonly callers: CallSite[];
}

const turnsByWork = new WeakMap<Work, TracedTurn[]>();

/** Returns the turns of the games whose call stacks were recorded. */
export function tracedTurns(work: Work): TracedTurn[] {
  if (!turnsByWork.has(work)) {
    const turns = played(work).flatMap(callsByTurn);
    turnsByWork.set(
      work,
      turns.map((calls) => turnOf(work, calls)),
    );
  }
  return turnsByWork.get(work)!;
}

function callsByTurn(record: GameRecord): Call[][] {
  const { seen, setUpThrows, stop, game } = record;
  if (seen.calls.length === 0) return [];
  // Where a turn may have several throws, only the right turns show where each begins and ends.
  const { right } = replayOf(record);
  const isOneThrow = hasOneThrowATurn(game.rules);
  const starts = new Set(right.map(({ start }) => start));
  const known = isOneThrow ? Infinity : right.reduce((sum, { throws }) => sum + throws, 0);
  const turns: Call[][] = [];
  for (const call of seen.calls) {
    const before = call.throws - setUpThrows - 1;
    if (before >= known) break;
    const isThrow = call.on === "Die" && call.method === "throw" && before >= 0;
    if (isThrow && (isOneThrow || starts.has(before))) turns.push([]);
    turns.at(-1)?.push(call);
  }
  // Skip a turn with no move. It was either cut short, or is an extra throw, which the check on moves
  // reports.
  const whole = turns.filter((calls) =>
    calls.some(({ moved, method }) => moved || method === "tostring" || DECIDES.test(method)),
  );
  return stop || seen.calls.length >= MAX_RECORDS ? whole.slice(0, -1) : whole;
}

function turnOf(work: Work, calls: Call[]): TracedTurn {
  const thrown = calls[0]!;
  const lastThrow = calls.findLastIndex(({ on, method }) => on === "Die" && method === "throw");
  const throws = calls.filter(({ on, method }) => on === "Die" && method === "throw");
  const prints = calls.filter(({ on, method }) => on === "Player" && method === "tostring");
  // Ignore calls to the board that come after the player has been moved and printed. They only add
  // commentary.
  const printed = calls.findIndex(
    (call, i) =>
      i > lastThrow && prints.includes(call) && calls.slice(0, i).some(({ moved }) => moved),
  );
  const moves = calls.filter(
    (call, i) => call.moved || (DECIDES.test(call.method) && (printed < 0 || i < printed)),
  );
  const holdsAll = ({ holder }: CallSite): boolean =>
    [...throws, ...moves].every((call) => isWithin(work, call, holder)) &&
    (prints.length === 0 || prints.some((call) => isWithin(work, call, holder)));
  const sites = thrown.frames.map((frame) => work.code.siteOf(frame));
  const index = sites.findIndex(holdsAll);
  const callers = index < 0 ? [] : sites.slice(index + 1);
  return { calls, thrown, moves, prints, site: sites[index], callers };
}

export function isWithin({ code }: Work, call: Call, holder: Scope | undefined): boolean {
  return call.frames.some((frame) => code.siteOf(frame).holder === holder);
}

/**
 * Tells whether two turns ran through the same function. A simple turn may fit inside a helper that a
 * longer turn only calls.
 */
export function isSameCode(one: TracedTurn, other: TracedTurn): boolean {
  const isInside = (inner: TracedTurn, outer: TracedTurn): boolean =>
    inner.site === outer.site || inner.callers.includes(outer.site!);
  return isInside(one, other) || isInside(other, one);
}

/** Returns the place of the first throw in the outermost function that was needed to hold a turn. */
export function turnFunction(work: Work): CallSite | undefined {
  const [first, ...others] = tracedTurns(work);
  const sites = others.map(({ site }) => site);
  return first?.callers.findLast((caller) => sites.includes(caller)) ?? first?.site;
}

/**
 * Tells whether a turn is written directly in the game's loop, with no function of its own. A turn
 * with several throws has its own loop, so it counts as inline only if its function is called just
 * once.
 */
export function isInline(work: Work, { site, callers }: TracedTurn): boolean {
  if (!site?.inLoop) return false;
  if (hasOneThrowATurn(work.assignment.rules)) return true;
  const isFromTop = !(callers.at(-1) ?? site).holder;
  const isOnlyCall = tracedTurns(work).every(
    (other) => other.site !== site || other.callers.every((caller, i) => caller === callers[i]),
  );
  return isFromTop && isOnlyCall && !callers.some(({ inLoop }) => inLoop);
}
