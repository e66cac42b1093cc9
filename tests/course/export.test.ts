// From a download to the files that go back. The students and the gradebooks are made up.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { readCourse } from "../../tools/course/settings";
import { CLASS_ZIP, zipEntries } from "../../tools/lms/download/entries";
import { handoutFiles } from "../../tools/starter/handout";
import { mapFiles, MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, fileOf, folderOf, zipOf } from "../support/helpers";
import { courseOf, decisionsOf, NO_SNAKES } from "./courses";
import { grade, settle, three } from "./quick";

const NO_GAME = MODEL("SLGame.ts", /if \(require.main.*/, "");
const ok = async (...args) => {
  const run = await command(args);
  expect(run).toMatchObject({ status: 0 });
  return run.stdout + run.stderr;
};

async function exported(course, gradebook, ...flags) {
  const out = folderOf();
  const said = await ok("export", course, fileOf(gradebook, "export.csv"), "--out", out, ...flags);
  const zip = {};
  const entries = readdirSync(out).includes("feedback.zip")
    ? await zipEntries(join(out, "feedback.zip"), CLASS_ZIP)
    : [];
  for (const { path, read } of entries) zip[path.join("/")] = `${await read()}`;
  return { said, out, zip, csv: readFileSync(join(out, "gradebook.csv"), "utf8") };
}

test("Canvas, from download to upload", async () => {
  let attachment = 9000;
  const upload = (who, files) =>
    mapFiles(files, (name, text) => [`${who}_${++attachment}_${name}`, text]);
  const course = courseOf();
  const first = folderOf({
    ...upload("okaforada_101", NO_SNAKES),
    ...upload("brandtbo_102", MODEL()),
    ...upload("leeal_103", MODEL()),
    ...upload("leeal_104", { "hw.zip": await zipOf(NO_GAME) }),
    ...upload("ruizdee_105", NO_SNAKES),
    "velcy_106_link.html": "",
  });
  await ok("grade", first, "--course", course);
  await ok("settle", course, "okaforada", "turn=1.5", "--comment", "Mind the snakes.");
  for (const id of ["102", "103", "104", "105"]) await ok("settle", course, id);
  expectRefusal(await command(["settle", course, "leeal"]), "could be 2 students; use 103 or 104");

  // A late student, and a resubmission; then the first download again, and a change of policy.
  const late = folderOf({
    ...upload("ngeli_LATE_107", MODEL()),
    ...upload("ruizdee_105", MODEL()),
  });
  expect(await ok("grade", late, "--course", course)).toContain(
    "7 students: 2 marked now, and 5 unchanged",
  );
  await ok("settle", course, "ngeli", "--adjust", "-2");
  expect(await ok("grade", folderOf({ "ngeli_107_link.html": "" }), "--course", course)).toMatch(
    /10 of 10[^]*handed in a link[^]*took Die.ts, Player.ts and SLGame.ts from an earlier/,
  );
  expect(await ok("grade", first, "--course", course)).toMatch(
    /kept the current work of ruizdee[^]*0 marked now/,
  );
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "partialCredit": true}');
  expect(await ok("grade", late, "--course", course)).toContain("7 marked now");
  expect(decisionsOf(course, "okaforada")).toMatchObject([{ marks: { turn: 1.5 } }]);

  const row = (name, id, grade) => `"${name}",${id},S${id},u${id},Lab A,${grade},4.00,80.00`;
  const gradebook = [
    "Student,ID,SIS User ID,SIS Login ID,Section,Snakes and Ladders (4410),Quiz 1 (4411),Current Score",
    ",,,,,Manual Posting,,",
    "    Points Possible,,,,,10.00,5.00,(read only)",
    ...[
      ["Brandt, Bo", 102, "EX"],
      ["Lee, Al", 104, ""],
      ["Lee, Al", 103, ""],
      ["Ng, Eli", 107, ""],
      ["Okafor, Ada", 101, "2.00"],
      ["Ruiz, Dee", 105, "8.00"],
      ["Vel, Cy", 106, "5.00"],
      ["Wu, Fay", 108, "1.00"],
    ].map((cells) => row(...cells)),
  ].join("\n");
  const { csv, zip, said } = await exported(course, gradebook, "--all");
  const rows = parse(csv);
  expect(rows.slice(0, 3).map((cells) => cells.join())).toEqual([
    "Student,ID,SIS User ID,SIS Login ID,Section,Snakes and Ladders (4410)",
    ",,,,,Manual Posting",
    "    Points Possible,,,,,10.00",
  ]);
  expect(rows.slice(3).map((cells) => `${cells[1]} ${cells[5]}`)).toEqual([
    "104 3",
    "103 10",
    "107 8",
    "101 9.5",
  ]);
  // Each name has the user's id and one of their own attachments. Who sent a zip gets one back.
  expect(Object.keys(zip).sort()).toEqual([
    "101_9003_feedback.txt",
    "103_9009_feedback.txt",
    "104_9010_feedback.zip",
    "107_9016_feedback.txt",
  ]);
  expect(zip["101_9003_feedback.txt"]).toMatch(
    /^\/\/ Snakes and Ladders: 9.5 of 10 for okaforada\n[^]*snake's head.*\n\/\/ +go\(player: Player\) {\n[^]*Mind the snakes.\n.*\n.*Total: 9.5 of 10\n$/,
  );
  expect(Object.values(zip).join()).not.toMatch(/person decides|suggested/);
  expect(said).toMatch(
    /Brandt, Bo \(102\) is excused[^]*Wu, Fay \(108\)[^]*ruizdee must be settled again: new work has come\n +velcy could not be marked[^]*Late.*\n +ngeli\n\n1\. .*gradebook.csv.*\n2\. .*feedback.zip/,
  );

  const accepted = await exported(course, gradebook, "--accept-suggestions", "--all");
  expect(
    parse(accepted.csv)
      .slice(7)
      .map((cells) => `${cells[1]} ${cells[5]}`),
  ).toEqual(["105 10"]);
  const out = folderOf();
  expectRefusal(
    await command(["export", course, fileOf(gradebook.replace("10.00", "20.00")), "--out", out]),
    "a maximum of 20 in Canvas, but the course has 10",
  );
  expectRefusal(
    await command(["export", course, join(course, "boardConfig.txt"), "--out", out]),
    "it is not a gradebook",
  );
  expect(readdirSync(out)).toEqual([]);

  await ok("export", course, "--out", out);
  expect(readFileSync(join(out, "marks.csv"), "utf8")).toMatch(
    /^ngeli,107,settled,late,1,2,2,2,2,1,-2,8,\n.*\nruizdee,105,changed,,,,,,,,,,$/m,
  );
  expect(readdirSync(join(out, "feedback"))).toHaveLength(5);
});

