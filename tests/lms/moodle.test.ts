// Moodle's worksheets and downloads, with the names, headings and words that Moodle 4.5.6 gave for
// made-up students.

import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { courseOf } from "../course/courses";
import { exported, grade, listIn, settle, three } from "../course/quick";
import { within } from "../marker/solutions";
import { fileOf, zipOf } from "../support/helpers";

const language = (text) => {
  const [participant, yes, no, max, date, later, ...rest] = text.split(/\s*[|\n]\s*/);
  const [submitted, draft, reopened, none, late, ...headings] = rest;
  return {
    participant,
    yes,
    no,
    max,
    date,
    later,
    submitted,
    draft,
    reopened,
    none,
    late,
    headings,
  };
};
const LANGUAGES = {
  English:
    language(`Participant|Yes|No|10.00|Tuesday, 22 December 2026, 5:37 PM|Friday, 25 December 2026, 5:37 PM
    Submitted for grading|Draft (not submitted)|Reopened|No submission|2 days late
    Identifier|Full name|Email address|Status|Grade|Maximum grade|Grade can be changed|Last modified (submission)|Online text|Last modified (grade)|Feedback comments`),
  German:
    language(`Teilnehmer/in|Ja|Nein|10,00|Dienstag, 22. Dezember 2026, 17:38|Freitag, 25. Dezember 2026, 17:38
    Zur Bewertung abgegeben|Entwurf (nicht abgegeben)|Erneut geöffnet|Keine Abgabe|2 Tage zu spät
    ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Texteingabe online|Zuletzt geändert (Bewertung)|Feedback als Kommentar`),
  Russian:
    language(`Участник|Да|Нет|10,00|вторник, 22 декабря 2026, 17:38|пятница, 25 декабря 2026, 17:38
    Отправлено для оценивания|Черновик (не отправлен на проверку)|Возобновлено|Нет ответа на задание|Срок выполнения закончился 1 день 23 час. назад
    Идентификатор|Полное имя|Адрес электронной почты|Статус|Оценка|Максимальная оценка|Оценка может быть изменена|Последнее изменение (ответ)|Ответ в виде текста|Последнее изменение (оценка)|Отзыв в виде комментария`),
  "a made-up language": language(
    `Pp|Yy|Nn|10.00|2026-12-22 17:38|2026-12-25 17:38|Ss|Dd|Rr|Oo|Ll|a|b|c|d|e|f|g|h|i|j|k`,
  ),
};

/** Each person is a name, and anything in which they differ from one who has simply handed in. */
function worksheet(
  people,
  { words = LANGUAGES.English, isBlind = false, hasWorkflow = false } = {},
) {
  const hasGroups = people.some(([, more]) => more?.group);
  const rows = people.map(([name, more = {}], i) => {
    const { status = words.submitted, date = words.date, canChange = words.yes, group } = more;
    const comment = "See this page.   Use Array<Player> here. C:\\dir\\   ";
    const cells = [
      name,
      `s${i}@example.com`,
      `${status} -  - `,
      "",
      words.max,
      canChange,
      date,
      "",
      "-",
      comment,
    ];
    return { cells: [`${words.participant} ${i + 1}`, ...cells], added: [group, "", "Not marked"] };
  });
  const head = { cells: words.headings, added: ["Group", "Marker", "Marking workflow state"] };
  return stringify(
    [head, ...rows].map(({ cells, added: [group, marker, state] }) => [
      cells[0],
      ...cells.slice(isBlind ? 3 : 1, 4),
      ...(hasGroups ? [group] : []),
      ...(hasWorkflow ? [marker, cells[4], cells[5], state] : cells.slice(4, 6)),
      ...cells.slice(6),
    ]),
  );
}

/** Marks a download, and gives the nth folder a total of 10 - n / 2. */
async function courseFrom(folders) {
  const course = courseOf();
  const files = folders.map((name) => within(`${name}_assignsubmission_file`, three("")));
  const zip = fileOf(await zipOf(Object.assign({}, ...files)), "download.zip");
  await grade(course, zip);
  for (const [i, name] of folders.entries())
    await settle(course, name.split("_").at(-1), { adjust: -i / 2 });
  return course;
}

