// Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE when anonymous.
// What a student typed has no attachment, and ends text.html or link.html.

import { groupBy } from "../lists";
import type { Origin, ParsedName, System } from "./system";

const ANONYMOUS = /^(LATE_)?(anon_([a-z\d]{5}))_(?:(\d+)_(.+)|(text|link)\.html)$/is;
/** Matches at each place where NAME could end. */
const AFTER_NAME = /(?<!_late)(?=_(late_)?(\d+)_(?:(\d+)_(.+)|(text|link)\.html)$)/gis;
/** Numbers that are a date or a time, as in ada_2024_10_01.zip or Screenshot_20241001_142233_x.png. */
const DATED =
  /^\D*_(20\d\d_[01]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_20\d\d|20\d\d[01]\d[0-3]\d_\d{4,6})(?!\d)/;
/** From the ninth copy of a name on, Canvas adds this in place of -1, -2 and so on. */
const UUID = /-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=(\.\w+)*$)/i;

export const canvas: System = {
  name: "Canvas",
  example: "doejane_123_456_Die.ts",
  joinsNames: true,
  ranksFiles: true,
  isAnonymous,
  // Canvas attaches this file under the name of the student's own upload, such as Die.ts, so every line is
  // made a // comment.
  feedbackFile(origin, text) {
    const { name, id, upload } = origin;
    if (!upload?.rank) return undefined;
    const who = isAnonymous(origin) ? name : id;
    const kind = /\.zip$/i.test(upload.name) ? "zip" : "txt";
    return {
      name: `${who}_${upload.rank}_feedback.${kind}`,
      text: text.replace(/^(?=.|\n)/gm, "// "),
    };
  },
  read(items) {
    const readings = items.map(({ name }) => readingsOf(name));
    // Canvas downloads hold only files. A folder with such a name is a student's zip that someone has
    // unpacked.
    if (!items.some(({ isFolder }, i) => !isFolder && readings[i]!.length > 0)) return [];
    return chosenFrom(readings);
  },
};

export function isAnonymous({ name, id }: Origin): boolean {
  return name === `anon_${id}`;
}

/**
 * Returns every way to parse a file name. There may be several, since NAME can end in _digits and FILE
 * can start with them.
 */
function readingsOf(text: string): ParsedName[] {
  const anonymous = ANONYMOUS.exec(text);
  if (anonymous) return [uploadOf(anonymous[2]!, [anonymous[1], ...anonymous.slice(3)])];
  if (DATED.test(text)) return [];
  const all = [...text.matchAll(AFTER_NAME)].map((match) =>
    uploadOf(text.slice(0, match.index), match.slice(1)),
  );
  // The ids are the first run of numbers that is long enough; a later run is in the file's name.
  const first = all[0]?.student ?? "";
  return all.filter(({ student }) => /^(_late)?(_\d+)*$/i.test(student.slice(first.length)));
}

function uploadOf(
  student: string,
  [late, id, attachment, file, typed]: (string | undefined)[],
): ParsedName {
  const kindOfEntry = typed === "link" ? "a link" : "a text entry";
  return {
    student: student || id!,
    id,
    late: late !== undefined,
    name: file?.replace(UUID, "") ?? `${typed}.html`,
    rank: attachment ? Number(attachment) : undefined,
    instead: typed ? kindOfEntry : undefined,
  };
}

/**
 * Picks one parse of each name, using the other names in the download. A parse that nothing confirms
 * keeps a `prefix`, and its id is trusted only if the gradebook's name agrees.
 */
function chosenFrom(readings: ParsedName[][]): (ParsedName | undefined)[] {
  const who = ({ student, id }: ParsedName): string => `${student}_${id}`;
  const attachment = (one: ParsedName): string => `${who(one)}_${one.rank}`;
  const preferring = (all: ParsedName[], test: (one: ParsedName) => unknown): ParsedName[] =>
    all.some(test) ? all.filter(test) : all;
  const sharing = groupBy(readings.flat(), attachment);
  // No two files have one attachment id.
  const unshared = readings.map((all) =>
    preferring(all, (one) => sharing.get(attachment(one))!.length === 1),
  );
  const sure = new Set(unshared.flatMap((all) => (all.length === 1 ? who(all[0]!) : [])));
  const possible = unshared.map((all) => preferring(all, (one) => one.late || sure.has(who(one))));
  const unsure = groupBy(
    possible.filter((all) => all.length > 1),
    (all) => who(all[0]!),
  );
  const count = readings.filter((all) => all.length > 0).length;
  return possible.map(([first, ...others]) => {
    // A student's own file, such as hw_3_2_final.zip, may have such a name by chance.
    if (!first || (others.length === 0 && count > 1)) return first;
    const prefix = attachment(others.at(-1) ?? first);
    // The teams lab_2_3 and lab_2_4 must not become one student, "lab", with the id 2.
    const isShared = others.length > 0 && unsure.get(who(first))!.length > 1;
    return isShared ? { ...first, student: prefix, id: undefined } : { ...first, prefix };
  });
}
