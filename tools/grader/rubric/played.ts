// What the checks of the set-up and of the turn share: the games played, and places in them.

import type { Printed } from "../run/child/protocol";
import type { Check, Work } from "./check";
import type { Place } from "./code";
import type { Story } from "./story";

/** The checks on which a printed player can be believed. */
export const PRINTED_PLAYERS = ["player.loads", "player.mutators", "player.own", "player.text"];

/** The games that got as far as a turn. Behind the gate, that is all of them. */
export function played({ stories }: Work): Story[] {
  return stories.filter(({ faces, moves }) => faces.length + moves.length > 0);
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

/** Returns where the game first calls a method, named in lower case as in "player.setname". */
export function firstCall({ stories, code }: Work, name: RegExp): Place {
  const call = stories[0]?.seen.calls.find(
    ({ on, method, frames }) => frames[0] && name.test(`${on.toLowerCase()}.${method}`),
  );
  return code.placeOf(call?.frames[0]);
}

/** Returns the statement that printed a line, looking past a helper that prints everything. */
export function placeOfLine(
  { code }: Work,
  { lines }: Story,
  { dump, frames = [] }: Printed,
): Place {
  const title = lines[0]?.frames?.[0];
  const isHelper = frames[1] && title && code.siteOf(frames[0]!) === code.siteOf(title);
  return code.placeOf(dump?.at ?? frames[isHelper ? 1 : 0]);
}
