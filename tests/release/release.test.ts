import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

test.each([
  ["634a565", __dirname],
  ["d36ce33", join(__dirname, "d36ce33")],
])("a program written against release %s prints what it printed then", (_, folder) => {
  const args = [require.resolve("ts-node/dist/bin.js"), join(folder, "program.ts")];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stderr).toBe("");
  expect(stdout).toBe(readFileSync(join(folder, "results.txt"), "utf8"));
});