test("Moodle, from download to upload", async () => {
  const upload = (who, files) => within(`${who}_assignsubmission_file`, files);
  const course = courseOf();
  const first = {
    ...upload("Ada Okafor_501", NO_SNAKES),
    ...upload("Al Lee_502", MODEL()),
    ...upload("Al Lee_503", NO_GAME),
    ...upload("Dee Ruiz_504", NO_SNAKES),
  };
  await ok("grade", folderOf(first), "--course", course);
  await ok("settle", course, "Ada Okafor", "turn=0,5", "--comment", 'Print "\\n" <b>once</b>\\');
  for (const id of ["502", "504"]) await ok("settle", course, id);
  await ok(
    "grade",
    folderOf({ ...upload("Eli Ng_505", MODEL()), ...upload("Dee Ruiz_504", MODEL()) }),
    "--course",
    course,
  );
  await ok("settle", course, "505", "--adjust", "-1");
  await ok("settle", course, "504");
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "partialCredit": true}');
  expect(await ok("grade", folderOf(upload("Al Lee_503", NO_GAME)), "--course", course)).toContain(
    "5 students: 5 marked now",
  );
  await ok("settle", course, "503");

  const header = [
    "ID",
    "Vollständiger Name",
    "Status",
    "Bewertung",
    "Bestwertung",
    "Bewertung kann geändert werden",
    "Zuletzt geändert (Bewertung)",
    "Feedback als Kommentar",
  ];
  const people = [
    [501, "Ada Okafor", "", "Gut."],
    [502, "Al Lee", "", ""],
    [503, "Al Lee", "", ""],
    [504, "Dee Ruiz", "8,00", "Alt."],
    [505, "Eli Ng", "", ""],
    [506, "Fay Wu", "", ""],
    [507, "Bo Brandt", "4,00", "Entschuldigt."],
  ];
  const table = people.map(([id, name, grade, comment]) => [
    `Teilnehmer/in${id}`,
    name,
    "Abgegeben",
    grade,
    "10,00",
    "Ja",
    "-",
    comment,
  ]);
  const { csv, zip, said } = await exported(
    course,
    `\ufeff${[header, ...table].map((cells) => `"${cells.join('","')}"`).join("\n")}`,
    "--all",
  );
  const [heads, ...rows] = parse(csv);
  expect(heads).toEqual(["ID", "Bewertung", "Zuletzt geändert (Bewertung)"]);
  expect(rows).toEqual(
    ["8,5", "10", "3", "10", "9"].map((grade, i) => [
      table[i][0],
      grade,
      expect.stringMatching(/^20.*:\d\dZ$/),
    ]),
  );
  expect(zip["Ada Okafor_501_assignsubmission_file_feedback.txt"]).toContain('"\\n" <b>once</b>\\');
  expect(Object.keys(zip).sort()).toEqual(
    ["Ada Okafor_501", "Al Lee_502", "Al Lee_503", "Dee Ruiz_504", "Eli Ng_505"].map(
      (who) => `${who}_assignsubmission_file_feedback.txt`,
    ),
  );
  expect(said).toMatch(
    /1\. .*worksheet.*\n2\. .*\n3\. .*Released.*\n4\. After any worksheet, .*feedback.zip/,
  );
});

