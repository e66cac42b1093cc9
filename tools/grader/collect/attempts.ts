// Attempts in numbered folders, as Submitty and Autolab keep them: ada/1/, ada/2/.

import { listed } from "../../lists";
import { holdsWork } from "./download";
import { isNamedForGroup } from "./names";
import type { Found, Submission, Upload } from "./submission";

/** Returns a folder's attempts, or undefined if it holds anything else that may be someone's work. */
export function numberedAttempts(name: string, inside: Found): Upload[] | undefined {
  const folders = inside.submissions
    .filter((folder) => isNumbered(folder) || folder.uploads.some(holdsWork))
    .toSorted((a, b) => Number(a.id) - Number(b.id));
  if (folders.length === 0 || !folders.every(isNumbered)) return undefined;
  if (isNamedForGroup(name) || inside.strays.some(({ isWork }) => isWork)) return undefined;
  const numbers = folders.map(({ id }) => id);
  // Numbers that do not start at the beginning could also be those of students or teams.
  const isOdd = numbers.length > 1 && Number(numbers[0]) > 1;
  const doubt = isOdd
    ? `took the folders ${listed(numbers)} for one student's attempts`
    : undefined;
  return folders.flatMap(({ id, uploads }) =>
    uploads.map(({ entries }) => ({ entries, rank: Number(id), doubt })),
  );
}

function isNumbered({ id, lmsId, section }: Submission): boolean {
  return /^\d\d?$/.test(id) && !lmsId && !section;
}
