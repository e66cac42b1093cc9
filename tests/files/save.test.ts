import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import stubborn from "stubborn-fs";
import { withLock } from "../../tools/files/lock";
import { save, saveAllNew, saveFolder, saveWithBackup } from "../../tools/files/save";
import { remove, removeLostTempFiles } from "../../tools/files/tempFiles";
import { folderOf, unixTest } from "../support/helpers";

const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );

test("each different text that a file has held is kept under a name of its own", () => {
  const folder = folderOf({ a: "" });
  const backups = ["1", "1", "2", "3", "4"].map((text) => saveWithBackup(join(folder, "a"), text));
  expect(backups.map(Boolean)).toEqual([false, false, true, true, true]);
  expect(contentsOf(folder)).toEqual({ a: "4", "a.bak": "1", "a.2.bak": "2", "a.3.bak": "3" });
});

test.each([
  ["b", "b: it already exists, so nothing was written"],
  ["b/c/d", "b: it is a file, where a folder is needed"],
])("if %s cannot be made, no new file is written", (path, message) => {
  const folder = folderOf({ b: "mine" });
  const files = new Map(Object.entries({ a: "new", [path]: "new" }));
  expect(() => saveAllNew(folder, files)).toThrow(message);
  expect(contentsOf(folder)).toEqual({ b: "mine" });
});

unixTest("a link and a file's permissions outlast a save, and a broken link is not new", () => {
  const folder = folderOf({ real: "old" });
  chmodSync(join(folder, "real"), 0o600);
  symlinkSync("real", join(folder, "link"));
  save(join(folder, "link"), "new");
  expect(contentsOf(folder)).toEqual({ link: "new", real: "new" });
  expect(statSync(join(folder, "real")).mode & 0o777).toBe(0o600);
  symlinkSync("gone", join(folder, "broken"));
  expect(() => saveAllNew(folder, new Map([["broken", ""]]))).toThrow("already exists");
});

test.each([
  ["EBUSY", "a: it is read-only, or another program has it open"],
  ["EPERM", "a: it is read-only, or another program has it open"],
  ["ENOSPC", "the system's words"],
])("a save that meets %s leaves the old file and nothing else", (code, message) => {
  const folder = folderOf({ a: "old" });
  jest.spyOn(stubborn.retry, "renameSync").mockReturnValue(() => {
    throw Object.assign(new Error("the system's words"), { code });
  });
  expect(() => save(join(folder, "a"), "new")).toThrow(message);
  expect(contentsOf(folder)).toEqual({ a: "old" });
});

test("a folder is replaced whole", () => {
  const parent = folderOf({ "work/old": "" });
  saveFolder(join(parent, "work"), new Map([["new", "text"]]));
  expect([readdirSync(parent), contentsOf(join(parent, "work"))]).toEqual([
    ["work"],
    { new: "text" },
  ]);
});

test("only the hidden temporary files of a process that has ended are removed", () => {
  const ended = 2 ** 22 + 1; // Above the highest id that Linux gives out.
  const kept = [`.a.${process.pid}.tmp`, `.a.${ended}.tmp.bak`, `a.b.${ended}.tmp`];
  const folder = folderOf(Object.fromEntries([...kept, `.a.${ended}.tmp`].map((one) => [one, ""])));
  removeLostTempFiles(folder);
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
});

test("a lock waits for another process's, says so once, and is given up after an error", async () => {
  const [other, unrelated] = ["lock", "locker"].map((name) => `.${name}.x.${process.ppid}.tmp`);
  const folder = folderOf({ [other]: "", [unrelated]: "" });
  const events = [];
  const work = () => {
    events.push("worked");
    throw new Error("failed");
  };
  const onWait = (file) => {
    events.push(file);
    remove(file);
  };
  await expect(withLock(join(folder, "lock"), work, onWait)).rejects.toThrow("failed");
  expect([events, readdirSync(folder)]).toEqual([[join(folder, other), "worked"], [unrelated]]);
});
