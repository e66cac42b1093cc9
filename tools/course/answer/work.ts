// Reads a person's answer to "Which work stands?"

import { quote } from "../../../internal/errors";
import { count, listed } from "../../lists";
import { roleOf } from "../../marker/sources";
import { shownName } from "../identity/lookUp";
import { isAboutWork } from "../record/answers";
import type { Member } from "../record/classList";
import { inForce, nextEntry } from "../record/history";
import { readableWork } from "../record/students";
import { opened } from "../record/work";
import { inOrder } from "../work/order";
import { type Rival, rivalsIn } from "../work/rivals";
import { standingWork, type Work } from "../work/standing";
import type { Said } from "./said";

const MOST_NAMED = 10;

/** A copy's name comes before an upload's number. */
export function whichWork(about: Member, word: string): Said {
  const history = about.answers.filter(isAboutWork);
  const ids = inOrder(about.uploads).map(([first]) => first!.id);
  const now = readableWork(about);
  const said = (what: string, upload: string, files: string[]): Said => ({
    about,
    answers: [{ ...nextEntry(history), upload, over: ids, files }],
    sentence: () => `${what} stands, until new work comes.`,
  });

  const rivals = copiesIn(now, about, ids);
  const wanted = word.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
  const rival =
    rivals.find(({ name }) => name === wanted) ??
    rivals.find(({ name }) => name.endsWith(`/${wanted}`));
  if (rival) {
    // Each of the three files may have had a question of its own.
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
    `${quote(word)} is no upload's number or copy's name; ${shownName(about)} has ${count(ids.length, "upload")}${copies}`,
  );
}

/** Lists the copies in the upload that stands, with those that an earlier answer has left out. */
function copiesIn(now: Work, { uploads }: Member, over: string[]): Rival[] {
  if (now.question?.about === "order") return [];
  const whole = standingWork(opened(uploads), { stands: now.latest[0]!, over, files: [] });
  return [...rivalsIn(now.sources), ...rivalsIn(whole.sources)];
}
