// Where in a student's source a game did something. A finding gives the faulty line where that
// can be known, and otherwise the first line of the function that holds the fault.

import type { Call, Frame, Printed } from "../run/child/protocol";
import type { Work } from "./check";
import type { Place } from "./code";
import type { GameRecord } from "./gameRecord";

/** The board's methods that decide a move. */
export const DECIDES = /^(move|getlanding|issnake|isladder|getsnaketail|getladdertop)$/;

/** Lists a game's calls of a method, named in lower case as in "player.setname". */
export function callsOf(record: GameRecord | undefined, name: RegExp): Call[] {
  return (record?.seen.calls ?? []).filter(
    ({ on, method, frames }) => frames[0] && name.test(`${on.toLowerCase()}.${method}`),
  );
}

/** Returns where the game first calls a method. */
export function firstCall({ records, code }: Work, name: RegExp): Place {
  return code.placeOf(callsOf(records[0], name)[0]?.frames[0]);
}

/** Returns the function in which the game first calls a method. */
export function functionCalling({ records, code }: Work, name: RegExp): Place {
  return code.functionAt(callsOf(records[0], name)[0]?.frames[0]);
}

/** Returns the statement that printed a line, looking past a helper that prints everything. */
export function placeOfLine(
  { code }: Work,
  { lines }: GameRecord,
  { dump, frames = [] }: Printed,
): Place {
  const title = lines[0]?.frames ?? [];
  const isShared = (i: number): boolean =>
    !!frames[i] && !!title[i] && code.siteOf(frames[i]) === code.siteOf(title[i]);
  const isHelper = isShared(0) && !!frames[1] && !isShared(1);
  return code.placeOf(dump?.at ?? frames[isHelper ? 1 : 0]);
}

/** Returns the function that moves a player in a turn. */
export function placeOfTurn(work: Work): Place {
  const calls = work.records[0]?.seen.calls ?? [];
  const call =
    calls.find(({ moved, throws }) => moved && throws > 0) ?? calls.find(({ moved }) => moved);
  return work.code.functionAt(call?.frames[0] ?? firstThrow(work)[0]);
}

/**
 * Returns a line that asks the board for a square and drops the answer, or the one line that makes
 * the whole move, or else the function that asks the board.
 */
export function placeOfMove(work: Work): Place {
  const { code, records } = work;
  for (const [file, { droppedCalls }] of Object.entries(code.outlines)) {
    const dropped = droppedCalls.find(({ name }) => /^get(SnakeTail|LadderTop)$/.test(name));
    if (dropped) return { file, line: dropped.line };
  }
  const calls = (records[0]?.seen.calls ?? []).filter(
    ({ throws, frames }) => throws > 0 && frames[0],
  );
  const asking = calls.filter(({ method }) => DECIDES.test(method));
  if (!asking[0]) return placeOfTurn(work);
  const moving = calls.filter(({ moved, method }) => moved || method === "getfaceup");
  const places = [...asking, ...moving].map(({ frames }) => code.placeOf(frames[0]));
  const isOneLine = places.every(
    ({ file, line }) => file === places[0]!.file && line === places[0]!.line,
  );
  return isOneLine ? places[0]! : code.functionAt(asking[0].frames[0]);
}

/** Returns the function whose loop gives the players their turns. */
export function placeOfGameLoop(work: Work): Place {
  const frames = firstThrow(work);
  const looping = frames.findLast((frame) => work.code.siteOf(frame).inLoop);
  return work.code.functionAt(looping ?? frames[1]);
}

/** Returns the first line of the student's that has one of these numbers in it, the game's first. */
export function placeOfNumber(
  { code, sources }: Work,
  values: readonly number[],
): Place | undefined {
  for (const file of [sources.roles.SLGame ?? "", ...Object.keys(code.outlines)]) {
    const found = code.outlines[file]?.numbers.find(({ value }) => values.includes(value));
    if (found) return { file, line: found.line };
  }
  return undefined;
}

function firstThrow({ records: [record] }: Work): Frame[] {
  return callsOf(record, /^die.throw/)[record?.setUpThrows ?? 0]?.frames ?? [];
}
