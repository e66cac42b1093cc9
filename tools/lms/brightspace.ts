// Brightspace: ID-ASSIGNMENT - NAME - DATE, as a folder or followed by " - FILE".
// The date's form varies with the site. Some write no space before its dash, and some have no date.

import { isDate, timeIn } from "./dates";
import type { DownloadItem, ParsedName, System } from "./system";

export const brightspace: System = {
  name: "Brightspace",
  example: "123-456 - Jane Doe - Sep 24, 2024 926 PM/Die.ts",
  ownFiles: ["index.html"],
  feedbackFile: ({ folder }, text) =>
    folder ? { name: `${folder}/feedback.txt`, text } : undefined,
  read: (items) => items.map(parse),
};

function parse({ name, isFolder }: DownloadItem): ParsedName | undefined {
  const [start = "", id] = /^(\d+)-\d+ - /.exec(name) ?? [];
  if (!id) return undefined;
  // The parts are at the even places, with the dashes between them. A file's own name is the last.
  const parts = name.slice(start.length).split(/( ?- )/);
  const date = parts.findIndex(
    (part, i) => i > 0 && isDate(part) && (isFolder || i < parts.length - 1),
  );
  // With no date, a range of years such as "2024-25 - Lab A" is not a student.
  if (date < 0 && /^20\d\d-(20)?\d\d /.test(start)) return undefined;
  const undatedNameEnds = isFolder ? parts.length : 1;
  const nameEnds = date > 0 ? date - 1 : undatedNameEnds;
  const folderEnds = date > 0 ? date + 1 : nameEnds;
  const student = parts.slice(0, nameEnds).join("");
  const file = parts.slice(folderEnds + 1).join("");
  if (!student || (!file && !isFolder)) return undefined;
  const folder = start + parts.slice(0, folderEnds).join("");
  return { student, id, name: file, folder, rank: date > 0 ? timeIn(parts[date]!) : undefined };
}
