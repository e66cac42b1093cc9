// Model-written candidates: their switches, and the one rule that each breaks, if any.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { randomFrom } from "../../tools/engine/dice";
import { firstGame, gamesToJudge } from "../../tools/judge/boards";
import { AS_SET } from "../../tools/judge/inputs";

/** Ways to word a right game. */
export const WORDINGS = [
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
];

const JS = {
  turns: ["start-on-1", "six-again", "two-only", "skips-at-end"],
  moves: ["one-further", "forgets"],
  snakes: ["no-snakes", "snakes-up"],
  ladders: ["ladders-down"],
  chains: ["one-jump", "two-jumps", "snake-then-ladder", "one-jump jump-later"],
  overshoot: ["clamps", "bounces", "passes"],
  win: ["never-100", "before-jump", "early", "wrong-winner", "plays-on"],
  die: ["no-six", "zero", "rounds", "no-six seeded"],
  "": ["", ...WORDINGS, "seeded"],
};
const PYTHON = {
  turns: ["basic backwards", "backwards"],
  snakes: ["no-snakes"],
  ladders: ["basic no-ladders", "basic readline no-ladders", "no-ladders"],
  chains: ["basic one-jump"],
  overshoot: ["basic overshoot", "overshoot"],
  win: ["basic whole-round", "whole-round"],
  die: ["basic no-six", "basic seven", "no-six"],
  "": ["basic prompts no-a", "basic readline", ""],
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

/** Habits of public programs: the rule that each breaks, if any, and the judge's options and note. */
// prettier-ignore
export const HABITS = [
  ["rerolls", "overshoot"],
  ["unprinted-win", ""],
  ["unprinted-win silent", ""],
  ["dice-added", "", { dice: 2 }],
  ["dice-listed", "", { dice: 2 }],
  ["line-a-throw", "", { dice: 2 }],
  ["no-from", ""],
  ["no-from jump-later", ""],
  ["no-from jump-untold", ""],
  ["arrows", ""],
  ["nameless", ""],
  ["old-and-new", ""],
  ["a-line-a-round", ""],
  ["size-first", "", {}, "the number of squares first"],
  ["number-a-line", "", {}, "one number a line"],
  ["comma-pairs", "", {}, "a comma in each pair"],
  ["badges", "", {}, "a symbol after each name"],
  ["size-first comma-pairs badges", "", {}, "the number of squares first, a comma in each pair and a symbol after each name"],
  ["counts-first", "", {}, "all three counts on the first line"],
];

const SOURCE = (language) => join(__dirname, `../fixtures/candidates/game.${language}`);
const FLOOD = 100_000;

/**
 * Returns a candidate as the judge runs it, with seeded throws. It starts no process for each game,
 * because that would take the tests minutes.
 */
export function programFor({ language = "js", switches, layout, seed = 100 }) {
  const argv = ["game", ...switches.split(" ")];
  if (language === "js") return async (input) => inNode(argv, input, seed++);
  const games = [firstGame({ layout }), ...gamesToJudge({ layout })];
  const inputs = games.map(AS_SET.write);
  const outputs = inPython(argv, inputs);
  return async (input) => ({ stdout: outputs[inputs.indexOf(input)] ?? "", stderr: "" });
}

const game = new Function("require", "process", "Math", readFileSync(SOURCE("js"), "utf8"));

function inNode(argv, input, seed) {
  let stdout = "";
  const writeSync = (_, more) => {
    if ((stdout += more).length > FLOOD) throw new RangeError("flood");
  };
  const math = { floor: Math.floor, round: Math.round, max: Math.max, random: randomFrom(seed) };
  try {
    game(() => ({ writeSync, readFileSync: () => input }), { argv }, math);
    return { stdout, stderr: "" };
  } catch (error) {
    const kind = stdout.length > FLOOD ? "flood" : "crash";
    return { stdout, stderr: `${error}`, failure: { kind, words: `ended in a ${kind}` } };
  }
}

function inPython(argv, boards) {
  const script = `import contextlib, io, json, random, sys
path, sys.argv, boards = json.load(sys.stdin)
random.seed(1)
code, texts = compile(open(path).read(), path, "exec"), []
for board in boards:
    sys.stdin = io.StringIO(board)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(code, {"open": lambda name: io.StringIO(board)})
    texts.append(out.getvalue())
print(json.dumps(texts))`;
  const input = JSON.stringify([SOURCE("py"), argv, boards]);
  return JSON.parse(`${execFileSync("python3", ["-c", script], { input, maxBuffer: 1e8 })}`);
}
