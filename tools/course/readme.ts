// The assignment as students read it.

import { formatEvent } from "../formats/lines";
import { play } from "../game/race";
import { sumOf } from "../grader/result";
import { isGating, rubricFor } from "../grader/rubric/rubric";
import { classroomGame } from "../grader/run/scripts";
import { listed } from "../lists";
import type { Course } from "./settings";
import { template } from "./template";

/** A short game, with a snake and a ladder in it on the sample board. */
const SAMPLE_SEED = 2;
const SAMPLE_LINES = 40;

export function readmeOf(course: Course): string {
  const { title, due, players, ownMove, selfCheck } = course;
  return template("README.md.txt", {
    title,
    due: due ? `**Due: ${due}**\n` : "",
    first: players[0],
    second: players[1],
    testHelp: selfCheck
      ? "tests your classes, then runs every check under Marks"
      : "tests your classes",
    markCommand: selfCheck
      ? "npm run mark    # prints the marker's report on your work, and your total"
      : "",
    ownMove: ownMove
      ? "   Work out the move yourself: add the throw, stop on the last square, and follow any snake or ladder.\n   Do not call the board's methods named move and getLanding, which would do it for you."
      : "",
    moveRow: ownMove
      ? ""
      : "| `move(from, steps)` | the square that a move ends on, after any snake or ladder |",
    beyond: selfCheck ? "`internal/`, `.marker/`, `tests/rubric.test.js`" : "`internal/`",
    sample: sampleOf(course),
    total: `${sumOf(rubricFor(course), "max")}`,
    rubric: rubricText(course),
    policies: [...policiesOf(course)].map((policy) => `- ${policy}`).join("\n"),
  });
}

function sampleOf({ board, players }: Course): string {
  const game = classroomGame(board, players);
  const lines = [...play(game, { seed: SAMPLE_SEED })].flatMap((event) => formatEvent(game, event));
  const most = SAMPLE_LINES + board.width;
  return (
    lines.length > most ? [...lines.slice(0, board.width + 12), "...", ...lines.slice(-4)] : lines
  ).join("\n");
}

function rubricText(course: Course): string {
  const sections = rubricFor(course).map(({ id, max, decidedBy, checks }) => {
    const heading = `**\`${id}\`: ${max} mark${max === 1 ? "" : "s"}, decided by ${decidedBy === "person" ? "a person" : "the machine"}**`;
    const lines =
      id === "tests"
        ? ["your instructor's own tests pass; they call your code by the names on this page"]
        : Object.values(checks).map(({ says }) => says);
    return [heading, "", ...lines.map((line) => `- ${line}`)].join("\n");
  });
  return sections.join("\n\n");
}

function* policiesOf(course: Course): Iterable<string> {
  const rubric = rubricFor(course);
  const ids = (items: typeof rubric, last?: string): string =>
    listed(
      items.map(({ id }) => `\`${id}\``),
      last,
    );
  const [byPerson, gating] = [
    rubric.filter(({ decidedBy }) => decidedBy === "person"),
    rubric.filter(isGating),
  ];
  const details = new Set(
    rubric.flatMap(({ checks }) => Object.values(checks).flatMap(({ detail }) => detail ?? [])),
  );
  if (course.partialCredit && details.size > 0) {
    yield `An item earns all its marks if all its checks pass, half if only details are wrong, and otherwise none. The details are:\n${[...details].map((detail) => `  - ${detail}`).join("\n")}`;
  } else {
    yield "An item earns all its marks if all its checks pass, and otherwise none.";
  }
  if (course.marks.tests > 0)
    yield "`tests` is the exception: it earns the share of the tests that pass. You cannot run these yourself.";
  if (byPerson.length > 0)
    yield `For ${ids(byPerson)} the machine only suggests a mark, and a person decides.`;
  if (course.gate && byPerson.length > 0 && gating.length > 0) {
    yield `If ${ids(gating, "or")} earns 0, then ${ids(byPerson)} are not inspected, and earn nothing.`;
  }
}
