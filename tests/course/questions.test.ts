// What the course asks a person in place of a guess, and what each answer does.

import { cpSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mapFiles, within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, fileOf, folderOf, ordersOf, unixTest, zipOf } from "../support/helpers";
import { courseOf } from "./courses";
import {
  exported,
  grade,
  gradesAfter,
  handIn,
  listIn,
  reply,
  settle,
  sheet,
  three,
  totals,
} from "./quick";

/** Work by the total that it earns. */
const WORK = { 10: "", 8: "turn.move", 4: "die.range", 3: "player.even" };
const folders = (all) =>
  Object.assign(
    {},
    ...Object.entries(all).map(([name, total]) => within(name, three(WORK[total]))),
  );
let attachment = 100;
const canvas = (who, total) =>
  mapFiles(three(WORK[total]), (name, text) => [`${who}_${attachment++}_${name}`, text]);
const withRoster = (...lines) => courseOf({}, { "roster.csv": lines.join("\n") });
const canvasBook = (...rows) =>
  [
    "Student,ID,SIS Login ID,Section,Snakes (7)",
    "Points Possible,,,,10",
    ...rows.map((row) => `${row},A,`),
  ].join("\n");

/** Gives the last cell of each student's row, and the questions that the export lists. */
async function sent(course, gradebook) {
  const done = await exported(course, { gradebook, acceptSuggestions: true });
  return { marks: gradesAfter(gradebook, done), questions: listIn(done, "Not exported until") };
}

