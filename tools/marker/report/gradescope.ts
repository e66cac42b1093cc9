// One result as Gradescope's results.json.

import { listed } from "../../lists";
import { allNotes, machineTotal, type Result } from "../result";
import { awaitsPerson, type ItemResult } from "../rubric/rubric";
import { findingText, forStudent, whyUnmarked } from "./text";

/** A suggested mark is a test with no score, for a person to enter. */
export function gradescope(result: Result): string {
  const tests = result.items.map((item) => testOf(item, result));
  const byMachine = result.items
    .filter(({ decidedBy }) => decidedBy === "machine")
    .map(({ id }) => id);
  const marked = result.status === "marked";
  // Gradescope hides the total while any test is hidden, so this text must not mention the total.
  const opening = marked
    ? `The autograder marks ${listed(byMachine)}.${byMachine.length < tests.length ? " A person gives the other marks." : ""}`
    : "Your work could not be marked, so this 0 is not your mark. Please tell your instructor.";
  const output = [opening, ...allNotes(forStudent(result))].join("\n");
  const results = {
    score: machineTotal(result) ?? 0,
    output,
    output_format: "text",
    tests: marked ? tests : [],
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function testOf(item: ItemResult, result: Result): object {
  const { id, marks, max, decidedBy, findings } = item;
  // A failure of one of the instructor's tests shows its name and what it expects.
  const shown = {
    output_format: "text",
    visibility: id === "tests" ? "after_published" : "visible",
  };
  if (awaitsPerson(item))
    return { name: `${id} (a person gives up to ${max})`, output: item.says, ...shown };
  return {
    ...(decidedBy === "machine"
      ? { name: id, score: marks, max_score: max }
      : { name: `${id} (${marks === null ? "not inspected" : `suggested: ${marks} of ${max}`})` }),
    status: marks === max ? "passed" : "failed",
    output: [
      ...(marks === null ? [`This is ${whyUnmarked(item, result)}.`] : []),
      ...findings.map(findingText),
    ].join("\n"),
    ...shown,
  };
}
