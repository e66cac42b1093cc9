// Courses with other rules.

import { readCourse } from "../../../tools/course/settings";
import { answerFiles } from "../../../tools/starter/model";
import { courseOf } from "../../course/courses";
import { markEach, MODEL } from "../solutions";

/** With a snake on 35, nobody is stuck under two dice and `stay`. */
export const BOARD = "6\n14 3 23 10 31 13 35 25\n17 28 8 29 24 26\n";
export const courseWith = (rules, board = BOARD) =>
  readCourse(courseOf({ rules, typeErrors: "detail" }, { "boardConfig.txt": board }));
export const answerTo = (course, changed = {}) =>
  Object.fromEntries(answerFiles({ ...course, rules: { ...course.rules, ...changed } }));
export const firstFinding = ({ items }) =>
  items.find(({ marks }) => marks === 0)?.findings[0].message;

const [OVERSHOOTS, ON_MAXES] = [
  ["clamp", "stay", "bounce"],
  ["none", "add", "again"],
];
export const MIXES = OVERSHOOTS.flatMap((overshoot, i) =>
  ON_MAXES.map((onMax, j) => ({
    overshoot,
    onMax,
    dice: 2 - ((i + j) % 2),
    faces: [6, 4, 10, 8][(i + 2 * j) % 4],
  })),
);

/** Marks the course's answer, and one with each rule changed. */
export async function expectEachRuleNamed(rules) {
  const course = courseWith(rules);
  const others = (all, own) => all.filter((one) => one !== own);
  const onMaxRule = rules.onMax === "none" ? "Roll" : "Highest roll";
  const misses = [
    ...others(OVERSHOOTS, rules.overshoot).map((overshoot) => [{ overshoot }, "Overshoot"]),
    ...others(ON_MAXES, rules.onMax).map((onMax) => [{ onMax }, onMaxRule]),
    [{ faces: rules.faces + 1 }, "Roll"],
    [{ dice: 3 - rules.dice }, "Roll"],
  ];
  const [own, usual, ...wrong] = await markEach(
    [answerTo(course), MODEL(), ...misses.map(([changed]) => answerTo(course, changed))],
    course,
  );
  expect([own.total, usual.total < 10]).toEqual([10, true]);
  expect(wrong.map((result) => /the rule "(.*?)"/.exec(firstFinding(result))?.[1])).toEqual(
    misses.map(([, rule]) => rule),
  );
}
