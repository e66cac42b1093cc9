// The starter's README: what to build, in what order, and how to see that each step works.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { naming } from "../../internal/errors";
import { formatEvent } from "../engine/formats/lines";
import { play } from "../engine/race";
import { highestRoll } from "../engine/turn";
import { type Course, gameOf } from "../marker/assignment";
import { type RuleName, ruleWords } from "../marker/ruleWords";
import { readLines } from "./instructorFiles";
import { template } from "./template";

const SAMPLE_SEED = 2;
/** The sample shows this many lines from each end of the play. */
const SAMPLE_LINES = 3;

export function readmeOf(course: Course): string {
  const { players, rules, ownMove, selfCheck } = course;
  const game = gameOf(course);
  const [start, ...played] = [...play(game, { seed: SAMPLE_SEED })].map((event) =>
    formatEvent(game, event),
  );
  const checkOf = (step: number): string =>
    selfCheck ? `\`npm test step${step}\` passes, and ` : "";
  return template("README.md.txt", {
    opening: openingOf(course),
    first: players[0],
    second: players[1],
    faces: `${rules.faces}`,
    markHelp: selfCheck
      ? "At any time, `npm run mark` marks your work, and its last line says what to do next."
      : "",
    rules: rulesOf(course).join("\n"),
    sampleStart: start!.join("\n"),
    samplePlay: shortened(played.flat()).join("\n"),
    moveHelp: [...moveHelp(course)].map((paragraph) => `\n${paragraph}`).join("\n"),
    moveRow: ownMove
      ? ""
      : "| `move(from, steps)` | the square that a move ends on, after any snake or ladder |",
    checkSetUp: checkOf(3),
    checkTurn: checkOf(4),
    checkGame: checkOf(5),
    finished: selfCheck
      ? "`npm test` passes: it runs all the marker's checks"
      : "your game meets each check in MARKING.md; `npm test` tests only the classes",
  });
}

/** The instructor's own words come first, under their own heading if they have one. */
function openingOf({ folder, title, due }: Course): string {
  const path = folder && join(folder, "intro.md");
  const intro =
    path && existsSync(path)
      ? naming(path, () => readLines(path))
          .replaceAll("\r", "\n")
          .trim()
      : "";
  const deadline = due && `**Due: ${due}**`;
  const parts = intro.startsWith("# ")
    ? [intro, deadline]
    : [`# Assignment: ${title}`, deadline, intro];
  return parts.filter(Boolean).join("\n\n");
}

function rulesOf(course: Course): string[] {
  const examples = examplesOf(course);
  return Object.entries(ruleWords(course.rules)).map(([name, words]) =>
    `- **${name}.** ${words} ${examples[name as RuleName] ?? ""}`.trimEnd(),
  );
}

function examplesOf({ rules }: Course): Partial<Record<RuleName, string>> {
  const highest = highestRoll(rules);
  const lower = rules.dice;
  return {
    ...(rules.overshoot === "bounce" && {
      Overshoot: `So from 2 squares before the last, a move of 5 goes 2 forward and 3 back.`,
    }),
    ...(rules.onMax === "add" && {
      "Highest roll": `So rolls of ${highest}, ${highest} and ${lower} are one move of ${2 * highest + lower}.`,
    }),
  };
}

function* moveHelp({ rules, ownMove }: Course): Iterable<string> {
  if (rules.onMax !== "none")
    yield "A turn may have several rolls. Print the player when the turn ends, even if they have not moved.\nA line for each move before that costs nothing.";
  if (ownMove) {
    yield "Work out the move yourself: add the roll, apply the rule for an overshoot, and follow any snake or\nladder. Do not call the board's methods named move and getLanding.";
  } else if (rules.overshoot !== "clamp") {
    yield "The board's `move` treats a move past the last square as ending on it. So look for an overshoot\nyourself, before you call it.";
  }
}

function shortened(lines: readonly string[]): readonly string[] {
  if (lines.length <= 2 * SAMPLE_LINES + 1) return lines;
  return [...lines.slice(0, SAMPLE_LINES), "...", ...lines.slice(-SAMPLE_LINES)];
}
