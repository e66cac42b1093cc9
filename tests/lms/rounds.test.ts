// What a second export sends, to each system.

import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../tools/shell";
import { courseOf } from "../course/courses";
import { exported, handIn, listIn, reply, settle } from "../course/quick";
import { command } from "../support/command";
import { expectRefusal, fileOf, folderOf } from "../support/helpers";
import { heldIn, Lms, NAMES, sentIn } from "./standIn";

const [ADA, BO, CY, DI] = [0, 1, 2, 3];

/** Ada has 8, and Bo and Cy have 10. Di has handed in nothing. */
async function settled(name) {
  const lms = new Lms(name, courseOf({ title: "Snakes" }));
  await lms.handIn(["turn.move", "", ""]);
  const decide = (i, changes = {}) => settle(lms.course, lms.id(i), changes);
  for (const i of [ADA, BO, CY]) await decide(i, { comment: "First words." });
  return { lms, decide };
}

describe.each(NAMES)("%s", (name) => {
  test("a second round sends only what has changed", async () => {
    const { lms, decide } = await settled(name);
    expect(sentIn(await lms.round())).toEqual(["Ada Bo Cy", "Ada Bo Cy"]);
    const quiet = await lms.round();
    expect([[...quiet.files], quiet.steps]).toEqual([[], []]);
    expect(quiet.summary).toMatch(/^Nothing to send .* already has 3 marks/);

    await lms.handIn({ [DI]: "" });
    await decide(DI);
    expect(sentIn(await lms.round())).toEqual(["Di", "Di"]);

    await lms.handIn({ [ADA]: "" }, 2);
    await decide(ADA);
    await decide(BO, { comment: "Second words." });
    const second = await lms.round();
    expect(sentIn(second)).toEqual(["Ada", "Ada Bo"]);
    expect(listIn(second, "Sent, in place")).toEqual([
      expect.stringMatching(/Ada.*: from 8 to 10$/),
    ]);
    expect(second.csv).not.toMatch(/words|Typed/);
    expect([lms.grades, lms.feedback[BO].at(-1)]).toEqual([
      [10, 10, 10, 10],
      expect.stringMatching(/Second words.\n.*\n.*Total: 10 of 10\n$/),
    ]);
    expect(sentIn(await lms.round())).toEqual(["", ""]);
    expect(sentIn(await lms.round({ all: true }))).toEqual(Array(2).fill("Ada Bo Cy Di"));
  });

  test("a grade that a person set stays, and is listed, until --send", async () => {
    const { lms, decide } = await settled(name);
    lms.set(CY, 0);
    await lms.round();
    lms.set(ADA, 10);
    await decide(ADA, { comment: "Other words." });
    const held = await lms.round();
    expect([sentIn(held), lms.grades]).toEqual([
      ["", ""],
      [10, 10, 0],
    ]);
    expect(heldIn(held)).toEqual([
      expect.stringMatching(/Ada.* has 10 there, and 8 here/),
      expect.stringMatching(/Cy.* has 0 there, and 10 here/),
    ]);

    await expect(reply(lms.course, lms.id(BO), { send: true })).rejects.toThrow("no mark of");
    for (const i of [ADA, CY]) await reply(lms.course, lms.id(i), { send: true });
    lms.set(ADA, 9); // The answer was about the 10.
    const file = lms.download();
    expect(sentIn(await lms.export(file))).toEqual(["Cy", "Cy"]);
    expect(sentIn(await lms.round(file))).toEqual(["Cy", "Cy"]);
    await lms.round();
    lms.set(CY, 0); // It has been used.
    await lms.round();
    expect(lms.grades).toEqual([9, 10, 0]);
  });
});

