import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readWork } from "../../../tools/course/work/current";
import { findSubmissions } from "../../../tools/lms/download/find";
import { within } from "../../marker/solutions";
import { fileOf, folderOf, unixTest, zipOf } from "../../support/helpers";

const three = (text) => ({ "Die.ts": text, "Player.ts": text, "SLGame.ts": text });

/**
 * Describes each submission as "name #id: the text of its Die.ts", with PATH for the path's name. If
 * it has a question, the choices stand in place of the text. `keys` are those of a roster.
 */
async function describeAll(path, keys = []) {
  const { submissions } = await findSubmissions(path, { isStudent: (name) => keys.includes(name) });
  const rows = submissions.map(async (submission) => {
    const { files, roles, doubts } = await readWork(submission);
    const name = submission.name.replace(basename(path, ".zip"), "PATH");
    const id = submission.uploads[0].origin?.id;
    const choices = /differing copies of the work: (.*); keep/.exec(doubts[0])?.[1];
    return `${name}${id ? ` #${id}` : ""}: ${choices ? `${choices}?` : files.get(roles["Die"])}`;
  });
  return (await Promise.all(rows)).sort((a, b) => a.localeCompare(b, "en"));
}

const CLASS = { ...within("bob/src", three("b")), ...within("ann", three("a")) };
const ROSTER = ["ann", "bob", "cy", "di"];

