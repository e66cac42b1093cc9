// A course's assignment.json and board. Every name, rule, total and policy comes from here.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { boardData } from "../../boardData";
import { naming, requireRange } from "../../internal/errors";
import { readText } from "../../internal/files";
import { formatFile } from "../engine/formats/write";
import { CLASSROOM_PLAYERS, type Game, rulesFor } from "../engine/rules";
import { lowestStuckSquare } from "../engine/stuck";
import { highestRoll } from "../engine/turn";
import { HOME } from "../home";
import { type Course, type CourseRules, gameOf, USUAL_RULES } from "../marker/assignment";
import { readLines } from "../starter/instructorFiles";
import { type GivenSettings, parseSettings } from "./schema";

/** What `init` writes, and what a command uses when it is given no course. */
export const DEFAULTS = {
  format: 1,
  title: "Snakes and Ladders",
  due: null,
  players: CLASSROOM_PLAYERS,
  rules: USUAL_RULES,
  marks: { die: 1, player: 2, game: 2, methods: 2, turn: 2, docs: 1, tests: 0 },
  items: [],
  gate: true,
  partialCredit: true,
  typeErrors: "detail",
  ownMove: false,
  selfCheck: true,
} as const;

/** Format 1 of assignment.json gives these two another meaning when they are left out. */
const IF_ABSENT = { ...DEFAULTS, partialCredit: false, typeErrors: "free" } as const;

const MAX_WIDTH = 30;

/** Reads a course folder or, with no folder, returns the default assignment. */
export function readCourse(folder?: string): Course {
  const path = join(folder ?? HOME, "assignment.json");
  if (folder !== undefined && !existsSync(path)) {
    throw new Error(
      `${folder}: it is not a course, as it has no assignment.json; make one with snakes init`,
    );
  }
  const settings =
    folder === undefined
      ? { ...DEFAULTS, due: undefined }
      : naming(path, () => withDefaults(parseSettings(readText(path))));
  return { ...settings, folder, ...readBoard(folder ?? HOME, settings.rules) };
}

function withDefaults({ due, ...given }: GivenSettings): Omit<Course, "board" | "boardText"> {
  const marks = { ...DEFAULTS.marks, ...given.marks };
  if (Object.values(marks).every((max) => max === 0)) throw new Error("every item's marks are 0");
  const rules = { ...USUAL_RULES, ...given.rules };
  rulesFor("classroom", rules); // Throws if the highest roll is past the engine's limit.
  return { ...IF_ABSENT, ...given, marks, rules, due: due ?? undefined };
}

function readBoard(folder: string, rules: CourseRules): Pick<Course, "board" | "boardText"> {
  const path = join(folder, "boardConfig.txt");
  const made = boardData(path);
  naming(path, () => requireRange("for a course, the width", made.getWidth(), 2, MAX_WIDTH));
  const board = { width: made.getWidth(), snakes: made.getSnakes(), ladders: made.getLadders() };
  const game = gameOf({ board, rules, players: CLASSROOM_PLAYERS });
  naming(path, () => requireNobodyStuck(game));
  // Students may write their own reader, so give them three plain lines of numbers.
  const raw = readLines(path);
  const isPlain = /^\d+\n(\d+( \d+)*\n){2}$/.test(raw);
  return { board, boardText: isPlain ? raw : formatFile(game) };
}

function requireNobodyStuck(game: Game): void {
  const square = lowestStuckSquare(game);
  if (square === undefined) return;
  const { dice, overshoot } = game.rules;
  const last = game.board.getLength();
  const fault = square === game.start ? "this board cannot be won" : "a player could get stuck";
  const heads =
    dice === 2 ? `square ${last - 1}` : `each of the ${dice - 1} squares before ${last}`;
  const advice =
    overshoot === "stay" && last - square < dice
      ? `the lowest roll is ${dice}, so put a snake's head on ${heads}, or set "overshoot" to "clamp" or "bounce"`
      : `look for snake heads that no roll from ${dice} to ${highestRoll(game.rules)} can pass, or change "rules"`;
  throw new Error(`${fault}: square ${last} cannot be reached from square ${square}; ${advice}`);
}
