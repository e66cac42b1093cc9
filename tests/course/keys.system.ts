// Whole classes, from download to gradebook: no row gets another's mark, and a clean class meets no question.

import { parse } from "csv-parse/sync";
import { decide } from "../../tools/course/decide";
import { readClassList } from "../../tools/course/record/classList";
import { openCourse } from "../../tools/course/record/results";
import { Blocked, tryStudent } from "../../tools/course/record/students";
import { mapFiles } from "../marker/solutions";
import { fileOf, zipOf } from "../support/helpers";
import { fc } from "../support/properties";
import { courseOf } from "./courses";
import { exported, grade, listIn, three } from "./quick";

const nameOf = ({ first, last }) => `${first} ${last}`;

/** `path` names a file that a person handed in on a day in October, and `row` is their row. */
const SYSTEMS = {
  Canvas: {
    path: ({ first, last, id }, day, file) =>
      `${(last + first).toLowerCase().replace(/\W/g, "")}_${id}_${day}${id}${file.length}_${file}`,
    head: "Student,ID,SIS Login ID,Section,Snakes (7)\nPoints Possible,,,,10",
    row: ({ first, last, id, login }) => `"${last}, ${first}",${id},${login},A,`,
  },
  Moodle: {
    path: (one, _, file) => `${nameOf(one)}_${one.id}_assignsubmission_file/${file}`,
    head: "Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)",
    row: (one) => `Participant ${one.id},${nameOf(one)},${one.login}@example.edu,-,,10,-`,
  },
  Brightspace: {
    path: (one, day, file) => `${one.id}-9 - ${nameOf(one)} - Oct ${day}, 2025 926 PM/${file}`,
    head: "Username,Last Name,First Name,Snakes Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
    row: ({ first, last, login }) => `#${login},${last},${first},,#`,
  },
  Blackboard: {
    path: ({ login }, day, file) => `Lab_3_${login}_attempt_2025-10-0${day}-09-00-00_${file}`,
    receipt: ({ login }, day) => `Lab_3_${login}_attempt_2025-10-0${day}-09-00-00.txt`,
    head: "Last Name,First Name,Username,Snakes [Total Pts: 10 Score] |7",
    row: ({ first, last, login }) => `${last},${first},${login},`,
  },
};
const FOLDERS = { ...SYSTEMS.Canvas, path: ({ login }, _, file) => `hw3-${login}/${file}` };

const gradebookOf = ({ head, row }, people) => [head, ...people.map(row)].join("\n");

/** A zip of what some people handed in on one day. `textOf` gives the text of a person's files. */
async function downloadOf({ path, receipt }, people, day, textOf) {
  const files = people.map((one) => ({
    ...mapFiles(three(textOf(one)), (file, text) => [path(one, day, file), text]),
    ...(receipt && { [receipt(one, day)]: `Name: ${nameOf(one)} (${one.login})\n` }),
  }));
  return fileOf(await zipOf(Object.assign({}, ...files), new Date(2025, 9, day)), "download.zip");
}

/** Exports, and gives each person's mark, or undefined, and the questions. */
async function marksOf(course, system, people) {
  const gradebook = gradebookOf(system, people);
  const done = await exported(course, { gradebook, acceptSuggestions: true });
  const rows = parse(done.files.get("gradebook.csv") ?? "", { columns: true });
  const marks = people.map(({ id, login }) => {
    const row = rows.find(
      (one) =>
        (one.ID ?? one.Identifier)?.replace("Participant ", "") === `${id}` ||
        one.Username?.replace("#", "") === login,
    );
    const [, cell] = Object.entries(row ?? {}).find(([key]) => /^(Snakes|Grade)/.test(key)) ?? [];
    return cell ? Number(cell) : undefined;
  });
  return { marks, questions: listIn(done, "Not exported until") };
}

describe("a clean class of 200", () => {
  const FIRST = "Ann Anna Jo Joann Li Lee Al Ali Mary-Ann Zoë".split(" ");
  const LAST =
    "Ng Wu Kim Park Diaz Okafor Roy Sato Berg Haas Novak Ruiz Vel Shah Cruz Eze Fox Gil Hu O'Neil";
  const people = LAST.split(" ").flatMap((last, i) =>
    FIRST.map((first, j) => ({ first, last, id: 1000 + 10 * i + j, login: `u_${i}-${j}` })),
  );
  const isWrong = ({ id }) => id % 3 === 0;

  test.each([
    ...Object.entries(SYSTEMS).map(([name, system]) => [name, false, system]),
    ["folders", false, FOLDERS],
    ["folders", true, FOLDERS],
    ["Brightspace", true, SYSTEMS.Brightspace],
  ])("from %s, with a roster %p, meets no question", async (_, hasRoster, system) => {
    const course = courseOf({}, hasRoster ? { "roster.csv": gradebookOf(system, people) } : {});
    const download = await downloadOf(system, people, 1, (one) =>
      isWrong(one) ? "turn.move" : "",
    );
    expect((await grade(course, download)).questions).toEqual([]);
    expect(await marksOf(course, system, people)).toEqual({
      marks: people.map((one) => (isWrong(one) ? 8 : 10)),
      questions: [],
    });
  });
});

