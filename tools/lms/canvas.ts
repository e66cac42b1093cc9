// Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE when anonymous.
// What a student typed has no attachment, and ends text.html or link.html.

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
  publicIds: (origin) => (isAnonymous(origin) ? [] : [origin.id!]),
  ranksFiles: true,
  isAnonymous,
  // The student sees the file under their own upload's name, so it must pass for one of that kind.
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
    // A folder has such a name only where someone has unpacked a student's zip.
    if (!items.some(({ isFolder }, i) => !isFolder && readings[i]!.length > 0)) return [];
    const doubtOf = doubts(readings);
    return readings.map((all) => all.toSorted((a, b) => doubtOf(a) - doubtOf(b))[0]);
  },
};

export function isAnonymous({ name, id }: Origin): boolean {
  return name === `anon_${id}`;
}

/** NAME may end in _digits and FILE may start with them, so a name can have several readings. */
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

/** Returns how unlikely a reading is, going by the rest of the download. */
function doubts(readings: ParsedName[][]): (reading: ParsedName) => number {
  const attachments = new Map<string, (number | undefined)[]>();
  const who = ({ student, id }: ParsedName): string => `${student}_${id}`;
  for (const reading of readings.flat()) {
    attachments.set(who(reading), [...(attachments.get(who(reading)) ?? []), reading.rank]);
  }
  const certain = readings.filter((all) => all.length === 1).flat();
  const typicalId = medianSize(certain.map(({ id }) => Number(id)));
  const typicalAttachment = medianSize(certain.map(({ rank }) => Number(rank)));
  return (reading) => {
    // Each of a student's files has an attachment id of its own, and the true reading joins them.
    const siblings = attachments.get(who(reading))!;
    const joined = new Set(siblings).size === siblings.length ? siblings.length : 0;
    // Otherwise ids are about as long as other students'. With no others, the longest are likeliest.
    const [id, attachment] = [Math.log1p(Number(reading.id)), Math.log1p(reading.rank ?? NaN)];
    const strangeness = Number.isNaN(typicalId)
      ? -(attachment || id)
      : Math.abs(id - typicalId) + (Math.abs(attachment - typicalAttachment) || 0);
    return strangeness - 1000 * joined - (reading.late ? 1e6 : 0);
  };
}

function medianSize(numbers: number[]): number {
  const sorted = numbers.filter(Number.isFinite).sort((a, b) => a - b);
  return Math.log1p(sorted[sorted.length >> 1] ?? NaN);
}
