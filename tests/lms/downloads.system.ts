// Builds each system's download from random students, by its published rules, and reads it back.

import { readWork } from "../../tools/course/work/current";
import { findSubmissions } from "../../tools/lms/download/find";
import { fileOf, zipOf } from "../support/helpers";
import { fc } from "../support/properties";

const FILES = ["Die.ts", "Player.ts", "SLGame.ts"];
const EXTRAS = ["notes.pdf", "Screenshot_20241001_142233.png", "1_2_plan.txt", "a - b.txt"];
const WORDS = [
  "Ada",
  "Núñez-López",
  "O'Neil",
  "李明",
  "Team_1",
  "Team 3",
  "Late",
  "Anon",
  "de la Cruz",
  "7",
  "A_2_3",
  "Die",
];

const attempts = fc.array(fc.subarray([...FILES, ...EXTRAS], { minLength: 1 }), {
  minLength: 1,
  maxLength: 3,
});
const classes = fc.record({
  firstId: fc.integer({ min: 100, max: 900_000 }),
  flat: fc.boolean(),
  students: fc.array(
    fc.record({
      name: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 2 }),
      late: fc.boolean(),
      attempts,
    }),
    { minLength: 2, maxLength: 6 },
  ),
});

const two = (number) => `${number}`.padStart(2, "0");
/** Attempts cross noon and the end of a month, where the order of the text is not that of time. */
const TIMES = [
  ["Sep", 9, 30, "1105 AM", 11],
  ["Sep", 9, 30, "105 PM", 13],
  ["Oct", 10, 2, "1205 AM", 0],
];

/** Each gives the id that the marker should find, and the path of one file of one attempt. */
const SYSTEMS = {
  Canvas: ({ name, late }, id, attempt, file, upload) => {
    const sortable = name
      .join("")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_]/gu, "");
    const copy = attempt > 0 ? file.replace(".", `-${attempt}.`) : file;
    return [`${id}`, `${sortable}${late ? "_LATE" : ""}_${id}_${upload}_${copy}`];
  },
  "anonymous Canvas": ({ late }, id, attempt, file, upload) => {
    const anonymous = id.toString(36).padStart(5, "X");
    return [anonymous, `${late ? "LATE_" : ""}anon_${anonymous}_${upload}_${file}`];
  },
  Moodle: ({ name }, id, attempt, file, upload, flat) => [
    `${id}`,
    `${name.join(" ").replaceAll("_", " ")}_${id}_assignsubmission_file${flat ? "_" : "/"}${file}`,
  ],
  Brightspace: ({ name }, id, attempt, file, upload, flat) => {
    const [month, , day, time] = TIMES[attempt];
    const date = flat ? `${day} ${month} 2024 ${time} - ` : `${month} ${day}, 2024 ${time}/`;
    return [`${id}`, `${id}-900 - ${name.join(" ")} - ${date}${file}`];
  },
  Blackboard: ({ name }, id, attempt, file) => {
    const [, month, day, , hour] = TIMES[attempt];
    const user = `${id}${name[0].toLowerCase()}`;
    return [
      user,
      `Lab_3_${user}_attempt_2024-${two(month)}-${two(day)}-${two(hour)}-05-00_${file}`,
    ];
  },
  "plain folders": ({ name }, id, attempt, file) => [
    `${name.join(" ")} ${id}`,
    `${name.join(" ")} ${id}/${file}`,
  ],
};

test.each(Object.entries(SYSTEMS))(
  "%s gives back each student with their latest files",
  async (system, pathOf) => {
    await fc.assert(
      fc.asyncProperty(classes, async ({ firstId, flat, students }) => {
        const [download, expected] = [{}, {}];
        let upload = 20 * firstId;
        students.forEach((student, i) =>
          student.attempts.forEach((files, attempt) => {
            // A folder is known for a student's by the work in it.
            for (const file of system === "plain folders" ? ["SLGame.ts", ...files] : files) {
              const [id, path] = pathOf(student, firstId + i, attempt, file, upload++, flat);
              download[path] = `${i} ${attempt}`;
              expected[id] ??= {};
              if (FILES.includes(file)) expected[id][file.replace(".ts", "")] = download[path];
            }
          }),
        );
        // One file alone, such as team_1_100_2000_a.zip, cannot show where a name like that ends.
        const isUnclear = ({ name, attempts }) => /_\d/.test(name) && attempts.flat().length === 1;
        fc.pre(system !== "Canvas" || !students.some(isUnclear));
        const { submissions, strays } = await findSubmissions(
          fileOf(await zipOf(download), "a.zip"),
        );
        const found = [];
        for (const submission of submissions) {
          const { files, roles } = await readWork(submission);
          const texts = Object.entries(roles).map(([role, path]) => [role, files.get(path)]);
          found.push([
            submission.uploads[0].origin?.id ?? submission.name,
            Object.fromEntries(texts),
          ]);
        }
        expect([found.length, Object.fromEntries(found), strays]).toEqual([
          students.length,
          expected,
          [],
        ]);
        expect(
          submissions.flatMap(({ uploads }) => uploads).flatMap(({ entries }) => entries),
        ).toHaveLength(Object.keys(download).length);
      }),
    );
  },
);