describe("look-alike names and logins", () => {
  const word = fc.constantFrom("Ann", "Anna", "Li", "Ali", "Lee", "Jo", "Joann", "Ng", "Mary Ann");
  const login = fc.constantFrom(..."lee ann ng b_ng jo-lee ali lee2 li annli jo ann-li".split(" "));
  const listOf = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });
  /** The last person is not in the class, but may mail work. */
  const everyone = fc
    .uniqueArray(fc.record({ first: word, last: word, login }), {
      minLength: 4,
      maxLength: 7,
      selector: (one) => one.login,
    })
    .map((all) => all.map((one, i) => ({ ...one, id: 101 + i })));
  const SPELLINGS = [
    nameOf,
    ({ first, last }) => `${last}_${first}`.toLowerCase(),
    ({ first, last }) => first + last,
    ({ login }) => login,
    ({ login }) => `hw3-${login}`,
    (one) => `${nameOf(one)} (${one.login})`,
    ({ id }) => `${id}`,
  ];
  const cases = fc.record({
    system: fc.constantFrom(...Object.keys(SYSTEMS)),
    hasRoster: fc.boolean(),
    people: everyone,
    days: listOf(listOf(fc.nat(6), 1, 5), 1, 3),
    mails: listOf(fc.tuple(fc.nat(6), fc.nat(SPELLINGS.length - 1)), 0, 4),
    orders: listOf(listOf(fc.nat(20), 8, 8), 2, 2),
  });

  /** Each piece of work says which total it is to get, and no two people share a total. */
  const totalOf = ({ id }, day) => id - 100 + day / 10;
  const ownerOf = (total) => 100 + Math.floor(total);

  async function settleAll(folder) {
    const course = openCourse(folder);
    for (const member of readClassList(folder).students) {
      const student = tryStudent(course, member);
      if (student instanceof Blocked) continue;
      const adjust = Number((student.sources.files.get("Die.ts") - 10).toFixed(1));
      await decide(course, member, () => ({ adjust }));
    }
  }

  /** Marks some downloads in an order, the first of them twice. */
  async function marksAfter({ system, hasRoster, people }, downloads, order) {
    const inClass = people.slice(0, -1);
    const roster = hasRoster ? { "roster.csv": gradebookOf(SYSTEMS[system], inClass) } : {};
    const course = courseOf({}, roster);
    const places = [...downloads.keys()].sort((a, b) => order[a] - order[b]);
    for (const i of [...places, places[0]]) await grade(course, downloads[i]);
    await settleAll(course);
    return (await marksOf(course, SYSTEMS[system], inClass)).marks;
  }

  const sendersOn = (people, picks) => people.slice(0, -1).filter((_, i) => picks.includes(i));
  const datedDownloads = ({ system, people, days }) =>
    Promise.all(
      days.flatMap((picks, i) => {
        const senders = sendersOn(people, picks);
        const textOf = (one) => `${totalOf(one, i + 1)}`;
        return senders.length > 0 ? downloadOf(SYSTEMS[system], senders, i + 1, textOf) : [];
      }),
    );

  const wordsIn = (text) =>
    text
      .toLowerCase()
      .match(/[a-z\d]+/g)
      .sort();
  const isWithin = (text, whole) => wordsIn(text).every((word) => wordsIn(whole).includes(word));
  /** No program can tell whose a folder is if it has an exact key of another's, and none of its sender's. */
  const passesForAnother = (name, sender, people) => {
    const isKeyOf = (one) =>
      [nameOf(one), one.login, `${one.id}`].some((key) => isWithin(key, name)) &&
      isWithin(name, `${nameOf(one)} ${one.login} ${one.id}`);
    const isCanvasNameOf = ({ first, last }) =>
      (last + first).toLowerCase().replace(/\W/g, "") === name.toLowerCase();
    const inClass = people.slice(0, -1);
    if (inClass.includes(sender) && isKeyOf(sender)) return false;
    return inClass.some((other) => other !== sender && (isKeyOf(other) || isCanvasNameOf(other)));
  };

  test("no row gets another person's mark", async () => {
    const seen = { filled: 0, empty: 0 };
    const property = fc.asyncProperty(cases, async (one) => {
      const { people, mails, orders } = one;
      const downloads = await datedDownloads(one);
      for (const [who, spelling] of mails) {
        const sender = people[who % people.length];
        const name = SPELLINGS[spelling](sender);
        if (passesForAnother(name, sender, people)) continue;
        downloads.push(
          mapFiles(three(`${totalOf(sender, 9)}`), (file, text) => [`${name}/${file}`, text]),
        );
      }
      fc.pre(downloads.length > 0);
      for (const [i, mark] of (await marksAfter(one, downloads, orders[0])).entries()) {
        if (mark) expect(ownerOf(mark)).toBe(people[i].id);
        seen[mark ? "filled" : "empty"]++;
      }
    });
    await fc.assert(property, { numRuns: 60 });
    expect(seen.filled).toBeGreaterThan(seen.empty / 2);
  });

  test("the latest dated work stands, in any order of marking", async () => {
    const property = fc.asyncProperty(cases, async (one) => {
      const { system, people, days, orders } = one;
      const downloads = await datedDownloads(one);
      fc.pre(downloads.length > 0);
      const expected = people.slice(0, -1).map((person, _, inClass) => {
        const day = 1 + days.findLastIndex((picks) => sendersOn(people, picks).includes(person));
        // Brightspace's gradebook has no id that its download has, so namesakes are a question.
        const namesakes = inClass.filter(
          (other) => `${wordsIn(nameOf(other))}` === `${wordsIn(nameOf(person))}`,
        );
        const isAsked = system === "Brightspace" && namesakes.length > 1;
        return day > 0 && !isAsked ? totalOf(person, day) : undefined;
      });
      for (const order of orders) expect(await marksAfter(one, downloads, order)).toEqual(expected);
    });
    await fc.assert(property, { numRuns: 25 });
  });
});
