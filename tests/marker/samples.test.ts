// Each sample submission gets the report that is kept with it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { command } from "../support/command";
import { ROOT } from "../support/helpers";

const SAMPLES = join(ROOT, "examples/submissions");

test.each([
  ["ada", 4],
  ["bo", 10],
  ["cy", 9],
])("%s earns %d", async (name, total) => {
  const { stdout } = await command(["grade", join(SAMPLES, name)]);
  expect(stdout).toBe(readFileSync(join(SAMPLES, name, "report.txt"), "utf8"));
  expect(stdout).toContain(`Marks for ${name}: ${total} of 10`);
});
