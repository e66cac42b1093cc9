// Saved work and decisions, by command.

import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { standingOf } from "../../tools/course/marks";
import { MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, folderOf } from "../support/helpers";
import { CLASS, courseOf, decisionsOf, NO_SNAKES, review, studentIn } from "./courses";

const read = (...path) => readFileSync(join(...path), "utf8");
const standing = (course, name) => standingOf(studentIn(course, name));

let marked, course;
beforeAll(() => command(["grade", folderOf(CLASS), "--course", (marked = courseOf())]));
beforeEach(() => cpSync(marked, (course = folderOf()), { recursive: true }));
const settle = (...args) => command(["settle", course, ...args]);

test("the work is kept with its names repaired, and --no-save keeps nothing", async () => {
  expect(read(course, "students/ann/work/SLGame.ts")).toBe(NO_SNAKES["SLGame.ts"]);
  expect(readdirSync(join(course, "students/ann/work"))).toEqual(
    expect.arrayContaining(["SLBoard.ts", "internal", "boardConfig.txt"]),
  );
  expect(
    (await command(["grade", folderOf(within("ed", MODEL())), "--course", course, "--no-save"]))
      .status,
  ).toBe(0);
  expect(existsSync(join(course, "students/ed"))).toBe(false);
  const tried = (await command(["grade", "--course", course, "--no-save", "--json"])).stdout;
  expect(JSON.parse(tried).submissions.map(({ total }) => total)).toEqual([8, 10, 10, null]);
});

test.each(["internal", "tests"])(
  "a student's own module in %s/ is part of their work",
  async (folder) => {
    const withSides = (sides) =>
      folderOf(
        within("ed", {
          ...MODEL(),
          "Die.ts": `// A die.
        import { SIDES } from "./${folder}/sides";
        /** A die. */
        export class Die {
          private face = 1;
          /** Throws it. */
          throw() { this.face = 1 + Math.floor(Math.random() * SIDES); }
          /** Reads it. */
          getFaceUp() { return this.face; }
        }`,
          [`${folder}/sides.ts`]: `// The sides.\nexport const SIDES = ${sides};`,
        }),
      );
    await command(["grade", withSides(6), "--course", course]);
    await settle("ed");
    expect(standing(course, "ed")).toMatchObject({ state: "settled", total: 10 });
    expect(read(course, "students/ed/work", folder, "sides.ts")).toContain("= 6");
    await command(["grade", withSides(5), "--course", course]);
    expect(standing(course, "ed")).toMatchObject({ state: "changed", marks: { die: 0 } });
  },
);

test("decisions build on one another, and the total stays in range", async () => {
  expect((await settle("ann", "turn=1", "player=1", "--comment", "Close")).stdout).toContain(
    "Settled ann: 8 of 10",
  );
  expect((await settle("ANN", "--adjust", "5")).stdout).toContain("10 of 10");
  expect((await settle("ann", "docs=0.5", "--adjust", "-20")).stdout).toContain("0 of 10");
  expect(standing(course, "ann")).toMatchObject({
    marks: { player: 1, turn: 1, docs: 0.5, methods: 2 },
    comment: "Close",
  });
  expect(
    decisionsOf(course, "ann").map(({ adjust, who, when }) => [adjust, !!who, !!Date.parse(when)]),
  ).toEqual([0, 5, -20].map((n) => [n, true, true]));
});

test.each([
  [["zed"], 'has no student "zed"'],
  [["ann", "turn=3"], "turn is 3; it must be from 0 to 2"],
  [["ann", "trun=1"], '"trun" is not an item; the items are die, player'],
  [["ann", "--keep", "1"], "ann has no clash"],
  [["ann", "turn"], "write it as in turn=2"],
  [["ann", "turn="], "it must be a number"],
  [["di", "die=1"], "the marker could not mark di, so give a mark for player, game"],
])("settle %j is refused", async (args, message) => {
  expectRefusal(await settle(...args), message);
  expect(existsSync(join(course, "students", args[0], "decisions"))).toBe(false);
});

test("new maxima unsettle a decision, and change none of it", async () => {
  await settle("ann", "turn=1", "methods=2");
  const before = decisionsOf(course, "ann");
  writeFileSync(
    join(course, "assignment.json"),
    '{"format": 1, "marks": {"docs": 3, "methods": 1}}',
  );
  const refusal = `ann is out of date: the settings have changed since the work was marked; run snakes grade --course ${course}`;
  expectRefusal(await command(["export", course, "--out", folderOf()]), refusal);
  expectRefusal(await settle("ann"), refusal);
  await command(["grade", "--course", course]);
  expect(standing(course, "ann")).toMatchObject({
    state: "changed",
    marks: { turn: 1, docs: 3, methods: 1 },
    total: 10,
  });
  expect(decisionsOf(course, "ann")).toEqual(before);
});

test("overruling a 0 says that the gate is open, and --reopen keeps the marks", async () => {
  await command([
    "grade",
    folderOf(within("ed", MODEL("Player.ts", 'xyz"', '"'))),
    "--course",
    course,
  ]);
  expect((await settle("ed", "player=1")).stdout).toContain(
    "the gate is now open, so ed is to do: 9 of 10",
  );
  expect((await settle("ed")).stdout).toContain("Settled ed: 9 of 10");
  expect((await settle("ed", "--reopen")).stdout).toContain(
    "Reopened ed, who must be settled again: 9 of 10",
  );
});

test("a damaged file is named, the others are exported, and the status is 2", async () => {
  await settle("bob");
  const path = join(course, "students/ann/uploads/a.json");
  writeFileSync(path, "{");
  const out = folderOf();
  const named = {
    status: 2,
    stderr: expect.stringContaining(`ann cannot be settled or exported, because of ${path}`),
  };
  expect(await command(["export", course, "--out", out])).toMatchObject(named);
  expect(read(out, "marks.csv")).toMatch(/^ann,,damaged,+\nbob,,settled,.*,10,$/m);
  expect(await command(["grade", "--course", course])).toMatchObject(named);
});

test("the review points out identical work", async () => {
  const { address, stop } = await review(course);
  const page = await (await fetch(`${address}student/bob`)).text();
  await stop();
  expect(page).toContain("the same as that of cy");
});