describe("whose work it is", () => {
  const ROSTER = ["name,id,login", "Ann Lee,30,lee", "Jo Park,31,jpark"];

  test.each(["jo-lee", "Jo Lee", "lee_jo", "hw3-lee", "Mary Ann Lee", "annlee", "Ann", "lee2"])(
    "%s does not replace the work of Ann Lee",
    async (name) => {
      const course = withRoster(...ROSTER);
      await grade(course, canvas("leeann_30", 10));
      const { questions } = await grade(course, folders({ [name]: 4 }));
      expect(questions).toEqual([expect.stringMatching(/fits nobody.* --is STUDENT/)]);
      expect((await totals(course)).sort()).toEqual([`${name} question`, "leeann to do 10"].sort());
    },
  );

  test("the question offers a near match, and its answer lasts, and can be changed", async () => {
    const course = withRoster(...ROSTER);
    const book = canvasBook('"Lee, Ann",30,lee', '"Park, Jo",31,jpark');
    await grade(course, canvas("leeann_30", 10));
    const mail = (all) => join(folderOf(within("mail", folders(all))), "mail");
    const { questions } = await grade(course, mail({ "jo-lee": 4 }));
    expect(questions).toEqual([
      `jo-lee has a question: its name fits nobody on the roster. Is it Jo Park (31) or Ann Lee (leeann)? Answer with: snakes settle ${course} jo-lee --is STUDENT (or --is nobody)`,
    ]);
    await expect(settle(course, "jo-lee")).rejects.toThrow("--is STUDENT");
    expect(await sent(course, book)).toEqual({ marks: ["10", ""], questions });

    await reply(course, "jo-lee", { is: "31" });
    expect(await sent(course, book)).toEqual({ marks: ["10", "4"], questions: [] });
    await grade(course, mail({ "JO-LEE": 8 }));
    expect((await sent(course, book)).marks).toEqual(["10", "8"]);
    await reply(course, "jo-lee", { is: "Ann Lee" });
    await reply(course, "Ann Lee", { work: "3" });
    expect((await sent(course, book)).marks).toEqual(["8", ""]);
    await reply(course, "jo-lee", { is: "nobody" });
    expect(await sent(course, book)).toEqual({ marks: ["10", ""], questions: [] });
  });

  test("an answer that names nobody on the roster is refused, and saves nothing", async () => {
    const course = withRoster(...ROSTER);
    await grade(course, folders({ "jo-lee": 4 }));
    await expect(reply(course, "jo-lee", { is: "32" })).rejects.toThrow("nobody on the roster");
    expect(await totals(course)).toEqual(["jo-lee question"]);
  });

  test("a prefix is dropped only as far as all the folders share it", async () => {
    const course = withRoster("name,github", "Ann Wu,ann", "Bo Ng,bo", "Cy Roe,cy-codes");
    await grade(course, folders({ "hw-3-mary-ann": 4, "hw-3-bo": 8, "hw-3-cy-codes": 10 }));
    expect(await totals(course)).toEqual([
      "hw-3-bo to do 8",
      "hw-3-cy-codes to do 10",
      "hw-3-mary-ann question",
    ]);
  });

  test.each([
    ["Anna Li", '"Ali, Ann"'],
    ["Lee Ann", '"Leean, N"'],
    ["Jo Ann Smith", '"Smith, Joann"'],
    ["Ann Lee", '"Lee, Ann Marie"'],
  ])("%s does not fill the row of %s", async (folder, name) => {
    const course = courseOf();
    await grade(course, folders({ [folder]: 10 }));
    const book = canvasBook(`${name},1,u1`, "Other,2,u2");
    expect(await sent(course, book)).toEqual({
      marks: ["", ""],
      questions: [expect.stringContaining(`"${folder}" --is STUDENT`)],
    });
    await reply(course, folder, { is: "u2" });
    expect(await sent(course, book)).toEqual({ marks: ["", "10"], questions: [] });
  });

  test.each([
    ["A3", false, ["ng"], [""]],
    ["A3", false, ["ng", "b_ng"], ["", "10"]],
    ["Lab_3", false, ["ng"], [""]],
    ["Lab_3", true, ["ng", "b_ng", "3_b_ng"], ["", "10", ""]],
  ])(
    "Blackboard's %s_b_ng, with a receipt %p, gives %j the marks %j",
    async (title, hasReceipt, users, marks) => {
      const course = courseOf();
      const start = `${title}_b_ng_attempt_2026-10-01-09-00-00`;
      await grade(course, {
        ...mapFiles(three(""), (name, text) => [`${start}_${name}`, text]),
        ...(hasReceipt && { [`${start}.txt`]: "Name: Bo Ng (b_ng)\r\nAssignment: Lab 3\r\n" }),
      });
      const book = ["Username,Snakes [Total Pts: 10 Score] |1", ...users.map((user) => `${user},`)];
      expect((await sent(course, book.join("\n"))).marks).toEqual(marks);
    },
  );

  test("one name at two paths is a question, unless the work is the same", async () => {
    const all = folderOf(
      folders({ "monday/Jo Kim": 10, "monday/Al": 8, "tuesday/jo kim": 4, "tuesday/Al": 8 }),
    );
    const course = courseOf();
    const paths = ["monday", "tuesday"].map((day) => join(all, day));
    await grade(course, ...paths);
    expect(await totals(course)).toEqual([
      "Al to do 8",
      "monday/Jo Kim question",
      "tuesday/jo kim question",
    ]);
    await reply(course, "monday/Jo Kim", { is: "1" });
    await reply(course, "tuesday/jo kim", { is: "2" });
    expect((await grade(course, ...paths)).questions).toEqual([]);
    const book = canvasBook("Jo Kim,1,a", "Jo Kim,2,b", "Al,3,c");
    expect((await sent(course, book)).marks).toEqual(["10", "4", "8"]);
  });

  test("an answer on a name that two students have does not reach another path", async () => {
    const course = withRoster("name,id", "Jo Lee,102", "Jo Lee,103");
    const all = folderOf(folders({ "A/Jo Lee": 10, "B/Jo Lee": 3 }));
    await grade(course, join(all, "A"));
    expect(await reply(course, "Jo Lee", { is: "102" })).toContain("now belongs to Jo Lee (102).");
    const { questions } = await grade(course, join(all, "B"));
    expect(questions).toEqual([expect.stringContaining('"B/Jo Lee" --is')]);
    await reply(course, "B/Jo Lee", { is: "103" });
    expect((await grade(course, join(all, "A"), join(all, "B"))).questions).toEqual([]);
    const book = canvasBook("Jo Lee,102,a", "Jo Lee,103,b");
    expect((await sent(course, book)).marks).toEqual(["10", "3"]);
  });

  test("an answer with a path takes back work that came under another's name", async () => {
    const course = withRoster(...ROSTER);
    const all = folderOf(folders({ "monday/a3": 10, "tuesday/a3": 3 }));
    await grade(course, join(all, "monday"));
    await reply(course, "a3", { is: "30" });
    await grade(course, join(all, "tuesday"));
    await reply(course, "tuesday/a3.zip", { is: "31" });
    const book = canvasBook("Ann Lee,30,a", "Jo Park,31,b");
    expect((await sent(course, book)).marks).toEqual(["10", "3"]);
  });

  test.each([undefined, "name,login\nAda Okafor,aok"])(
    "a changed name in Moodle is answered by the row's number, with the roster %j",
    async (roster) => {
      const course = courseOf({}, roster && { "roster.csv": roster });
      await grade(course, folders({ "Ada Okafor_11_assignsubmission_file": 8 }));
      const book = `Identifier,Full name,Grade,Maximum grade,Last modified (grade)
Participant 11,Ada Okafor-Smith,,10,-`;
      expect((await sent(course, book)).questions).toEqual([
        expect.stringContaining("Smith (11)?"),
      ]);
      await reply(course, "Ada Okafor", { is: "11" });
      const { files } = await exported(course, { gradebook: book, acceptSuggestions: true });
      expect(files.get("gradebook.csv")).toContain("Participant 11,8,");
    },
  );

  test("a Canvas account that the roster does not link is offered as the answer", async () => {
    const course = withRoster("name,email", "Eve Ng,eng@example.edu");
    await grade(course, canvas("ngeve_104", 10));
    const { questions } = await grade(course, folders({ "Eve Ng": 8 }));
    expect(questions).toEqual([expect.stringContaining("Is it ngeve or")]);
    await reply(course, "Eve Ng", { is: "ngeve" });
    await reply(course, "ngeve", { work: "2" });
    expect(await totals(course)).toEqual(["ngeve to do 8"]);
  });

  test("a name that two students have settles neither", async () => {
    const course = withRoster("name,id", "Jordan Lee,101", "Jordan Lee,102");
    await grade(course, folders({ 101: 10, "Jordan Lee": 8 }));
    await expect(settle(course, "Jordan Lee")).rejects.toThrow(/could be 3 students; use .*101/);
    await reply(course, "Jordan Lee", { is: "102" });
    await expect(settle(course, "Jordan Lee")).rejects.toThrow("could be 2 students");
    await settle(course, "102");
    expect((await sheet(course)).map(({ name, state }) => `${name} ${state}`)).toEqual([
      "Jordan Lee (101) to do",
      "Jordan Lee (102) settled",
    ]);
  });

  test.each([
    "Okafor, Ada(aok1)/Submission attachment(s)",
    "Lab 3/Okafor, Ada(aok1)/Submission attachment(s)",
    "2026/lab-A/ADA_OKAFOR/snakes",
    "aok1",
  ])("%s is Ada's", async (path) => {
    const course = withRoster("name,id", "Ada Okafor,aok1", "Ada Wu,awu");
    expect((await grade(course, folders({ [path]: 8 }))).questions).toEqual([]);
    expect(await sheet(course)).toMatchObject([{ name: "Ada Okafor" }]);
  });

  test("GitHub Classroom's roster shows a student who has no name by their identifier", async () => {
    const course = withRoster(
      "identifier,github_username,github_id,name",
      "Ada Okafor,ada-codes,5,",
      "s77,bo,6,",
      "s78,,,",
    );
    const { notes } = await grade(course, folders({ "hw3-ada-codes": 8, "hw3-bo": 10 }));
    expect((await sheet(course)).map(({ name }) => name)).toEqual(["Ada Okafor", "s77"]);
    expect(notes).toContain("handed in nothing: s78");
  });

  test.each([undefined, "name,github\nAda,ada-codes\nBo,bo"])(
    "a second repository is a question, with the roster %j",
    async (roster) => {
      const course = courseOf({}, roster && { "roster.csv": roster });
      await grade(course, folders({ "hw3-ada-codes": 8, "hw3-ada-codes-1": 10, "hw3-bo": 10 }));
      expect((await totals(course))[1]).toBe("hw3-ada-codes-1 question");
      await reply(course, "hw3-ada-codes-1", { is: "hw3-ada-codes" });
      expect((await totals(course))[0]).toBe("hw3-ada-codes question");
      const marks = [];
      for (const work of ["1", "2"]) {
        await reply(course, "hw3-ada-codes", { work });
        marks.push((await totals(course))[0]);
      }
      expect(marks.sort()).toEqual(["hw3-ada-codes to do 10", "hw3-ada-codes to do 8"]);
    },
  );

  test("a student who is set aside stays so in later downloads, and can come back whole", async () => {
    const course = courseOf();
    await grade(course, { ...canvas("ann_1", 10), ...canvas("studenttest_9", 8) });
    await settle(course, "9", { comment: "Kept." });
    await reply(course, "9", { is: "nobody" });
    const { notes } = await grade(course, {
      ...canvas("ann_1", 10),
      ...canvas("studenttest_9", 8),
    });
    expect(notes).toContain("set aside: studenttest");
    const book = canvasBook("Ann,1,a", "Test Student,9,t");
    expect(await sent(course, book)).toEqual({ marks: ["10", ""], questions: [] });
    await reply(course, "9", { is: "9" });
    expect((await sheet(course))[1]).toMatchObject({ state: "settled", comment: "Kept." });
  });

  test.each([
    ["31", "31", []],
    ["31", "Jo Park", []],
    ["31", "30", [expect.stringContaining("two answers clash")]],
  ])("the answers %s and %s, from two copies of a course, ask %j", async (ours, theirs, asked) => {
    const [course, copy] = [withRoster(...ROSTER), folderOf()];
    await grade(course, folders({ "jo-lee": 4 }));
    cpSync(course, copy, { recursive: true });
    await reply(course, "jo-lee", { is: ours });
    await reply(copy, "jo-lee", { is: theirs });
    cpSync(copy, course, { recursive: true });
    expect((await grade(course)).questions).toEqual(asked);
    await reply(course, "jo-lee", { is: "31" });
    expect(await sheet(course, { acceptSuggestions: true })).toMatchObject([
      { name: "Jo Park", total: "4" },
    ]);
  });
});

