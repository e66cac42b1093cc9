// What the course cannot know, and so asks: whose a folder is, which work is later, and whose class it is.

import { mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { readClassList } from "../../tools/course/record/classList";
import { mapFiles, within } from "../marker/solutions";
import { formOn, textsOf, visit } from "../review/pages";
import { command } from "../support/command";
import { expectRefusal, folderOf } from "../support/helpers";
import { courseOf } from "./courses";
import { exported, grade, listIn, reply, settle, sheet, three } from "./quick";

/** Work by the total that it earns. */
const WORK = { 10: "", 8: "turn.move", 4: "die.range", 3: "player.even" };
const canvas = (who, upload, total) =>
  mapFiles(three(WORK[total]), (name, text) => [`${who}_${upload}_${name}`, text]);
/** Makes a folder with this name, which holds work at each path. */
function folder(name, all) {
  const files = Object.entries(all).map(([path, total]) => within(path, three(WORK[total])));
  return join(folderOf(within(name, Object.assign({}, ...files))), name);
}
const ROSTER = "name,lms_id\nAl Wu,1\nMax Diaz,2\nNia Rossi,3\nJo Park,4";
const courseWith = (roster = ROSTER) => courseOf({}, { "roster.csv": roster });
const marksIn = async (course) =>
  (await sheet(course, { acceptSuggestions: true }))
    .map(({ id, name, state, total }) => `${name || id} ${total || state}`)
    .sort();
const uploadsIn = (course) =>
  readClassList(course)
    .students.filter(({ isAside }) => !isAside)
    .map(
      ({ realName, uploads }) =>
        `${realName}: ${uploads.map((one) => one.path ?? one.origin.system)}`,
    )
    .sort();

test.each(["Jo Park", "jo p"])("the numbered versions in %s are not students", async (name) => {
  const course = courseWith();
  await grade(course, { ...canvas("wual_1", 10, 10), ...canvas("diazmax_2", 20, 10) });
  const versions = { "version 1": 3, "version 2": 4, "version 3": 8 };
  const mail = folder(
    "mail",
    mapFiles(versions, (path, total) => [`${name}/${path}`, total]),
  );
  expect((await grade(course, mail)).questions).toEqual([expect.stringContaining(`${name} has a`)]);
  expect(await marksIn(course)).toEqual(["Al Wu 10", "Max Diaz 10", `${name} question`].sort());
});

test("an answer about mail and the LMS lasts until work comes by the other route", async () => {
  const course = courseWith();
  const [download, mail] = [canvas("parkjo_4", 10, 10), folder("mail", { "Jo Park": 4 })];
  expect((await grade(course, download, mail)).questions[0]).toContain("through the same LMS");
  await reply(course, "Jo Park", { work: "1" });
  await grade(course, canvas("parkjo_4", 20, 8), mail);
  expect(await marksIn(course)).toEqual(["Jo Park 8"]);
  await grade(course, folder("mail", { "Jo Park": 3 }));
  expect(await marksIn(course)).toEqual(["Jo Park question"]);
});

test.each([ROSTER, undefined])(
  "an answered name at another path is a new question, with the roster %j",
  async (roster) => {
    const course = courseOf({}, roster && { "roster.csv": roster });
    await grade(course, canvas("parkjo_4", 10, 10), folder("week1", { homework: 10 }));
    await reply(course, "homework", { is: "4" });
    const { questions } = await grade(course, folder("week2", { homework: 3 }));
    expect(questions).toEqual([expect.stringMatching(/^week2.homework has .* Is it (Jo|parkjo)/)]);
    expect((await marksIn(course))[0]).toMatch(/ 10$/);
  },
);

test("setting mail aside leaves the LMS's work, can be undone, and does not hide later mail", async () => {
  const course = courseWith();
  const mail = folder("mail", { "Jo Park/a": 3, "Jo Park/b": 4 });
  await grade(course, canvas("parkjo_4", 10, 10), mail);
  const { open } = await visit(course);
  const { html } = await open("student/parkjo");
  const setAside = () => formOn(html.slice(html.indexOf("under mail/")), "Nobody: set it aside");
  const saved = await open("student/parkjo", setAside());
  expect(await uploadsIn(course)).toEqual(["Jo Park: Canvas"]);
  await open(saved.at, formOn(saved.html, "Undo"));
  expect(await marksIn(course)).toEqual(["Jo Park question"]);
  await reply(course, "mail/Jo Park", { is: "nobody" });
  await grade(course, mail);
  expect(await uploadsIn(course)).toEqual(["Jo Park: Canvas"]);
  await grade(course, folder("mail", { "Jo Park": 8 }));
  expect(await marksIn(course)).toEqual(["Jo Park question"]);
});

test("a folder that was given to the wrong student is moved from their page, alone", async () => {
  const course = courseWith();
  await grade(course, canvas("rossinia_3", 10, 10), folder("mail", { fix: 8 }));
  await reply(course, "fix", { is: "3" });
  await reply(course, "3", { work: "2" });
  await expect(reply(course, "Nia Rossi", { is: "Max Diaz" })).rejects.toThrow(
    'Nia Rossi has work from several places; name "3" or "mail/fix"',
  );
  const { open } = await visit(course);
  expect(textsOf((await open("student/rossinia")).html, "li")).toContainEqual(
    expect.stringMatching(/^Upload 2 ?: .* mail.fix/),
  );
  const { html } = await open("student/rossinia?correct");
  const forms = html.split("<div>").find((part) => part.includes("under mail/fix"));
  await open("student/rossinia", formOn(forms, "It is theirs", { is: "2" }));
  expect(await uploadsIn(course)).toEqual(["Max Diaz: mail/fix", "Nia Rossi: Canvas"]);
});

test("decisions stay with their student when a folder is given to another", async () => {
  const course = courseWith();
  await grade(course, canvas("rossinia_3", 10, 10), folder("mail", { fix: 8 }));
  await settle(course, "3", { marks: { turn: 1 }, comment: "For Nia." });
  await reply(course, "fix", { is: "3" });
  await reply(course, "3", { work: "2" });
  await settle(course, "3");
  await reply(course, "fix", { is: "Max Diaz" });
  expect(await sheet(course)).toMatchObject([
    { name: "Max Diaz", state: "to do", comment: "" },
    { name: "Nia Rossi", state: "changed", comment: "For Nia." },
  ]);
});

test("a second folder is not hidden by a choice that was made without it", async () => {
  const course = courseWith();
  await grade(course, folder("early", { other: 10 }));
  await grade(course, folder("mail", { "Jo Park/a": 3, "Jo Park/b": 4 }));
  await reply(course, "Jo Park", { work: "b" });
  await reply(course, "other", { is: "4" });
  expect(await marksIn(course)).toEqual(["Jo Park question"]);
});

test("a roster with a column of dates is read by its headings", async () => {
  const course = courseWith(`login,first name,last name,email,year,enrolled
s1,Ada,Okafor,a@example.edu,1,2026-09-01
s2,Bo,Wu,b@example.edu,1,2026-09-02`);
  await grade(course, folder("class", { "Ada Okafor": 10 }));
  expect(await marksIn(course)).toEqual(["Ada Okafor 10"]);
});

test("a roster with git's conflict markers is refused, with the line", async () => {
  const course = courseWith("name,id\n<<<<<<< HEAD\nAl,1\n=======\nAl,2\n>>>>>>> theirs\n");
  await expect(grade(course, folder("class", { Al: 10 }))).rejects.toThrow(
    "line 2: this is a conflict marker",
  );
});

describe("a course is one class", () => {
  const book = (...rows) => ({
    gradebook: ["Student,ID,Section,Snakes (7)", "Points Possible,,,10", ...rows].join("\n"),
    acceptSuggestions: true,
  });

  test("a mark that has gone to one row goes to no other, until a person answers", async () => {
    const course = courseOf();
    await grade(course, folder("mail", { "Wes Wong": 8 }));
    await exported(course, book("Wes Wong,122,A,"));
    const next = await exported(course, book("Wes Wong,302,A,"));
    expect([[...next.files], listIn(next, "Not exported until")]).toEqual([
      [],
      [
        expect.stringMatching(
          /the row 122, and would now go to Wes Wong .302.; .* init NEW --from/,
        ),
      ],
    ]);
    await reply(course, "Wes Wong", { is: "302" });
    const { files } = await exported(course, book("Wes Wong,302,A,", "Total,,,0"));
    expect(files.get("gradebook.csv")).toMatch(/Possible,,,10\nWes Wong,302,A,8\n$/);
  });

  test("init --from copies the assignment, and nothing about students", async () => {
    const files = {
      "roster.csv": ROSTER,
      "intro.md": "",
      "tests/a.txt": "",
      "handout/x/b.png": "",
    };
    const [course, next] = [courseOf({ title: "Lab 4" }, files), join(folderOf(), "next")];
    await grade(course, folder("mail", { "Jo Park": 8 }));
    await exported(course, book("Jo Park,4,A,"));
    await command(["init", next, "--from", course]);
    expect(
      readdirSync(next, { recursive: true })
        .map((path) => path.replaceAll("\\", "/"))
        .sort()
        .join(" "),
    ).toBe(
      "assignment.json boardConfig.txt handout handout/x handout/x/b.png intro.md tests tests/a.txt",
    );
    expectRefusal(await command(["init", next, "--from", course]), "already exists");
    expectRefusal(await command(["init", join(next, "x"), "--from", folderOf()]), "not a course");
  });
});

test("a lock that is dated in the future is named", async () => {
  const course = courseOf();
  await grade(course, folder("class", { ann: 10 }));
  const lock = join(course, "students", ".settling");
  mkdirSync(lock);
  utimesSync(lock, new Date(2099, 0), new Date(2099, 0));
  expectRefusal(
    await command(["settle", course, "ann"]),
    ".settling: this lock is dated in the future",
  );
});