describe("an export that may not have been uploaded", () => {
  test("is made again from the same gradebook, and recorded once", async () => {
    const { lms, decide } = await settled("Canvas");
    await lms.round();
    await decide(ADA, { adjust: -1 });
    await decide(BO, { comment: "Second words." });
    const file = lms.download();
    const [one, two] = [await lms.export(file), await lms.export(file)];
    expect([sentIn(two), two.csv, two.texts]).toEqual([["Ada", "Ada Bo"], one.csv, one.texts]);
    expect(two.summary).toContain("This replaces the last export from the same file.");
    expect(readdirSync(join(lms.course, "exports"))).toHaveLength(2);
  });

  test("needs no flag after a correction, with the same gradebook", async () => {
    const { lms, decide } = await settled("Canvas");
    const file = lms.download();
    await lms.export(file);
    await decide(ADA, { adjust: -1 });
    expect(sentIn(await lms.round(file))).toEqual(["Ada Bo Cy", "Ada Bo Cy"]);
    expect([lms.grades, sentIn(await lms.round())]).toEqual([
      [7, 10, 10],
      ["", ""],
    ]);
  });

  test("is held with a fresh gradebook, until a person says so, and then loses no feedback", async () => {
    const { lms } = await settled("Canvas");
    await lms.export();
    lms.set(BO, 10);
    const held = await lms.export();
    expect([sentIn(held), held.lists[0][0]]).toEqual([
      ["", ""],
      expect.stringMatching(/--not-uploaded$/),
    ]);
    const flagged = { ...lms.download(), notUploaded: true };
    await lms.export(flagged);
    expect(sentIn(await lms.round(flagged))).toEqual(["Ada Cy", "Ada Bo Cy"]);
    expect(sentIn(await lms.round())).toEqual(["", ""]);
  });
});

test("a person who puts back an earlier mark of the course's is not overruled", async () => {
  const { lms, decide } = await settled("Canvas");
  await lms.round();
  for (const i of [ADA, BO]) await decide(i, { adjust: -1 });
  await lms.round();
  lms.set(BO, 10);
  await lms.round();
  expect(lms.grades).toEqual([7, 10, 10]);
});

test("feedback that is known to have arrived is not sent again after a grade is put back", async () => {
  const { lms, decide } = await settled("Canvas");
  await lms.round();
  await decide(ADA, { adjust: -1 });
  await decide(BO, { comment: "Second words." });
  await lms.round();
  await lms.round();
  lms.set(ADA, 8);
  expect(sentIn(await lms.round())).toEqual(["", ""]);
});

test("a gradebook that is older than the last export's is refused", async () => {
  const { lms } = await settled("Canvas");
  const old = lms.download();
  await lms.round(old);
  await lms.export(old);
  lms.set(ADA, 7);
  await lms.round();
  await expect(lms.export(old)).rejects.toThrow("older than the one that the last export read");
});

test("a grade that was set back or cleared is held, and listed, among other students' marks", async () => {
  const { lms, decide } = await settled("Canvas");
  await lms.round();
  await decide(ADA, { adjust: 1 });
  await lms.round();
  lms.set(ADA, 8);
  lms.set(BO, undefined);
  await decide(CY, { adjust: -1 });
  const done = await lms.round();
  expect([lms.grades, heldIn(done)]).toEqual([
    [8, undefined, 9],
    ["Ng, Ada (101) has 8 there, and 9 here", "Ng, Bo (102) has no grade there, and 10 here"],
  ]);
});

