// Where in a student's source a game did something.

import type { Printed } from "../run/child/protocol";
import type { Work } from "./check";
import type { Place } from "./code";
import type { Story } from "./story";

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
  const title = lines[0]?.frames ?? [];
  const isShared = (i: number): boolean =>
    !!frames[i] && !!title[i] && code.siteOf(frames[i]) === code.siteOf(title[i]);
  const isHelper = isShared(0) && !!frames[1] && !isShared(1);
  return code.placeOf(dump?.at ?? frames[isHelper ? 1 : 0]);
}
