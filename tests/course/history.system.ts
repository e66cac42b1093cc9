// Random histories of a course, checked against a model of docs/course.md.

import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isDeepStrictEqual as same } from "node:util";
import { readClassList } from "../../tools/course/record/classList";
import { readableWork } from "../../tools/course/record/students";
import { mapFiles } from "../marker/solutions";
import { folderOf } from "../support/helpers";
import { fc } from "../support/properties";
import { courseOf, studentIn } from "./courses";
import { decide, isRoutine, ITEMS, merge, receive, rowOf, standing, workOf } from "./history.model";
import { agree, grade, reply, ruleOn, settle, sheet, workFolder } from "./quick";

workFolder.isWritten = true;

const PEOPLE = [
  { name: "Ada Ng", canvas: "ngada", number: "4101", username: "ng", github: "ada-codes" },
  { name: "Bo Ng", canvas: "ngbo", number: "4102", username: "b_ng", github: "bo-builds" },
  { name: "Cy Diaz", canvas: "diazcy", number: "4103", username: "cdiaz", github: "cy-hacks" },
];
const ROSTER = [
  "name,lms_id,login,username,github",
  ...PEOPLE.map(
    ({ name, number, canvas, username, github }) =>
      `${name},${number},${canvas},${username},${github}`,
  ),
].join("\n");
const MAXIMA = { die: 1, player: 2, game: 2, methods: 2, turn: 2, docs: 1 };
const FILES = ["Die.ts", "Player.ts", "SLGame.ts"];

/** The name in a download of a file from a person's nth attempt. */
const NAMING = {
  Canvas: ({ canvas, number }, n, file) =>
    `${canvas}_${number}_${number}${n}${FILES.indexOf(file) + 1}_${file}`,
  Brightspace: ({ name, number }, n, file) =>
    `${number}-77 - ${name} - ${["Feb 27", "Mar 2", "Mar 11", "Apr 1"][n]}, 2026 1130 AM/${file}`,
  Blackboard: ({ username }, n, file) =>
    `A3_${username}_attempt_2026-03-0${n + 1}-11-30-00${file ? `_${file}` : ".txt"}`,
  Moodle: ({ name, number }, n, file) => `${name}_${number}_assignsubmission_file/${file}`,
};
const lmsId = (system, person) => (system === "Blackboard" ? person.username : person.number);

/** An attempt with no files is an archive that cannot be opened. */
function downloadOf({ system, attempts }, picks) {
  const files = picks.flatMap(([who, n]) => {
    const sent = Object.entries(attempts[who][n] ?? { "work.zip": `not a zip ${n}` });
    if (system === "Blackboard") sent.push(["", `Name: A B (${PEOPLE[who].username})`]);
    return sent.map(([file, text]) => [NAMING[system](PEOPLE[who], n, file), text, n]);
  });
  const folder = folderOf(Object.fromEntries(files));
  // Moodle's files have the time at which they were handed in.
  for (const [path, , n] of files) utimesSync(join(folder, path), 0, new Date(2026, 2, n + 1));
  return folder;
}

function uploadOf({ attempts }, [who, n], arrived) {
  return { id: `attempt ${n}`, rank: n, files: attempts[who][n], arrived };
}

// The generators.

const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const sometimes = (arbitrary, times = 3) =>
  weighted([times, fc.constant(undefined)], [1, arbitrary]);
const record = (model) => fc.record(model, { noNullPrototype: true });
/** No two files have the same text, as a decision's fingerprint of the code leaves out their names. */
const textOf = (name, ...faults) =>
  fc.constantFrom("one", "two", "three", ...faults).map((text) => `// ${name} ${text}`);
const whole = record({
  "Die.ts": textOf("D", "die.even", "die.range"),
  "Player.ts": textOf("P", "player.even"),
  "SLGame.ts": textOf("G", "turn.move", "turn.ownMove", "turn.plays", "game.winner"),
});
const partial = fc
  .tuple(whole, fc.subarray(FILES, { minLength: 1, maxLength: 2 }))
  .map(([files, names]) => Object.fromEntries(names.map((name) => [name, files[name]])));
