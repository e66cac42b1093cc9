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

export const PLAYS_TURNS: Check = {
  says: "the game plays turns that can be inspected",
  *faults(work) {
    if (played(work).length > 0) return;
    yield {
      message:
        'The game played no turn, so this could not be inspected. See the finding under "game".',
    };
  },
};
