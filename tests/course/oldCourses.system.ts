// Opening the courses that earlier releases saved.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readClassList } from "../../tools/course/record/classList";
import { mapFiles, within } from "../marker/solutions";
import { textsOf, visit } from "../review/pages";
import { command } from "../support/command";
import { fixture } from "../support/helpers";
import { types } from "../support/sharedMarker";
import { decisionsOf, studentIn } from "./courses";
import { expectSameMarks, filesIn, migrated, rowOf, saved } from "./oldCourses";
import { exported, grade, gradesAfter, settle, workFolder } from "./quick";

workFolder.isWritten = true;
types.areChecked = true;

describe.each([1, 2])("format %i", (format) => {
  test("every old file is kept", () => {
    const course = saved(format);
    const before = filesIn(course);
    const after = migrated(course);
    for (const [path, text] of Object.entries(before))
      expect([after[path], after[`${path}.format-${format}`]]).toContain(text);
  });
});

test("every upload, decision and ruling comes through", async () => {
  const [one, two] = [saved(1), saved(2)];
  await Promise.all([one, two].map((course) => grade(course)));
  const comments = decisionsOf(one, "okaforada").map(({ comment }) => comment);
  expect(comments).toEqual(["Close.", "Mind the snakes."]);
  const uploads = readClassList(two).students.map(
    ({ name, uploads }) => `${name} ${uploads.length}`,
  );
  expect(uploads).toEqual(["dwu 3", "eve 1", "jo-lee 1", "leeann 1", "ngbo 1", "velcy 1"]);
  expect(studentIn(two, "ngbo").rulings.size).toBe(1);
});

test("work that was joined by a guess is parted, and each decision follows its work", async () => {
  const course = saved(2);
  await command(["grade", "--course", course]);
  await command(["settle", course, "jo-lee", "--is", "31"]);
  expect(await rowOf(course, "leeann")).toMatchObject({ total: "10", comment: "Well done." });
  expect(await rowOf(course, "jo-lee")).toMatchObject({ name: "Jo Park", comment: "No main." });
});

describe("in format 1", () => {
  const workIn = (course, name) =>
    JSON.parse(readFileSync(join(course, "students", name, "result.json"), "utf8")).sources.files;

  test("an upload that had been replaced stays replaced", async () => {
    const course = saved(1);
    // Kai and Hana had first handed in the same files as Gil.
    const first = workIn(course, "roygil");
    let attachment = 1100;
    await grade(course, within("Kai Berg_501_assignsubmission_file", first));
    await grade(
      course,
      mapFiles(first, (name, text) => [`satohana_110_${attachment++}_${name}`, text]),
    );
    for (const id of ["Kai Berg", "satohana"])
      expect(studentIn(course, id).work).toBe(decisionsOf(course, id).at(-1).work);
  });

  test("a shared drive's second copy of decision.json is a clash", async () => {
    const course = saved(1);
    const path = join(course, "students/okaforada/decision.json");
    const { decisions } = JSON.parse(readFileSync(path, "utf8"));
    const other = [decisions[0], { ...decisions[1], who: "bo", marks: { turn: 0.5 } }];
    writeFileSync(
      path.replace(".json", " (1).json"),
      JSON.stringify({ format: 1, decisions: other }),
    );
    await grade(course);
    expect(await rowOf(course, "okaforada")).toMatchObject({ state: "clash", total: "" });
    await settle(course, "okaforada", { keep: 1 });
    expect(await rowOf(course, "okaforada")).toMatchObject({ state: "settled" });
  });

  test.each(["result.json", "decision.json"])(
    "a damaged %s holds up one student, and is kept",
    async (name) => {
      const course = saved(1);
      const path = join(course, "students/okaforada", name);
      writeFileSync(path, "{");
      expect((await grade(course)).notes.join()).toContain(`${path}: it is damaged`);
      expect(readFileSync(path, "utf8")).toBe("{");
      expect(await rowOf(course, "okaforada")).toMatchObject({ state: "damaged" });
      expect(await rowOf(course, "velcy")).toMatchObject({ state: "settled" });
    },
  );

  test("work that came with the first starter's SLBoard is still run with it", async () => {
    const course = saved(1);
    const path = join(course, "students/okaforada/result.json");
    const result = JSON.parse(readFileSync(path, "utf8"));
    for (const name of ["SLBoard.ts", "boardData.ts"])
      result.sources.files[name] = fixture(`first-starter/${name}`);
    writeFileSync(path, JSON.stringify(result));
    await grade(course);
    expect(studentIn(course, "okaforada").sources.provided).toHaveLength(2);
    expect(readFileSync(join(course, "students/okaforada/work/SLBoard.ts"), "utf8")).toBe(
      fixture("first-starter/SLBoard.ts"),
    );
  });
});

test("a roster in Windows-1252 is converted, and the old one is kept", () => {
  const course = saved(2);
  const bytes = Buffer.from("name,id\nZoë Núñez,30\n", "latin1");
  writeFileSync(join(course, "roster.csv"), bytes);
  const note = jest.spyOn(console, "error").mockImplementation(() => {});
  expect(readClassList(course).roster.table.rows[0].name).toBe("Zoë Núñez");
  expect(note).toHaveBeenCalledWith(expect.stringContaining("Windows-1252"));
  expect(readFileSync(join(course, "roster.csv.format-2"))).toEqual(bytes);
});

test("a ruling on turn.legal covers a fault in any rule of a turn, and can be withdrawn", async () => {
  const course = saved(2);
  await command(["grade", "--course", course]);
  const { open, save } = await visit(course);
  expect(textsOf((await open("")).html, 'ul class="rulings"')).toEqual([
    expect.stringMatching(/^1 turn: .*Half marks/),
  ]);
  expect(await rowOf(course, "ngbo")).toMatchObject({ turn: "1", comment: "Half marks." });
  await save("fault/turn.legal", {}, "Withdraw");
  expect(await rowOf(course, "ngbo")).toMatchObject({ state: "changed", comment: "" });
});

test("a course in format 3 keeps its marks, and knows what it has exported", async () => {
  const course = saved(3);
  await expectSameMarks(course, 3);
  const rows = [
    "Ann Lee,30,A,10",
    "Bo Ng,31,A,9.5",
    "Cy Vel,32,A,9.5",
    "Di Wu,33,A,4",
    "Eve Roy,34,A,8",
  ];
  const gradebook = [
    "Student,ID,Section,Snakes and Ladders (7)",
    "Points Possible,,,10",
    ...rows,
  ].join("\n");
  await settle(course, "Ann Lee", { adjust: -1 });
  const done = await exported(course, {
    gradebook,
    column: "Snakes and Ladders",
    downloaded: 9e12,
  });
  expect(gradesAfter(gradebook, done)).toEqual(["9", "9.5", "9.5", "4", "8"]);
});
