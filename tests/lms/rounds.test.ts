// Two rounds with each system. Between them, Ada hands in again and Bo's decision is changed.

import { parse } from "csv-parse/sync";
import { courseOf } from "../course/courses";
import { exported, grade, settle, textsOf, three } from "../course/quick";
import { mapFiles } from "../grader/solutions";

const PEOPLE = ["Ada", "Bo", "Cy", "Di"];

/** `path` names a file of the ith person in a round, and `row` is their row with a grade and a comment. */
const SYSTEMS = {
  Canvas: {
    path: (i, round, file) => `ng${PEOPLE[i].toLowerCase()}_${101 + i}_${round}${i}0_${file}`,
    head: "Student,ID,Section,Snakes (44)\nPoints Possible,,,10.00",
    row: (i, grade) => `"Ng, ${PEOPLE[i]}",${101 + i},A,${grade}`,
    feedback: ["101_200_feedback.txt", "102_110_feedback.txt", "103_120_feedback.txt"],
  },
  Moodle: {
    path: (i, _, file) => `${PEOPLE[i]} Ng_${i + 1}_assignsubmission_file/${file}`,
    head: "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments",
    row: (i, grade, comment) =>
      `Participant ${i + 1},${PEOPLE[i]} Ng,-,${grade},10.00,-,${comment}`,
    feedback: ["Ada Ng_1", "Bo Ng_2", "Cy Ng_3"].map(
      (who) => `${who}_assignsubmission_file_feedback.txt`,
    ),
  },
  Brightspace: {
    path: (i, round, file) =>
      `1${i}-900 - ${PEOPLE[i]} Ng- ${round} October, 2024 810 AM - ${file}`,
    head: "OrgDefinedID,Last Name,First Name,Snakes Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
    row: (i, grade) => `#004000${i},Ng,${PEOPLE[i]},${grade},#`,
    feedback: ["10-900 - Ada Ng- 2", "11-900 - Bo Ng- 1", "12-900 - Cy Ng- 1"].map(
      (start) => `${start} October, 2024 810 AM/feedback.txt`,
    ),
  },
  Blackboard: {
    path: (i, round, file) =>
      `Lab_3_u_${i}_attempt_2024-10-0${round}-08-10-00_${file}`.replace("u_1", "bo"),
    head: "Last Name\tFirst Name\tUsername\tSnakes [Total Pts: 10 Score] |409586",
    row: (i, grade) => `Ng\t${PEOPLE[i]}\t${i === 1 ? "bo" : `u_${i}`}\t${grade}`,
    feedback: ["feedback/u_0.txt", "feedback/bo.txt", "feedback/u_2.txt"],
  },
};

test.each(Object.entries(SYSTEMS))("%s", async (system, { path, head, row, feedback }) => {
  const download = (i, round, text) =>
    mapFiles(three(text), (file) => [path(i, round, file), text]);
  const exportWith = async (grades, comment) => {
    const gradebook = [head, ...PEOPLE.map((_, i) => row(i, grades[i] ?? "", comment))].join("\n");
    const { files, steps, lists } = await exported(course, { gradebook });
    const texts = await textsOf(files);
    const [headings, ...rows] = parse(texts["gradebook.csv"]);
    const column = headings.findIndex((heading) => /^(Snakes|Grade$)/.test(heading));
    const marked = rows.filter((cells) => cells[column] && cells[0] !== "Points Possible");
    const { "gradebook.csv": csv, "feedback.zip": zip, ...others } = texts;
    const [, changed] = lists.find(([heading]) => heading.startsWith("Changed"));
    return {
      csv,
      steps,
      changed,
      grades: marked.map((cells) => cells[column]),
      sent: zip ?? others,
    };
  };
  const course = courseOf();
  await grade(course, {
    ...download(0, 1, "turn.move"),
    ...download(1, 1, ""),
    ...download(2, 1, ""),
  });
  const [ada, bo, cy] = { Canvas: [101, 102, 103], Moodle: [1, 2, 3], Brightspace: [10, 11, 12] }[
    system
  ]?.map(String) ?? ["u_0", "bo", "u_2"];
  for (const who of [ada, bo, cy]) await settle(course, who, { comment: "First words." });
  const first = await exportWith([], "Typed in the LMS.");
  expect(first.grades).toEqual(["8", "10", "10"]);

  await grade(course, download(0, 2, ""));
  await settle(course, ada);
  await settle(course, bo, { marks: { docs: 0.5 }, comment: "Second words." });
  const second = await exportWith(first.grades, "Typed in the LMS. First words.");
  const lines = first.csv.split("\n");
  expect(second.grades).toEqual(["10", "9.5", "10"]);
  expect(second.csv.split("\n").filter((line, i) => line !== lines[i])).toHaveLength(2);
  const changes = second.changed.map((line) => line.replace(/.*(Ada|Bo).*:/, "$1"));
  expect(changes.sort()).toEqual(["Ada from 8 to 10", "Bo from 10 to 9.5"]);
  expect(second.csv).not.toMatch(/words|Typed/);
  expect(Object.keys(second.sent).sort()).toEqual(feedback.toSorted());
  expect(feedback.map((name) => second.sent[name].match(/\w+ words/g))).toEqual([
    ["First words"],
    ["Second words"],
    ["First words"],
  ]);
  expect(second.sent[feedback[2]]).toBe(first.sent[feedback[2]]);
  expect(second.steps.at(-1)).toMatch(system === "Blackboard" ? /no bulk upload/ : /feedback\.zip/);
});