test("a decision made while Canvas hid the names is kept when it shows them", async () => {
  const course = courseOf();
  const download = (who) =>
    folderOf(
      Object.fromEntries(
        Object.entries(MODEL()).map(([name, text], i) => [`${who}_${900 + i}_${name}`, text]),
      ),
    );
  const out = folderOf();
  await ok("grade", download("anon_k2M9r"), "--course", course);
  await ok("settle", course, "k2M9r", "--adjust", "-1");
  await ok("grade", download("brandtbo_102"), "--course", course);
  await ok("export", course, "--out", out);
  expect(readFileSync(join(out, "marks.csv"), "utf8").split("\n").slice(1)).toEqual([
    "brandtbo,102,settled,,1,2,2,2,2,1,-1,9,",
    "",
  ]);

  // Feedback from an earlier export must not pass for that on new work.
  await ok("grade", folderOf({ "brandtbo_102_999_Die.ts": "" }), "--course", course);
  await ok("export", course, "--out", out);
  expect(readdirSync(join(out, "feedback"))).toEqual([]);
});

test("a mark that nobody has seen the reasons for is listed, as is Moodle's lateness", async () => {
  const course = courseOf();
  const upload = (who, files) => within(`${who}_assignsubmission_file`, files);
  const skeletons = Object.fromEntries(
    [...handoutFiles(readCourse())].filter(([path]) => path in MODEL()),
  );
  const download = folderOf({
    ...upload("Ada Okafor_501", skeletons),
    ...upload("Al Lee_502", { ...skeletons, ...within("src", MODEL()) }),
    ...upload("Dee Ruiz_503", NO_GAME),
  });
  await ok("grade", download, "--course", course);
  await ok("settle", course, "502");
  await ok("settle", course, "503", "docs=1");
  writeFileSync(join(course, "assignment.json"), '{"format": 1, "ownMove": true}');
  await ok("grade", download, "--course", course);
  const { said, zip } = await exported(
    course,
    `Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)
Participant 501,Ada Okafor,Submitted for grading - 2 days early,,10,-
Participant 502,Al Lee,Submitted for grading - 1 day 3 hours late,,10,-
Participant 503,Dee Ruiz,Submitted for grading,,10,-`,
    "--accept-suggestions",
  );
  expect(said)
    .toContain(`    Al Lee, keeping what a person last gave, although turn was 2, and is now 0
Exported, but check the work, as nobody has seen this warning (2)
    Ada Okafor, with 0: the three files are still the starter's skeletons; the gate is closed; without it the total would be 0, plus a person's marks for methods and turn
    Al Lee, with 8: the code is nearly the same as that of the public model answer; the code is nearly the same as that of Dee Ruiz
Late. No penalty is applied, unless you adjusted the mark or the LMS has a late policy (1)
    Al Lee
`);
  expect(zip["Dee Ruiz_503_assignsubmission_file_feedback.txt"]).toContain(
    "0/2  not inspected, because game earned 0\n",
  );
});

