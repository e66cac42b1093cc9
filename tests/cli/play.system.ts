import { countedFile } from "../support/games";
import { expectRefusal, fileOf, intoHead, SNAKES, snakes, unixTest } from "../support/helpers";

test.each([
  ["bytes", "1 ".repeat(6e6), "10 MB"],
  ["lines", "1\n".repeat(5e6), "more lines"],
  ["pairs", `6\n${"14 3 ".repeat(2e6)}`, "more squares"],
  ["squares", countedFile(1e12), "squares is 1000000000000"],
  ["snakes", "100\n999999999\n5 2\n0", "snakes is 999999999"],
])("too many %s are refused in a small heap", (_, input, message) => {
  expectRefusal(snakes(["play", fileOf(input)], { node: ["--max-old-space-size=256"] }), message);
});

test("a wall that 360 turns from every square must be tried against is found in a small heap", () => {
  const snakes400 = Array.from({ length: 400 }, (_, i) => `${29_000 + i} 5`);
  const args = [
    "play",
    fileOf(countedFile(30_000, snakes400)),
    "--faces",
    "120",
    "--on-max",
    "again",
  ];
  expectRefusal(snakes(args, { node: ["--max-old-space-size=24"] }), "cannot be won");
});

unixTest("play ends quietly when piped into head", () => {
  expect(intoHead([SNAKES, "play", fileOf("1000")])).toMatchObject({ stderr: "", status: 0 });
});
