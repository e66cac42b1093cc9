import { readCourse } from "../../../tools/course/settings";
import { rubricFor } from "../../../tools/marker/rubric/rubric";
import { A, B, mapFiles, markEach, marksOf, MODEL } from "../solutions";

const FORMULA = "Math.floor(this.random() * this.faces) + 1";
const GO = "this.go(current);";
const DIFFER = "while (this.one.get_symbol()";
const WIN = "current.get_position() >= this.board.getLength()";
const TURN = "    takeTurn(player, die, board);";
const MOVE = "player.setPosition(board.move(player.getPosition(), die.getFaceUp()));";
const winsIf = (condition) =>
  MODEL(
    "SLGame.ts",
    TURN,
    "const before = player.getPosition(); $&",
    "player.getPosition() === board.getLength()",
    condition,
  );
const without = (name, files) =>
  Object.fromEntries(Object.entries(files).filter(([file]) => file !== name));

/** The slip, the items that it must lose and no others, and the first item's first finding. */
// prettier-ignore
const SLIPS = [
  ["a die from 0 to 5", A("Die.ts", ") + 1;", ");"), "die", /gave 0\. A face must be a whole number from 1 to 6/],
  ["a die with no 6", B("Die.ts", /randomInt\(1, 7\)/g, "randomInt(1, 6)"), "die", /never showed 6/],
  ["a die with a 7", A("Die.ts", "faces: number = 6", "faces: number = 7"), "die", /gave 7/],
  ["a die that is not rounded", A("Die.ts", "Math.floor(", "("), "die", /gave \d\.\d+/],
  ["a die that rounds", A("Die.ts", FORMULA, "Math.round(Math.random() * 5) + 1"), "die", /not fair.*Math.round/],
  ["a die with two sixes", A("Die.ts", FORMULA, "[1, 2, 3, 4, 5, 6, 6][Math.floor(Math.random() * 7)]"), "die", /not fair.* times\.$/],
  ["a die that misspells a function of Node's", A("Die.ts", FORMULA, "randomint(1, 7)", /$/, 'import { randomint } from "node:crypto";'), "die game", /: randomint is not a function. Check its spelling/],
  ["a die that gives text", B("Die.ts", "=> this.#face;", "=> `${this.#face}`;"), "die", /gave "\d"/],
  ["a die that counts", A("Die.ts", FORMULA, "(this.faceUp % 6) + 1"), "die", /pattern/],
  ["a die that reads the clock", A("Die.ts", FORMULA, "(Date.now() % 6) + 1"), "die", /pattern/],
  ["a die with a fixed seed", A("Die.ts", FORMULA, "Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * 6) + 1", /$/, "let seed = 7;"), "die", /same throws/],
  ["a throw that stores nothing", B("Die.ts", "this.#face = randomInt(1, 7);", "const face = randomInt(1, 7);"), "die", /always shows/],
  ["a throw that only returns", A("Die.ts", /this.faceUp = (.*);\n.*/, "return $1;"), "die", /throw returned \d, but getFaceUp/],
  ["a getFaceUp that throws again", B("Die.ts", "=> this.#face;", "=> randomInt(1, 7);"), "die", /no throw between/],
  ["a static face", A("Die.ts", "private faceUp", "static faceUp", /this.faceUp/g, "Die.faceUp"), "die", /changed another's face/],
  ["roll for throw", B("Die.ts", "throw =", "roll =", "SLGame.ts", "die.throw", "die.roll"), "die", /no method throw\(\)/],

  ["a start on 0", B("Player.ts", "#square = 1", "#square = 0"), "player", /getPosition gave 0\. The default position must be 1/],
  ["an undefined name", B("Player.ts", '#name = ""', "#name"), "player", /getName gave undefined/],
  ["a symbol from the start", A("Player.ts", "this.random = random;", "$& this.setSymbol();"), "player", /default symbol must be ""/],
  ["no z", B("Player.ts", "* 26", "* 25"), "player", /never picked "z"/],
  ["half the alphabet", B("Player.ts", "* 26", "* 13"), "player", /never picked "n", "o"/],
  ["symbols in order", B("Player.ts", "Math.floor(Math.random() * 26)", "(next++ % 26)", /$/, "let next = 0;"), "player", /follow a pattern/],
  ["a letter after z", B("Player.ts", "* 26", "* 27"), "player", /gave "\{"/],
  ["capitals", B("Player.ts", "97", "65"), "player", /lower-case/],
  ["a letter left out", A("Player.ts", "klmn", "kln"), "player", /never picked "m"/],
  ["symbols that round", B("Player.ts", "Math.floor(Math.random() * 26)", "Math.round(Math.random() * 25)"), "player", /not equally likely/],
  ["a symbol that is set once", B("Player.ts", "this.#symbol = S", "this.#symbol ||= S"), "player", /did not change the symbol/],
  ["a symbol that grows", B("Player.ts", "this.#symbol = S", "this.#symbol += S"), "player", /gave "[a-z]{2,}"/],
  ["a setPosition that adds", B("Player.ts", "this.#square = square", "this.#square += square"), "player", /After setPosition\(17\), getPosition gave 18/],
  ["a setPosition that stops at 36", A("Player.ts", "this.position = position", "this.position = Math.min(36, position)"), "player game", /setPosition\(144\)/],
  ["a setPosition that refuses big squares", MODEL("Player.ts", "this.position = position", 'if (position > 121) throw new Error("too big"); $&'), "player", /^Player stopped with an error: Error: too big$/],
  ["a setName without this", B("Player.ts", "this.#name = name", "name = name"), "player", /After setName\("Aaron"\), getName gave ""/],
  ["a static position", A("Player.ts", "private position", "static position", /this.position/g, "Player.position"), "player", /changed another's/],
  ["a toString in another form", B("Player.ts", '"): "', '") at "'), "player", /should give "Aaron \([a-z]\): 1"/],
  ["a toString that lacks a space", A("Player.ts", "name} (", "name}("), "player", /toString gave "Aaron\(/],
  ["a symbol that is never given twice", MODEL("Player.ts", /this.symbol = .*/, "do $& while (used.has(this.symbol)); used.add(this.symbol);", /$/, "const used = new Set<string>();"), "player", /^The 27th call of setSymbol never returns/],
  ["a symbol that is refused once all are used", MODEL("Player.ts", /this.symbol = .*/, 'if (used.size === 26) throw new Error("none left"); do $& while (used.has(this.symbol)); used.add(this.symbol);', /$/, "const used = new Set<string>();"), "player", /^The 27th call of setSymbol stopped with an error: Error: none left/],
  ["a symbol that is only returned", MODEL("Player.ts", "setSymbol(): void", "setSymbol()", "this.symbol = L", "return L"), "player game", /returned the letter "[a-z]" but did not store it/],
  ["a start on 0 in the constructor", MODEL("Player.ts", "this.random = random;", "$&\n    this.position = 0;"), "player", /default position must be 1/],
  ["a method with no closing brace", MODEL("Player.ts", /(return this.symbol;\n) {2}}\n/, "$1"), "player game", /a } is probably missing after line 39, to close the { on line 38$/],
  ["a closing brace too many", MODEL("Player.ts", /return this.symbol;\n {2}}\n/, "$&  }\n"), "player game", /this } is probably one too many$/],
  ["no toString", B("Player.ts", "toString", "describe"), "player", /no method toString/],

  ["a game that makes another die", MODEL("SLGame.ts", "new Die()", "new Die(7)"), "game", /In the game, getFaceUp gave 7/],
  ["a main that is never called", A("SLGame.ts", /if \(require.main.*/, ""), "game", /printed nothing.*ever called/],
  ["the loser as winner", B("SLGame.ts", "say(`WINNER", "current = current === this.one ? this.two : this.one; $&"), "game", /should be "WINNER (\w+) .", but the last line is "WINNER (?!\1)/],
  ["Aaron always as winner", B("SLGame.ts", "say(`WINNER", "current = this.one; $&"), "game", /Quinn was first/],
  ["no symbol for the winner", B("SLGame.ts", " ${current.get_symbol()}`", "`"), "game", /the last line is "WINNER \w+"/],
  ["a getSymbol with no brackets", MODEL("SLGame.ts", "winner.getSymbol()", "winner.getSymbol"), "game", /"WINNER \w+ <a method's code>".*Put \(\) after/],
  ["a WINNER line that names both", MODEL("SLGame.ts", /`WINNER.*`/, "`WINNER Aaron ${first.getSymbol()}, loser Quinn ${second.getSymbol()}`"), "game", /must name only the winner/],
  ["a line after the winner", B("SLGame.ts", "process.exit(0)", 'say("Bye")'), "game", /WINNER line is right.*last line is "Bye"/],
  ["a win at 36 on any board", B("SLGame.ts", WIN, "current.get_position() >= 36"), "game", /before anyone reached square 121.*right on 36 squares.*use board.getLength/],
  ["a win one square early", B("SLGame.ts", WIN, `${WIN} - 1`), "game", /before anyone reached square 36.*is on 35/],
  ["a win that needs to pass the end", B("SLGame.ts", ">= this", "> this"), "game", /never ends.*reached square 36 on turn \d+, but play went on/],
  ["no clamp and an exact win", B("SLGame.ts", /if \(square > .*/, "", ">= this", "=== this"), "game", /should be on 36, but the game printed [34]\d/],
  ["Quinn winning a tie", B("SLGame.ts", /for \(;;\) {[^]*?\n {4}}/, "const done = (p: Player) => p.get_position() === this.board.getLength();\nwhile (!done(this.one) && !done(this.two)) { this.go(this.one); this.go(this.two); }\nif (done(this.two)) current = this.two;"), "game", /Aaron was first.*play went on/],
  ["a win only by passing the end", winsIf("before + die.getFaceUp() > board.getLength()"), "game", /Quinn was first.*last line is "WINNER Aaron/],
  ["a win only by landing on the end", winsIf("before + die.getFaceUp() === board.getLength()"), "game", /Aaron was first.*last line is "WINNER Quinn/],
  ["a win that allows only one too many", winsIf("[0, 1].includes(before + die.getFaceUp() - board.getLength())"), "game", /Aaron was first.*last line is "WINNER Quinn/],
  ["a win for Aaron alone", winsIf("player === first && player.getPosition() === board.getLength()"), "game", /Quinn was first.*last line is "WINNER Aaron/],
  ["both as winners", B("SLGame.ts", /say\(`WINNER.*/, "$& current = current === this.one ? this.two : this.one; $&"), "game", /Aaron was first.*last line is "WINNER Quinn/],
  ["snake_case on the board", B("SLGame.ts", /getLength/g, "get_length"), "game", /TypeError: this.board.get_length is not a function/],
  ["a method in other letters", MODEL("Die.ts", "getFaceUp", "getFaceup"), "game", /getFaceUp is not a function.*Line 30 of Die.ts spells it getFaceup/],
  ["a default import of the board", B("SLGame.ts", "{ SLBoard }", "SLBoard"), "game", /SLBoard.ts has no default export. Put braces in the import/],
  ["an import of a name that no file has", B("SLGame.ts", '"./Die"', '"./Die-1"'), "game", /imports ".\/Die-1", which is missing/],
  ["a method without its brackets", MODEL("SLGame.ts", "die.getFaceUp()", "die.getFaceUp"), "game", /"steps" must be a whole number, but it is a method/],
  ["a wait with no end", B("SLGame.ts", GO, "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);"), "game", /never ends: Atomics.wait/],
  ["symbols that must be in order", MODEL("SLGame.ts", "getSymbol() === first", "getSymbol() <= first"), "game", /never ends/],
  ["a re-pick of the wrong thing", B("SLGame.ts", ")) this.two.set_symbol();", ")) this.two.set_symbol;"), "game", /never ends.*symbols came out equal/],
  ["a call on nothing", B("SLGame.ts", "this.die.throw()", "this.dice.throw()"), "game", /TypeError: Cannot read properties of undefined/],
  ["a path on the student's machine", B("SLGame.ts", 'path.join(__dirname, "boardConfig.txt")', '"C:\\\\Users\\\\me\\\\boardConfig.txt"'), "game", /no such file/],
  ["a failing status", B("SLGame.ts", "exit(0)", "exit(1)"), "game", /process.exit.*status 1/],
  ["an exit in mid-game", B("SLGame.ts", GO, `${GO} process.exit(0);`), "game", /called process.exit before anyone reached/],
  ["a prompt", B("SLGame.ts", GO, `require("prompt-sync")()("Go?"); ${GO}`), "game", /waits for input/],
  ["readline", B("SLGame.ts", GO, `await require("readline/promises").createInterface({ input: process.stdin }).question("?"); ${GO}`), "game", /waits for input/],
  ["a read of stdin", B("SLGame.ts", GO, `fs.readFileSync(0); ${GO}`), "game", /waits for input/],
  ["endless printing", B("SLGame.ts", GO, 'while (true) say("again");'), "game", /prints without end/],
  ["endless recursion", B("SLGame.ts", "this.die.throw();", "this.go(player);"), "game", /calls itself without end/],
  ["a timer that is never cleared", B("SLGame.ts", "process.exit(0)", "setInterval(() => {}, 5)"), "game", /timer is never cleared/],
  ["a package", B("SLGame.ts", GO, 'require("lodash");'), "game", /"lodash", which is a package/],
  ["a program started", B("SLGame.ts", GO, 'require("child_process").execSync("true");'), "game", /uses child_process.execSync, which is not provided/],
  ["a syntax error", B("SLGame.ts", "const game = new Game();", "const game = new Game(;"), "game", /SLGame.ts has a syntax error/],
  ["a syntax error in Die", A("Die.ts", /}\s*$/, ""), "die game", /Die.ts has a syntax error: a } is probably missing after line 32, to close the { on line 9/],
  ["a class that is not exported", A("Player.ts", "export class", "class"), "player game", /does not export a class/],
  ["a missing file", without("Player.ts", B()), "player game", /Player.ts is missing/],
  ["nothing at all", {}, "die player game", /Die.ts is missing/],

  ["no check on symbols", B("SLGame.ts", /while \(this.one.*/, ""), "methods", /same symbol/],
  ["if for while on symbols", B("SLGame.ts", DIFFER, "if (this.one.get_symbol()"), "methods", /same letter came up 3 times running/],
  ["symbols compared without a call", A("SLGame.ts", "other.getSymbol() ===", "other.getSymbol ==="), "methods", /same symbol/],
  ["no symbols", A("SLGame.ts", /do {[^]*?\)\);/, ""), "methods", /has no symbol/],
  ["other names", A("SLGame.ts", '"Quinn"', '"Bob"'), "methods", /player 2 is Quinn/],
  ["a name of two words", A("SLGame.ts", '"Aaron"', '"Aaron Lee"'), "methods", /printed "Player 1 = Aaron Lee/],
  ["no introductions", B("SLGame.ts", /say\(`Player.*/g, ""), "methods", /Player 1 is not introduced/],
  ["players counted from 0", A("SLGame.ts", "${i + 1}", "${i}"), "methods", /printed "Player 0 = Aaron/],
  ["no board printed", B("SLGame.ts", "say(`${this.board}`);", ""), "methods", /board is not printed/],
  ["a board written into the code", A("SLGame.ts", "boardData(file);", "new SLBoard(6, [[14, 3], [23, 10], [31, 13], [34, 25]], [[17, 28], [8, 29], [24, 26]]);"), "methods", /width 11, but the game played on one of width 6/],
  ["a reader that drops a pair", B("SLGame.ts", "i < numbers.length;", "i < numbers.length - 2;"), "methods", /not those in boardConfig.txt/],
  ["a reader of one digit", B("SLGame.ts", "Number(lines[0])", "Number(lines[0][0])"), "game", /the width is 1/],
  ["a new die each turn", B("SLGame.ts", "this.die.throw();", "this.die = new Die(); $&"), "methods", /used \d+ Die objects/],
  ["a second die", MODEL("SLGame.ts", "    takeTurn(player, die, board);", "    takeTurn(player, turn % 2 ? die : hers, board);", "  for (let turn", "  const hers = new Die();\n$&"), "methods", /used 2 Die objects/],
  ["a board read on every turn", MODEL("SLGame.ts", "board.move(", 'boardData("boardConfig.txt").move('), "methods", /used \d+ SLBoard objects/],
  ["a third player", MODEL("SLGame.ts", "  setUp(first, second);", "$&\n  new Player().setSymbol();"), "methods", /used 3 Player objects/],
  ["players put on square 0", MODEL("SLGame.ts", "  first.setSymbol();", "$& first.setPosition(0);"), "methods", /printed "Player 1 = Aaron \(.\): 0", but player 1 is Aaron, on square 1/],
  ["no Player 1 =", MODEL("SLGame.ts", /Player \d = /g, ""), "methods", /printed "Aaron \(.\): 1". Only the words before the name differ/],
  ["other words before the players", MODEL("SLGame.ts", /Player (\d) = /g, "P$1 is "), "methods", /printed "P1 is Aaron \(.\): 1". Only the words before the name differ/],
  ["a board drawn by hand", MODEL("SLGame.ts", "${board.toString()}", "${drawn(board)}", /$/, "/** Draws. */\nfunction drawn(board: SLBoard) { const label = new Map<number, string>(); board.getSnakes().forEach(([h, t], i) => label.set(h, `S${i + 1}H`).set(t, `S${i + 1}T`)); board.getLadders().forEach(([b, t], i) => label.set(b, `L${i + 1}B`).set(t, `L${i + 1}T`)); const all = [...Array(board.getWidth()).keys()]; return all.map((r) => all.map((c) => r * all.length + (r % 2 ? all.length - c : c + 1)).map((n) => label.get(n) ?? n).join(' ')).join('\\n'); }"), "methods", /drawn by the game's own code/],
  ["the board itself logged", MODEL("SLGame.ts", "${board.toString()}\\n`);", "`);\n  console.log(board);"), "methods", /^console.log\(board\) prints the object's fields/],
  ["the player itself logged", MODEL("SLGame.ts", "console.log(player.toString())", "console.log(player)"), "methods", /^console.log\(player\) prints the object's fields/],
  ["positions in a list", MODEL("SLGame.ts", MOVE, "const seat = player.getName() === 'Quinn' ? 1 : 0;\nsquares[seat] = board.move(squares[seat]!, die.getFaceUp());\nplayer.setPosition(squares[seat]!);", "const MAX_TURNS", "const squares = [1, 1];\n$&"), "methods", /keeps its own copy of the positions/],
  ["a field set from outside", A("SLGame.ts", "player.setName(name)", "(player as any).name = name"), "methods", /field "name" directly/],
  ["players printed by hand", B("SLGame.ts", "say(`${player}`)", "say(`${player.get_name()} (${player.get_symbol()}): ${square}`)"), "methods", /print player.toString/],

  ["no snakes", B("SLGame.ts", /if \(this.board.isSnake.*/, ""), "turn", /^Turn \d+: (\w+) was on \d+ and threw \d\. Square (\d+) is a snake's head, so \1 should be on \d+, but the game printed \2\./],
  ["a snake's tail that is not kept", B("SLGame.ts", "square = this.board.getSnakeTail", "this.board.getSnakeTail"), "turn", /is a snake's head/],
  ["a landing for a move", MODEL("SLGame.ts", /board.move(.*)\);/, "board.getLanding$1!);"), "turn", /is a ladder's bottom/],
  ["the throw in place of the player", B("SLGame.ts", "say(`${player}`)", "say(`${player.get_name()} (throw): ${this.die.get_face_up()}`)"), "methods turn", /put together by the game/],
  ["no ladders", B("SLGame.ts", /if \(this.board.isLadder.*/, ""), "turn", /is a ladder's bottom/],
  ["snakes for Aaron alone", B("SLGame.ts", "if (this.board.isSnake", "if (player === this.one && this.board.isSnake"), "turn", /Quinn was on.*snake's head/],
  ["no clamp", B("SLGame.ts", /if \(square > .*/, ""), "turn", /past the last square stops on it/],
  ["a clamp that is one off", B("SLGame.ts", "square > this.board.getLength()", "$& + 1"), "turn", /should be on 36, but the game printed 37/],
  ["staying put on an overshoot", B("SLGame.ts", "square = this.board.getLength()", "square = player.get_position()"), "turn", /past the last square/],
  ["a jump from the old square", B("SLGame.ts", "isLadder(square)", "isLadder(player.get_position())"), "turn", /ladder's bottom/],
  ["a move before the throw", A("SLGame.ts", "  die.throw();", "", MOVE, `${MOVE} die.throw();`), "turn", /^Turn \d: .* should be on/],
  ["two throws a turn", B("SLGame.ts", "this.die.throw();", "$& $&"), "turn", /thrown 2 times/],
  ["no use of the die", A("SLGame.ts", "  die.throw();", "", "die.getFaceUp()", "Math.ceil(Math.random() * 6)"), "turn", /without ever calling the die's throw/],
  ["printing before moving", A("SLGame.ts", "  console.log(player.toString());", "", MOVE, `console.log(player.toString()); ${MOVE}`), "turn", /Move the player first/],
  ["a move that forgets where it began", A("SLGame.ts", "board.move(player.getPosition()", "board.move(0"), "game", /should be on \d+, but the game printed \d\. \(This was/],
  ["no printing of moves", B("SLGame.ts", "say(`${player}`);", ""), "turn", /printed no line/],
  ["no printing of the last move", B("SLGame.ts", "say(`${player}`);", "if (square < this.board.getLength()) $&"), "turn", /printed no line/],
  ["Quinn first", B("SLGame.ts", "let current = this.one", "let current = this.two"), "turn", /Turn 1: it was Aaron's turn/],
  ["another go on a six", B("SLGame.ts", "current = current ===", "if (this.die.get_face_up() < 6) $&"), "turn", /it was \w+'s turn/],
  ["a turn after the win", B("SLGame.ts", "say(`WINNER", "if (current === this.one) this.go(this.two); $&"), "turn", /but play went on/],
  ["an inline turn", A("SLGame.ts", TURN, `die.throw(); ${MOVE} console.log(player.toString());`), "turn", /inline, in playToWinner/],
  ["a throw outside the turn", B("SLGame.ts", "this.die.throw();", "", GO, `this.die.throw(); ${GO}`), "turn", /thrown in run, the player is moved in go/],
  ["a print outside the turn", A("SLGame.ts", "  console.log(player.toString());", "", TURN, "$& console.log(player.toString());"), "turn", /printed in playToWinner/],
  ["a turn that never asks the board", MODEL("SLGame.ts", "board.move(player.getPosition(), die.getFaceUp())", "ends[player.getPosition() + die.getFaceUp()]!", "const MAX_TURNS", "const ends: number[] = [];\n$&", "  setUp(first, second);", "$& for (let n = 0; n < 130; n++) ends.push(board.move(0, n));"), "turn", /takeTurn never calls a method of SLBoard/],
  ["a turn for each player", A("SLGame.ts", TURN, "(turn % 2 ? takeTurn : aaronsTurn)(player, die, board);", "/** Makes a player", `/** Again. */\nfunction aaronsTurn(player: Player, die: Die, board: SLBoard) { die.throw(); ${MOVE} console.log(player.toString()); }\n$&`), "turn", /written out more than once/],

  ["an undocumented function", A("SLGame.ts", /\/\*\* Plays one turn.*/, ""), "docs", /^takeTurn has no comment$/],
  ["an undocumented arrow method", B("Player.ts", " // The letter.", ""), "docs", /^get_symbol has no comment$/],
  ["an undocumented method on a prototype", MODEL("Die.ts", /$/, "\n(Die as any).prototype.spin = function () {};"), "docs", /^spin has no comment$/],
  ["an undocumented class", B("SLGame.ts", "// One game.", ""), "docs", /^Game has no comment$/],
  ["no comment on a file", B("SLGame.ts", "// Runs the game.", ""), "docs", /SLGame.ts has no comment at the top/],
  ["a TODO for a comment", B("Die.ts", "// Rolls.", "// TODO: describe this method."), "docs", /^throw has only a leftover TODO/],
  ["no comments at all", mapFiles(B(), (name, text) => [name, text.replace(/\/\/.*/g, "")]), "docs", /^No file, class or function has a comment/],
  ["a TODO between the file's comment and its class", B("Player.ts", /^[^]*?export/, "// A player.\n\n/* TODO: describe the class. */\nexport"), "docs", /^Player has only a leftover TODO/],
  ["a TODO at the top", B("SLGame.ts", "// Runs the game.", "/* TODO: say what this file is for. */"), "docs", /^SLGame.ts has only a leftover TODO/],
  ["a method's comment for its class's", MODEL("Die.ts", /^[^]*?(?= {2}\/\*\* Throws)/, "// The die.\nconst SIDES = 6;\nexport class Die {\n", /}\s*$/, "faces = SIDES; random = Math.random; faceUp = 1; }"), "docs", /^Die has no comment$/],
];

let results;
beforeAll(async () => {
  const marked = await markEach(SLIPS.map(([, files]) => files));
  results = Object.fromEntries(SLIPS.map(([name], i) => [name, marked[i]]));
});

test.each(SLIPS)("%s", (name, _, items, diagnosis) => {
  const lost = results[name].items.filter((item) => item.marks === 0);
  expect(lost[0]?.findings[0].message).toMatch(diagnosis);
  expect(lost.map((item) => item.id).join(" ")).toBe(items);
});

test.each([
  ["a call on nothing", "this.dice"],
  ["a syntax error", "new Game(;"],
  ["a prompt", "prompt-sync"],
  ["a field set from outside", "as any"],
  ["an undocumented function", "function takeTurn"],
  ["a die that rounds", "throw()"],
  ["a toString in another form", "toString()"],
  ["a second die", "hers = new Die()"],
  ["a third player", "new Player().setSymbol()"],
  ["the board itself logged", "console.log(board)"],
  ["the player itself logged", "console.log(player)"],
  ["players printed by hand", "say(`${player.get_name()} ("],
  ["positions in a list", "setPosition(squares"],
  ["snake_case on the board", "get_length"],
  ["a start on 0", "#square = 0"],
  ["a start on 0 in the constructor", "this.position = 0"],
  ["a win at 36 on any board", ">= 36"],
  ["a win that needs to pass the end", "async run()"],
  ["Quinn winning a tie", "async run()"],
  ["a turn after the win", "async run()"],
  ["no snakes", "go(player: Player)"],
  ["a snake's tail that is not kept", "getSnakeTail"],
  ["a landing for a move", "getLanding"],
  ["no check on symbols", "setUp() {"],
  ["if for while on symbols", "if (this.one.get_symbol()"],
  ["a reader that drops a pair", "constructor()"],
  ["a method with no closing brace", "return this.symbol"],
  ["an inline turn", `die.throw(); ${MOVE}`],
])("the finding on %s gives its line", (name, text) => {
  const { file, line } = results[name].items.find((item) => item.marks === 0).findings[0];
  expect(SLIPS.find(([slip]) => slip === name)[1][file].split("\n")[line - 1]).toContain(text);
});

test("what follows from a slip is not reported as another", () => {
  expect(results["a method with no closing brace"].texts.join()).not.toContain("type error");
  expect(results["a symbol that is only returned"].items[2].findings).toEqual([
    expect.objectContaining({
      message: expect.stringMatching(/never come to differ.*under "player"/),
    }),
  ]);
});

test.each([
  ["a die with no 6", "the gate is closed; without it the total would be 9"],
  [
    "a main that is never called",
    expect.stringContaining("4, plus a person's marks for methods and turn"),
  ],
  ["no snakes", undefined],
])("%s is listed for attention as %s", (name, note) => {
  expect(results[name].attention.find((one) => one.includes("gate"))).toEqual(note);
});

test("a wrong name is one finding, and no more", () => {
  const { items } = results["a name of two words"];
  expect(items.slice(2, 4).map(({ findings }) => findings.length)).toEqual([0, 1]);
});

test("every check of the rubric is the first to fail on some slip", () => {
  const firstFailures = Object.values(results).map(
    ({ items }) =>
      items.flatMap(({ checks }) => checks).find(({ status }) => status === "failed")?.id,
  );
  const all = rubricFor(readCourse()).flatMap(({ id, checks }) =>
    Object.keys(checks).map((name) => `${id}.${name}`),
  );
  // Types are not checked here, and the others can fail only after "game" has. truthful.test.ts has them.
  const others = ["game.types", "methods.plays", "turn.plays", "turn.followed"];
  expect(all.filter((id) => !firstFailures.includes(id))).toEqual(others);
});

test("a game that fails beside a faulty Player points to that finding", async () => {
  const [shared] = await markEach([
    MODEL(
      "Player.ts",
      "private position",
      "static position",
      /this.position/g,
      "Player.position",
      "SLGame.ts",
      "return player;",
      "return first;",
    ),
  ]);
  const lastOnGame = ({ items }) => items[2].findings.at(-1).message;
  expect([shared, results["a setPosition that stops at 36"]].map(lastOnGame)).toEqual([
    'The cause may be the finding under "player".',
    'This fails, most likely because of the finding under "player".',
  ]);
});

describe("with the gate lifted, what follows from a fault points to it", () => {
  const TEXT = "`${this.name} (${this.symbol}): ${this.position}`";
  // prettier-ignore
  const CAUSES = [
    ["a game that is never played", MODEL("SLGame.ts", /if \(require.main.*/, ""), "game", null],
    ["a toString in another form", MODEL("Player.ts", TEXT, "`${this.name} is on ${this.position}`"), "player", 2],
    ["a toString with no position", MODEL("Player.ts", TEXT, "`${this.name} (${this.symbol})`"), "player", 2],
    ["a toString that is one off", MODEL("Player.ts", "${this.position}", "${this.position + 1}"), "player", 2],
    ["a toString that is not filled in", MODEL("Player.ts", TEXT, TEXT.replaceAll("`", '"')), "player", 2],
    ["a toString that is empty", MODEL("Player.ts", TEXT, '""'), "player", 0],
  ];

  test.each(CAUSES)("%s", async (_, files, cause, marks) => {
    const [{ items }] = await markEach([files], { gate: false });
    for (const item of items.filter(({ id }) => id === "methods" || id === "turn")) {
      const messages = item.findings
        .map(({ message }) => message)
        .filter((text) => !text.endsWith("costs nothing."));
      const pointer = expect.stringContaining(`the finding under "${cause}"`);
      expect([item.marks, marks ? messages.slice(-1) : messages]).toEqual([marks, [pointer]]);
    }
  });
});

test("the gate leaves the last three items unmarked, unless it is lifted", async () => {
  const [name, files] = SLIPS.find(([slip]) => slip === "a die from 0 to 5");
  const shut = { die: 0, player: 2, game: 2, methods: null, turn: null, docs: null };
  expect([marksOf(results[name]), results[name].total]).toEqual([shut, 4]);
  const [lifted] = await markEach([files], { gate: false });
  expect(marksOf(lifted)).toEqual({ ...shut, methods: 2, turn: 2, docs: 1 });
});

test("a game's output is kept only if it lost marks, and then only its start and its end", () => {
  const outputs = ["a die with no 6", "a main that is never called", "endless printing"].map(
    (name) => results[name].output,
  );
  expect(outputs.map((lines) => lines?.length)).toEqual([undefined, undefined, 66]);
  expect(outputs[2].slice(59, 62)).toEqual(["again", "...", "again"]);
});

test("a check lists only so many findings, and counts the rest", () => {
  const { checks } = results["no comments at all"].items[5];
  const { findings } = checks.find(({ id }) => id === "docs.comments");
  expect(findings).toHaveLength(9);
  expect(findings[8].message).toMatch(/^and \d+ more like those above$/);
});
