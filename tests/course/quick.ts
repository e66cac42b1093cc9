// A course's commands as function calls, with a stand-in for the marker, so that a test can make
// many histories. Everything but the marker is the real thing, on real files.

import { parse } from "csv-parse/sync";
import { agreeWithAll } from "../../tools/course/agree";
import { answer } from "../../tools/course/answer";
import { sendOver } from "../../tools/course/answer/send";
import { decide } from "../../tools/course/decide";
import { exportOf } from "../../tools/course/export/export";
import { readIncoming } from "../../tools/course/incoming";
import { markCourse } from "../../tools/course/markCourse";
import { readClassList } from "../../tools/course/record/classList";
import { readExports, recordExport } from "../../tools/course/record/exports";
import { openCourse } from "../../tools/course/record/results";
import { Blocked, readClass } from "../../tools/course/record/students";
import * as work from "../../tools/course/record/work";
import { rule } from "../../tools/course/rule";
import { CLASS_ZIP, zipEntries } from "../../tools/lms/download/entries";
import { readGradebook } from "../../tools/lms/gradebooks";
import { rubricFor, unmarked } from "../../tools/marker/rubric/rubric";
import { within } from "../marker/solutions";
import { fileOf, folderOf } from "../support/helpers";

/** Writing work/ is half the cost of these tests, so it is done only for those that set this. */
export const workFolder = { isWritten: false };

const FILE_OF = { die: "Die", player: "Player" };

/**
 * The stand-in reads `die` in Die.ts, `player` in Player.ts and the other items in SLGame.ts. An item
 * earns its maximum, unless its file is missing or names one of its checks, as in "turn.move". Each
 * check that is named fails. The item then earns half for one detail under partial credit, has no
 * suggestion if the check is one that it cannot be inspected without, and otherwise earns 0.
 */
function standIn(course) {
  return async (jobs, { onMarked }) => {
    for (const job of jobs) {
      const { sources, isMarkable, notes } = await job.read();
      const { files, roles } = sources;
      const items = rubricFor(course).map((rubricItem) => {
        const item = unmarked(rubricItem);
        const file = roles[FILE_OF[item.id] ?? "SLGame"];
        const about = ({ id }) => rubricItem.checks[id.split(".")[1]];
        const checks = item.checks.map((check) => {
          if (file && !files.get(file).includes(check.id)) return { ...check, status: "passed" };
          const worth = course.partialCredit && about(check).detail ? item.max / 2 : 0;
          const findings = [{ message: `${check.id} fails`, file }];
          return { ...check, status: "failed", worth, findings };
        });
        const failed = checks.filter(({ status }) => status === "failed");
        const earned = failed.length > 1 ? 0 : (failed[0]?.worth ?? item.max);
        const marks = file && failed.some((check) => about(check).isPrecondition) ? null : earned;
        return isMarkable && !item.says ? { ...item, checks, marks } : item;
      });
      const status = isMarkable ? "marked" : "error";
      onMarked({ id: job.id, status, total: null, notes, items }, job);
    }
  };
}

/** `snakes grade --course`. Each download is a path, or files by their path. */
export async function grade(folder, ...downloads) {
  const course = openCourse(folder);
  const paths = downloads.map((one) => (typeof one === "string" ? one : folderOf(one)));
  const incoming = await readIncoming({ paths, skip: [] }, readClassList(folder));
  if (!workFolder.isWritten) jest.spyOn(work, "saveWork").mockImplementation(() => {});
  return markCourse(course, incoming, standIn(course));
}

/** Marks a plain folder for each student, whose three files have the given text. */
export function handIn(course, texts) {
  const folders = Object.entries(texts).map(([name, text]) => within(name, three(text)));
  return grade(course, Object.assign({}, ...folders));
}

/** `snakes settle`, with any of `marks`, `adjust`, `comment`, `reopen` and `keep`. It rejects a refusal. */
export async function settle(folder, who, changes = {}) {
  return decide(openCourse(folder), readClassList(folder).index.student(who), () => changes);
}