const files = weighted([3, whole], [2, partial]);
const listOf = (arbitrary, minLength, maxLength = minLength) =>
  fc.array(arbitrary, { minLength, maxLength, size: "max" });
const attempts = listOf(listOf(weighted([9, files], [1, fc.constant(null)]), 4), PEOPLE.length);
const who = fc.constantFrom(0, 0, 1, 1, 2);
const picks = fc.uniqueArray(fc.tuple(who, fc.nat(3)), {
  minLength: 1,
  maxLength: 4,
  selector: String,
});
const changes = record({
  marks: fc.oneof(
    fc.constant({}),
    fc.dictionary(fc.constantFrom(...ITEMS), fc.constantFrom(0, 0.5, 1), {
      maxKeys: 2,
      noNullPrototype: true,
    }),
    fc.constantFrom(
      { die: 0 },
      { die: 1, player: 1, game: 1 },
      Object.fromEntries(ITEMS.map((item) => [item, 1])),
    ),
  ),
  adjust: sometimes(fc.constantFrom(-20, -1, 0, 0.5, 20)),
  comment: sometimes(fc.constantFrom("Good", "See me, please", "")),
  reopen: sometimes(fc.constant(true), 6),
  keep: sometimes(fc.constantFrom(1, 2), 1),
});
const event = (kind, fields = {}) => record({ kind: fc.constant(kind), ...fields });
const decision = event("decision", { who, changes });
const policy = event("policy", { partialCredit: fc.boolean(), ownMove: fc.boolean() });
const step = weighted(
  [4, event("download", { picks })],
  [1, event("oldDownload", { which: fc.nat(5) })],
  [3, event("mail", { who, files, spelling: fc.nat(4) })],
  [8, decision],
  [
    2,
    event("settings", {
      marks: fc.constantFrom(
        {},
        {},
        { die: 3 },
        { turn: 4 },
        { docs: 0 },
        { player: 0 },
        { methods: 0, turn: 0, docs: 0 },
        { methods: 0, turn: 0, docs: 0, game: 3 },
      ),
      gate: fc.boolean(),
      partialCredit: fc.boolean(),
      ownMove: fc.boolean(),
      isGraded: fc.boolean(),
    }),
  ],
  [1, event("remove", { who, name: fc.constantFrom("result.json", "work") })],
  [1, event("roster")],
  [1, event("regrade")],
  [2, event("agree")],
);
const apart = listOf(fc.tuple(fc.nat(1), weighted([2, step], [1, decision])), 2, 6);
/** Both assistants decide on one student, and then someone may decide again. */
const dispute = fc.tuple(who, listOf(changes, 2, 3)).map(([who, all]) => {
  const [ours, theirs, ...after] = all.map((changes) => ({ kind: "decision", who, changes }));
  return [{ kind: "assistants", apart: [ours, theirs].map((one, side) => [side, one]) }, ...after];
});
/** A ruling is on one of the checks that a student fails. With no mark, it is withdrawn. */
const ruling = event("ruling", {
  who,
  which: fc.nat(2),
  mark: fc.constantFrom(0, 0.5, 1, 1, undefined),
});
/** Everyone is settled, and then something changes under them. */
const afterSettling = listOf(weighted([2, ruling], [1, policy]), 1, 3).map((events) => [
  ...[0, 1, 2].map((who) => ({ kind: "decision", who, changes: { marks: {} } })),
  ...events,
]);
const histories = record({
  system: fc.constantFrom(...Object.keys(NAMING)),
  hasRoster: fc.boolean(),
  attempts,
  first: picks,
  events: listOf(
    weighted(
      [8, step],
      [2, ruling],
      [2, afterSettling],
      [1, event("assistants", { apart })],
      [1, dispute],
    ),
    1,
    12,
  ).map((events) => events.flat()),
});

// A copy is a course's folder with what the model knows of it. `results` has, for each student, what
// their result.json was made from: nothing if there is none, and several things if it was merged.

