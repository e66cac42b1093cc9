// Partial credit, and the other settings that change what is charged.

import { readCourse } from "../../../tools/course/settings";
import { courseOf, OTHER, WIDE_BOARD } from "../../course/courses";
import { types } from "../../support/sharedMarker";
import { B, mapFiles, markEach, marksOf, MODEL } from "../solutions";

const FULL = { die: 1, player: 2, game: 2, methods: 2, turn: 2, docs: 1 };
const SHUT = { methods: null, turn: null, docs: null };
const ROUNDS = [
  "Die.ts",
  "Math.floor(this.random() * this.faces)",
  "Math.round(this.random() * 5)",
];
const NO_SPACE = ["Player.ts", "name} (", "name}("];

// prettier-ignore
const CASES = [
  ["an uneven die", MODEL(...ROUNDS), { die: 0.5 }],
  ["uneven symbols", B("Player.ts", "Math.floor(Math.random() * 26)", "Math.round(Math.random() * 25)"), { player: 1 }],
  ["no z", B("Player.ts", "* 26", "* 25"), { player: 1 }],
  ["no space before the bracket", MODEL(...NO_SPACE), { player: 1 }],
  ["no space after the colon", MODEL("Player.ts", "): $", "):$$"), { player: 1 }],
  ["a win at 36 on any board", MODEL("SLGame.ts", "=== board.getLength()", "=== 36"), { game: 1 }],
  ["a clamp and a win at 36", B("SLGame.ts", /this.board.getLength\(\)/g, "36"), { game: 1 }],
  ["text after the winner", B("SLGame.ts", "process.exit(0)", 'say("Bye")'), { game: 1 }],
  ["one more pick", MODEL("SLGame.ts", "while (second", "if (second"), { methods: 1 }],
  ["one more pick for both", MODEL("SLGame.ts", /while \((second.*\)\)) second.*/, "if ($1 { first.setSymbol(); second.setSymbol(); }"), { methods: 1 }],
  ["no Player 1 =", MODEL("SLGame.ts", /Player \d = /g, ""), { methods: 1 }],
  ["a comment missing", B("Die.ts", "// Rolls.", ""), { docs: 0.5 }],
  ["two details of one item", MODEL(...NO_SPACE, "klmn", "kln"), { player: 1 }],
  ["details of two items", MODEL(...ROUNDS, ...NO_SPACE), { die: 0.5, player: 1 }],

  ["no game", MODEL("SLGame.ts", /if \(require.main.*/, ""), { game: 0, ...SHUT }],
  ["no 6", B("Die.ts", /randomInt\(1, 7\)/g, "randomInt(1, 6)"), { die: 0, ...SHUT }],
  ["no y or z", B("Player.ts", "* 26", "* 24"), { player: 0, ...SHUT }],
  ["a setPosition that stops at 36", MODEL("Player.ts", "this.position = position", "this.position = Math.min(36, position)"), { player: 0, ...SHUT }],
  ["a detail and an essential", MODEL(...NO_SPACE, "position: number = 1", "position: number = 0"), { player: 0, ...SHUT }],
  ["no second pick", MODEL("SLGame.ts", /while \(second.*/, ""), { methods: 0 }],
  ["a win at 36, and no snakes", B("SLGame.ts", /this.board.getLength\(\)/g, "36", /if \(this.board.isSnake.*/, ""), { game: 1, turn: 1 }],
  ["no comments", mapFiles(B(), (name, text) => [name, text.replace(/\/\/.*/g, "")]), { docs: 0 }],
];

let results;
beforeAll(async () => {
  const marked = await markEach(
    CASES.map(([, files]) => files),
    { partialCredit: true },
  );
  results = Object.fromEntries(CASES.map(([name], i) => [name, marked[i]]));
});

test.each(CASES)("%s costs only what it should", (name, _, lost) => {
  expect(marksOf(results[name])).toEqual({ ...FULL, ...lost });
});

test("a missing space earns 9, and no game 3", () => {
  expect([results["no space before the bracket"].total, results["no game"].total]).toEqual([9, 3]);
});

test("with no gate, what follows from a fault is not charged again", async () => {
  const files = MODEL("Player.ts", "position: number = 1", "position: number = 0");
  const [result] = await markEach([files], { partialCredit: true, gate: false });
  expect(marksOf(result)).toEqual({ ...FULL, player: 0 });
});

test("a type error is a detail of the game only where the course says so, and is given once", async () => {
  types.areChecked = true;
  const files = MODEL("Die.ts", "faces: number;", "faces: number;\n  private spare: string = 1;");
  const settings = { partialCredit: true, typeErrors: "detail" };
  const [slip, ...clean] = await markEach([files, MODEL(), B()], settings);
  expect([marksOf(slip), slip.notes]).toEqual([{ ...FULL, game: 1 }, []]);
  expect(slip.items[2].findings).toEqual([
    {
      file: "Die.ts",
      line: 11,
      message: expect.stringContaining("not assignable to type 'string'"),
    },
  ]);
  expect(clean.map(marksOf)).toEqual([FULL, FULL]);
});

test("another course has its own names, marks and board, and wants the student's own move", async () => {
  const course = readCourse(courseOf(OTHER, { "boardConfig.txt": WIDE_BOARD }));
  const names = ["SLGame.ts", '"Aaron"', '"Mary Lou"', '"Quinn"', '"O\'Neil"'];
  const landing = [/if \(square > .*/, "square = this.board.getLanding(square, 0)!;"];
  const marked = await markEach(
    [
      B(...names),
      MODEL(...names),
      B(...names, ...landing),
      B(),
      B(...names, /this.board.getLength\(\)/g, "100"),
      B(...names, /this.board.getLength\(\)/g, "36"),
      B(...names, "say(`WINNER", "current = this.one; $&"),
    ],
    course,
  );
  expect(marked.map(({ total }) => total)).toEqual([20, 14, 14, 17, 17.5, 6, 6]);
  expect(marked[1].items[4].findings[0].message).toContain("calls the board's move method");
  expect(marked[2].items[4].findings[0].message).toContain("calls the board's getLanding method");
});