/** Presses Agree for the whole class, and returns how many that settled. */
export async function agree(folder) {
  const { students } = readClass(openCourse(folder), readClassList(folder).students);
  const able = students.filter((one) => !(one instanceof Blocked));
  return (await agreeWithAll(folder, () => able)).settled;
}

/** Settles all who are to do, each with their suggestions. */
export async function settleAll(folder) {
  for (const { id, lms_id, state } of await sheet(folder))
    if (state === "to do") await settle(folder, lms_id || id);
}

/** `snakes settle`, with `is`, `work` or `send`. Returns what it prints. */
export async function reply(folder, who, said) {
  if (said.send) return sendOver(folder, [who]).join();
  const course = openCourse(folder);
  return (await answer(course, { who, ...said }, standIn(course))).text;
}

/** A ruling on a check, as its page makes it, with any of `mark`, `comment`, `leftOut` and `isWithdrawn`. */
export function ruleOn(folder, check, { leftOut = [], ...terms }) {
  const { index } = readClassList(folder);
  const out = leftOut.map((name) => ({ name, upload: index.student(name).uploads[0].id }));
  const max = openCourse(folder).marks[check.split(".")[0]];
  return rule(folder, { check, says: "", max, mark: null, comment: "", leftOut: out, ...terms });
}

/** `snakes export`, with any gradebook's text and any `column`. It is recorded, but its files are not written. */
export async function exported(
  folder,
  {
    gradebook,
    column,
    acceptSuggestions = false,
    all = false,
    notUploaded = false,
    downloaded = 0,
  } = {},
) {
  const course = openCourse(folder);
  const list = readClassList(folder);
  const exports = readExports(folder);
  const book = gradebook && readGradebook(gradebook, { title: "Snakes", column }, downloaded);
  const options = { out: "out", acceptSuggestions, all, notUploaded, book, list, exports };
  const done = await exportOf(course, readClass(course, list.students).students, options);
  if (done.record) recordExport(folder, done.record, exports.at(-1));
  return done;
}

/** The last cell of each student's row in a gradebook, once an export's file has been imported. */
export function gradesAfter(gradebook, { files }) {
  const sent = parse(files.get("gradebook.csv") ?? "");
  const isSame = (one, other) => `${one.slice(0, -1)}` === `${other.slice(0, -1)}`;
  return parse(gradebook, { from: 2 })
    .filter(([first]) => first !== "Points Possible")
    .map((row) => (sent.find((one) => isSame(one, row)) ?? row).at(-1));
}

/** The lines of one of an export's lists, by the start of its heading. */
export const listIn = ({ lists }, start) =>
  lists.find(([heading]) => heading.startsWith(start))?.[1] ?? [];

/** The rows of marks.csv, each as an object with the headings for keys. */
export async function sheet(folder, options = {}) {
  const { files } = await exported(folder, options);
  return parse(files.get("marks.csv"), { bom: true, columns: true });
}

/** Each student as in "ann to do 8", with the suggested marks accepted. */
export async function totals(folder, options = { acceptSuggestions: true }) {
  const rows = await sheet(folder, options);
  return rows.map(({ id, state, total }) => `${id} ${state} ${total}`.trim());
}

/** Gives an export's files as texts by name, and its zip as an object of the same kind. */
export async function textsOf(files) {
  const texts = Object.fromEntries([...files].map(([name, content]) => [name, `${content}`]));
  if (!files.has("feedback.zip")) return texts;
  texts["feedback.zip"] = {};
  for (const { path, read } of await zipEntries(fileOf(files.get("feedback.zip")), CLASS_ZIP))
    texts["feedback.zip"][path.join("/")] = `${await read()}`;
  return texts;
}

/** The three files, each with this text. */
export const three = (text) => ({ "Die.ts": text, "Player.ts": text, "SLGame.ts": text });
