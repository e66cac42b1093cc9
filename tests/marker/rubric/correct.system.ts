import { types } from "../../support/sharedMarker";
import { A, B, mapFiles, markEach, MODEL, within } from "../solutions";

const FORMULA = "Math.floor(this.random() * this.faces) + 1";
const GO = "this.go(current);";
const renamed = (files, names) => mapFiles(files, (name, text) => [names[name] ?? name, text]);

// prettier-ignore
const STYLES = Object.entries({
  "the model answer": MODEL(),
  "a list of players": A(),
  "default exports, snake_case, #private, arrows, crypto, a Game class, its own reader and moves": B(),
  "export =": B("Die.ts", "export default class", "class", /$/, "export = Die;"),
  "require": A("SLGame.ts", 'import { Die } from "./Die";', 'const { Die } = require("./Die");'),
  "a namespace import": A("SLGame.ts", "import { Die } from", "import * as dice from", "new Die()", "new dice.Die()"),
  "imports with .js and the wrong case": A("SLGame.ts", '"./Die"', '"./die.js"'),
  "a colon after WINNER": MODEL("SLGame.ts", "WINNER $", "WINNER: $$"),
  "a sentence for the winner": MODEL("SLGame.ts", /`WINNER.*`/, "`*** The winner is ${winner}! ***`"),
  "a base class for Die and Player": { ...MODEL("Die.ts", "export class Die", "$& extends Piece", "    if (!Number", "super(); $&", "this.random() *", "this.luck() *", "\n\n", '\nimport { Piece } from "./Piece";\n', "Player.ts", "export class Player", "$& extends Piece", "    this.random = random", "super(); $&", "\n\n", '\nimport { Piece } from "./Piece";\n', "SLGame.ts", "  die.throw();", "$& die.luck();"), "Piece.ts": "/** A thing. */\nexport class Piece {\n/** Luck. */\nluck() { return Math.random(); } }" },
  "a Console of its own": MODEL("SLGame.ts", "console.log(player.toString())", 'new (require("node:console").Console)({ stdout: process.stdout }).log(`${player}`)', "console.log(`WINNER", "new console.Console(process.stdout).log(`WINNER"),
  "a Player that emits events": MODEL("Player.ts", "export class Player", '$& extends require("events")', "    this.random = random", "super(); $&", "SLGame.ts", 'first.setName("Aaron");', '$& first.on("move", () => {});'),
  "a comment in front of the brace": MODEL("Player.ts", /\/\*\* Gives the player a name.*\n(.*) \{/, "$1 // Names the player.\n{", /\/\*\* A player.*\n(.*) \{/, "$1\n/* A player. */\n{"),
  "a directive above the header": MODEL("Die.ts", /^/, '"use strict";\n', "SLGame.ts", /^/, '"use strict";\n'),
  "a shebang above the header": MODEL("SLGame.ts", /^/, "#!/usr/bin/env ts-node\n"),
  "a class documented inside": B("SLGame.ts", "// One game.\nclass Game {", "class Game {\n  /** One game. */", "Player.ts", /^[^]*?{/, "export default class Player {\n  // A contestant."),
  "a range for a comment": B("Die.ts", "// Rolls.", "// 1-6", "Player.ts", "// The letter.", "// a-z"),
  "a Spanish comment": B("Die.ts", "// Rolls.", "// Todo lanzamiento da una cara al azar."),
  "a comment that is nearly code": B("Die.ts", "// Rolls.", "// Rolls (1 to 6); face = result", "// The top side.", "// return face_up"),
  "code for a comment": MODEL("Player.ts", /\/\*\* Gives the player a name.*/, "/* random.choice(ascii_lowercase) */", "Die.ts", /\/\*\* Throws.*/, "// this.faceUp = 4;"),
  "old code beside a comment": B("Die.ts", "// Rolls.", "// this.#face = 4;\n// Rolls."),
  "a pause by Atomics.wait": B("SLGame.ts", GO, `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 9000); ${GO}`),
  "a pause by performance.now": B("SLGame.ts", GO, `for (const end = performance.now() + 2000; performance.now() < end; ); ${GO}`),
  "a pause by perf_hooks and hrtime": B("SLGame.ts", GO, `for (const end = require("perf_hooks").performance.now() + 900; require("perf_hooks").performance.now() < end; ); for (const start = process.hrtime(); process.hrtime(start)[0] < 1; ); ${GO}`),
  "a pause by promisify": B("SLGame.ts", GO, `await require("util").promisify(setTimeout)(9000); ${GO}`),
  "the player before and after each move": B("SLGame.ts", "this.die.throw();", "say(`Next: ${player}`); $&"),
  "the square before a jump": B("SLGame.ts", "if (this.board.isSnake", "player.set_position(square); if (this.board.move(square, 0) !== square) say(`${player}`);\n$&"),
  "words after the player": B("SLGame.ts", "say(`${player}`)", "say(`${player} after a ${this.die.get_face_up()}`)"),
  "the standings before the winner": B("SLGame.ts", "say(`WINNER", "say(`${this.one}`); say(`${this.two}`); $&"),
  "an object logged as well": MODEL("SLGame.ts", "  console.log(player.toString());", "$& console.log(player); console.log(die);"),
  "a player printed by %s": MODEL("SLGame.ts", "console.log(player.toString())", 'console.log("%s", player)'),
  "Math.ceil": A("Die.ts", FORMULA, "Math.ceil(Math.random() * 6)"),
  "a list of faces": A("Die.ts", FORMULA, "[6, 5, 4, 3, 2, 1][(Math.random() * 6) | 0]"),
  "random bytes": A("Die.ts", FORMULA, "(crypto.getRandomValues(new Uint32Array(1))[0] % 6) + 1"),
  "a first face of 0": A("Die.ts", "faceUp: number = 1", "faceUp: number = 0"),
  "a throw in the constructor": A("Die.ts", "this.random = random;", "this.random = random; this.throw();"),
  "a throw during the set-up": B("SLGame.ts", 'this.one.set_name(', 'this.die.throw(); $&'),
  "what throw returns": A("SLGame.ts", "  die.throw();", "", "die.getFaceUp()", "die.throw()"),
  "the die's own field": A("Die.ts", "private faceUp", "faceUp", "SLGame.ts", "die.getFaceUp()", "die.faceUp"),
  "no main guard": A("SLGame.ts", "if (require.main === module) ", ""),
  "pauses between turns": B("SLGame.ts", GO, `await new Promise((done) => setTimeout(done, 9000)); ${GO}`),
  "a busy wait between turns": B("SLGame.ts", GO, `for (const end = Date.now() + 500; Date.now() < end; ); ${GO}`),
  "an asynchronous read": A("SLGame.ts", "process.exitCode = main(process.argv[2])", 'require("fs/promises").readFile("./boardConfig.txt").then(() => main())'),
  "a board read line by line": A("SLGame.ts", "process.exitCode = main(process.argv[2])", 'require("readline").createInterface({ input: require("fs").createReadStream("boardConfig.txt") }).on("close", () => main())'),
  "assert, structuredClone and eval": MODEL("SLGame.ts", "  die.throw();", '$& require("assert")(structuredClone([eval("1")])[0]); require("node:assert/strict").equal(1, 1);'),
  "a data file of its own, and one that is missing": { ...MODEL("SLGame.ts", '"Aaron"', 'require("fs").readFileSync(require("path").resolve("data/name.txt")).toString()', "  die.throw();", '$& try { require("fs").readFileSync("none"); } catch (error) { if (!(error instanceof Error)) throw error; }'), "data/name.txt": "Aaron" },
  "what an editor imported, and is never used": MODEL("Die.ts", /$/, 'const { start } = require("repl"); const { Stream } = require("stream"); const { symlink } = require("fs");'),
  "chdir, a URL, os and a hash": MODEL("SLGame.ts", "findConfig(__dirname)", '(process.chdir(__dirname), require("os").hostname(), require("crypto").createHash("md5").update("a").digest("hex"), require("url").fileURLToPath(new URL("boardConfig.txt", require("url").pathToFileURL(require.resolve("./a")))))'),
  "a log that is read back": B("SLGame.ts", GO, `${GO} fs.appendFileSync("log.txt", "turn"); fs.readFileSync("log.txt");`),
  "output held until the end": B("SLGame.ts", "const say = (text: string) => process.stdout.write(text + \"\\n\");", 'const say = (text: string) => (held += text + "\\n");\nlet held = "";', "process.exit(0)", "console.log(held)"),
  "lines written in pieces": B("SLGame.ts", 'process.stdout.write(text + "\\n")', '[...text, "\\r\\n"].forEach((letter) => fs.writeSync(1, letter))'),
  "extra spaces and blank lines": B("SLGame.ts", 'text + "\\n"', '" " + text.replace(/[ \\t]/g, "   ") + " \\n\\n"', "Player.ts", '"): "', '") :  "'),
  "an extra line each turn": B("SLGame.ts", "let square =", 'say("Threw " + this.die.get_face_up()); $&'),
  "an extra line in the form of a player's": MODEL("SLGame.ts", "  die.throw();", "$& console.log(`${player.getName()} (throw): ${die.getFaceUp()}`);"),
  "an extra line with the player's symbol": MODEL("SLGame.ts", "  die.throw();", "$& console.log(`${player.getName()} (${player.getSymbol()}): ${die.getFaceUp() + 200} is the luck`);"),
  "a line like a player's before the game": MODEL("SLGame.ts", "  setUp(first, second);", "$& console.log(`Board (squares): ${board.getLength()}`);"),
  "backslashes, as on Windows": MODEL("SLGame.ts", "findConfig(__dirname)", JSON.stringify(".\\boardConfig.txt"), '"./Die"', JSON.stringify(".\\Die")),
  "a path joined with a backslash": B("SLGame.ts", 'path.join(__dirname, "boardConfig.txt")', `__dirname + ${JSON.stringify("\\boardConfig.txt")}`),
  "a TODO that goes on in the student's words": B("Die.ts", "// Rolls.", "/* TODO: describe this method.\n * Turns up a new face. */", "// The top side.", "// TODO: describe it. Gives the top side."),
  "another language's code for a comment": MODEL("Die.ts", /\/\*\* Throws.*/, "// random.randint(1, 6)", /\/\*\* Returns the face.*/, "/* n = rand() % 6 + 1 */"),
  "an unused prompt-sync": A("SLGame.ts", "export { boardData };", 'import promptSync from "prompt-sync";\nconst prompt = promptSync();'),
  "two calls in one loop": B("SLGame.ts", /this.go\(current\);[^]*this.one;\n/, "this.go((current = this.one)); if (current.get_position() === this.board.getLength()) break;\nthis.go((current = this.two)); if (current.get_position() === this.board.getLength()) break;\n"),
  "a turn split into helpers": B("SLGame.ts", "this.die.throw();", "this.roll();", "// One player's go.", "// Throws.\nroll() { this.die.throw(); }\n$&"),
  "a turn that is Player's method": A("SLGame.ts", "    takeTurn(player, die, board);", "player.play(die, board);", "Player.ts", "/** Describes", "/** Plays. */\nplay(die: any, board: any) { die.throw(); this.position = board.move(this.position, die.getFaceUp()); console.log(`${this}`); }\n$&"),
  "a spare Player for the winner": B("SLGame.ts", "let current = this.one;", "let current = new Player(); current = this.one;"),
  "re-picking both symbols": B("SLGame.ts", ")) this.two.set_symbol();", ")) { this.one.set_symbol(); this.two.set_symbol(); }"),
  "a shorthand with no comment": B("SLGame.ts", "// Prints a line.", ""),
  "care over its streams": B("SLGame.ts", "game.setUp();", "process.stdout.setMaxListeners(20).cork(); process.stdin.pause().unref(); $&"),
  "a type error": A("Die.ts", "faceUp: number = 1", "faceUp: string = 1"),
  "a log file": B("SLGame.ts", GO, `${GO} fs.appendFileSync("log.txt", "turn");`),
  "a helper module": { ...A("SLGame.ts", "console.log(player", "show(player", "export { boardData };", 'import { show } from "./util/show";'), "util/show.ts": "/** Prints. */\nexport const show = (text: string) => console.log(text);" },
  "its own boardData.ts": { ...A("SLGame.ts", /import { boardData.*/, 'import { load } from "./boardData";', "export { boardData };", "", "boardData(file)", "load()", /requireNoTrap.*/, "", "findConfig(__dirname)", '""'), "boardData.ts": 'import { SLBoard } from "./SLBoard";\n// Reads.\nexport function load() { const [[w], ...rows] = require("fs").readFileSync("boardConfig.txt", "utf8").trim().split("\\n").map((row: string) => row.split(" ").map(Number));\nconst [s, l] = rows.map((r: number[]) => r.flatMap((n, i) => (i % 2 ? [] : [[n, r[i + 1]]]))); return new SLBoard(w, s, l); }' },
  "a broken copy of a provided file": { ...A(), "SLBoard.ts": "oops {", "boardConfig.txt": "2" },
  "a broken file that nothing imports": { ...B(), "scratch.ts": "while (true) {" },
  "SL_Game.ts and other letter cases": renamed(B(), { "SLGame.ts": "SL_Game.ts", "Die.ts": "die.TS", "Player.ts": "Player (1).ts" }),
  "nested folders": within("week 3/src", B()),
  "CRLF and a BOM": mapFiles(A(), (name, text) => [name, `\ufeff${text.replaceAll("\n", "\r\n")}`]),
  "UTF-16": mapFiles(B(), (name, text) => [name, Buffer.from(`\ufeff${text}`, "utf16le")]),
});

types.areChecked = true;
let results;
beforeAll(async () => {
  const marked = await markEach(STYLES.map(([, files]) => files));
  results = Object.fromEntries(STYLES.map(([name], i) => [name, marked[i]]));
});

test.each(STYLES)("no mark is lost for %s", (name) => {
  const lost = results[name].items.filter((item) => item.marks !== item.max);
  expect(lost.flatMap((item) => item.findings)).toEqual([]);
  expect(results[name].total).toBe(10);
});

test.each([
  ["the model answer", []],
  ["random bytes", []],
  [
    "a type error",
    expect.arrayContaining([expect.stringMatching(/^type error.*Die.ts line \d+: Type 'number'/)]),
  ],
  [
    "a broken copy of a provided file",
    ["used the provided SLBoard.ts in place of SLBoard.ts, which differs"],
  ],
  [
    "SL_Game.ts and other letter cases",
    [
      "read die.TS as Die.ts",
      "read Player (1).ts as Player.ts",
      "read SL_Game.ts as SLGame.ts",
      expect.stringContaining('imports "./Die", which was taken to mean die.TS'),
    ],
  ],
  ["nested folders", expect.arrayContaining(["read week 3/src/Die.ts as Die.ts"])],
])("the notes on %s", (name, notes) => {
  expect(results[name].texts).toEqual(notes);
});

test.each([
  ["a colon after WINNER", 2, 'where the sample has "WINNER Aaron'],
  ["a log file", 2, 'tried to write or remove "log.txt"'],
  ["an extra line each turn", 3, "which the sample output does not have"],
  ["the model answer", 4, "takeTurn throws the die"],
  ["a turn split into helpers", 4, "go throws the die"],
])("%s gets a finding that costs nothing", (name, item, message) => {
  expect(results[name].items[item].findings.at(-1)).toMatchObject({
    message: expect.stringContaining(message),
  });
});
