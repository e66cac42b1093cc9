// Brightspace: ID-ASSIGNMENT - NAME - DATE, as a folder or followed by " - FILE".
// The date's form varies with the site, and some sites have none.

import type { Item, System, ParsedName } from "./system";

const DATE = /\b(\d{4}),? (\d{1,2})[:_.h ]?(\d\d)(?:\s?([ap])\.?m\.?)?$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

export const brightspace: System = {
  name: "Brightspace",
  example: "123-456 - Jane Doe - Sep 24, 2024 926 PM/Die.ts",
  ownFiles: ["index.html"],
  // Some sites put the student's number in the name.
  publicIds: ({ name }) => name.match(/\w*\d{4}\w*/g) ?? [],
  read: (items) => items.map(uploadOf),
};

function uploadOf({ name, isFolder }: Item): ParsedName | undefined {
  const [ids = "", ...parts] = name.split(" - ");
  const id = /^(\d+)-\d+$/.exec(ids)?.[1];
  const date = parts.findIndex((part, i) => i > 0 && DATE.test(part));
  // With no date, a range of years such as "2024-25 - Lab A" is not a student.
  if (!id || (date < 0 && /^20\d\d-(20)?\d\d$/.test(ids))) return undefined;
  const nameEnds = date > 0 ? date : isFolder ? parts.length : 1;
  const file = parts.slice(date > 0 ? date + 1 : nameEnds).join(" - ");
  const student = parts.slice(0, nameEnds).join(" - ");
  if (!student || (!file && !isFolder)) return undefined;
  return { student, id, name: file, rank: date > 0 ? timeOf(parts[date]!) : undefined };
}

/** Reads "Sep 24, 2024 926 PM" or "24 September 2024 2126". A month not known gives NaN. */
function timeOf(text: string): number {
  const [time = "", year, hour, minute, half] = DATE.exec(text) ?? [];
  const dayAndMonth = text.slice(0, -time.length).toLowerCase();
  const month = MONTHS.findIndex((start) => dayAndMonth.includes(start));
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const day = Number(/\d+/.exec(dayAndMonth)?.[0]);
  return Date.UTC(Number(year), month < 0 ? NaN : month, day, hours, Number(minute));
}
