// A program written against release 634a565: it uses every documented export and flag.
// results.txt is what it printed in a checkout of that commit, with `npx ts-node`.
// Neither file may change to suit a later release.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as library from "snakes-and-ladders";
import { boardData, findConfig, requireNoTrap } from "../../boardData";
import { Die } from "../../Die";
import { Player } from "../../Player";
import { MAX_SQUARES, SLBoard } from "../../SLBoard";
import * as program from "../../SLGame";

const ROOT = join(__dirname, "../..");
const SAVED = join(__dirname, "saved");
const { bin } = JSON.parse(fs.readFileSync(join(ROOT, "package.json"), "utf8"));
const scratch = fs.mkdtempSync(join(tmpdir(), "snakes-release-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
process.chdir(scratch);
console.error = console.log;

const show = (what, ...values) => console.log(`${what}: ${JSON.stringify(values)}`);
const read = (path) => fs.readFileSync(path, "utf8");

function refusal(work) {
  try {
    return work();
  } catch (error) {
    return { message: error.message, cause: Array.isArray(error.cause) ? error.cause : undefined };
  }
}

function snakes(line, input = "") {
  const args = [join(ROOT, bin.snakes), ...line.split(" ")];
  return spawnSync(process.execPath, args, { input, encoding: "utf8" });
}

function printAll(line, input?) {
  const { stdout, stderr, status } = snakes(line, input);
  console.log(`$ snakes ${line}\n${stderr}${stdout}status ${status}`);
}

const FILES = {
  "classroom.txt": "4\n13 6 9 3\n2 8 5 11 8 14\n",
  "basic.txt": "Week 3\n12\n1\n9 4\n2\n2 7\n4 6\n2\nAnn\nMary Lou\n",
  "hundred.txt": "Snakes: 1\n(62, 5)\nLadders: 1\n2;99 # long\nPlayers: 1\nAnn",
  "extended.txt": "14\r\n3\r\nAnn Bob Cy\r\n4\r\n1\r\n11 3\r\n1\r\n5 10\r\n",
  "utf16.txt": Buffer.from("\ufeff6\n0\n0\n1\n李明\n", "utf16le"),
  "windows.txt": Buffer.from("6\n0\n0\n1\nZoë\n", "latin1"),
  "trap.txt": "6\n20 14 21 15 22 16 23 17 24 18 25 19\n2 30\n",
};
for (const [name, content] of Object.entries(FILES)) fs.writeFileSync(name, content);

function classes(from) {
  const [die, player] = [new from.Die(20, () => 0.5), new from.Player(() => 0.5)];
  show("Die", die.getFaceUp(), die.throw(), die.getFaceUp());
  show("new Player", player.getName(), player.getSymbol(), player.getPosition());
  player.setName("Ann");
  player.setSymbol();
  player.setPosition(7);
  show("Player", player.toString());
  const board = from.boardData("classroom.txt");
  show("board", board.getWidth(), board.getLength(), board.getSnakes(), board.getLadders());
  show("jumps", board.isSnake(9), board.getSnakeTail(9), board.isLadder(9), board.getLadderTop(2));
  show("drawn", board.toString(), board.getNotes());
  for (const overshoot of ["clamp", "stay", "bounce"]) {
    const rules = { squares: 14, overshoot, sharedSquares: "chain" };
    const chained = new from.SLBoard(4, [[12, 4]], [[4, 9]], rules);
    show(overshoot, chained.getLanding(13, 3), chained.move(13, 3), chained.move(0, 4));
  }
  const badSnake = () => new from.SLBoard(4, [[3, 9]]);
  show("refused", refusal(badSnake));
}

function classroomProgram() {
  show("limit", MAX_SQUARES);
  show("findConfig", findConfig("elsewhere") === join("elsewhere", "boardConfig.txt"));
  const trap = () => requireNoTrap(program.boardData("trap.txt"), "trap.txt");
  show("trap", refusal(trap));
  program.takeTurn(new Player(), new Die(6, () => 0), boardData("classroom.txt"));
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (const file of ["classroom.txt", "trap.txt", "none.txt"]) show("main", program.main(file));
}

function engine() {
  const { checkTranscript, formatEvent, parseGame, play, readGame } = library;
  for (const name of Object.keys(FILES)) {
    const { layout, players, start, rules, board } = readGame(name);
    show(name, layout, players, start, rules, board.getLength(), board.getSnakes());
  }
  const rules = { faces: 2, dice: 2, overshoot: "stay", onMax: "again", until: "last" };
  const game = parseGame("6\n0\n0\n1\nX", { ...rules, layout: "basic", players: ["A", "B"] });
  const events = [...play(game, { throws: [2, 1, 2, 2, 1, 1, 1, 1] })];
  const short = parseGame(FILES["extended.txt"], { maxTurns: 1 });
  const stuck = play(game, { throws: [2, 1, 2, 1, 1, 1, 1, 1] });
  for (const event of [...events, ...stuck, ...play(short, { seed: 1 })]) show("event", event);
  const text = events.flatMap((event) => formatEvent(game, event)).join("\n");
  show("legal", text, checkTranscript(game, text));
  const { legal, line, found, possible } = checkTranscript(game, text.replace("to 4", "to 5"));
  show("illegal", legal, line, found, possible);
}

function commands() {
  const rules =
    "--faces 3 --dice 2 --overshoot bounce --on-max add --until last --players A,B,C --layout basic --max-turns 9";
  for (const name of ["classroom", "basic", "extended"]) printAll(`play ${name}.txt --seed 7`);
  printAll("play - --throws 2,1,5", FILES["basic.txt"]);
  printAll("play --seed 1 --max-turns 1", FILES["extended.txt"]);
  printAll("play basic.txt --interactive");
  printAll(`play basic.txt --seed 2 ${rules}`);
  printAll(`check basic.txt - ${rules}`, snakes(`play basic.txt --seed 2 ${rules}`).stdout);
  printAll("check basic.txt -", "Ann rolled a 2 and moved from 0 to 2");
  printAll(`analyse basic.txt ${rules}`);
  const rounded = (_, value) => (typeof value === "number" ? Number(value.toPrecision(9)) : value);
  show("analyze", JSON.parse(snakes("analyze extended.txt --json").stdout, rounded));
  printAll("generate --width 5 --snakes 2 --ladders 1 --turns 12 --seed 3 --layout extended");
  printAll("generate --seed 1");
  printAll("draw basic.txt --layout basic");
  show("svg", snakes("draw classroom.txt --svg").stdout.split("\n", 2));
  for (const flag of ["--help", "--version", "--nonsense"]) show(flag, snakes(flag).status);
}

/** The wording of findings is no part of the promise, so this shows the marks and the formats. */
function marker() {
  const [ann, bob] = ["Ann_1", "Bob_2"].map((name) => `class/${name}_assignsubmission_file`);
  for (const folder of [ann, bob]) fs.cpSync(join(SAVED, "starter"), folder, { recursive: true });
  for (const name of ["Die.ts", "Player.ts"]) fs.cpSync(join(ROOT, name), join(ann, name));
  fs.cpSync(join(ROOT, "Die.ts"), join(bob, "Die.ts"));
  const brief = (key, value) => (key === "findings" ? Object.keys(value[0] ?? {}).sort() : value);
  const marks = (line) =>
    JSON.parse(snakes(line).stdout, brief).submissions.forEach((one) => {
      const { id, lmsId, status, total, notes, items } = one;
      show(line, id, lmsId, status, total, total === 10 ? notes : Array.isArray(notes));
      for (const { id, max, marks, decidedBy, findings } of items)
        show(`  ${id}`, max, marks, decidedBy, findings.includes("message"));
    });

  // The reports of that release are already there, and must be known as the marker's own.
  fs.cpSync(join(SAVED, "reports"), ".", { recursive: true });
  marks("grade class --json --csv marks.csv --feedback feedback --timeout 60");
  const [header, ...rows] = read("marks.csv").trim().split("\n");
  show("csv", header, ...rows.map((row) => row.split(",", 11).join()));
  for (const name of ["Ann", "Bob"]) show(name, read(`feedback/${name}.txt`).split("\n")[0]);
  marks(`grade ${bob} --json --single --no-gate --gradescope results.json`);
  const { score, tests } = JSON.parse(read("results.json"));
  show("gradescope", score, ...tests.map((test) => [test.name, test.score, test.status]));

  const given = ["README.md", "package.json", "Die.ts", "SLBoard.ts", "tests/Die.test.ts"];
  const { status } = snakes("handout starter");
  show("handout", status, ...given.map((name) => fs.existsSync(`starter/${name}`)));
  show("autograder", snakes("autograder a.zip").status, read("a.zip").includes("run_autograder"));
}

classes({ Die, Player, SLBoard, boardData });
classes(library);
classroomProgram();
engine();
commands();
marker();
