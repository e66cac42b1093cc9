// What the checks of the set-up and of the turn share: the games that were played.

import type { Check, Work } from "./check";
import { faultsOnOtherSizes, isCourseSize } from "./game";
import type { GameRecord } from "./gameRecord";

/** The checks on which a printed player can be believed. */
export const PRINTED_PLAYERS = ["player.loads", "player.mutators", "player.own", "player.text"];

/** The games that got as far as a turn. Behind the gate, that is all of them. */
export function played(work: Work): GameRecord[] {
  // With partial credit, what goes wrong only on other sizes has been charged under "game".
  const isCharged = work.assignment.partialCredit && !faultsOnOtherSizes(work).next().done;
  return work.records.filter(
    (record) =>
      record.faces.length + record.moves.length > 0 && (!isCharged || isCourseSize(record, work)),
  );
}

/** The games whose set-up can be inspected. One that is not yet written to its first turn may have that. */
export function setUp(work: Work): GameRecord[] {
  const games = played(work);
  return games.length > 0
    ? games
    : work.records.filter(({ stop, lines }) => !stop && lines.length > 0);
}

export const PLAYS_TURNS: Check = {
  says: "the game plays turns that can be inspected",
  isPrecondition: true,
  *faults(work) {
    if (played(work).length > 0) return;
    const hint =
      setUp(work).length > 0 ? "Is takeTurn ever called?" : 'See the finding under "game".';
    yield { message: `The game played no turn, so this could not be inspected. ${hint}` };
  },
};
