// What the checks of the set-up and of the turn share: the games that were played.

import type { Check, Work } from "./check";
import { faultsOnOtherSizes, isCourseSize } from "./game";
import type { GameRecord } from "./gameRecord";

/** If any of these checks fails, the printed positions cannot be trusted. */
export const PRINTED_PLAYERS = ["player.loads", "player.mutators", "player.own", "player.text"];

/** Returns the games in which at least one turn was played. */
export function played(work: Work): GameRecord[] {
  // Under partial credit, a fault that shows only on other board sizes has already cost marks in "game".
  const isCharged = work.assignment.partialCredit && !faultsOnOtherSizes(work).next().done;
  return work.records.filter(
    (record) =>
      record.faces.length + record.moves.length > 0 && (!isCharged || isCourseSize(record, work)),
  );
}

/** Returns the games whose set-up can be checked. An unfinished program may set up a game and play no turn. */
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