async function exportTo(course, gradebook, column) {
  const { files, lists, steps } = await exported(course, { gradebook, column });
  const [head, ...rows] = parse(files.get("gradebook.csv") ?? "");
  const grades = rows.map(([id, grade]) => `${id.replace(/\D/g, "")}=${grade.replace(",", ".")}`);
  const listed = (start) => listIn({ lists }, start);
  return { head, grades: grades.join(" "), listed, steps: steps.join("\n") };
}

describe("one student to a row", () => {
  const FOLDERS = [
    "Siobhán OTesty_1",
    "Sam Twin_2",
    "Sam Twin_3",
    "Una May Underscore_4",
    "Eve Ace Extension_5",
    "小明 測試_6",
    "Olive Overridden_7",
  ];
  const GRADES = "1=10 2=9.5 3=9 4=8.5 5=8";
  const peopleIn = (words) => [
    ["Siobhán O'Testy"],
    ["Sam Twin"],
    ["Sam Twin", { status: `${words.submitted} - ${words.late}` }],
    ["Una_May Underscore", { status: words.draft }],
    ['Eve "Ace" Extension', { date: words.later }],
    ["小明 測試", { status: words.reopened }],
    ["Olive Overridden", { canChange: words.no }],
    ["Nora Nothing", { status: words.none, date: "-" }],
    ["Larry Tardy", { date: words.later }],
  ];

  test.each(Object.entries(LANGUAGES))("in %s", async (name, words) => {
    const isKnown = !name.includes("made-up");
    for (const hasWorkflow of [false, true]) {
      const { head, grades, listed, steps } = await exportTo(
        await courseFrom(FOLDERS),
        worksheet(peopleIn(words), { words, hasWorkflow }),
        isKnown ? undefined : "e",
      );
      // Moodle itself refuses a locked grade, so no word for "No" need be guessed.
      const sent = isKnown ? GRADES : `${GRADES} 6=7.5 7=7`;
      expect([head, grades]).toEqual([[0, 4, 9].map((i) => words.headings[i]), sent]);
      if (!isKnown) continue;
      expect(listed("Not sent, as Moodle")).toEqual([
        `Olive Overridden (7) has a grade that cannot be changed (${words.headings[6]}: ${words.no})`,
      ]);
      expect(listed("To check")).toEqual([
        expect.stringMatching(/^Una_May .* a draft/),
        `Larry Tardy (9): handed in on ${words.later}, but no marked work is matched to this row`,
      ]);
      expect(listed("Not sent: the attempt was reopened")).toEqual([
        "小明 測試 (6) has no grade there, and 7.5 here",
      ]);
      expect(listed("Late")).toEqual(["Sam Twin (3)"]);
      expect(steps).toMatch(/Do not tick "Allow updating records[^]* 5 grades as updated/);
      expect(steps.includes("marking workflow")).toBe(hasWorkflow || name !== "English");
    }
  });

  test.each([
    [true, true],
    [true, false],
    [false, true],
  ])(
    "with a download that is blind %p, and a worksheet that is blind %p",
    async (wasBlind, isBlind) => {
      const course = await courseFrom(
        FOLDERS.map((name) => (wasBlind ? name.replace(/.*_/, "Participant_") : name)),
      );
      const { grades, steps } = await exportTo(
        course,
        worksheet(peopleIn(LANGUAGES.English), { isBlind }),
      );
      expect([grades, steps.includes("this assignment is blind")]).toEqual([GRADES, isBlind]);
    },
  );

  test("a student who shares a name with a marker gets only their own row", async () => {
    const gradebook = worksheet([["Al"], ["Bo"]], { hasWorkflow: true }).replaceAll(
      "- ,,,",
      "- ,Al,,",
    );
    expect(gradebook).toContain("- ,Al,,");
    expect((await exportTo(await courseFrom(["Al_1"]), gradebook)).grades).toBe("1=10");
  });

  test("marked work for which Moodle shows no submission is listed", async () => {
    const gradebook = worksheet([["Al", { status: "No submission", date: "-" }], ["Bo"]]);
    const { listed } = await exportTo(await courseFrom(["Al_1", "Bo_2"]), gradebook);
    expect(listed("To check")).toEqual([
      expect.stringMatching(/^Al\b.*there is marked work, but Moodle shows no submission$/),
    ]);
  });

  test("work that has come since the grade is listed by its status, and not by any date", async () => {
    const status = "Submitted for grading - Graded - resubmitted";
    const gradebook = worksheet([
      ["Al", { status }],
      ["Bo", { date: "1 January 2099, 5:37 PM" }],
    ]);
    const { listed } = await exportTo(await courseFrom(["Al_1", "Bo_2"]), gradebook);
    expect(listed("To check")).toEqual([expect.stringMatching(/^Al \(1\): work has come since/)]);
  });

  test("a 0 that Moodle will skip, and a grade that it has already, are not counted", async () => {
    const course = await courseFrom(["Al_1", "Bo_2", "Cy_3"]);
    await settle(course, "1", { adjust: -10 });
    const gradebook = `Identifier,Full name,Grade,Maximum grade,Last modified (grade)
Participant 1,Al,,10.00,"Tuesday, 22 December 2026, 5:37 PM"
Participant 2,Bo,9.50,10.00,"Tuesday, 22 December 2026, 5:37 PM"
Participant 3,Cy,,10.00,-`;
    const done = await exported(course, { gradebook, all: true });
    expect(listIn(done, "To check")).toEqual([
      "Al (1): Moodle will skip this 0, so enter it by hand",
    ]);
    expect(done.steps[1]).toMatch(/report 1 grade as updated. If it is fewer, stop here/);
  });

  test("Moodle's usual maximum of 100 is refused", async () => {
    const gradebook = worksheet([["Al"]], { words: { ...LANGUAGES.English, max: "100.00" } });
    await expect(exportTo(await courseFrom(["Al_1"]), gradebook)).rejects.toThrow(
      "a maximum of 100",
    );
  });
});

describe.each([false, true])("groups, with blind marking %p", (isBlind) => {
  const NOTHING = { status: "No submission", date: "-" };
  const sheetOf = (...groups) =>
    worksheet(
      groups.map((group, i) => [`Member ${i}`, group.group ? group : { group }]),
      { isBlind },
    );

  test("each gets its own mark, by its name in the download", async () => {
    const course = await courseFrom([
      "Team A_7",
      "Ramp;D_6",
      "team 1_5",
      "Équipe 34_4",
      "C_3",
      "C++_2",
      "Default group",
    ]);
    const { grades, listed } = await exportTo(
      course,
      sheetOf("Team A", "Team A", "R&D", "team_1", "Équipe 3/4", "C", "C++", "Default group"),
    );
    expect(grades).toBe("1=10 2=10 3=9.5 4=9 5=8.5 6=8 7=7.5");
    expect(listed("Not exported")).toEqual([expect.stringMatching(/with 7, .* the default group/)]);
  });

  test.each([
    [["C", { group: "C++", ...NOTHING }, { group: "c", ...NOTHING }], "C_2", "1=10", undefined],
    [["team_1", "team 1"], "team 1_1", "", 'the groups "team_1" and "team 1" have one name'],
    [["C", { group: "C", ...NOTHING }], "C_1", "", "two groups may share that name"],
    [["Renamed"], "C_1", "", "no row has this name"],
  ])("%j gives %s the grades %j", async (groups, folder, expected, why) => {
    const { grades, listed } = await exportTo(await courseFrom([folder]), sheetOf(...groups));
    expect([grades, listed("Not exported")]).toEqual([
      expected,
      why ? [expect.stringContaining(why)] : [],
    ]);
  });
});