const counts = {};
const count = (what) => (counts[what] = (counts[what] ?? 0) + 1);
const tick = () => (jest.setSystemTime(Date.now() + 60_000), Date.now());
const present = (copy) => [...PEOPLE.keys()].filter((who) => copy.students[who].uploads.length);
const inputOf = ({ students, settings }, who) => ({
  uploads: students[who].uploads,
  work: workOf(students[who]),
  settings,
});
const rulesOf = ({ settings, rulings }) => ({ ...settings, rulings });
const isOutOfDate = (copy, who) =>
  !copy.results[who].some(
    ({ work, settings }) => same(work, workOf(copy.students[who])) && same(settings, copy.settings),
  );
/** The docs do not say whether a merged result stands, or one made before an upload that changed nothing. */
const isUpToDate = (copy, who) => same(copy.results[who], [inputOf(copy, who)]);

const isInLms = (copy, who) => copy.students[who].uploads.some(({ isPlain }) => !isPlain);
const plainName = ({ system }, who) =>
  PEOPLE[who][{ Canvas: "canvas", Blackboard: "username" }[system] ?? "name"];
const nameOf = (copy, who) =>
  isInLms(copy, who) ? lmsId(copy.system, PEOPLE[who]) : plainName(copy, who);

/** Mail that differs from the LMS's work is a question. The model's person always chooses the latest. */
async function chooseLatest(copy) {
  for (const who of present(copy)) {
    const name = nameOf(copy, who);
    const { question } = readableWork(readClassList(copy.folder).index.student(name));
    if (!question) continue;
    expect(copy.students[who].uploads.some(({ isPlain }) => isPlain)).toBe(true);
    await reply(copy.folder, name, { work: question.choices.at(-1) });
  }
}

async function mark(copy, ...downloads) {
  await grade(copy.folder, ...downloads);
  await chooseLatest(copy);
  for (const who of present(copy)) copy.results[who] = [inputOf(copy, who)];
}

/** The model takes the course's word for which uploads are in doubt. */
function noteDoubts(copy, among = present(copy)) {
  for (const who of among) {
    const { notes } = studentIn(copy.folder, nameOf(copy, who)).result;
    copy.students[who] = {
      ...copy.students[who],
      hasDoubt: notes.some(({ kind }) => kind === "doubt"),
    };
  }
}

const writeSettings = ({ folder, settings }) =>
  writeFileSync(join(folder, "assignment.json"), JSON.stringify({ format: 1, ...settings }));

const filesIn = (folder) =>
  new Map(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(folder, path), readFileSync(path, "utf8")]),
  );

/** The side that changed, or `both` of them if both did. */
function threeWay(base, ours, theirs, both) {
  if (same(theirs, base) || same(theirs, ours)) return ours;
  return same(ours, base) ? theirs : both;
}

/** The union of two folders' files, with a result.json that both changed joined as git joins it. */
function unionOf(base, ours, theirs) {
  const union = Object.fromEntries([...theirs, ...ours]);
  for (const [path, text] of theirs) {
    if (!ours.has(path)) continue;
    const both = path.endsWith("result.json") ? ours.get(path) + text : ours.get(path);
    union[path] = threeWay(base.get(path), ours.get(path), text, both);
  }
  return folderOf(union);
}

/**
 * Whether clashing decisions come to the same marks. The model compares what was decided instead. The
 * docs allow either reading of "all that they differ in", so only cases where both agree are tried.
 */
function showTheSame(student, settings, { marks, adjust, comment }) {
  const [first, ...others] = standing(student).map((decision) => {
    const row = rowOf({ ...student, decisions: [decision] }, settings, true);
    return [
      ITEMS.map((item) => marks[item] ?? row[item]),
      adjust ?? decision.adjust,
      comment ?? decision.comment,
    ];
  });
  return others.every((other) => same(other, first));
}