test("two students who fit one row are both left out, and told of", async () => {
  const course = courseOf({ title: "Snakes" });
  const download = {
    ...within("1-9 - Al Lee - Sep 24, 2024 926 PM", NO_GAME),
    ...within("2-9 - Al Lee - Sep 24, 2024 926 PM", NO_GAME),
    ...within("3-9 - Ada Okafor - Sep 24, 2024 926 PM", NO_GAME),
  };
  await ok("grade", folderOf(download), "--course", course);
  const head =
    "OrgDefinedId,Username,Last Name,First Name,Snakes Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator";
  const { csv, said, zip } = await exported(
    course,
    `${head}\r\n#01,#alee,Lee,Al,4,#\r\n#02,#aokafor,Okafor,Ada,,#\r\n`,
    "--accept-suggestions",
  );
  expect(csv).toBe(
    "OrgDefinedId,Username,Snakes Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\r\n#02,#aokafor,3,#\r\n",
  );
  expect(said.match(/with 3, has a question: .* also fits the row/g)).toHaveLength(2);
  expect(Object.keys(zip)).toEqual([expect.stringContaining("Ada Okafor")]);
});

test("only the current export's files look current, and a comment stays text", async () => {
  const course = courseOf({ title: "Final Grade" });
  await grade(course, { ...within("ann", three("")), ...within("bo", three("")) });
  await settle(course, "ann", { comment: "A\x1b[2J\nB" });
  await settle(course, "bo");
  const out = folderOf({ "feedback/notes.txt": "mine" });
  const book = fileOf("Student,ID,Section,Final Grade (7)\nPoints Possible,,,10\nann,1,A,");
  const current = () =>
    readdirSync(out, { recursive: true }).filter((name) => /\.(csv|txt)$/.test(name));
  expect(await ok("export", course, book, "--out", out)).toContain(
    "Warning: Canvas's import drops",
  );
  await ok("export", course, "--out", out);
  expect(current().sort().join()).toBe(
    "feedback/ann.txt,feedback/bo.txt,feedback/notes.txt,marks.csv",
  );
  expect(readFileSync(join(out, "marks.csv"), "utf8")).toContain('"A\\u001b[2J\nB"');
  expectRefusal(
    await command(["export", course, "--out", book]),
    "it is a file, where --out needs a folder",
  );
  rmSync(join(course, "students/bo"), { recursive: true });
  await ok("export", course, book, "--out", out);
  expect(current().sort().join()).toBe("feedback/ann.txt,feedback/notes.txt,gradebook.csv");
  expectRefusal(
    await command(["export", course, fileOf("PK\x03\x04\x14\0\0\0"), "--out", out]),
    "save it as CSV",
  );
});
