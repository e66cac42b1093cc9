// What the starter's tests say at each stage of a beginner's work. The mistakes are model-written.

import { readCourse } from "../../../tools/course/settings";
import { nextStep, stepFailures } from "../../../tools/marker/report/steps";
import { handoutFiles } from "../../../tools/starter/handout";
import { types } from "../../support/sharedMarker";
import { B, markEach, MODEL } from "../solutions";

const skeleton = handoutFiles(readCourse());
const GAME = skeleton.get("SLGame.ts");
const withGame = (text) => ({ ...MODEL(), "SLGame.ts": text });
const SET_UP = GAME.replace(
  /throw new Error\("Write main.*/,
  `const [die, a, b] = [new Die(), new Player(), new Player()];
  console.log("SNAKES AND LADDERS\\nThe board:\\n");
  console.log(board.toString());
  a.setName("Aaron");
  b.setName("Quinn");
  a.setSymbol();
  b.setSymbol();
  while (a.getSymbol() === b.getSymbol()) b.setSymbol();
  console.log("Player 1 = " + a.toString());
  console.log("Player 2 = " + b.toString());
  // play`,
);
const TURN = `die.throw();
  player.setPosition(board.move(player.getPosition(), die.getFaceUp()));
  console.log(player.toString());`;
const ONE_TURN = SET_UP.replace(/throw new Error.*/, TURN).replace(
  "// play",
  "takeTurn(a, die, board);",
);
const WHOLE = ONE_TURN.replace(
  "takeTurn(a, die, board);",
  `let player = b;
  while (player.getPosition() !== board.getLength()) {
    player = player === a ? b : a;
    takeTurn(player, die, board);
  }
  console.log("WINNER " + player.getName() + " " + player.getSymbol());`,
);
const slip = (game, from, to) => withGame(game.replace(from, to));

/** The work, the first step that fails, and that step's first line. */
// prettier-ignore
const STAGES = [
  ["the skeletons", Object.fromEntries(["Die.ts", "Player.ts", "SLGame.ts"].map((name) => [name, skeleton.get(name)])), 1, /^Die.ts:6: Write Die.throw\(\): it stores/],
  ["no Math.floor", MODEL("Die.ts", "Math.floor", ""), 1, /^Die.ts:24: .* must be a whole number/],
  ["no + 1", MODEL("Die.ts", ") + 1", ")"), 1, /^Die.ts:24: .* gave 0\./],
  ["a missing brace", MODEL("Die.ts", /\}\s*$/, ""), 1, /^Die.ts:32: .*a \} is probably missing/],
  ["a die alone", { ...withGame(GAME), "Player.ts": skeleton.get("Player.ts") }, 2, /^Player.ts:6: Write Player.setName/],
  ["a player on 0", MODEL("Player.ts", /(position: number =) 1/, "$1 0"), 2, /^Player.ts:\d+: .*0/],
  ["no this", MODEL("Player.ts", "this.name = name", "name = name"), 2, /^Player.ts:\d+: .*setName/],
  ["the classes alone", withGame(GAME), 3, /^SLGame.ts:16: Write main/],
  ["a board printed without toString", slip(SET_UP, "board.toString()", "board"), 3, /^SLGame.ts:18: .*Write console.log\(board.toString/],
  ["if in place of while", slip(SET_UP, "while", "if"), 3, /^SLGame.ts:23: Both players have the same symbol/],
  ["no call of main", slip(SET_UP, /if \(require.*/, ""), 3, /ever called/],
  ["the set-up", withGame(SET_UP), 4, /^SLGame.ts:10: Write takeTurn/],
  ["a turn that is not called", slip(ONE_TURN, "takeTurn(a, die, board);", ""), 4, /Is takeTurn ever called/],
  ["missing brackets", slip(ONE_TURN, "getFaceUp()", "getFaceUp"), 3, /^SLGame.ts:11: .*put \(\) after its name/],
  ["a default import", slip(ONE_TURN, "{ Die }", "Die"), 3, /Put braces in the import: import \{ Die \}/],
  ["a move that is not stored", slip(ONE_TURN, "player.setPosition", ""), 4, /^SLGame.ts:\d+: .*should be on/],
  ["one turn", withGame(ONE_TURN), 5, /ended before anyone reached square 36/],
  ["a hard-coded 36", slip(WHOLE, "board.getLength()", "36"), 5, /^SLGame.ts:29: .*use board.getLength/],
  ["> at the win", MODEL("SLGame.ts", "=== board", "> board"), 3, /play went on.*wins by being on that square, and never passes it/],
  ["the wrong winner", slip(WHOLE, '"WINNER " + player', '"WINNER " + a'), 5, /^SLGame.ts:33: Quinn was first/],
  ["the whole game", withGame(WHOLE), 6, /^SLGame.ts:1: .*leftover TODO/],
];

const ROLES = { Die: "Die.ts", Player: "Player.ts", SLGame: "SLGame.ts" };
const sourcesOf = (files) => ({ files: new Map(Object.entries(files)), roles: ROLES });

describe("the first line that a student sees", () => {
  let results;
  beforeAll(async () => {
    results = await markEach(
      STAGES.map(([, files]) => files),
      { gate: false },
    );
  });

  test.each(STAGES.map((stage, i) => [...stage, i]))("%s", (_, files, step, line, i) => {
    const failures = stepFailures(results[i], sourcesOf(files));
    const first = failures.findIndex(Boolean);
    const lines = failures[first].split("\n");
    expect([first + 1, lines[0]]).toEqual([step, expect.stringMatching(line)]);
    expect(lines.length).toBeLessThanOrEqual(3);
    expect(nextStep(results[i], sourcesOf(files))).toBe(`Next: ${lines[0]}`);
  });
});

// prettier-ignore
test.each([
  ["a default export", MODEL("Die.ts", "export class", "export default class", "SLGame.ts", "{ Die }", "Die"), /^Next: hand in/],
  ["another style", B(), /^Next: fix this: Die.ts spells getFaceUp as get_face_up/],
  ["a type error that costs nothing", MODEL("Die.ts", "faceUp: number", "faceUp: string"), /^Next: fix this: type error/],
  ["no export", MODEL("SLGame.ts", "export function takeTurn", "function takeTurn"), /^Next: fix this: SLGame.ts does not export takeTurn/],
  ["another spelling", MODEL("Die.ts", "getFaceUp", "getFaceup", "SLGame.ts", "getFaceUp", "getFaceup"), /^Next: fix this: Die.ts spells getFaceUp as getFaceup/],
])("with %s, work that earns full marks passes every step", async (name, files, next) => {
  types.areChecked = name.includes("type error");
  const [result] = await markEach([files], { marks: { ...readCourse().marks, tests: 2 } });
  expect([result.total, stepFailures(result, sourcesOf(files)).join("")]).toEqual([10, ""]);
  expect(nextStep(result, sourcesOf(files))).toMatch(next);
});
