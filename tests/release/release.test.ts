import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

test("a program written against release 634a565 prints what it printed then", () => {
  const args = [require.resolve("ts-node/dist/bin.js"), join(__dirname, "program.ts")];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stderr).toBe("");
  expect(stdout).toBe(readFileSync(join(__dirname, "results.txt"), "utf8"));
});
