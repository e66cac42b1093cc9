// Shows each check of the rubric as a jest test.

import { printable } from "../../../../internal/errors";
import type { Result } from "../../result";
import { findingText, FULL_MARKS } from "../text";

const { id, status, total, items, notes }: Result = JSON.parse(process.env.SNAKES_RESULT!);

for (const item of items) {
  const marks = item.marks === null ? "not inspected" : `${item.marks} of ${item.max}`;
  describe(`${item.id}: ${marks}${item.decidedBy === "person" ? " (suggested)" : ""}`, () => {
    for (const { says, status, findings } of item.checks) {
      (status === "skipped" ? test.skip : test)(says, () => {
        if (status === "failed") throw new Error(findings.map(findingText).join("\n"));
      });
    }
  });
}

describe(printable(id), () => {
  test(`Total: ${total ?? "none"} of ${FULL_MARKS}`, () => {
    if (status === "error") throw new Error(notes.join("\n"));
    if (total !== FULL_MARKS) throw new Error("Marks were lost; the failed checks above say why.");
  });
});

afterAll(() => {
  for (const note of notes) process.stderr.write(`Note: ${note}\n`);
});