const EVENTS = {
  async download(copy, { picks: all }) {
    // A download from Canvas or Moodle holds one attempt of each student's.
    const isFirst = ([who], at) => all.findIndex(([other]) => other === who) === at;
    const picks = ["Canvas", "Moodle"].includes(copy.system) ? all.filter(isFirst) : all;
    for (const pick of picks)
      copy.students[pick[0]] = receive(copy.students[pick[0]], uploadOf(copy, pick, Date.now()));
    copy.downloads.push(picks);
    await mark(copy, downloadOf(copy, picks));
  },

  oldDownload: (copy, { which }) =>
    EVENTS.download(copy, { picks: copy.downloads[which % copy.downloads.length] }),

  async mail(copy, { who, files: texts, spelling }) {
    // Files that come again after they were replaced are a question, which questions.test.ts covers.
    const files = mapFiles(texts, (name, text) => [name, `${text} ${Date.now()}`]);
    const names = [plainName(copy, who), plainName(copy, who).toUpperCase()];
    if (copy.hasRoster || isInLms(copy, who)) names.push(lmsId(copy.system, PEOPLE[who]));
    if (copy.hasRoster) names.push(PEOPLE[who].name, PEOPLE[who].github);
    const name = names[spelling % names.length];
    const upload = { id: Date.now(), arrived: Date.now(), isPlain: true, files };
    copy.students[who] = receive(copy.students[who], upload);
    await mark(
      copy,
      Object.fromEntries(Object.keys(files).map((file) => [`${name}/${file}`, files[file]])),
    );
  },

  async decision(copy, { who, changes }) {
    if (!present(copy).includes(who)) return;
    if (!isUpToDate(copy, who)) {
      await expectStaleRefused(copy);
      await mark(copy);
    }
    const student = copy.students[who];
    const isClash = standing(student).length > 1;
    const marks = Object.entries(changes.marks).filter(([item]) => copy.settings.marks[item]);
    const asked = {
      ...changes,
      marks: Object.fromEntries(marks),
      keep: isClash ? changes.keep : undefined,
    };
    const next = decide(student, rulesOf(copy), asked, Date.now());
    if (isClash && !asked.keep && showTheSame(student, rulesOf(copy), asked) !== !!next) return;
    const refusal = await settle(copy.folder, nameOf(copy, who), asked).then(() => "", String);
    expect(refusal).toMatch(next ? /^$/ : /clash|decisions|could not mark/);
    if (isClash) count(`a clash ${next ? (asked.keep ? "kept" : "named") : "left"}`);
    if (next && !asked.reopen && !next.decisions.at(-1).settles) count("a gate opened");
    copy.students[who] = next ?? student;
  },

  async agree(copy) {
    await mark(copy);
    noteDoubts(copy);
    const routine = present(copy).filter((who) => isRoutine(copy.students[who], rulesOf(copy)));
    expect(await agree(copy.folder)).toBe(routine.length);
    for (const who of routine) {
      count(copy.students[who].decisions.length > 0 ? "agreed again" : "agreed");
      copy.students[who] = decide(copy.students[who], rulesOf(copy), { marks: {} }, Date.now());
    }
  },

  policy: (copy, policies) =>
    EVENTS.settings(copy, { ...copy.settings, ...policies, isGraded: true }),

  async ruling(copy, { who, which, mark }) {
    const failed =
      JSON.stringify(workOf(copy.students[who])).match(/(die|player|game|turn)\.\w+/g) ?? [];
    const check = failed[which % failed.length];
    const max = check && copy.settings.marks[check.split(".")[0]];
    if (!max) return;
    await ruleOn(
      copy.folder,
      check,
      mark === undefined ? { comment: "", isWithdrawn: true } : { mark },
    );
    copy.rulings = { ...copy.rulings, [check]: { mark, max } };
  },

  async settings(copy, { marks, gate, partialCredit, ownMove, isGraded }) {
    copy.settings = { marks: { ...MAXIMA, ...marks }, gate, partialCredit, ownMove };
    writeSettings(copy);
    if (isGraded) await mark(copy);
  },

  remove(copy, { who, name }) {
    if (!isUpToDate(copy, who)) return;
    for (const folder of studentIn(copy.folder, nameOf(copy, who)).folders)
      rmSync(join(copy.folder, "students", folder.name, name), { recursive: true, force: true });
    if (name === "result.json") copy.results[who] = [];
  },

  async roster(copy) {
    copy.hasRoster = true;
    writeFileSync(join(copy.folder, "roster.csv"), ROSTER);
  },

  regrade: (copy) => mark(copy),

  async assistants(copy, { apart }) {
    const base = filesIn(copy.folder);
    const [ours, theirs] = [copy.folder, folderOf(Object.fromEntries(base))].map((folder) => ({
      ...copy,
      folder,
      students: [...copy.students],
      results: [...copy.results],
    }));
    for (const [side, event] of apart) await happen(side ? theirs : ours, event);
    copy.folder = unionOf(base, filesIn(ours.folder), filesIn(theirs.folder));
    copy.hasRoster = ours.hasRoster || theirs.hasRoster;
    copy.settings = threeWay(copy.settings, ours.settings, theirs.settings, ours.settings);
    writeSettings(copy);
    copy.students = ours.students.map((student, who) => merge(student, theirs.students[who]));
    copy.results = ours.results.map((mine, who) =>
      same(mine, theirs.results[who]) ? mine : [...mine, ...theirs.results[who]],
    );
  },
};

