// What assignment.json may hold, and the one line that refuses anything else.

import * as v from "valibot";
import { printable, quote } from "../../internal/errors";
import { CHOICES, MAX_ROLL } from "../engine/rules";
import { listed } from "../lists";
import { parseJson } from "./json";

export type GivenSettings = v.InferOutput<typeof SCHEMA>;

const MAX_ITEMS = 20;
/** Ids that a course's own item cannot have, as they are used by the rubric, the sheets or the review's form. */
const RESERVED_IDS = `die player game methods turn docs tests
  id lms_id name state status late adjust total comment notes
  seen saved page resumes edits do keep student all discard marks offline save stray
  elements constructor`.split(/\s+/);

const LINE = "one line of text, in quotes";
const NAMES =
  'two different names, as in ["Ann", "Bo"], each of up to 30 letters, digits, spaces, hyphens or apostrophes';
const MARK = "a number from 0 to 1000, with at most two decimals and without quotes";

const ID = 'one word in quotes, such as "style", of up to 20 lower-case letters, digits, - or _';
const ITEM = "an object with the keys id, max, says";
const ITEMS = `a list of up to ${MAX_ITEMS} items with different ids, as in [{"id": "style", "max": 2, "says": "Follows STYLE.md"}]`;

const text = v.pipe(
  v.string(LINE),
  v.trim(),
  v.nonEmpty(LINE),
  v.check((one) => printable(one) === one, LINE),
);
const flag = v.boolean("true or false, without quotes");
const name = v.pipe(
  v.string(NAMES),
  v.trim(),
  v.regex(/^(?=\p{L})(?:[\p{L}\p{M}\d'’.-]| (?! )){1,30}$/u, NAMES),
);
const mark = v.pipe(
  v.number(MARK),
  v.check((n) => n >= 0 && n <= 1000 && n === Number(n.toFixed(2)), MARK),
);

const item = v.strictObject(
  {
    id: v.pipe(
      v.string(ID),
      v.regex(/^[a-z][a-z\d_-]{0,19}$/, ID),
      v.notValues(RESERVED_IDS, "another word, as snakes uses that one itself"),
    ),
    max: v.pipe(mark, v.gtValue(0, "above 0; to drop the item, take it out of the list")),
    says: text,
  },
  ITEM,
);

function wholeFrom(lowest: number): v.GenericSchema<number> {
  const allowed = `a whole number from ${lowest} to ${MAX_ROLL}, without quotes`;
  const isAllowed = (n: number): boolean => Number.isInteger(n) && n >= lowest && n <= MAX_ROLL;
  return v.pipe(v.number(allowed), v.check(isAllowed, allowed));
}

function oneOf<const Word extends string>(words: readonly Word[]): v.GenericSchema<Word> {
  const quoted = words.map((word) => `"${word}"`);
  return v.picklist(words, listed(quoted, "or"));
}

/** An object whose keys are all optional, and in which any other key is an error. */
function keys<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Partial<{ [Key in keyof Entries]: v.InferOutput<Entries[Key]> }>> {
  const allowed = `an object with any of the keys ${Object.keys(entries).join(", ")}`;
  const isNoList = v.check((input: unknown) => !Array.isArray(input), allowed);
  return v.pipe(v.unknown(), isNoList, v.partial(v.strictObject(entries, allowed))) as never;
}

const SCHEMA = keys({
  format: v.literal(1, "1; a later format needs a later version of snakes"),
  title: text,
  due: v.nullable(text),
  players: v.pipe(
    v.strictTuple([name, name], NAMES),
    v.check(([a, b]) => a !== b, NAMES),
  ),
  rules: keys({
    faces: wholeFrom(2),
    dice: wholeFrom(1),
    overshoot: oneOf(CHOICES.overshoot),
    onMax: oneOf(CHOICES.onMax),
  }),
  marks: keys({
    die: mark,
    player: mark,
    game: mark,
    methods: mark,
    turn: mark,
    docs: mark,
    tests: mark,
  }),
  items: v.pipe(
    v.array(item, ITEMS),
    v.maxLength(MAX_ITEMS, ITEMS),
    v.check((all) => new Set(all.map(({ id }) => id)).size === all.length, ITEMS),
  ),
  gate: flag,
  partialCredit: flag,
  typeErrors: oneOf(["free", "detail"]),
  ownMove: flag,
  selfCheck: flag,
});

export function parseSettings(json: string): GivenSettings {
  const data = parseJson(json);
  const { success, output, issues } = v.safeParse(SCHEMA, data);
  if (success && output.format) return output;
  if (success) throw new Error('it must be an object that has the key "format", with the value 1');
  const [issue] = issues;
  const key = v.getDotPath(issue);
  if (issue.type === "strict_object" && issue.expected === "never") {
    throw new Error(
      `${quote(key!)} is not a setting; the keys there are ${issue.message.split("keys ")[1]}`,
    );
  }
  if (issue.type === "strict_object" && issue.input === undefined)
    throw new Error(`${quote(key!)} is missing; each item must be ${ITEM}`);
  const [top] = issue.path ?? [];
  const [where, value] = top?.key === "players" ? [top.key, top.value] : [key, issue.input];
  const found = printable(`${JSON.stringify(value)}`).slice(0, 80);
  throw new Error(`${where ? quote(where) : "the file"} is ${found}; it must be ${issue.message}`);
}
