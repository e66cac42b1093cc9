import fs, {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { withLock } from "../../tools/files/lock";
import { remove, save, saveAllNew, saveWithBackup } from "../../tools/files/save";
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
])("a save that meets %s part of the way leaves the old file", (code, message) => {
  const folder = folderOf({ a: "old" });
  jest.spyOn(fs, "writeFileSync").mockImplementation((path) => {
    fs.writeSync(fs.openSync(path, "w"), "n");
    throw Object.assign(new Error("the system's words"), { code });
  });
  expect(() => save(join(folder, "a"), "new")).toThrow(message);
  expect(readFileSync(join(folder, "a"), "utf8")).toBe("old");
});

test("a lock waits for another process's, says so once, and is given up after an error", async () => {
  const lock = join(folderOf(), "lock");
  mkdirSync(lock);
  const events = [];
  const work = () => {
    events.push("worked");
    throw new Error("failed");
  };
  const onWait = () => {
    events.push("waited");
    remove(lock);
  };
  await expect(withLock(lock, work, onWait)).rejects.toThrow("failed");
  expect([events, fs.existsSync(lock)]).toEqual([["waited", "worked"], false]);
});

test("the lock of a process that was killed lapses", async () => {
  const lock = join(folderOf(), "lock");
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(await withLock(lock, () => "worked")).toBe("worked");
});
