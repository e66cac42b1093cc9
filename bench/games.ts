// The speed of the classroom program, of playing and of analysis.

import {
  EMPTY_NODE,
  medians,
  report,
  reportRatio,
  run,
  runWithPeak,
  scratchFile,
  SNAKES,
} from "./measure";

const MILTON = "examples/milton-bradley.txt";
const TS_NODE = require.resolve("ts-node/dist/bin.js");

export function classroom(): void {
  const [game, empty] = medians(
    21,
    [TS_NODE, "SLGame.ts"],
    [TS_NODE, "-T", "-P", "tsconfig.json", scratchFile("empty.ts", "")],
  );
  reportRatio("ts-node SLGame.ts / empty ts-node -T", game!, empty!, 1.8);
}

export function play(): void {
  const [game, empty] = medians(41, [SNAKES, "play", MILTON, "--seed", "1"], EMPTY_NODE);
  reportRatio("play / empty node", game!, empty!, 2);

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

export function analyse(): void {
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

/** The worst known boards for the two searches for traps, each at two sizes. */
export function worstBoards(): void {
  const wall = (squares: number): ReturnType<typeof runWithPeak> => {
    const snakes = Array.from({ length: 400 }, (_, i) => `${squares - 1000 + i} 5`);
    const file = scratchFile("wall.txt", [squares, 400, ...snakes, 0, 1, "Ann"].join("\n"));
    return runWithPeak([SNAKES, "play", file, "--faces", "120", "--on-max", "again"], 2);
  };
  const [small, large] = [wall(100_000), wall(1_000_000)];
  reportRatio("a wall, 1,000,000 / 100,000 squares", large.ms, small.ms, 12);
  report("  its memory, MB", large.megabytes, { atMost: 400 }, "");

  // Each block of 20 squares ends in a wall, and is left only by a snake to the block below.
  const maze = (width: number): ReturnType<typeof runWithPeak> => {
    const top = width * width - 60;
    const snakes: number[] = [];
    for (let block = 20; block <= top; block += 20) {
      for (let i = 0; i < 6; i++) snakes.push(block + 14 + i, block + 1 + i);
      snakes.push(block + 10, block - 12);
    }
    const file = scratchFile(
      "maze.txt",
      `${width}\n${snakes.join(" ")}\n2 ${top + 7} 12 ${top + 50}`,
    );
    const script = `const { boardData, requireNoTrap } = require("./dist/boardData");
      requireNoTrap(boardData(process.argv[1]), "maze")`;
    // The median of five, since one run of the smaller can be a third out.
    const runs = Array.from({ length: 5 }, () => runWithPeak(["-e", script, file]));
    return runs.sort((a, b) => a.ms - b.ms)[2]!;
  };
  const [narrow, wide] = [maze(300), maze(1000)];
  reportRatio("a maze, 1,000,000 / 90,000 squares", wide.ms, narrow.ms, 13);
  report("  its memory, MB", wide.megabytes, { atMost: 400 }, "");
}

export function judge(): void {
  const candidate = ["tests/fixtures/candidates/game.js", "examples/interview.txt"];
  const [once] = medians(21, candidate);
  const [all] = medians(5, [SNAKES, "judge", "--", process.execPath, candidate[0]!]);
  reportRatio("judge / one run of its candidate", all!, once!, 60);
  const habits = ["size-first", "comma-pairs", "badges"];
  const [searched] = medians(5, [
    SNAKES,
    "judge",
    "--",
    process.execPath,
    candidate[0]!,
    ...habits,
  ]);
  reportRatio("  with three habits of input to find", searched!, once!, 60);
}