/** The docs do not say what stands if a file is missing and an earlier archive could not be opened. */
function mayBeInArchive(student) {
  const work = workOf(student);
  return (
    student.uploads.some(({ files }) => !files) &&
    !work.unopened &&
    FILES.some((file) => !work[file])
  );
}

async function happen(copy, event) {
  tick();
  await EVENTS[event.kind](copy, event);
  fc.pre(!copy.students.some(mayBeInArchive));
}

/** The rows of marks.csv in the order of PEOPLE, without their names and empty cells. */
async function rowsOf(folder, options = {}) {
  const rows = (await sheet(folder, options)).map(({ id, lms_id, ...cells }) => ({
    who: PEOPLE.findIndex((person) =>
      [person.name, person.canvas, person.number, person.username, person.github].some(
        (name) => name.toLowerCase() === (lms_id || id).toLowerCase(),
      ),
    ),
    ...filled({ ...cells, name: "" }),
  }));
  return rows.sort((a, b) => a.who - b.who);
}

const filled = (cells) =>
  Object.fromEntries(
    Object.entries(cells)
      .map(([heading, cell]) => [heading, `${cell}`])
      .filter(([, cell]) => cell),
  );

/** The docs do not say what accepting suggestions gives for work that cannot be opened. */
const isMarkedUnopened = (student) => workOf(student).unopened && student.decisions.length;

async function expectRows(copy, among = present(copy)) {
  noteDoubts(copy, among);
  for (const acceptSuggestions of [false, true]) {
    const whom = among.filter(
      (who) => !(acceptSuggestions && isMarkedUnopened(copy.students[who])),
    );
    const rows = await rowsOf(copy.folder, { acceptSuggestions });
    expect(rows.map(({ who }) => who)).toEqual(present(copy));
    const expected = whom.map((who) => ({
      who,
      ...filled(rowOf(copy.students[who], rulesOf(copy), acceptSuggestions)),
    }));
    expect(rows.filter(({ who }) => whom.includes(who))).toEqual(expected);
    for (const { state } of expected) count(state);
  }
}

/** Every exported mark is one that a person saw, or follows from a ruling that has changed since. */
async function expectOnlySeenMarks(copy) {
  for (const { who, state, total, ...cells } of await rowsOf(copy.folder)) {
    const [decision] = standing(copy.students[who]);
    const seen = [decision?.work, decision?.saw.marks];
    if (state === "changed" && same(seen, [workOf(copy.students[who]), copy.settings.marks]))
      count("a changed mark");
    if (total === undefined) continue;
    if (!decision) {
      expect([state, copy.settings.marks]).toMatchObject([
        "final",
        { methods: 0, turn: 0, docs: 0 },
      ]);
      continue;
    }
    expect(decision.work).toEqual(workOf(copy.students[who]));
    const isRuledSince = (item) =>
      Object.keys(copy.rulings).some(
        (check) =>
          check.startsWith(`${item}.`) &&
          JSON.stringify(decision.work).includes(check) &&
          copy.rulings[check] !== decision.saw.rulings[check],
      );
    const isClosedByRuling = ["die", "player", "game"].some(
      (item) => cells[item] === "0" && isRuledSince(item),
    );
    for (const [item, mark] of Object.entries(decision.stood)) {
      if (cells[item] === `${mark}`) continue;
      expect(isRuledSince(item) || (isClosedByRuling && cells[item] === "0")).toBe(true);
      count("a ruled mark");
    }
  }
}

