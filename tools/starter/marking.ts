// The starter's MARKING.md: every check and policy.

import { count, listed } from "../lists";
import type { Course } from "../marker/assignment";
import { sumOf } from "../marker/result";
import { isGating, rubricFor } from "../marker/rubric/rubric";
import { template } from "./template";

export function markingPageOf(course: Course): string {
  return template("MARKING.md.txt", {
    title: course.title,
    total: `${sumOf(rubricFor(course), "max")}`,
    rubric: rubricText(course),
    policies: [...policiesOf(course)].map((policy) => `- ${policy}`).join("\n"),
  });
}

function rubricText(course: Course): string {
  const sections = rubricFor(course).map(({ id, max, decidedBy, checks, says }) => {
    const decider = decidedBy === "person" ? "a person" : "the machine";
    const heading = `**\`${id}\`: ${count(max, "mark")}, decided by ${decider}**`;
    const lines = Object.values(checks).map((check) => check.says);
    if (says) lines.push(says);
    if (id === "tests")
      lines.push("your instructor's own tests pass; they call your code by the names in README.md");
    return [heading, "", ...lines.map((line) => `- ${line}`)].join("\n");
  });
  return sections.join("\n\n");
}

function* policiesOf(course: Course): Iterable<string> {
  const rubric = rubricFor(course);
  const ids = (items: readonly { id: string }[], last?: string): string =>
    listed(
      items.map(({ id }) => `\`${id}\``),
      last,
    );
  const byPerson = rubric.filter(({ decidedBy }) => decidedBy === "person");
  const suggested = byPerson.filter(({ says }) => !says);
  const gating = rubric.filter(isGating);
  const details = new Set(
    rubric.flatMap(({ checks }) => Object.values(checks).flatMap(({ detail }) => detail ?? [])),
  );
  if (course.partialCredit && details.size > 0) {
    yield `An item earns all its marks if all its checks pass, half if only details are wrong, and otherwise none. The details are:\n${[...details].map((detail) => `  - ${detail}`).join("\n")}`;
  } else {
    yield "An item earns all its marks if all its checks pass, and otherwise none.";
  }
  if (course.marks.tests > 0)
    yield "`tests` is an exception: it earns the share of the tests that pass. You cannot run these yourself.";
  if (suggested.length > 0)
    yield `For ${ids(suggested)} the machine only suggests a mark, and a person decides.`;
  if (course.items.length > 0)
    yield `The machine does not look at ${ids(course.items)}. A person gives any mark up to the maximum.`;
  if (course.gate && byPerson.length > 0 && gating.length > 0) {
    yield `If ${ids(gating, "or")} earns 0, then ${ids(byPerson)} are not inspected, and earn nothing.`;
  }
  yield course.typeErrors === "detail" && course.marks.game > 0
    ? "A type error stops `npm start`, so it counts against `game`. `npm run typecheck` lists any."
    : "A type error stops `npm start`, but costs no mark by itself. A syntax error or a crash does.";
}
