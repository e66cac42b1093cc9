// Agreeing with the suggestions in a large class.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { grade, totals } from "../course/quick";
import { reviewOf } from "./pages";

test("one press settles the 150 clean students of 200, before and after a change of weights", async () => {
  const faults = Array.from({ length: 200 }, (_, i) => [`s${i}`, i < 150 ? "" : "die.range"]);
  const { course, save } = await reviewOf(Object.fromEntries(faults));
  const settled = async () =>
    (await totals(course, {})).filter((row) => row.endsWith("settled 10"));
  await save("", {}, "Agree with the suggestions for 150 students");
  expect(await settled()).toHaveLength(150);
  writeFileSync(
    join(course, "assignment.json"),
    '{"format": 1, "marks": {"methods": 1, "turn": 3}}',
  );
  await grade(course);
  expect(await settled()).toHaveLength(0);
  await save("", {}, "Agree with the suggestions for 150 students");
  expect(await settled()).toHaveLength(150);
});