async function expectStaleRefused(copy) {
  for (const who of present(copy).filter((who) => isOutOfDate(copy, who))) {
    await expect(settle(copy.folder, nameOf(copy, who))).rejects.toThrow(/snakes grade --course/);
    const rows = await rowsOf(copy.folder, { acceptSuggestions: true });
    expect(rows).toContainEqual({ who, state: "out of date" });
    count("out of date");
  }
}

// Only the date is faked, so that work reaches two copies of a course in a known order.
beforeEach(() =>
  jest.useFakeTimers({
    now: Date.UTC(2026, 4, 1),
    doNotFake: [
      "hrtime",
      "nextTick",
      "performance",
      "queueMicrotask",
      "setImmediate",
      "clearImmediate",
      "setInterval",
      "clearInterval",
      "setTimeout",
      "clearTimeout",
    ],
  }),
);
afterEach(() => jest.useRealTimers());

test("any history gives the marks and states that the docs describe", async () => {
  const property = fc.asyncProperty(histories, async ({ first, events, ...history }) => {
    const copy = {
      ...history,
      folder: courseOf({}, history.hasRoster ? { "roster.csv": ROSTER } : {}),
      settings: { marks: MAXIMA, gate: true, partialCredit: false, ownMove: false },
      rulings: {},
      students: PEOPLE.map(() => ({ uploads: [], decisions: [] })),
      results: PEOPLE.map(() => []),
      downloads: [],
    };
    await happen(copy, { kind: "download", picks: first });
    for (const event of events) await happen(copy, event);

    await expectStaleRefused(copy);
    await expectRows(
      copy,
      present(copy).filter((who) => isUpToDate(copy, who)),
    );
    await happen(copy, { kind: "regrade" });
    await expectRows(copy);
    await expectOnlySeenMarks(copy);
  });
  await fc.assert(property, { numRuns: 150 });
  const states = ["to do", "settled", "changed", "clash", "final", "not marked", "out of date"];
  const turns = [
    "a gate opened",
    "a clash kept",
    "a clash named",
    "a clash left",
    "agreed",
    "agreed again",
    "a ruled mark",
    "a changed mark",
  ];
  expect([...states, ...turns].filter((what) => !counts[what])).toEqual([]);
});

/** In one Canvas download, the archive and the later files count as one upload, which is not marked. */
const hasPartAfterArchive = ({ uploads }) =>
  uploads.some(
    ({ files }, at) =>
      !files &&
      uploads
        .slice(at + 1)
        .some((later) => later.files && FILES.some((file) => !later.files[file])),
  );

test("uploads that the LMS orders give the same marks in any order and grouping", async () => {
  const all = PEOPLE.flatMap((_, who) => [0, 1, 2, 3].map((n) => [who, n]));
  const cases = fc.subarray(all, { minLength: 2, maxLength: 7 }).chain((picks) =>
    record({
      system: fc.constantFrom("Canvas", "Brightspace", "Blackboard"),
      attempts,
      picks: fc.constant(picks),
      ways: listOf(listOf(fc.nat(4), picks.length), 2),
    }),
  );
  const property = fc.asyncProperty(cases, async ({ picks, ways, ...lms }) => {
    const students = PEOPLE.map((_, who) => ({
      uploads: picks.filter(([one]) => one === who).map((pick) => uploadOf(lms, pick, 0)),
      decisions: [],
    }));
    fc.pre(!students.some(lms.system === "Canvas" ? hasPartAfterArchive : mayBeInArchive));
    // A way gives each upload the number of the download that it is in.
    for (const way of [picks.map(() => 0), ...ways]) {
      const folder = courseOf();
      for (const download of [...new Set(way)].sort()) {
        tick();
        await grade(
          folder,
          downloadOf(
            lms,
            picks.filter((_, at) => way[at] === download),
          ),
        );
      }
      await expectRows({
        ...lms,
        folder,
        students,
        settings: { marks: MAXIMA, gate: true },
        rulings: {},
      });
    }
  });
  await fc.assert(property, { numRuns: 25 });
});
