// Model-written candidates: their switches, and the one rule that each breaks, if any.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { randomFrom } from "../../tools/game/dice";

const JS = {
  turns: ["start-on-1", "six-again", "two-only", "skips-at-end"],
  moves: ["one-further", "forgets"],
  snakes: ["no-snakes", "snakes-up"],
  ladders: ["ladders-down"],
  chains: ["one-jump", "two-jumps", "snake-then-ladder", "one-jump jump-later"],
  overshoot: ["clamps", "bounces", "passes"],
  win: ["never-100", "before-jump", "early", "wrong-winner", "plays-on"],
  die: ["no-six", "zero", "rounds", "no-six seeded"],
  "": [
    "",
    "prompts banner",
    "commentary turn-banner",
    "colours punctuation",
    "stays",
    "cannot",
    "silent",
    "two-lines",
    "jump-later",
    "champion",
    "statistics silent",
    "seeded",
  ],
};
const PYTHON = {
  turns: ["basic backwards", "backwards"],
  snakes: ["no-snakes"],
  ladders: ["basic no-ladders", "no-ladders"],
  chains: ["basic one-jump"],
  overshoot: ["basic overshoot", "overshoot"],
  win: ["basic whole-round", "whole-round"],
  die: ["basic no-six", "basic seven", "no-six"],
  "": ["basic prompts no-a", ""],
};

export const CANDIDATES = Object.entries({ js: JS, py: PYTHON }).flatMap(([language, byRule]) =>
  Object.entries(byRule).flatMap(([rule, all]) =>
    all.map((switches) => ({
      language,
      switches,
      rule,
      layout: language === "js" || switches.includes("basic") ? "basic" : "classroom",
    })),
  ),
);

/**
 * Plays a candidate on each board, with seeded throws. All the games share one process, because
 * a process for each would take the tests minutes.
 */
export function outputsOf({ language, switches }, boards, seed) {
  const path = join(__dirname, `../fixtures/candidates/game.${language}`);
  const argv = ["game", ...switches.split(" ")];
  const texts =
    language === "js"
      ? boards.map((board, i) => inNode(path, argv, board, 100 * seed + i))
      : inPython(path, argv, boards, seed);
  return texts.map((stdout) => ({
    stdout,
    stderr: "",
    mishap: stdout.length > FLOOD ? { kind: "flood", words: "printed without end" } : undefined,
  }));
}

const FLOOD = 100_000;

function inNode(path, argv, board, seed) {
  let text = "";
  const writeSync = (_, more) => {
    if ((text += more).length > FLOOD) throw new RangeError("flood");
  };
  const math = { floor: Math.floor, round: Math.round, max: Math.max, random: randomFrom(seed) };
  try {
    new Function("require", "process", "Math", readFileSync(path, "utf8"))(
      () => ({ writeSync, readFileSync: () => board }),
      { argv },
      math,
    );
  } catch (error) {
    if (text.length <= FLOOD) throw error;
  }
  return text;
}

function inPython(path, argv, boards, seed) {
  const script = `import contextlib, io, json, random, sys
path, sys.argv, boards, seed = json.load(sys.stdin)
random.seed(seed)
code, texts = compile(open(path).read(), path, "exec"), []
for board in boards:
    sys.stdin = io.StringIO(board)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, {"open": lambda name: io.StringIO(board)})
    texts.append(out.getvalue())
print(json.dumps(texts))`;
  return JSON.parse(
    `${execFileSync("python3", ["-c", script], { input: JSON.stringify([path, argv, boards, seed]), maxBuffer: 1e8 })}`,
  );
}
