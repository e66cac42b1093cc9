// Plays in a real pseudo-terminal, which Python's standard library provides.

import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { parseGame, play } from "../../tools";
import { Screen } from "../../tools/cli/screen";
import { countedFile } from "../support/games";
import { fixture, fixturePath, SNAKES, throwsOf, unixTest } from "../support/helpers";

const PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
const BASIC = [fixturePath("basic.txt"), "--throws", throwsOf("basic").join()];

/** Runs a game, waiting for each piece of text before sending its keys. */
function converse(args, steps, env = {}) {
  const command = [process.execPath, SNAKES, "play", "--interactive", ...args];
  const child = spawn("python3", ["-c", PTY, ...command], {
    env: { ...process.env, TERM: "xterm", NO_COLOR: "", ...env },
    timeout: 60_000,
  });
  let screen = "";
  let seen = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
    if (steps.length === 0 || !screen.includes(steps[0][0], seen)) return;
    seen = screen.length;
    child.stdin.write(steps.shift()[1]);
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (status) => resolve({ screen, status }));
  });
}

const KEEP_NAMES = [
  ["Player 1 [Ann]: ", "\r"],
  ["Player 2 [Mary Lou]: ", "\r"],
];
const turns = (count) => Array.from({ length: count }, () => ["to quit > ", "\r"]);

unixTest("a game is played to its end, in colour", async () => {
  const names = [
    ["Player 1 [Ann]: ", "Zed"],
    ["Zed", "\r"],
    ["Player 2 [Mary Lou]: ", "\r"],
  ];
  const { screen, status } = await converse(BASIC, [...names, ...turns(7)]);
  expect(screen).toContain(
    "Zed rolls 1 and moves to 13, then slides down a snake to 9, then climbs a ladder to 15.",
  );
  expect(stripVTControlCharacters(screen)).toMatch(/Zed wins the game\s*$/);
  expect(screen).toContain("\x1b[31mv4");
  expect(status).toBe(0);
});

unixTest.each([
  ["Ctrl-C", [["to quit > ", "\x03"]]],
  [
    "q",
    [
      ["to quit > ", "q"],
      ["> q", "\r"],
    ],
  ],
])("%s leaves cleanly, and NO_COLOR is honoured", async (_, keys) => {
  const { screen, status } = await converse(BASIC, [...KEEP_NAMES, ...keys], { NO_COLOR: "1" });
  expect([screen.trimEnd().split("\n").at(-1), status]).toEqual(["Goodbye.", 0]);
  expect(screen).not.toMatch(/\[\d+m/);
});

unixTest("a board can be typed in first", async () => {
  const typed = [["press Ctrl-D", `${fixture("basic.txt")}\x04`]];
  const { screen } = await converse(BASIC.with(0, "-"), [...typed, ...KEEP_NAMES, ...turns(7)]);
  expect(screen).toContain("Ann wins the game");
});

function drawn(text, options, throws, columns = 80, rows = 24) {
  const game = parseGame(text, options);
  const [start, ...events] = play(game, { throws });
  const screen = new Screen(game, start.players, false);
  for (const event of events) screen.update(event);
  return screen
    .draw(columns, rows)
    .split("\n")
    .map((line) => line.trimEnd());
}

test("the screen shows jumps, pieces and the last move", () => {
  const options = { maxTurns: 2, overshoot: "bounce", faces: 12 };
  expect(drawn(countedFile(10, ["9 2"], ["3 7"]), options, [2, 11])).toEqual([
    " 9v2  10",
    " 8     7     6     5",
    " 1     2AB   3^7   4",
    "",
    "^n ladder up to n   vn snake down to n",
    "A Ann on 2   B Bob on 2",
    "",
    "Bob rolls 11 and bounces back to 9, then slides down a snake to 2.",
  ]);
});

test("a big board is cut down to the part round the mover", () => {
  const lines = drawn(countedFile(10000, [], ["1 5050"]), { maxTurns: 1 }, [1], 60, 20);
  expect(lines.length).toBeLessThan(20);
  expect(Math.max(...lines.slice(0, -1).map((line) => line.length))).toBeLessThanOrEqual(60);
  expect(lines.join("\n")).toContain("5050A");
});