describe("Canvas's policies", () => {
  async function withLateWork() {
    const lms = new Lms("Canvas", courseOf({ title: "Snakes" }));
    lms.late = new Set([ADA, BO]);
    await lms.handIn(["", ""]);
    for (const i of [ADA, BO]) await settle(lms.course, lms.id(i));
    return lms;
  }

  test("a cell that equals a changed mark proves nothing, and --send sends it once", async () => {
    const lms = await withLateWork();
    await lms.round();
    await settle(lms.course, "101", { adjust: -1 });
    expect(
      listIn(await lms.round(), "Not sent: the work is late, so Canvas's late policy"),
    ).toContain("Ng, Ada (101) has 9 there, and 9 here");
    await reply(lms.course, "101", { send: true });
    expect([sentIn(await lms.round()), lms.grades]).toEqual([
      ["Ada", "Ada"],
      [8, 9],
    ]);
    const { lists } = await lms.round();
    expect(lists[0]).toEqual([
      expect.stringContaining("needs nothing from you"),
      ["Ng, Ada (101) has 8 there, and 9 here", "Ng, Bo (102) has 9 there, and 10 here"],
      undefined,
    ]);
  });

  test("one command sends every mark over the missing policy's 0", async () => {
    const lms = await withLateWork();
    for (const i of [ADA, BO]) lms.set(i, 0);
    const [[heading, , advice]] = (await lms.round()).lists;
    expect(heading).toContain("missing policy");
    expect(advice.endsWith("ngada ngbo --send")).toBe(true);
    expectRefusal(await command(["settle", lms.course, "ngada", "nobody", "--send"]), "no student");
    expect(sentIn(await lms.export())).toEqual(["", ""]);
    await command(["settle", lms.course, "ngada", "ngbo", "--send"]);
    expect([(await lms.round()).steps[0], lms.grades]).toEqual([
      expect.stringContaining("Under Manual Posting"),
      [9, 9],
    ]);
  });
});

test("a gradebook that is dated in the future does not make fresh ones too old", async () => {
  const { lms } = await settled("Canvas");
  await lms.round({ downloaded: Date.now() + 86_400_000 });
  expect((await lms.export({ downloaded: Date.now() + 1 })).summary).toContain(
    "already has 3 marks",
  );
});

test("a mark for work that has proved to be another's is listed, and its feedback takes their name", async () => {
  const roster = "name,id\nAda Ng,101\nBo Ng,102";
  const lms = new Lms("Canvas", courseOf({}, { "roster.csv": roster }));
  await handIn(lms.course, { mail: "die.range" });
  await reply(lms.course, "mail", { is: "101" });
  await settle(lms.course, "mail");
  await lms.round();
  await reply(lms.course, "mail", { is: "102" });
  const done = await lms.round();
  expect(listIn(done, "To clear by hand")).toEqual(["Ng, Ada (101) has 4"]);
  expect([...done.files.keys()]).toEqual(["gradebook.csv", join("feedback", "Bo Ng.txt")]);
});

test("with no record of earlier exports, no differing mark is replaced without --all", async () => {
  const { lms, decide } = await settled("Brightspace");
  await lms.round();
  rmSync(join(lms.course, "exports"), { recursive: true });
  await decide(ADA, { adjust: 1 });
  expect(sentIn(await lms.round())).toEqual(["", "Bo Cy"]);
  await lms.round({ all: true });
  expect(lms.grades).toEqual([9, 10, 10]);
});

describe("Moodle", () => {
  test("skips a grade that is changed after the download, and is told how many to expect", async () => {
    const { lms } = await settled("Moodle");
    lms.set(BO, undefined);
    const done = await lms.export();
    lms.set(ADA, 9);
    lms.upload(done);
    expect(lms.grades).toEqual([9, 10, 10]);
    expect(done.steps[0]).toMatch(/Do not tick.* changed after 2026-12-01 00:00 UTC/);
    expect(done.steps[1]).toContain("report 3 grades as updated");
  });

  test("is sent the time of the worksheet's file, less a minute", async () => {
    const { lms } = await settled("Moodle");
    const [file, out] = [fileOf(lms.download().gradebook), folderOf()];
    const time = new Date("2026-12-29T11:04:03.700Z");
    utimesSync(file, time, time);
    await command(["export", lms.course, file, "--out", out]);
    expect(readFileSync(join(out, "gradebook.csv"), "utf8")).toContain(
      "Participant 1,8,2026-12-29T11:03:03Z\n",
    );
  });

  test("a grade is compared as it is rounded there, but a change is still sent", async () => {
    const { lms, decide } = await settled("Moodle");
    const whole = () => {
      const text = lms.download().gradebook;
      return { gradebook: text.replace(/\d+\.\d\d/g, (grade) => `${Math.round(Number(grade))}`) };
    };
    await decide(ADA, { adjust: 0.25 });
    await lms.round(whole());
    const quiet = await lms.round(whole());
    expect([sentIn(quiet), listIn(quiet, "Not sent")]).toEqual([["", ""], []]);
    await decide(ADA, { adjust: -0.25 });
    await lms.round(whole());
    expect(lms.grades[ADA]).toBe(7.75);
  });
});

