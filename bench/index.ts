// Shows speed as ratios within one run. Usage: npm run bench [-- SECTION...]

import { readFileSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { EMPTY_NODE, medians, report, reportRatio, ROOT, run, runWithPeak } from "./measure";
import { SCRATCH, scratchFile, SNAKES } from "./measure";

const MILTON = "examples/milton-bradley.txt";
const STUDENT_FILES = ["Die.ts", "Player.ts", "SLGame.ts"];

function classroom(): void {
  const tsNode = require.resolve("ts-node/dist/bin.js");
  const [game, empty] = medians(
    11,
    [tsNode, "SLGame.ts"],
    [tsNode, "-T", "-P", "tsconfig.json", scratchFile("empty.ts", "")],
  );
  reportRatio("ts-node SLGame.ts / empty ts-node -T", game!, empty!, 1.8);
}

function play(): void {
  const [game, empty] = medians(41, [SNAKES, "play", MILTON, "--seed", "1"], EMPTY_NODE);
  reportRatio("play / empty node", game!, empty!, 1.6);

  const plain = (squares: number): string[] => [
    SNAKES,
    "play",
    scratchFile(`${squares}.txt`, `${squares}\n0\n0\n2\nAnn\nBob`),
    "--seed",
    "1",
  ];
  const [small, large] = medians(5, plain(100_000), plain(1_000_000));
  reportRatio("play, 1,000,000 / 100,000 squares", large!, small!, 12);

  // Every 1 of a coin leads back to the start, so this game lasts far longer than the limit.
  const snakes = Array.from({ length: 45 }, (_, i) => `${2 * i + 3} 2`);
  const endless = scratchFile("endless.txt", [92, 45, ...snakes, 0, 2, "Ann", "Bob"].join("\n"));
  const peak = (turns: number): number =>
    runWithPeak(
      [SNAKES, "play", endless, "--faces", "2", "--seed", "1", "--max-turns", `${turns}`],
      1,
    ).megabytes;
  reportRatio(
    "play's memory, 5,000,000 / 500,000 turns",
    peak(5_000_000),
    peak(500_000),
    1.3,
    "MB",
  );
}

function analyse(): void {
  const [small, empty] = medians(21, [SNAKES, "analyse", MILTON], EMPTY_NODE);
  reportRatio("analyse, 100 squares / empty node", small!, empty!, 2);

  const seeds = Array.from({ length: 10 }, (_, seed) => [
    SNAKES,
    "generate",
    "--turns",
    "40",
    "--seed",
    `${seed}`,
  ]);
  reportRatio(
    "generate --turns 40, slowest of 10 seeds / empty node",
    Math.max(...medians(3, ...seeds)),
    empty!,
    10,
  );

  for (const jumps of ["80", "800"]) {
    const order = ["--width", "100", "--snakes", jumps, "--ladders", jumps, "--seed", "1"];
    const board = scratchFile("large.txt", run([SNAKES, "generate", ...order]).stdout);
    const { ms, megabytes } = runWithPeak([SNAKES, "analyse", board]);
    reportRatio(`analyse, 10,000 squares, ${jumps} + ${jumps} jumps / empty node`, ms, empty!, 50);
    report("  its memory, MB", megabytes, { atMost: 500 }, "");
  }
}

/** Marks a class made of two model-written solutions, in which every fifth ignores the die. */
function markClass(size: number): { ms: number; megabytes: number } {
  for (let i = 0; i < size; i++) {
    for (const name of STUDENT_FILES) {
      const text = readFileSync(join(ROOT, i % 2 ? "tests/fixtures/base-b" : ".", name), "utf8");
      scratchFile(
        `class-${size}/s${i}/${name}`,
        i % 5 ? text : text.replace(/(this\.)?die\.get\w+\(\)/, "1"),
      );
    }
  }
  const result = runWithPeak([SNAKES, "grade", join(SCRATCH, `class-${size}`), "--json"]);
  const full = JSON.parse(result.stdout).submissions.filter(
    ({ total }: { total: number }) => total === 10,
  );
  if (full.length !== 0.8 * size) throw new Error(`${full.length} of ${size} earned full marks`);
  return result;
}

/** Times the handout's tests on the model answer, with ts-jest as it comes: checking types. */
function plainJest(): number {
  const cwd = join(SCRATCH, "one");
  run([SNAKES, "handout", cwd]);
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"), "junction");
  for (const name of STUDENT_FILES)
    scratchFile(`one/${name}`, readFileSync(join(ROOT, name), "utf8"));
  const compilerOptions = {
    target: "es2023",
    module: "commonjs",
    rootDir: ".",
    strict: false,
    types: ["node", "jest"],
  };
  scratchFile("one/tsconfig.json", JSON.stringify({ compilerOptions }));
  return run([require.resolve("jest/bin/jest"), "--no-cache"], { cwd }).ms;
}

function grade(): void {
  const each = markClass(200).ms / 200;
  reportRatio("grade, each of 200 / empty node", each, medians(21, EMPTY_NODE)[0]!, 3);
  const jest = plainJest();
  report(
    "ts-jest on one submission / grade, each of 200",
    jest / each,
    { atLeast: 20 },
    `${jest.toFixed(0)} / ${each.toFixed(0)} ms`,
  );
}

function largeClass(): void {
  const [small, large] = [markClass(200), markClass(2000)];
  reportRatio("grade, 2,000 / 200 submissions", large.ms, small.ms, 12);
  reportRatio(
    "grade's memory, 2,000 / 200 submissions",
    large.megabytes,
    small.megabytes,
    1.5,
    "MB",
  );
}

const SECTIONS: Record<string, () => void> = {
  classroom,
  play,
  analyse,
  grade,
  "large-class": largeClass,
};

const chosen =
  process.argv.length > 2 ? process.argv.slice(2) : ["classroom", "play", "analyse", "grade"];
if (chosen.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.log(`Node ${process.version}, ${availableParallelism()} cores`);
  for (const name of chosen) SECTIONS[name]!();
} else {
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exitCode = 2;
}
