// Reads a date as an LMS writes it for people, in the order and the language of the site.

const LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs ro hu tr ru uk el id ca".split(" ");
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
/** At the end of the text, as in "5:37 PM", "926 p.m.", "8 h 10" or "2126". */
const TIME = /(?<!\d)(\d{1,2}) ?[:_.h]? ?(\d\d)(?:[:_.]\d\d)?(?:\s?([ap])\.? ?m\.?)?\D*$/i;

/** Tells whether a text has a year and a day, whether or not the rest can be read. */
export function isDate(text: string): boolean {
  return YEAR.test(text) && /(?<!\d)\d\d?(?!\d)/.test(text) && text.length < 80;
}

/**
 * Returns the time on the site's clock, counted as if that were UTC. A date with no time is at
 * midnight. It is NaN if the month is not known, or could be the day, as in 3.10.2024.
 */
export function timeIn(text: string): number {
  const year = YEAR.exec(text);
  if (!year) return NaN;
  const [before, after] = [text.slice(0, year.index), text.slice(year.index + 4)];
  const isYearFirst = !/\d/.test(before);
  const named = monthIn(text);
  const dayAndMonth = isYearFirst
    ? (named ? /^\D*\d\d?/ : /^\D*\d\d?\D+\d\d?/).exec(after)?.[0]
    : before;
  const [first = NaN, second = NaN] = (dayAndMonth?.match(/\d+/g) ?? []).map(Number);
  const [month, day] = named ? [named, first] : inOrder(first, second, isYearFirst);
  const rest = isYearFirst ? after.slice(dayAndMonth?.length) : after;
  const [, hour = 0, minute = 0, half] = TIME.exec(rest) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return Date.UTC(Number(year[0]), month - 1, day, hours, Number(minute));
}

/** Returns a moment as this machine's clock shows it, counted as if that were UTC, like the times in a zip. */
export function onLocalClock(moment: number): number {
  return moment - 60_000 * new Date(moment).getTimezoneOffset();
}

function inOrder(
  first: number,
  second: number,
  isYearFirst: boolean,
): [month: number, day: number] {
  if (isYearFirst || second > 12 || first === second) return [first, second];
  return first > 12 ? [second, first] : [NaN, NaN];
}

const monthsByLanguage = new Map<string, Map<string, number>>();

/** A day of the week comes first, and may look like a month, so the words are tried from the last. */
function monthIn(text: string): number | undefined {
  for (const word of wordsIn(text).reverse()) {
    if (word.length < 3) continue;
    for (const language of LANGUAGES) {
      const month = monthsOf(language).get(word);
      if (month) return month;
    }
  }
  return undefined;
}

/** Gives each month's number, from 1, by its name and by its first three or four letters. */
function monthsOf(language: string): Map<string, number> {
  if (!monthsByLanguage.has(language)) {
    const format = new Intl.DateTimeFormat(language, { day: "numeric", month: "long" });
    const names = Array.from({ length: 12 }, (_, i) => {
      const parts = format.formatToParts(new Date(2000, i, 15));
      return wordsIn(parts.find(({ type }) => type === "month")!.value).at(-1) ?? "";
    });
    const forms = names.flatMap((name, i) =>
      [name, name.slice(0, 3), name.slice(0, 4)]
        .filter((form) => form === name || names.filter((one) => one.startsWith(form)).length === 1)
        .map((form) => [form, i + 1] as const),
    );
    monthsByLanguage.set(language, new Map(forms));
  }
  return monthsByLanguage.get(language)!;
}

function wordsIn(text: string): string[] {
  return (
    text
      .normalize()
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}