test("an 8 in Brightspace is not an 8.25", async () => {
  const { lms, decide } = await settled("Brightspace");
  lms.set(ADA, 8);
  await decide(ADA, { adjust: 0.25 });
  expect(listIn(await lms.export(), "Not sent")).toHaveLength(1);
});

describe("from the command line", () => {
  const book = (...rows) =>
    fileOf(
      ["Student,ID,Section,Quiz (6),Lab 3 (7)", "Points Possible,,,10,10", ...rows].join("\n"),
    );

  test("the column is that of the last export, and only current feedback is handed out", async () => {
    const course = courseOf();
    await handIn(course, { ann: "die.range", bo: "die.range" });
    for (const name of ["ann", "bo"]) await settle(course, name);
    const out = folderOf({ "feedback/bo.txt.bak": "Lab: 1 of 10 for bo\n" });
    const run = (file, ...flags) => command(["export", course, file, "--out", out, ...flags]);
    await run(book("ann,1,A,,", "bo,2,A,,"), "--column", "Lab 3");
    await settle(course, "ann", { comment: "New words." });
    const { stdout, stderr } = await run(book("ann,1,A,,4", "bo,2,A,,4"));
    expect(stdout).toMatch(/^Sending 0 marks, and feedback for 1 student, to "Lab 3 \(7\)"/);
    expect(stderr).toMatch(/^Note: kept 3 earlier files, as in .*\n$/);
    expect(readdirSync(join(out, "feedback"))).toEqual(["ann.txt"]);
    expect(readdirSync(join(out, "feedback.bak"))).toHaveLength(3);

    await run(book("ann,1,A,,4", "bo,2,A,,7"));
    expect((await command(["settle", course, "bo", "--send"])).stdout).toContain("replace the 7");
    expect((await run(book("ann,1,A,,4", "bo,2,A,,7"))).stdout).toContain("bo (2): from 7 to 4");

    const next = fileOf("Student,ID,Section,Lab 3 (9)\nPoints Possible,,,10\nann,1,A,");
    expectRefusal(await run(next), `snakes init NEW --from ${shellWord(course)}`);

    const [record] = readdirSync(join(course, "exports"));
    writeFileSync(join(course, "exports", record), "{");
    expectRefusal(await run(book("ann,1,A,,4")), `${record}: it is damaged`);
  });

  test("long lists are counted, and go to a file", async () => {
    const course = courseOf();
    const names = Array.from({ length: 12 }, (_, i) => `s${i}`);
    await handIn(course, Object.fromEntries(names.map((name) => [name, ""])));
    const [file, out] = [book(...names.map((name, i) => `${name},${i + 1},A,,`)), folderOf()];
    const { stdout } = await command(["export", course, file, "--out", out, "--column", "Quiz"]);
    expect(stdout.split("\n")).toEqual([
      'Nothing to send to "Quiz (6)", which has 12 rows.',
      "",
      "Not exported until you settle their marks in snakes review (12)",
      "    s0 is not settled",
      `Every list is in ${join(out, "report.txt")}.`,
      "",
    ]);
    expect(readFileSync(join(out, "report.txt"), "utf8").match(/is not settled/g)).toHaveLength(12);
    await command(["export", course, file, "--out", out, "--accept-suggestions"]);
    expect(readFileSync(join(out, "report.txt"), "utf8")).not.toContain("is not settled");
    expect((await exported(course)).record).toBeUndefined();
  });
});
