// One upload's files: which are read, which are marked, and the limits.

import { readWork } from "../../../tools/course/work/current";
import { zipEntries } from "../../../tools/lms/download/entries";
import { findSubmissions } from "../../../tools/lms/download/find";
import { within } from "../../marker/solutions";
import { fileOf, folderOf, zipOf } from "../../support/helpers";
import { three } from "../quick";

async function workIn(files) {
  const { submissions } = await findSubmissions(folderOf(files), { single: true });
  return readWork(submissions[0]);
}
const many = (count, nameOf, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), content]));

test("a file may be 200 KB, and a data file that is larger is just left out", async () => {
  const withSize = (name, bytes) => workIn({ ...three(""), [name]: "x".repeat(bytes) });
  expect((await withSize("Die.ts", 204_800)).isMarkable).toBe(true);
  expect((await withSize("Die.ts", 204_801)).isMarkable).toBe(false);
  expect(await withSize("log.txt", 204_801)).toMatchObject({ isMarkable: true, unopened: [] });
});

test("200 files are read, the three among them", async () => {
  const withExtras = (count) => workIn({ ...three(""), ...many(count, (i) => `z${i}.ts`, "") });
  expect((await withExtras(197)).notes).toEqual([]);
  const { files, roles, notes } = await withExtras(198);
  expect([files.size, Object.keys(roles).length, notes]).toEqual([
    200,
    3,
    ["read only 200 of the 201 files"],
  ]);
});

test("20 zips are opened", async () => {
  const zip = await zipOf({ "a.txt": "" });
  const withZips = (count) => workIn({ ...three(""), ...many(count, (i) => `${i}.zip`, zip) });
  expect((await withZips(20)).unopened).toEqual([]);
  expect((await withZips(21)).unopened).toEqual([expect.stringContaining("limit of 20 zips")]);
});

test("a zip may reach its limits, which count all its files together", async () => {
  const half = "x".repeat(2 ** 19);
  const open = async (files, most) =>
    zipEntries(fileOf(await zipOf(files), "a.zip"), { files: most, megabytes: 1 });
  expect(await open({ a: half, b: half }, 2)).toHaveLength(2);
  await expect(open({ a: half, b: half }, 1)).rejects.toThrow("it holds 2 files");
  await expect(open({ a: half, b: `${half}x` }, 2)).rejects.toThrow("over 1 MB");
});

test.each([
  ["is locked with a password", (zip, at) => zip.writeUInt16LE(1, at + 8)],
  ["is a link or a device", (zip, at) => zip.writeUInt16LE(0o120777, at + 40)],
  ["has a path that leads out of the zip", (zip, at) => zip.write("/", at + 46)],
])("a file in a zip that %s is not read", async (reason, spoil) => {
  const zip = await zipOf({ "xDie.ts": "long enough to be packed" });
  spoil(zip, zip.indexOf("PK\x01\x02"));
  const { files, unopened } = await workIn({ "hw.zip": zip });
  expect([files.size, unopened]).toEqual([0, [expect.stringContaining(reason)]]);
});

test("a zip from Windows may part its paths with a backslash", async () => {
  const zip = (await zipOf({ "src/Die.ts": "" })).toString("latin1").replaceAll("src/", "src\\");
  expect((await workIn({ "a.zip": Buffer.from(zip, "latin1") })).roles.Die).toBe(
    "a.zip/src/Die.ts",
  );
});

// prettier-ignore
test.each([
  [{ "a/Die.ts": "1", "z/z/Die.ts": "2" }, "a and z"],
  [{ "Die.ts": "1", "Die-2.ts": "2" }, "Die-2.ts and Die.ts"],
  [{ "Die.ts": "1", "a/Die.ts": "2", "a/SLGame.ts": "" }, "the top folder (.) and a"],
  [{ "src/Die.ts": "1", "old/Die.ts": "2" }, "old and src"],
])("of the differing copies %j, none is marked", async (files, names) => {
  expect(await workIn(files)).toMatchObject({
    isMarkable: false,
    doubts: [`there are differing copies of the work: ${names}; keep only the one that is meant or, if they are different students', give this folder as a path of its own`],
  });
});

test("a copy that is the same, or is still the starter's skeleton, is no rival", async () => {
  const skeleton = '// TODO: say what this file does\nthrow new Error("Write it");';
  const files = { ...three(skeleton), ...within("a", three("1")), ...within("bb", three("1")) };
  expect(await workIn(files)).toMatchObject({
    roles: { Die: "a/Die.ts" },
    isMarkable: true,
    doubts: [],
  });
});

test("one skeleton is unfinished work, and three are a doubt", async () => {
  const skeleton = '// TODO: say what this file does\nthrow new Error("Write it");';
  expect((await workIn({ ...three(""), "Die.ts": skeleton })).doubts).toEqual([]);
  expect((await workIn(three(skeleton))).doubts).toEqual([expect.stringContaining("skeletons")]);
});

test("a link beside whole work is no reason to withhold its mark", async () => {
  expect(await workIn({ ...three(""), "repo.url": "" })).toMatchObject({ unopened: [] });
});
