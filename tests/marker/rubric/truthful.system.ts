// Whatever a program does, it gets a mark, and what is said of it is true of it under npm start.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULTS } from "../../../tools/course/settings";
import { command } from "../../support/command";
import { folderOf, ROOT } from "../../support/helpers";
import { types } from "../../support/sharedMarker";
import { B, mapFiles, markEach, marksOf, MODEL, within } from "../solutions";

const SKELETON = readFileSync(join(ROOT, "tools/starter/templates/SLGame.ts.txt"), "utf8");
const NO_SNAKES = ["SLGame.ts", /if \(this.board.isSnake.*/, ""];
const POSITION = "return this.position";
const importing = (line) => MODEL("SLGame.ts", "const MAX_TURNS", `${line}\n$&`);
const throwing = (value) => MODEL("SLGame.ts", "  die.throw();", `throw ${value};`);
const uncommented = (comment) =>
  mapFiles(B(), (name, text) => [name, `// ${comment}\n${text.replace(/\/\/.*/g, "")}`]);

// prettier-ignore
const ODD_PLAYERS = {
  "no first position": MODEL("Player.ts", "position: number = 1", "position!: number"),
  "no return": MODEL("Player.ts", POSITION, "this.position"),
  "no this": MODEL("Player.ts", POSITION, "return position"),
  "a method for a position": MODEL("Player.ts", POSITION, "return this.getPosition"),
  "a fraction for a position": MODEL("Player.ts", POSITION, `${POSITION} + 0.5`),
  "a position that cannot be text": MODEL("Player.ts", POSITION, "return Object.create(null)"),
  "a promise of a position": MODEL("Player.ts", "getPosition(): number", "async getPosition()"),
  "a text that inspects itself": MODEL("Player.ts", /return `.*/, `return { [Symbol.for("nodejs.util.inspect.custom")]: () => '"' };`),
};
// prettier-ignore
const ODD_GAMES = {
  "null thrown": throwing("null"),
  "a symbol thrown": throwing("Symbol()"),
  "a huge message": throwing('new Error("y".repeat(3e7))'),
  "a huge status": MODEL("SLGame.ts", "  die.throw();", 'process.exit("y".repeat(3e7));'),
};
// prettier-ignore
const TYPE_ERRORS = {
  "a path that does not exist": importing('import { roll } from "./Dice";'),
  "a package that is not installed": importing('import _ from "lodash";'),
  "a name that prompt-sync lacks": importing('import { prompt } from "prompt-sync";'),
  "a type that is passed on": importing('export { Jump } from "./SLBoard";'),
  "an ending of .ts": MODEL("SLGame.ts", '"./Die"', '"./Die.ts"'),
};
// prettier-ignore
const RUNNING = {
  "prompt-sync": importing('import promptSync from "prompt-sync";\npromptSync();'),
  "one of the starter's packages, unused": importing('import { isToken } from "typescript";'),
  "a file of internal/": importing('import { isInRange } from "./internal/errors";\nisInRange(1, 1, 1);'),
  "a JSON file": { ...importing('import names from "./names.json";\nnames.length;'), "names.json": "[]" },
  "a .d.ts file": { ...importing('import { Turn } from "./types";'), "types.d.ts": "export type Turn = number;" },
  "a file with a type error that is never run": { ...importing('import { one } from "./util";'), "util.ts": 'export const one: number = "1";' },
  "a board that describes itself wrongly": MODEL("SLGame.ts", "    requireNoTrap", "board.getWidth = () => -1; $&"),
};
// prettier-ignore
const WORK = {
  ...ODD_PLAYERS, ...ODD_GAMES, ...TYPE_ERRORS, ...RUNNING,
  "./die": MODEL("SLGame.ts", '"./Die"', '"./die"'),
  "./lib/Die": MODEL("SLGame.ts", '"./Die"', '"./lib/Die"'),
  "../boardConfig.txt": MODEL("SLGame.ts", "findConfig(__dirname)", '"../boardConfig.txt"'),
  "BoardConfig.txt": MODEL("SLGame.ts", "findConfig(__dirname)", '"BoardConfig.txt"'),
  "a die of five faces": MODEL("SLGame.ts", "new Die()", "new Die(5)"),
  "a die that imports the game": MODEL("Die.ts", "function chance", 'import { FACES } from "./SLGame";\nconst N = FACES;\n$&', "* this.faces", "* N", "SLGame.ts", "const MAX_TURNS", "export const FACES = 6;\n$&"),
  "the same, with a bare main": MODEL("Die.ts", "function chance", 'import { FACES } from "./SLGame";\n$&', "* this.faces", "* FACES", "SLGame.ts", "const MAX_TURNS", "export const FACES = 6;\n$&", /if \(require.main.*/, "main();"),
  "a die that fails": MODEL("Die.ts", "this.faceUp = Math", 'if (this.faces) throw new Error("no"); $&'),
  "the game in another file": { ...MODEL(), "SLGame.ts": SKELETON, "SLGame_final.ts": MODEL()["SLGame.ts"] },
  "a spare file": { ...MODEL(), "myTest.ts": "", "old.js": "", "Die.js": "", "jest.config.js": "", "tests/mine.test.ts": "", "backup/Die.ts": MODEL()["Die.ts"] },
  "a low die, read by its field": MODEL("Die.ts", ") + 1;", ");", "private faceUp", "faceUp", "SLGame.ts", "die.getFaceUp()", "die.faceUp"),
  "one turn": MODEL("SLGame.ts", /const winner = [^]*?return 0;/, "takeTurn(first, new Die(), board); return 0;"),
  "board.toString": MODEL("SLGame.ts", "${board.toString()}\\n`);", "`);\n  console.log(board.toString);"),
  "first.toString": MODEL("SLGame.ts", "first.toString()", "first.toString", "second.toString()", "second.toString"),
  "moves in another form": B("SLGame.ts", "say(`${player}`)", "say(`${player.get_name()} is on ${square}`)"),
  "no snakes": B(...NO_SNAKES),
  "no winner": B("SLGame.ts", "let current = this.one", "let current = this.two", "say(`WINNER", "say(`LOSER"),
  "a placeholder for a comment": uncommented('throw new Error("Write main(): steps 3 and 5 in README.md say how.");'),
  "the skeleton's code for a comment": uncommented('const board = boardData("boardConfig.txt");'),
};

types.areChecked = true;
let results;
beforeAll(async () => {
  const marked = await markEach(Object.values(WORK), { ...DEFAULTS, gate: false });
  results = Object.fromEntries(Object.keys(WORK).map((name, i) => [name, marked[i]]));
});

const findingsOn = (name, item) => results[name].items.find(({ id }) => id === item).findings;
const messagesOn = (name) =>
  results[name].items.flatMap(({ findings }) => findings.map(({ message }) => message));

test.each(Object.keys(ODD_PLAYERS))("%s loses the player's marks, and not the die's", (name) => {
  expect(marksOf(results[name])).toMatchObject({ die: 1, player: 0 });
  expect(findingsOn(name, "player")[0].file).toBe("Player.ts");
});

test.each(Object.keys(ODD_GAMES))("%s loses the game's marks, in a short finding", (name) => {
  expect(marksOf(results[name])).toMatchObject({ die: 1, player: 2, game: 0 });
  expect(findingsOn(name, "game")[0].message).toMatch(/^The game .{10,700}$/);
});

test.each(Object.keys(TYPE_ERRORS))("%s is a type error, with its line", (name) => {
  const [{ message, line }] = findingsOn(name, "game");
  expect([results[name].total, message]).toEqual([9, expect.stringMatching(/^A type error/)]);
  expect(line).toBe(name === "an ending of .ts" ? 5 : 9);
});

test.each(Object.keys(RUNNING))("%s costs nothing", (name) => {
  expect([results[name].total, results[name].texts]).toEqual([10, []]);
});

test.each(["./die", "./lib/Die"])("an import of %s costs nothing, and gets a note", (name) => {
  const note = expect.stringContaining(`imports "${name}", which was taken to mean Die.ts`);
  expect(results[name]).toMatchObject({ total: 10, texts: [note], attention: [] });
});

test.each(["../boardConfig.txt", "BoardConfig.txt"])("reading %s gets such a note too", (name) => {
  const note = expect.stringContaining(`reads "${name}", which was taken to mean boardConfig.txt`);
  expect(results[name]).toMatchObject({ total: 10, texts: [note] });
});

test.each([
  ["a die of five faces", "game", "In the game, getFaceUp never gave 6"],
  ["a die that imports the game", "game", "In the game, getFaceUp gave NaN"],
  ["the same, with a bare main", "die", "Die.ts and SLGame.ts import each other"],
  ["a die that fails", "turn", "The game played no turn"],
])("%s has a finding under %s", (name, item, message) => {
  expect(findingsOn(name, item)[0].message).toContain(message);
});

test("a file that is not used is named, and needs attention if marks were lost", () => {
  expect(results["the game in another file"].attention).toEqual([
    expect.stringMatching(/^did not use SLGame_final.ts;/),
  ]);
  expect(results["a spare file"]).toMatchObject({
    texts: [expect.stringMatching(/^did not use myTest.ts, old.js;/)],
    attention: [],
  });
});

test("a faulty die costs no turn, though the game reads its field", () => {
  expect(marksOf(results["a low die, read by its field"])).toMatchObject({ die: 0, turn: 2 });
});

test("a game of one turn is not praised for the turns that nobody saw", () => {
  expect(marksOf(results["one turn"]).turn).toBe(null);
  expect(findingsOn("one turn", "turn")).toMatchObject([
    { message: expect.stringMatching(/^No more than 1 turn of any game could be followed/) },
  ]);
});

test.each(["board.toString", "first.toString"])("the finding on %s is its missing ()", (name) => {
  const [{ message, line }] = findingsOn(name, "methods");
  expect(message).toContain("Put () after toString");
  expect(WORK[name]["SLGame.ts"].split("\n")[line - 1]).toContain(name);
});

test.each(["board.toString", "first.toString", "moves in another form"])(
  "the line that loses marks for %s is not said to cost nothing",
  (name) => {
    expect(results[name].total).toBeLessThan(10);
    expect(messagesOn(name).join()).not.toContain("costs nothing");
  },
);

test("a finding says whether its board is the assignment's", () => {
  expect(findingsOn("no snakes", "turn")[0].message).toMatch(
    /test board of width 6, with other snakes and ladders than the assignment's\.\)$/,
  );
  expect(findingsOn("no winner", "game")[0].message).toMatch(/on the assignment's own board\.\)$/);
});

test.each(["a placeholder for a comment", "the skeleton's code for a comment"])(
  "%s earns nothing for docs",
  (name) => expect(marksOf(results[name]).docs).toBe(0),
);

test("a class gets the same marks with no course as with a new one", async () => {
  const cwd = folderOf({
    ...within("class/ann", WORK["no snakes"]),
    ...within("class/bo", WORK["an ending of .ts"]),
  });
  await command(["init", "a3"], { cwd });
  const alone = await command(["grade", "class", "--json"], { cwd });
  const inCourse = await command(["grade", "class", "--json", "--course", "a3"], { cwd });
  expect(JSON.parse(alone.stdout).submissions.map(({ total }) => total)).toEqual([9, 9]);
  expect(inCourse.stdout).toBe(alone.stdout);
});
