// A course's assignment.json and board. Every name, total and policy comes from here.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { boardData, requireNoTrap } from "../../boardData";
import { naming, printable, quote, requireRange } from "../../internal/errors";
import { readText } from "../../internal/files";
import { formatFile } from "../formats/write";
import { CLASSROOM_PLAYERS } from "../game/rules";
import type { Assignment } from "../grader/assignment";
import { classroomGame } from "../grader/run/scripts";
import { HOME } from "../home";
import { parseJson } from "./json";

export interface Course extends Assignment {
  /** Undefined for the assignment as it comes. */
  readonly folder?: string;
  readonly title: string;
  readonly due?: string;
  /** Whether the starter carries the marker. */
  readonly selfCheck: boolean;
  /** The board's file, as students get it. */
  readonly boardText: string;
}

export const DEFAULTS = {
  format: 1,
  title: "Snakes and Ladders",
  players: CLASSROOM_PLAYERS,
  marks: { die: 1, player: 2, game: 2, methods: 2, turn: 2, docs: 1, tests: 0 },
  gate: true,
  partialCredit: false,
  ownMove: false,
  selfCheck: true,
} as const;

const MAX_WIDTH = 30;
const LINE = "one line of text, in quotes";
const NAMES =
  'two different names, as in ["Ann", "Bo"], each of up to 30 letters, digits, spaces, hyphens or apostrophes';
const MARK = "a number from 0 to 1000, with at most two decimals and without quotes";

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
  marks: keys({
    die: mark,
    player: mark,
    game: mark,
    methods: mark,
    turn: mark,
    docs: mark,
    tests: mark,
  }),
  gate: flag,
  partialCredit: flag,
  ownMove: flag,
  selfCheck: flag,
});

/** Reads a course folder, or with no folder gives the assignment as it comes. */
export function readCourse(folder?: string): Course {
  const path = join(folder ?? HOME, "assignment.json");
  if (folder !== undefined && !existsSync(path)) {
    throw new Error(
      `${folder}: it is not a course, as it has no assignment.json; make one with snakes init`,
    );
  }
  const { due, ...given } =
    folder === undefined ? { due: null } : naming(path, () => parseSettings(readText(path)));
  const marks = { ...DEFAULTS.marks, ...("marks" in given && given.marks) };
  if (Object.values(marks).every((max) => max === 0))
    throw new Error(`${path}: every item's marks are 0`);
  return {
    ...DEFAULTS,
    ...given,
    marks,
    due: due ?? undefined,
    folder,
    ...readBoard(folder ?? HOME),
  };
}

function parseSettings(json: string): v.InferOutput<typeof SCHEMA> {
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
  const [top] = issue.path ?? [];
  const [where, value] = top?.key === "players" ? [top.key, top.value] : [key, issue.input];
  const found = printable(`${JSON.stringify(value)}`).slice(0, 80);
  throw new Error(`${where ? quote(where) : "the file"} is ${found}; it must be ${issue.message}`);
}

/** Reads one of a course's files, with the same result whatever line ends git has given it. */
export function readLines(path: string): string {
  return readText(path).replaceAll("\r\n", "\n");
}

function readBoard(folder: string): Pick<Course, "board" | "boardText"> {
  const path = join(folder, "boardConfig.txt");
  const made = boardData(path);
  naming(path, () => requireRange("for a course, the width", made.getWidth(), 2, MAX_WIDTH));
  requireNoTrap(made, path);
  const board = { width: made.getWidth(), snakes: made.getSnakes(), ladders: made.getLadders() };
  // A student's own reader should meet only three plain lines.
  const raw = readLines(path);
  const isPlain = /^\d+\n(\d+( \d+)*\n){2}$/.test(raw);
  return { board, boardText: isPlain ? raw : formatFile(classroomGame(board, CLASSROOM_PLAYERS)) };
}
