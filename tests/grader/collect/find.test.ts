import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { findSubmissions } from "../../../tools/grader/collect/find";
import { readSources } from "../../../tools/grader/collect/sources";
import { fileOf, folderOf, unixTest, zipOf } from "../../helpers";
import { within } from "../solutions";

const three = (text) => ({ "Die.ts": text, "Player.ts": text, "SLGame.ts": text });

/** Describes each submission as "id lmsId: the text of its Die.ts", with PATH for the path's name. */
async function describeAll(path) {
  const { submissions } = await findSubmissions(path);
  return Promise.all(
    submissions.map(async (submission) => {
      const { files, roles } = await readSources(submission);
      const id = submission.id.replace(basename(path, ".zip"), "PATH");
      return `${id}${submission.lmsId ? ` #${submission.lmsId}` : ""}: ${files.get(roles["Die"])}`;
    }),
  );
}

const CLASS = { ...within("bob/src", three("b")), ...within("ann", three("a")) };

// prettier-ignore
describe.each([
  ["one submission", three("x"), ["PATH: x"]],
  ["one in src", { ...within("src", three("x")), "tests/Die.test.ts": "" }, ["PATH: x"]],
  ["one with a spare copy", { ...three("x"), ...within("v1", three("old")) }, ["PATH: x"]],
  ["one in a project", { "package.json": "{}", ...within("snakes", three("x")), "docs/a.txt": "" }, ["PATH: x"]],
  ["a class", { ...CLASS, "cy/essay.pdf": "", "roster.csv": "" }, ["ann: a", "bob: b", "cy: undefined"]],
  ["a class in a wrapper", { ...within("all", CLASS), "__MACOSX/all/._ann": "", ".DS_Store": "" }, ["ann: a", "bob: b"]],
  ["a class of one", within("ann", three("a")), ["ann: a"]],
  ["a class beside a model answer", { ...CLASS, ...three("model") }, ["ann: a", "bob: b"]],
  ["packages", { ...within("node_modules/p", three("no")), ...CLASS }, ["ann: a", "bob: b"]],
  ["Canvas", {
    "doejane_11_900_Die.ts": "old", "doejane_LATE_11_1000_Die-1.ts": "new", "doejane_11_901_SLGame.ts": "",
    "leeal_12_77_Die.ts": "one", "leeal_13_79_Die.ts": "newer", "leeal_13_78_Die.ts": "older",
  }, ["doejane #11: new", "leeal (12) #12: one", "leeal (13) #13: newer"]],
  ["Moodle", {
    "Zoë O'Neil_501_assignsubmission_file_/Die.ts": "z", "Al Lee_502_assignsubmission_file/src/Die.ts": "a",
    "Bo Ng_503_assignsubmission_file_Die.ts": "b", "Bo Ng_503_assignsubmission_file_Player.ts": "",
  }, ["Al Lee #502: a", "Bo Ng #503: b", "Zoë O'Neil #501: z"]],
  ["Brightspace", {
    "397-25 - Al Lee - Sep 24, 2024 926 PM/Die.ts": "second", "397-25 - Al Lee - Sep 24, 2024 1105 AM/Die.ts": "first",
    "398-25 - Bo Ng - Oct 1, 2024 1201 AM/Die.ts": "late", "398-25 - Bo Ng - Sep 30, 2024 1159 PM/Die.ts": "early", "index.html": "",
  }, ["Al Lee #397: second", "Bo Ng #398: late"]],
])("%s", (_, files, expected) => {
  test("in a folder", async () => {
    expect(await describeAll(folderOf(files))).toEqual(expected);
  });

  test("in a zip", async () => {
    expect(await describeAll(fileOf(await zipOf(files), "download.zip"))).toEqual(expected);
  });
});

test("a student's own zip is opened, and a damaged one costs only that student", async () => {
  const files = {
    "ann_1_5_work.zip": await zipOf(within("hw", three("a"))),
    "bob_2_6_work.zip": "not a zip",
  };
  const path = fileOf(await zipOf(files), "download.zip");
  expect(await describeAll(path)).toEqual(["ann #1: a", "bob #2: undefined"]);
  const { notes } = await readSources((await findSubmissions(path)).submissions[1]);
  expect(notes).toEqual([expect.stringContaining("passed over work.zip")]);
});

test("a path that leads out of a zip is not used", async () => {
  const path = fileOf(await zipOf({ "Player.ts": "", "../../Die.ts": "out" }), "one.zip");
  const { files, notes } = await readSources((await findSubmissions(path)).submissions[0]);
  expect([...files.keys()]).toEqual(["Player.ts"]);
  expect(notes).toEqual(["passed over Die.ts: it has a path that leads out of the zip"]);
});

test("a zip that claims too many bytes or files is refused from its index alone", async () => {
  const big = await zipOf(three("x"));
  big.writeUInt32LE(2 ** 30, big.indexOf("PK\x01\x02") + 24);
  await expect(findSubmissions(fileOf(big, "a.zip"))).rejects.toThrow("over 500 MB");
  const many = await zipOf(three("x"));
  many.writeUInt16LE(60000, many.indexOf("PK\x05\x06") + 10);
  await expect(findSubmissions(fileOf(many, "a.zip"))).rejects.toThrow("holds 60000 files");
});

unixTest("a link, a huge file and a binary file are passed over, with a note", async () => {
  const folder = folderOf({ "Player.ts": " ".repeat(300_000), "SLGame.ts": "PK\x03\x04\0\0" });
  symlinkSync(fileOf("elsewhere"), join(folder, "Die.ts"));
  const { roles, notes } = await readSources((await findSubmissions(folder)).submissions[0]);
  expect(roles).toEqual({});
  expect(notes.sort()).toEqual([
    "passed over Die.ts: it is a link or a device, not a regular file",
    "passed over Player.ts: it is over the limit of 200 KB",
    "passed over SLGame.ts: it is a binary file; save it as plain text",
  ]);
});

test("work that belongs to nobody is reported", async () => {
  const { strays } = await findSubmissions(folderOf({ ...CLASS, "cy.rar": "" }));
  expect(strays).toEqual([expect.stringContaining("cy.rar was not marked")]);
});