describe("which work stands", () => {
  test.each([
    ["first", "final"],
    ["original", "resubmitted"],
    ["2", "3"],
    ["old/src", "src"],
    ["lab1", "lab2"],
  ])("of eve/%s and eve/%s, a person chooses", async (first, second) => {
    const course = courseOf();
    const download = folders({ [`eve/${first}`]: 4, [`eve/${second}`]: 8, bo: 10 });
    const { questions } = await grade(course, download);
    expect(questions).toEqual([
      expect.stringMatching(/^eve has .* differing copies.* eve --work /),
    ]);
    expect(await totals(course)).toEqual(["bo to do 10", "eve question"]);
    await reply(course, "eve", { work: second });
    await grade(course, download);
    expect((await totals(course))[1]).toBe("eve to do 8");
    await reply(course, "eve", { work: first.split("/")[0] });
    expect((await totals(course))[1]).toBe("eve to do 4");
    await handIn(course, { eve: "" });
    expect((await totals(course))[1]).toBe("eve to do 10");
  });

  test("a choice that is not there is refused, with those that are", async () => {
    const course = courseOf();
    await grade(course, folders({ "eve/a": 4, "eve/b": 8, bo: 10 }));
    await expect(reply(course, "eve", { work: "c" })).rejects.toThrow(
      'eve has 1 upload, and the copies "a" and "b"',
    );
  });

  unixTest("a link beside numbered attempts is named, and a person chooses", async () => {
    const download = folderOf(folders({ "ada/1": 8, "ada/2": 4, "bo/1": 3, "bo/2": 10 }));
    symlinkSync("1", join(download, "ada/ACTIVE"));
    const course = courseOf();
    const { questions } = await grade(course, download);
    expect(questions).toEqual([expect.stringMatching(/^ada .*ACTIVE.* --work 1 \(or 2\)$/)]);
    await reply(course, "ada", { work: "1" });
    expect(await totals(course)).toEqual(["ada to do 8", "bo to do 10"]);
  });

  test("marking a folder again, after later work, changes nothing", async () => {
    const course = courseOf();
    const mail = folderOf(folders({ ann: 4 }));
    for (const download of [folders({ ann: 3 }), mail, folders({ ann: 8 }), mail])
      expect((await grade(course, download)).questions).toEqual([]);
    expect(await totals(course)).toEqual(["ann to do 8"]);
  });

  test("a folder whose files someone has changed is new work", async () => {
    const course = courseOf();
    const mail = folderOf(folders({ ann: 8 }));
    await grade(course, mail);
    writeFileSync(join(mail, "ann/SLGame.ts"), "");
    await grade(course, mail);
    expect(await totals(course)).toEqual(["ann to do 10"]);
  });

  test("an upload's number goes back to earlier work and its decision, until new work comes", async () => {
    const course = courseOf();
    await grade(course, canvas("ann_1", 8));
    await settle(course, "ann");
    const late = folderOf(canvas("ann_LATE_1", 10));
    await grade(course, late);
    await reply(course, "ann", { work: "1" });
    await grade(course, late);
    expect(await sheet(course)).toMatchObject([{ state: "settled", total: "8", late: "" }]);
    await grade(course, canvas("ann_1", 4));
    expect(await totals(course)).toEqual(["ann changed 4"]);
  });

  describe.each(["zipped", "unzipped"])("Moodle's downloads, %s", (form) => {
    async function download([total, day]) {
      const [files, time] = [
        folders({ Ann_1_assignsubmission_file: total }),
        new Date(2025, 9, day),
      ];
      if (form === "zipped") return fileOf(await zipOf(files, time), "download.zip");
      const folder = folderOf(files);
      for (const path of Object.keys(files)) utimesSync(join(folder, path), time, time);
      return folder;
    }

    test.each([
      [
        "last week's and today's",
        [
          [4, 1],
          [8, 8],
        ],
      ],
      [
        "A, then B, then A again",
        [
          [8, 1],
          [4, 2],
          [8, 3],
        ],
      ],
    ])("%s, in any order", async (_, handedIn) => {
      for (const order of ordersOf(handedIn)) {
        const course = courseOf();
        for (const one of order) await grade(course, await download(one));
        expect(await totals(course)).toEqual(["Ann to do 8"]);
      }
    });
  });
});