// prettier-ignore
describe.each([
  ["one submission", three("x"), ["PATH: x"]],
  ["one in src", { ...within("src", three("x")), "tests/Die.test.ts": "" }, ["PATH: x"]],
  ["one with a spare copy", { ...three("x"), ...within("v1", three("old")) }, ["PATH: the top folder (.) and v1?"]],
  ["one with the same files twice", { ...three("x\n"), ...within("backup", three("x\r\n")) }, ["PATH: x\n"]],
  ["one in a project", { "package.json": "{}", ...within("snakes", three("x")), "docs/a.txt": "" }, ["PATH: x"]],
  ["a class", { ...CLASS, "cy/essay.pdf": "", "roster.csv": "" }, ["ann: a", "bob: b", "cy: undefined"]],
  ["a class in a wrapper", { ...within("all", CLASS), "__MACOSX/all/._ann": "", ".DS_Store": "" }, ["ann: a", "bob: b"]],
  ["a class of one", within("ann", three("a")), ["ann: a"]],
  ["a class beside a model answer", { ...CLASS, ...three("model") }, ["ann: a", "bob: b"]],
  ["one with a screenshot", { ...three("x"), "Screenshot_20241001_142233_Chrome.png": "", "notes_1_2_a.txt": "" }, ["PATH: x"]],
  ["one with more dice", { ...three("x"), "LoadedDie.ts": "", "FairDie.ts": "" }, ["PATH: x"]],
  ["labs, with no roster", { ...within("lab-A", CLASS), ...within("lab-B", CLASS) }, ["lab-A: ann and bob?", "lab-B: ann and bob?"]],
  ["labs, with a roster", { ...within("lab-A", CLASS), ...within("lab-B/cy", three("c")) }, ["lab-A: ann and bob?", "lab-B: c"], ROSTER],
  ["one student's folder inside another's", { ...within("ann/bob", three("a")), ...within("cy", three("c")) }, ["ann: a", "cy: c"], ROSTER],
  ["a lone student, whose folders have others' names", within("cy", CLASS), ["cy: ann and bob?"], ROSTER],
  ["students with pictures", { ...within("ann/Game1", three("a")), "ann/misc/a.png": "", ...within("bob/mine", three("b")), "bob/images/b.png": "" }, ["ann: a", "bob: b"]],
  ["one student in two downloads", { "A/ann_1_5_Die.ts": "old", "A/bob_2_6_Die.ts": "b", "B/ann_LATE_1_9_Die.ts": "new", "B/cy_3_8_Die.ts": "c" }, ["ann #1: new", "ann #1: old", "bob #2: b", "cy #3: c"]],
  ["students with versions", { ...within("ann/v1", three("1")), ...within("ann/v2", three("2")), ...within("bob/hw3", three("1")), ...within("bob/hw3 final", three("2")) }, ["ann: v1 and v2?", "bob: hw3 and hw3 final?"]],
  ["numbered attempts", { ...within("ada/1", three("1")), ...within("ada/2", three("2")), "ada/settings.json": "{}", ...within("bo/1", three("b")) }, ["ada: 2", "bo: b"]],
  ["one student's numbered attempts", { ...within("ada/1", three("1")), ...within("ada/2/src", three("2")) }, ["ada: 2"]],
  ["numbers that do not run from 1", { ...within("ada/2", three("2")), ...within("ada/3", three("3")), ...within("bo/1", three("1")), ...within("bo/3", three("3")) }, ["ada: 2 and 3?", "bo: 1 and 3?"]],
  ["students called Bin and Final", { ...within("Bin", three("b")), ...within("Final", three("f")), ...within("lab2", three("l")) }, ["Bin: b", "Final: f", "lab2: l"]],
  ["students with a bin", { ...within("ann/mine", three("a")), "ann/bin/Die.js": "", ...within("bob/my work", three("b")), ...within("bob/v2", three("b")) }, ["ann: a", "bob: b"]],
  ["a download for each lab", { "A/ann_1_5_Die.ts": "a", "A/bob_2_6_Die.ts": "b", "B/cy_3_7_Die.ts": "c", "B/cy_3_8_Player.ts": "" }, ["ann #1: a", "bob #2: b", "cy #3: c"]],
  ["a download sorted into folders", { "Ann/ann_1_5_Die.ts": "a", "Ann/ann_1_7_Player.ts": "", "Bob/bob_2_6_Die.ts": "b", "Bob/bob_2_8_Player.ts": "" }, ["ann #1: a", "bob #2: b"]],
  ["a student's own file that is named as Canvas might", { "ann/hw_3_2_final.ts": "", ...CLASS }, ["ann: a", "bob: b"]],
  ["a download and a folder added by hand", { "ann_1_5_Die.ts": "a", "Bob/Die.ts": "b" }, ["ann #1: a", "Bob: b"]],
  ["anonymous Canvas", { "anon_aB3xZ_9001_Die.ts": "a", "LATE_anon_k2M9r_9021_Die.ts": "k", "anon_12345_text.html": "" }, ["anon_12345 #12345: undefined", "anon_aB3xZ #aB3xZ: a", "anon_k2M9r #k2M9r: k"]],
  ["Canvas's odd names", {
    "velcy_106_9051_Die-3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c.ts": "v", "team_1_101_9001_Die.ts": "t", "team_1_101_9002_Player.ts": "", "ada_104_9040_2024_10_01_notes.txt": "",
    "brandtbo_102_text.html": "", "ruizdee_LATE_103_link.html": "",
  }, ["ada #104: undefined", "brandtbo #102: undefined", "ruizdee #103: undefined", "team_1 #101: t", "velcy #106: v"]],
  ["one Canvas team", { "team_1_101_9001_Die.ts": "t", "team_1_101_9002_Player.ts": "" }, ["team_1 #101: t"]],
  ["Blackboard", {
    "Lab_3_20240101_attempt_2024-09-24-21-26-05_Die.ts": "old", "Lab_3_20240101_attempt_2024-09-25-08-00-00_Die.ts": "new", "Lab_3_20240101_attempt_2024-09-24-21-26-05.txt": "",
    "Lab_3_b_ng_attempt_2024-09-24-21-26-05_Die.ts": "b", "Lab_3_cy_attempt_2024-09-24-21-26-05.txt": "",
  }, ["20240101 #20240101: new", "b_ng #b_ng: b", "cy #cy: undefined"]],
  ["Moodle's default group, and a student with one name", { "Default group_assignsubmission_file_Die.ts": "d", ". Lee_9_assignsubmission_file/Die.ts": "l" }, [". Lee #9: l", "Default group: d"]],
  ["Brightspace, flat, with a later file that is not Die.ts", {
    "111-900 - Ada Okafor - 24 September 2024 926 PM - Die.ts": "a", "111-900 - Ada Okafor - 24 September 2024 931 PM - notes.pdf": "",
    "112-900 - Bo - Ng - 3 October 2024 0926 - Die.ts": "new", "112-900 - Bo - Ng - 30 September 2024 2126 - Die.ts": "old", "113-900 - Cy/Die.ts": "c",
  }, ["Ada Okafor #111: a", "Bo - Ng #112: new", "Cy #113: c"]],
  ["Brightspace, with other forms of date", {
    "11-900 - Ada Okafor- 28 September, 2024 926 PM - Die.ts": "old", "11-900 - Ada Okafor- 3 October, 2024 810 AM - Die.ts": "new",
    "12-900 - Bo Ng - Oct 3, 2024/Die.ts": "new", "12-900 - Bo Wu - Sep 28, 2024/Die.ts": "old", "13-900 - Cy - notes 2024 1.txt": "",
    "14-900 - Di - 2 déc. 2024 8 h 10/Die.ts": "new", "14-900 - Di - 28 août 2024 21 h 26/Die.ts": "old",
  }, ["Ada Okafor #11: new", "Bo Ng #12: new", "Cy #13: undefined", "Di #14: new"]],
  ["archives that someone has unpacked", { "ann.rar": "", ...CLASS, "bob.tar.gz": "", "cy.7z": "" }, ["ann: a", "bob: b", "cy: undefined"]],
  ["packages", { ...within("node_modules/p", three("no")), ...CLASS }, ["ann: a", "bob: b"]],
  ["Canvas", {
    "doejane_11_900_Die.ts": "old", "doejane_LATE_11_1000_Die-1.ts": "new", "doejane_11_901_SLGame.ts": "",
    "leeal_12_77_Die.ts": "one", "leeal_13_79_Die.ts": "newer", "leeal_13_78_Die.ts": "older",
  }, ["doejane #11: new", "leeal #12: one", "leeal #13: newer"]],
  ["Moodle", {
    "Zoë O'Neil_501_assignsubmission_file_/Die.ts": "z", "Al Lee_502_assignsubmission_file/src/Die.ts": "a",
    "Bo Ng_503_assignsubmission_file_Die.ts": "b", "Bo Ng_503_assignsubmission_file_Player.ts": "",
  }, ["Al Lee #502: a", "Bo Ng #503: b", "Zoë O'Neil #501: z"]],
  ["Brightspace", {
    "397-25 - Al Lee - Sep 24, 2024 926 PM/Die.ts": "second", "397-25 - Al Lee - Sep 24, 2024 1105 AM/Die.ts": "first",
    "398-25 - Bo Ng - Oct 1, 2024 1201 AM/Die.ts": "late", "398-25 - Bo Ng - Sep 30, 2024 1159 PM/Die.ts": "early", "index.html": "",
  }, ["Al Lee #397: second", "Bo Ng #398: late"]],
])("%s", (_, files, expected, keys = []) => {
  test("in a folder", async () => {
    expect(await describeAll(folderOf(files), keys)).toEqual(expected);
  });

  test("in a zip", async () => {
    expect(await describeAll(fileOf(await zipOf(files), "download.zip"), keys)).toEqual(expected);
  });
});

