// settle --send: lets the next export overwrite the grades that the last export found in the LMS.

import { shownName } from "../identity/studentIndex";
import { saveAnswer } from "../record/answers";
import { readClassList } from "../record/classList";
import { readExports } from "../record/exports";
import { nextEntry } from "../record/history";

/** Returns a sentence about each student. If one of them is refused, nothing is saved. */
export function sendOver(course: string, names: readonly string[]): string[] {
  const [{ index }, exports] = [readClassList(course), readExports(course)];
  const held = names.map((name) => {
    const student = index.student(name);
    const isTheirs = ({ upload }: { upload: string }): boolean =>
      student.uploads.some(({ id }) => id === upload);
    const last = exports.findLast(({ rows }) => rows.some(isTheirs));
    const row = last?.rows.find((one) => isTheirs(one) && one.state === "held");
    if (last && row) return { student, last, row };
    throw new Error(
      `the last export held back no mark of ${shownName(student)}'s; export the gradebook first`,
    );
  });
  return held.map(({ student, last, row: { upload, found } }) => {
    const { folder } = student.uploads.find(({ id }) => id === upload)!;
    saveAnswer(course, folder!, { ...nextEntry([]), upload, sendOver: last.id });
    return `The next export will replace the ${found || "empty cell"} that ${last.system} has for ${shownName(student)}.`;
  });
}
