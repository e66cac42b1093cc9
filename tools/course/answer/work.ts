// Reads a person's answer to "Which work should be marked?"

import type { PendingAnswer } from ".";
import { quote } from "../../../internal/errors";
import { count, listed } from "../../lists";
import { roleOf } from "../../marker/sources";
import { shownName } from "../identity/studentIndex";
import { isAboutWork } from "../record/answers";
import type { Student } from "../record/classList";
import { inForce, nextEntry } from "../record/history";
import { readableWork } from "../record/students";
import { opened } from "../record/work";
import { currentWork, type CurrentWork } from "../work/current";
import { inOrder } from "../work/order";
import { type Version, versionsIn } from "../work/versions";

const MOST_NAMED = 10;

/** `word` is a subfolder's name or an upload's number. If it could be both, the subfolder wins. */
export function whichWork(about: Student, word: string): PendingAnswer {
  const history = about.answers.filter(isAboutWork);
  const ids = inOrder(about.uploads).map(([first]) => first!.id);
  const now = readableWork(about);
  const said = (what: string, upload: string, files: string[]): PendingAnswer => ({
    about,
    answers: [{ ...nextEntry(history), upload, over: ids, files }],
    sentence: () => `${what} is now the work that is marked, until new work comes.`,
  });

  const rivals = copiesIn(now, about, ids);
  const wanted = word.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
  const rival =
    rivals.find(({ name }) => name === wanted) ??
    rivals.find(({ name }) => name.endsWith(`/${wanted}`));
  if (rival) {
    // Keep any earlier choice among the copies of the other files.
    const before = inForce(history).findLast(({ upload }) => now.latest.includes(upload));
    const roles = rival.files.map(roleOf);
    const others = (before?.files ?? []).filter((path) => !roles.includes(roleOf(path)));
    return said(`The copy ${quote(rival.name)}`, now.latest[0]!, [...rival.files, ...others]);
  }
  const upload = /^\d+$/.test(word) && ids[Number(word) - 1];
  if (upload) return said(`Upload ${word}`, upload, []);

  const names = [...new Set(rivals.map(({ name }) => quote(name)))].slice(0, MOST_NAMED);
  const copies = names.length > 0 ? `, and the copies ${listed(names)}` : "";
  throw new Error(
    `${quote(word)} is not the number of an upload or the name of a copy; ${shownName(about)} has ${count(ids.length, "upload")}${copies}`,
  );
}

/** Lists the versions in the current upload, including those that an earlier answer rejected. */
function copiesIn(now: CurrentWork, { uploads }: Student, over: string[]): Version[] {
  if (now.question?.about === "order") return [];
  const whole = currentWork(opened(uploads), { stands: now.latest[0]!, over, files: [] });
  return [...versionsIn(now.sources), ...versionsIn(whole.sources)];
}