test("a student's own zip is opened, and a damaged one costs only that student", async () => {
  const files = {
    "ann_1_5_work.zip": await zipOf(within("hw", three("a"))),
    "bob_2_6_work.zip": "not a zip",
  };
  const path = fileOf(await zipOf(files), "download.zip");
  expect(await describeAll(path)).toEqual(["ann #1: a", "bob #2: undefined"]);
  const { unopened } = await readWork((await findSubmissions(path)).submissions[1]);
  expect(unopened).toEqual([expect.stringContaining("skipped work.zip")]);
});

test("a path that leads out of a zip is not used", async () => {
  const path = fileOf(await zipOf({ "Player.ts": "", "../../Die.ts": "out" }), "one.zip");
  const { files, unopened } = await readWork((await findSubmissions(path)).submissions[0]);
  expect([...files.keys()]).toEqual(["Player.ts"]);
  expect(unopened).toEqual(["skipped Die.ts: it has a path that leads out of the zip"]);
});

test("a zip that claims too many bytes or files is refused from its index alone", async () => {
  const big = await zipOf(three("long enough to be packed"));
  big.writeUInt32LE(2 ** 30, big.indexOf("PK\x01\x02") + 24);
  await expect(findSubmissions(fileOf(big, "a.zip"))).rejects.toThrow("over 500 MB");
  const many = await zipOf(three("x"));
  many.writeUInt16LE(60000, many.indexOf("PK\x05\x06") + 10);
  await expect(findSubmissions(fileOf(many, "a.zip"))).rejects.toThrow("holds 60000 files");
});

unixTest("a link, a huge file and a binary file are skipped, with a note", async () => {
  const folder = folderOf({ "Player.ts": " ".repeat(300_000), "SLGame.ts": "PK\x03\x04\0\0" });
  symlinkSync(fileOf("elsewhere"), join(folder, "Die.ts"));
  const { roles, unopened } = await readWork((await findSubmissions(folder)).submissions[0]);
  expect(roles).toEqual({});
  expect(unopened.sort()).toEqual([
    "skipped Die.ts: it is a link or a device, not a regular file",
    "skipped Player.ts: it is over the limit of 200 KB",
    "skipped SLGame.ts: it is a binary file; save it as plain text",
  ]);
});

test("zips are students, inside which more zips are opened; a date is no LMS id", async () => {
  const files = {
    "ada_2024_10_01.zip": await zipOf({ "hw.zip": await zipOf(three("a")) }),
    "bo_1_10_2024.zip": await zipOf(three("b")),
    "lab.zip": await zipOf({
      "cy.zip": await zipOf(three("c")),
      "di.zip": await zipOf(three("d")),
    }),
  };
  expect(await describeAll(folderOf(files), ROSTER)).toEqual([
    "ada_2024_10_01: a",
    "bo_1_10_2024: b",
    "lab: lab.zip/cy.zip and lab.zip/di.zip?",
  ]);
});

