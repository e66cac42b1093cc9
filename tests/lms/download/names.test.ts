import { isArchive, sharedPrefix } from "../../../tools/lms/download/names";
import { isSource, roleOf } from "../../../tools/marker/sources";

const names = { isArchive, isSource, roleOf };

// prettier-ignore
test.each([
  ["roleOf", "Die.ts|a/die.TS|Die-1.ts|Die (2).ts|Die copy 2.ts|Die - Copy.ts|Die.ts.txt|sl_game.ts", "Die.js|Die.d.ts|Die.txt|Die2.ts|Die.test.ts|Die.tsx|Die/a.ts"],
  ["isSource", "a.ts|a.ts.txt", "a.d.ts|a.ts.bak|ats"],
  ["isArchive", "a.ZIP|a.rar|a.7z|a.tar|a.tar.gz|a.tgz|a.bz2|a.xz", "a.zip.txt|zip|a.jar"],
])("%s", (name, yes, no) => {
  const all = `${yes}|${no}`.split("|");
  expect(all.filter((one) => names[name](one)).join("|")).toBe(yes);
});

test.each([
  ["hw3-ada|hw3-bo", "hw3-"],
  ["snakes-and-ladders-ada|snakes-and-ladders-bo|snakes-and-ladders-cy", "snakes-and-ladders-"],
  ["hw3-ada|hw3-adam|hw3-ada-b", "hw3-"],
  ["Ann Lee|Ann Wu", undefined],
  ["hw3-ada|hw3-bo|cy", undefined],
  ["hw3-ada", undefined],
])("the folders %s share the prefix %p", (folders, prefix) => {
  expect(sharedPrefix(folders.split("|"))).toBe(prefix);
});
