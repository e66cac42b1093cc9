// The answer that our mark is to be sent over the one that the last export found in the LMS.

import { shownName } from "../identity/lookUp";
import type { Member } from "../record/classList";
import { readExports } from "../record/exports";
import { nextEntry } from "../record/history";
import type { Said } from "./said";

export function sendOver(course: string, about: Member): Said {
  const isTheirs = ({ upload }: { upload: string }): boolean =>
    about.uploads.some(({ id }) => id === upload);
  const last = readExports(course).findLast(({ rows }) => rows.some(isTheirs));
  const held = last?.rows.find((row) => isTheirs(row) && row.state === "held");
  const name = shownName(about);
  if (!last || !held)
    throw new Error(`the last export held back no mark of ${name}'s; export the gradebook first`);
  return {
    about,
    answers: [{ ...nextEntry([]), upload: held.upload, sendOver: last.id }],
    sentence: () => `The next export will replace the ${held.found} that ${last.system} has.`,
  };
}