test("one folder and two zips are three students", async () => {
  const zips = { "al.zip": await zipOf(three("a")), "yu.zip": await zipOf(three("y")) };
  const path = folderOf({ ...within("jo", three("j")), ...zips });
  expect(await describeAll(path)).toEqual(["al: a", "jo: j", "yu: y"]);
});

test("a folder and a zip beside a model answer are students, as is a section's only one", async () => {
  const plain = {
    ...three("model"),
    ...within("ann", three("a")),
    "bob.zip": await zipOf(three("b")),
  };
  expect(await describeAll(folderOf(plain))).toEqual(["ann: a", "bob: b"]);
  const sections = {
    "A.zip": await zipOf({ "ann_1_5_Die.ts": "a", "bob_2_6_Die.ts": "b" }),
    "B.zip": await zipOf({ "cy_3_7_Die.ts": "c", "cy_3_8_Player.ts": "" }),
  };
  expect(await describeAll(folderOf(sections))).toEqual(["ann #1: a", "bob #2: b", "cy #3: c"]);
});

test.each([
  [{ "a_1_5_repo.url": "" }, false],
  [{ "a_1_5_where.txt": "https://example.invalid/a\n" }, false],
  [{ a_1_5_hw: "" }, false],
  [{ "a_1_5_code.docx": "", a_1_6_README: "" }, true],
  [
    { "a_1_5_Die.ts": "", "a_1_6_Player.ts": "", "a_1_7_SLGame.ts": "", "a_1_8_fixed.rar": "" },
    false,
  ],
  [
    { "a_1_5_Die.ts": "", "a_1_6_Player.ts": "", "a_1_7_SLGame.ts": "", "a_1_4_first.rar": "" },
    true,
  ],
])("whether %j can be given a total is %p", async (files, isMarkable) => {
  const { submissions } = await findSubmissions(folderOf(files));
  expect(await readWork(submissions[0])).toMatchObject({ isMarkable });
});

test("every file that belongs to nobody is named", async () => {
  const files = {
    "all/ann_1_5_Die.ts": "",
    "all/bob_2_6_Die.ts": "",
    "all/Die.ts": "",
    "all/a.pdf": "",
    "list.csv": "",
  };
  const { strays } = await findSubmissions(folderOf(files));
  expect(strays.map(({ path, isWork }) => [path, isWork]).sort()).toEqual([
    ["all/Die.ts", true],
    ["all/a.pdf", false],
    ["list.csv", false],
  ]);
});

test.each([
  [["ann.Die.ts", "ann.Player.ts", "bob.Die.ts"]],
  [["all/1 (ann) Die.ts", "all/2 (bob) Die.ts"]],
  [["Die_ann.ts", "Die_bob.ts", "feedback/a.txt"]],
])("the unknown layout %j is refused, with its names and the layouts that work", async (names) => {
  const found = findSubmissions(folderOf(Object.fromEntries(names.map((name) => [name, ""]))));
  await expect(found).rejects.toThrow(
    /not clear whose.*ann.*bob.*Moodle.*Brightspace.*Blackboard.*Canvas/,
  );
});

test("names in Shift-JIS, whose bytes hold a backslash, stay apart", async () => {
  const zip = (await zipOf({ "AAAA/Die.ts": "1", "BBBB/Die.ts": "2" })).toString("latin1");
  const bytes = Buffer.from(
    zip.replaceAll("AAAA", "\x94\\\x93o").replaceAll("BBBB", "\x94\\\x8c\xa9"),
    "latin1",
  );
  expect((await describeAll(fileOf(bytes, "a.zip"))).map((row) => row.at(-1)).sort()).toEqual([
    "1",
    "2",
  ]);
});

unixTest("a zip's Unicode names are used in place of its question marks", async () => {
  const script = `import struct, sys, zipfile, zlib
with zipfile.ZipFile(sys.argv[1], "w") as z:
  for name in "李明", "王芳":
    item, path = zipfile.ZipInfo("??/Die.ts"), (name + "/Die.ts").encode()
    item.extra = struct.pack("<HHBI", 0x7075, 5 + len(path), 1, zlib.crc32(b"??/Die.ts")) + path
    z.writestr(item, name)`;
  const path = join(folderOf(), "a.zip");
  spawnSync("python3", ["-c", script, path]);
  expect((await describeAll(path)).sort()).toEqual(["李明: 李明", "王芳: 王芳"]);
});

(process.platform === "linux" ? test : test.skip)(
  "folders whose names are not UTF-8 stay apart",
  async () => {
    const folder = folderOf();
    for (const name of ["Jos\xe9", "Jos\xe8"]) {
      mkdirSync(Buffer.from(`${folder}/${name}`, "latin1"));
      writeFileSync(Buffer.from(`${folder}/${name}/Die.ts`, "latin1"), name);
    }
    expect(await describeAll(folder)).toEqual(["José: José", "Josè: Josè"]);
  },
);
