// The speed and memory of marking.

import {
  existsSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import {
  EMPTY_NODE,
  medians,
  peakOfTree,
  report,
  reportRatio,
  ROOT,
  run,
  SCRATCH,
  scratchFile,
  SNAKES,
} from "./measure";

export const STUDENT_FILES = ["Die.ts", "Player.ts", "SLGame.ts"];

/** Writes a class from two model-written solutions. Every fifth ignores the die. */
function classOf(size: number, withSlips = true): string {
  for (let i = 0; i < size; i++) {
    for (const name of STUDENT_FILES) {
      const text = readFileSync(join(ROOT, i % 2 ? "examples/submissions/bo" : ".", name), "utf8");
      const own = i % 5 || !withSlips ? text : text.replace(/(this\.)?die\.get\w+\(\)/, "1");
      scratchFile(`class-${size}/s${i}/${name}`, `${own}\nexport const student = ${i};\n`);
    }
  }
  return join(SCRATCH, `class-${size}`);
}

/** Returns the time to mark such a class, or throws unless four in five get full marks. */
function timeToMark(size: number): number {
  const { ms, stdout } = run([SNAKES, "grade", classOf(size), "--json"]);
  const results: { total: number }[] = JSON.parse(stdout).submissions;
  const full = results.filter(({ total }) => total === 10).length;
  if (full !== 0.8 * size) throw new Error(`${full} of ${size} earned full marks`);
  return ms;
}

/** Times the handout's class tests on the model answer, with ts-jest as it comes: checking types. */
function plainJest(): number {
  const cwd = mkdtempSync(join(SCRATCH, "starter-"));
  run([SNAKES, "handout", cwd]);
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), "junction");
  for (const name of STUDENT_FILES)
    writeFileSync(join(cwd, name), readFileSync(join(ROOT, name), "utf8"));
  const compilerOptions = {
    target: "es2023",
    module: "commonjs",
    rootDir: ".",
    strict: false,
    types: ["node", "jest"],
  };
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  return run([require.resolve("jest/bin/jest"), "--no-cache", "test.ts"], { cwd }).ms;
}

export async function grade(): Promise<void> {
  const one = [SNAKES, "grade", join(classOf(5), "s2")];
  const [alone, empty] = medians(15, one, EMPTY_NODE);
  reportRatio("grade, one alone / empty node", alone!, empty!, 35);
  report("  the memory of all its processes, MB", await peakOfTree(one), { atMost: 768 }, "");
  const each = timeToMark(200) / 200;
  reportRatio("grade, each of 200 / empty node", each, empty!, 3);
  const jest = plainJest();
  const detail = `${jest.toFixed(0)} / ${each.toFixed(0)} ms`;
  report("ts-jest on one submission / grade, each of 200", jest / each, { atLeast: 20 }, detail);
}

/** Times what the example of an instructor's tests adds to each of a class. */
export function tests(): void {
  const course = join(SCRATCH, "course");
  run([SNAKES, "init", course]);
  renameSync(join(course, "tests/example.test.ts.txt"), join(course, "tests/example.test.ts"));
  const timeWith = (marks: number): number => {
    scratchFile("course/assignment.json", JSON.stringify({ format: 1, marks: { tests: marks } }));
    // With no slips, since a game that hangs when imported would measure only the time limit.
    return run([SNAKES, "grade", classOf(40, false), "--course", course, "--no-save"]).ms / 40;
  };
  // Per core, since ts-jest has the whole machine for its one submission.
  const added = (timeWith(1) - timeWith(0)) * availableParallelism();
  reportRatio("an instructor's tests, each of 40 on one core / ts-jest", added, plainJest(), 0.5);
}

/** Returns a course of this many students, which is marked once for all the sections that need it. */
export function markedCourse(size: number): string {
  const folder = join(SCRATCH, `course-${size}`);
  if (existsSync(folder)) return folder;
  run([SNAKES, "init", folder]);
  run([SNAKES, "grade", classOf(size), "--course", folder]);
  return folder;
}

/** Times marking a class into a course, and marking it again. */
export function course(): void {
  const folder = join(SCRATCH, "a3");
  run([SNAKES, "init", folder]);
  const grade = [SNAKES, "grade", classOf(200), "--course", folder];
  const first = run(grade).ms;
  const [empty] = medians(15, EMPTY_NODE);
  reportRatio("grade --course, each of 200 / empty node", first / 200, empty!, 3);
  reportRatio("grade --course, 200 unchanged / the first time", medians(3, grade)[0]!, first, 0.05);
}

export async function largeClass(): Promise<void> {
  const measure = async (size: number): Promise<{ ms: number; megabytes: number }> => {
    const folder = join(SCRATCH, `course-${size}`);
    run([SNAKES, "init", folder]);
    const args = [SNAKES, "grade", classOf(size), "--course", folder];
    const start = performance.now();
    return { megabytes: await peakOfTree(args), ms: performance.now() - start };
  };
  const [small, large] = [await measure(200), await measure(2000)];
  reportRatio("grade --course, 2,000 / 200 submissions", large.ms, small.ms, 12);
  const [few, many] = [200, 2000].map((size) => {
    const { ms, stdout } = run([SNAKES, "grade", "--course", join(SCRATCH, `course-${size}`)]);
    const listed = stdout.match(/^.*the code is nearly the same as/gm)?.length;
    if (listed !== size) throw new Error(`${listed} of ${size} were listed as copies`);
    return ms;
  });
  reportRatio("  finding the copies among those already marked", many!, few!, 12);
  reportRatio("  the memory of all its processes", large.megabytes, small.megabytes, 1.5, "MB");
}
