// A course that release d36ce33 saved opens whole, before and after new work is added to it.

import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { exported, grade, settle, sheet, textsOf } from "../course/quick";
import { command } from "../support/command";
import { folderOf } from "../support/helpers";
import { canvas, DOWNLOADS, NO_GAME, RIGHT } from "./d36ce33/history";

const saved = (...path) => join(__dirname, "d36ce33", ...path);
const filesIn = (folder) =>
  new Map(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path))]),
  );
const marksIn = (texts) =>
  parse(texts["gradebook.csv"], { columns: true })
    .filter(({ Grade }) => Grade)
    .map(({ Identifier, Grade }) => [Identifier, Grade]);
const rowOf = async (id) => (await sheet(course)).find((row) => row.id === id);

let course;
beforeEach(() => cpSync(saved("course"), (course = folderOf()), { recursive: true }));
const gradeReally = async (...downloads) =>
  expect((await command(["grade", ...downloads.map(folderOf), "--course", course])).status).toBe(0);

async function expectSameExports() {
  const exports = { sheet: {}, accepted: { acceptSuggestions: true } };
  for (const system of ["canvas", "moodle", "brightspace"])
    exports[system] = { gradebook: readFileSync(saved(`gradebooks/${system}.csv`), "utf8") };
  for (const [name, options] of Object.entries(exports)) {
    const { files } = await exported(course, options);
    const [now, then] = await Promise.all([files, filesIn(saved("exports", name))].map(textsOf));
    // Moodle now gets only the rows and columns that carry a mark, and Brightspace a zip as well.
    if (name === "moodle") for (const one of [now, then]) one["gradebook.csv"] = marksIn(one);
    if (name === "brightspace") delete now["feedback.zip"];
    expect(now).toEqual(then);
  }
}

test("it gives the same exports as it is, once marked again, and after every old download", async () => {
  await expectSameExports();
  expect(filesIn(course)).toEqual(filesIn(saved("course")));
  await gradeReally();
  await expectSameExports();
  const { mail, ...fromLms } = DOWNLOADS;
  await gradeReally(mail, ...Object.values(fromLms).reverse());
  await expectSameExports();
});

test("new work changes only its own students, and decision.json is never rewritten", async () => {
  const before = await sheet(course, { acceptSuggestions: true });
  const { "Die.ts": die, "SLGame.ts": game } = RIGHT;
  await gradeReally(canvas("okaforada_101", 3000, { "SLGame-1.ts": game }), {
    "Lab 3_b_ng_attempt_2024-10-01-09-00-00_Die.ts": die,
    "Lab 3_b_ng_attempt_2024-10-01-09-00-00_SLGame.ts": NO_GAME["SLGame.ts"],
  });
  await settle(course, "ruizdee");
  const changes = {
    okaforada: { state: "changed" },
    b_ng: { state: "final", game: "0", methods: "0", docs: "0", total: "3" },
    ruizdee: { state: "settled" },
  };
  expect(await sheet(course, { acceptSuggestions: true })).toEqual(
    before.map((row) => ({ ...row, ...changes[row.id] })),
  );
  const decisions = (folder) =>
    [...filesIn(folder)].filter(([path]) => path.endsWith("decision.json"));
  expect(decisions(course)).toEqual(decisions(saved("course")));
});

test("a 0 that was overruled then opens the gate only with a new decision", async () => {
  expect((await exported(course)).lists.flatMap(([, lines]) => lines)).toContainEqual(
    expect.stringMatching(/^roygil, with 4: .*settle again/),
  );
  await settle(course, "roygil");
  await expect(settle(course, "roygil")).rejects.toThrow("the gate has opened; run snakes grade");
  await grade(course);
  expect(await rowOf("roygil")).toMatchObject({ state: "to do" });
});

test("a shared drive's second copy of decision.json is a clash", async () => {
  const path = join(course, "students/okaforada/decision.json");
  const { decisions } = JSON.parse(readFileSync(path, "utf8"));
  const other = [decisions[0], { ...decisions[1], who: "bo", marks: { turn: 0.5 } }];
  writeFileSync(
    path.replace(".json", " (1).json"),
    JSON.stringify({ format: 1, decisions: other }),
  );
  expect(await rowOf("okaforada")).toMatchObject({ state: "clash", total: "" });
  await settle(course, "okaforada", { marks: { turn: 1 } });
  expect(await rowOf("okaforada")).toMatchObject({ state: "settled", total: "9" });
});

test.each([
  ["deleted", (path) => rmSync(path), []],
  ["damaged", (path) => writeFileSync(path, "{"), ["result.json.bak"]],
])("if the only copy of the work is %s, its download restores the mark", async (_, lose, kept) => {
  const folder = join(course, "students/okaforada");
  lose(join(folder, "result.json"));
  await grade(course);
  expect(await rowOf("okaforada")).toMatchObject({ state: "damaged" });
  await grade(course, DOWNLOADS.first);
  expect(await rowOf("okaforada")).toMatchObject({ state: "settled", total: "9.5" });
  expect(readdirSync(folder).filter((name) => name.endsWith(".bak"))).toEqual(kept);
});

test("Brightspace's feedback goes back in a zip once its download is marked again", async () => {
  await grade(course, DOWNLOADS.brightspace);
  const gradebook = readFileSync(saved("gradebooks/brightspace.csv"), "utf8");
  const texts = await textsOf((await exported(course, { gradebook })).files);
  expect(Object.keys(texts["feedback.zip"])).toEqual([
    "11-900 - Mo Haas - Sep 25, 2024 810 AM/feedback.txt",
  ]);
});

test("uploads that had been replaced stay replaced, each marked alone", async () => {
  for (const name of ["moodle", "first"]) await grade(course, DOWNLOADS[name]);
  for (const id of ["Kai Berg", "satohana"])
    expect(await rowOf(id)).toMatchObject({ state: "settled" });
});
