import * as names from "../../../tools/grader/collect/names";

// prettier-ignore
test.each([
  ["roleOf", "Die.ts|a/die.TS|Die-1.ts|Die (2).ts|Die copy 2.ts|Die - Copy.ts|Die.ts.txt|sl_game.ts", "Die.js|Die.d.ts|Die.txt|Die2.ts|Die.test.ts|Die.tsx|Die/a.ts"],
  ["isSource", "a.ts|a.ts.txt", "a.d.ts|a.ts.bak|ats"],
  ["isArchive", "a.ZIP|a.rar|a.7z|a.tar|a.tar.gz|a.tgz|a.bz2|a.xz", "a.zip.txt|zip|a.jar"],
  ["isNamedForWork", "v2|hw3 final|src|Snakes and Ladders|my work", "Bin|My|Vera|Andy|v2024|12"],
  ["isNamedForSection", "lab2|Section B|sec-01|lab12a|tutorial_3", "lab|Laban|Lab Smith|lab2024|xlab2"],
  ["isNamedForGroup", "class|Submissions 2026|all|lab2|hw3", "Allan|classy|Ada"],
])("%s", (name, yes, no) => {
  const all = `${yes}|${no}`.split("|");
  expect(all.filter((one) => names[name](one)).join("|")).toBe(yes);
});
