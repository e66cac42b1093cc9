// Every mix of rules, and the extremes.

import { types } from "../../support/sharedMarker";
import { markEach } from "../solutions";
import {
  answerTo,
  BOARD,
  courseWith,
  expectEachRuleNamed,
  firstFinding,
  MIXES,
} from "./otherRules";

types.areChecked = true;

test.each(MIXES)(
  "under %j the course's answer is right, and each other rule is named",
  expectEachRuleNamed,
);

test.each([
  [{ faces: 2, onMax: "add" }, "30\n\n\n"],
  [{ faces: 120, overshoot: "bounce", onMax: "again" }, BOARD],
  [{ faces: 6, dice: 20 }, "2\n\n\n"],
  [{ faces: 3, dice: 4, overshoot: "stay", onMax: "again" }, "5\n22 2 23 3 24 4\n\n"],
])("the course's answer is right at the edges too: %j", async (rules, board) => {
  const course = courseWith(rules, board);
  const [result] = await markEach([answerTo(course)], course);
  expect([firstFinding(result), result.total]).toEqual([undefined, 10]);
});
