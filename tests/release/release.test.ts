import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** How many notes a marked student has under `attention`. A later release may find more to point out. */
const ATTENTION = /(?<=: \[(?:null|"\w+"),"marked",[\d.]+,)\d+(?=,)/g;

test.each([
  ["634a565", __dirname],
  ["d36ce33", join(__dirname, "d36ce33")],
])("a program written against release %s prints what it printed then", (_, folder) => {
  const args = [require.resolve("ts-node/dist/bin.js"), join(folder, "program.ts")];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stderr).toBe("");
  const then = readFileSync(join(folder, "results.txt"), "utf8");
  expect(stdout.replace(ATTENTION, "")).toBe(then.replace(ATTENTION, ""));
  const counts = (text) => (text.match(ATTENTION) ?? []).map(Number);
  expect(counts(stdout).filter((count, i) => count < counts(then)[i])).toEqual([]);
});