describe("from the command line", () => {
  test("the command that a question names answers it", async () => {
    const course = withRoster("name,id", "Ann Lee,30");
    await grade(course, folders({ "jo lee": 4 }));
    const { stderr, status } = await command(["grade", "--course", course]);
    expect([stderr, status]).toEqual([expect.stringContaining('"jo lee" --is STUDENT'), 0]);
    expect(await command(["settle", course, "jo lee", "--is", "30"])).toMatchObject({
      stdout: expect.stringContaining("/jo lee now belongs to Ann Lee."),
      status: 0,
    });
    expectRefusal(
      await command(["settle", course, "30", "die=1", "--is", "30"]),
      "cannot be combined with marks",
    );
  });

  test("with no course, such work is not marked, and the cause is given", async () => {
    const cwd = folderOf(folders({ "a/Jo": 10, "a/eve/x": 8, "a/eve/y": 4, "b/Jo": 4 }));
    const { stdout } = await command(["grade", "a", "b"], { cwd });
    expect(stdout).toContain("0 of 3 marked");
    expect(stdout).toMatch(/a\/Jo \(no total\): other work came under the same name; \w+/);
    expect(stdout).toContain(
      "eve (no total): there are differing copies of the work: x and y; keep",
    );
  });

  test("a gradebook's only column is not enough", async () => {
    const course = courseOf();
    await handIn(course, { ann: "die.range" });
    const book = fileOf(canvasBook("Ann,1,ann").replace("Snakes", "Quiz 1"), "book.csv");
    const args = ["export", course, book, "--accept-suggestions", "--out", folderOf()];
    expectRefusal(await command(args), 'add --column "Quiz 1 (7)"');
    expect((await command([...args, "--column", "Quiz 1 (7)"])).stdout).toContain("Sending 1 mark");
  });

  test.each([
    ["Windows-1251", "\xc0\xed\xed\xe0"],
    ["Shift-JIS", "\x8eR\x93c"],
    ["Windows-1252", "Zo\xeb"],
  ])("a gradebook or roster in %s is refused, with its encoding as the cause", async (_, name) => {
    const course = courseOf({ title: "Snakes" });
    await handIn(course, { ann: "die.range" });
    const bytes = Buffer.from(canvasBook(`${name},1,ann`), "latin1");
    const out = join(folderOf(), "out");
    expectRefusal(await command(["export", course, fileOf(bytes), "--out", out]), "encoding");
    writeFileSync(join(course, "roster.csv"), bytes);
    expectRefusal(await command(["export", course, "--out", out]), "encoding");
  });
});
