// Shows each check of the rubric as a jest test.

import { findingText, whyUnmarked } from "../../marker/report/text";
import { allNotes, type Result, textsOf } from "../../marker/result";

describeResult(JSON.parse(process.env.SNAKES_RESULT!));

function describeResult(result: Result): void {
  const { status, items } = result;
  const notes = allNotes(result);
  // A type error often explains a finding, so the type errors are shown with the first failure.
  const typeErrors = textsOf(result, "type error");
  const first = items.flatMap(({ checks }) => checks).find((check) => check.status === "failed");
  for (const item of items.filter(({ says }) => !says)) {
    const suggested = item.decidedBy === "person" ? " (suggested)" : "";
    const marks =
      item.marks === null ? whyUnmarked(item, result) : `${item.marks} of ${item.max}${suggested}`;
    describe(`${item.id}: ${marks}`, () => {
      for (const check of item.checks) {
        (check.status === "skipped" ? test.skip : test)(check.says, () => {
          if (check.status === "failed")
            failWith([...check.findings.map(findingText), ...(check === first ? typeErrors : [])]);
        });
      }
    });
  }

  if (status === "error") test("the work can be marked", () => failWith(notes));

  afterAll(() => {
    for (const note of notes) process.stderr.write(`Note: ${note}\n`);
  });
}

/** A failure is a finding about the student's code; the suite's own stack would only distract. */
function failWith(lines: readonly string[]): never {
  const message = lines.join("\n");
  throw Object.assign(new Error(message), { stack: message });
}
