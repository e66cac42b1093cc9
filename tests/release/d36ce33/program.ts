// A program written against release d36ce33: it uses every command, flag and route that came with
// that release. results.txt is what it printed in a checkout of that commit, with `npx ts-node`.
// Neither file may change to suit a later release. Wording is no part of the promise, so it prints
// statuses, marks and formats.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { canvas, DOWNLOADS, inFolder, NO_GAME, NO_JUMPS, RIGHT, writeFiles } from "./history";

const ROOT = join(__dirname, "../../..");
const { bin } = JSON.parse(fs.readFileSync(join(ROOT, "package.json"), "utf8"));
const SNAKES = join(ROOT, bin.snakes);
const scratch = fs.mkdtempSync(join(tmpdir(), "snakes-release-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
process.chdir(scratch);

const show = (what, ...values) => console.log(`${what}: ${JSON.stringify(values)}`);
const read = (path) => fs.readFileSync(path, "utf8");
const node = (args, input = "") => spawnSync(process.execPath, args, { input, encoding: "utf8" });

function snakes(line, ...more) {
  const run = node([SNAKES, ...line.split(" "), ...more]);
  show(line, run.status);
  return run.stdout;
}

function showMarks(json) {
  for (const { id, lmsId, status, total, attention, items } of JSON.parse(json).submissions)
    show(`  ${id}`, lmsId, status, total, attention.length, ...items.map(({ marks }) => marks));
}

function showSheet(flags = "") {
  snakes(`export a3 --out sheet${flags}`);
  for (const row of parse(read("sheet/marks.csv"), { bom: true })) show("  row", ...row);
}

function assignment() {
  snakes("init lab");
  const { format, title, players, marks, gate, partialCredit } = JSON.parse(
    read("lab/assignment.json"),
  );
  show("settings", format, title, players, marks, gate, partialCredit);
  const settings = {
    format: 1,
    title: "Lab 4",
    due: "1 March",
    players: ["Aaron", "Quinn"],
    marks: { die: 2, docs: 0, tests: 3 },
    gate: false,
    partialCredit: true,
    ownMove: true,
    selfCheck: true,
  };
  fs.writeFileSync("lab/assignment.json", JSON.stringify(settings));
  fs.renameSync("lab/tests/example.test.ts.txt", "lab/tests/example.test.ts");
  snakes("handout starter --course lab");
  const { scripts } = JSON.parse(read("starter/package.json"));
  show("starter", ...["start", "test", "mark"].map((name) => name in scripts));
  show("handout", read("starter/README.md").includes("1 March"), fs.existsSync("starter/.marker"));
  writeFiles("starter", RIGHT);
  showMarks(snakes("grade starter --course lab --no-save --json"));
  show("kept", fs.existsSync("lab/students"));
  snakes("autograder lab.zip --course lab");
  show("autograder", read("lab.zip").includes("run_autograder"));
}

function course() {
  snakes("init a3");
  fs.writeFileSync("a3/assignment.json", '{"format": 1}');
  writeFiles("class", {
    ...canvas("okaforada_101", 1010, NO_JUMPS),
    ...canvas("brandtbo_LATE_102", 1020, RIGHT),
    ...canvas("ruizdee_105", 1050, NO_JUMPS),
    "velcy_106_1060_work.rar": "",
    ...canvas("wufay_108", 1080, NO_GAME),
    ...DOWNLOADS.moodleAgain,
  });
  fs.renameSync("class/Kai Berg_501_assignsubmission_file", "Kai Berg");
  writeFiles("others", inFolder("11-900 - Mo Haas - Sep 24, 2024 926 PM", NO_GAME));
  showMarks(snakes("grade class --course a3 --json --no-gate --timeout 60"));
  showSheet();
  showMarks(snakes("grade class --course a3 --json --csv marks.csv --feedback feedback"));
  show("reports", read("marks.csv").split("\n").length, fs.readdirSync("feedback"));
  showMarks(snakes("grade --course a3 --json --single --gradescope results.json", "Kai Berg"));
  show("gradescope", JSON.parse(read("results.json")).score);
  showMarks(snakes("grade others --course a3 --json"));
  show("work", read("a3/students/okaforada/work/SLGame.ts") === NO_JUMPS["SLGame.ts"]);
  snakes("settle a3 OkaforAda turn=1,5 --adjust -1 --comment", "A day late");
  snakes("settle a3 102");
  snakes("settle a3", "Kai Berg", "docs=0");
  snakes("settle a3 velcy die=1");
  snakes("settle a3 nobody");
  showSheet();
  show(
    "feedback",
    fs.readdirSync("sheet/feedback").filter((name) => name.endsWith(".txt")),
  );
}

function gradebooks() {
  for (const [system, flags, heading] of [
    ["canvas", ["--column", "Lab 3"], "Lab 3 (4410)"],
    ["moodle", [], "Grade"],
    ["brightspace", ["--accept-suggestions"], "Lab 3 Points Grade <Numeric MaxPoints:10>"],
  ]) {
    fs.cpSync(join(__dirname, `gradebooks/${system}.csv`), `${system}.csv`);
    snakes(`export a3 ${system}.csv --out ${system}`, ...flags);
    const rows = parse(read(`${system}/gradebook.csv`), { columns: true });
    show("  grades", ...rows.map((row) => row[heading]).filter(Boolean));
  }
  show("zip", [...new Set(read("canvas/feedback.zip").match(/\d+_\d+_feedback.txt/g))].sort());
}

async function review() {
  const free = createServer().listen(0, "127.0.0.1");
  await once(free, "listening");
  const { port } = free.address();
  await once(free.close(), "close");
  const server = spawn(process.execPath, [
    SNAKES,
    ...`review a3 --port ${port} --share 1/1`.split(" "),
  ]);
  try {
    const [root] = /http\S+/.exec(`${await once(server.stdout, "data")}`);
    show("port", new URL(root).port === `${port}`);
    const get = async (path) => {
      const response = await fetch(root + path);
      show(`GET ${path}`, response.status);
      return response.text();
    };
    const post = async (path, form) => {
      const body = new URLSearchParams(form);
      const { status } = await fetch(root + path, { method: "POST", body, redirect: "manual" });
      show(`POST ${path}`, status);
    };
    for (const path of ["", "next/", "next/okaforada", "student/nobody"]) await get(path);
    const [, seen] = /name="seen" value="(.*?)"/.exec(await get("student/ruizdee"));
    await post("student/ruizdee", { seen, turn: "9" });
    await post("student/ruizdee", { seen, docs: "0.5", adjust: "1", comment: "Tidy." });
    await post("student/ruizdee", { seen, docs: "0" });
    showSheet();
    const [fault] = /fault\/turn\.\w+/.exec(await get("student/ruizdee"));
    const [, student] = /name="student" value="([^"]* ruizdee)"/.exec(await get(fault));
    await post(fault, { student, mark: "1", comment: "No jumps." });
    snakes("export a3 --out ruled --accept-suggestions");
    const feedback = read("ruled/feedback/ruizdee.txt");
    show(
      "ruled",
      feedback.split("\n")[0],
      feedback.includes("Tidy."),
      feedback.includes("No jumps."),
    );
  } finally {
    server.kill();
  }
}

function interview() {
  const judged = (flags, ...command) => {
    const line = `judge --json --timeout 60 ${flags} --`;
    const { verdict, rules, wording, notes } = JSON.parse(
      snakes(line, process.execPath, ...command),
    );
    show("  verdict", verdict, Array.isArray(wording), Array.isArray(notes));
    for (const { id, status, evidence } of rules) show(`  ${id}`, status, evidence === null);
  };
  const rules = "--layout basic --dice 1 --faces 6 --overshoot stay --on-max none --until first";
  judged(`${rules} --max-turns 100000`, SNAKES, "play", "{board}");
  snakes("judge --", process.execPath, "-e", "process.exit(1)");
  fs.writeFileSync("board.txt", "12\n1\n9 4\n0\n1\nAnn\n");
  const game =
    "Welcome!\nAnn threw 6, moved from 0 to 6.\nAnn threw 6, moved from 6 to 12.\nAnn won";
  for (const text of [game, game.replace("to 6", "to 7")])
    show("lenient", node([SNAKES, "check", "--lenient", "board.txt", "-"], text).status);
}

async function main() {
  assignment();
  course();
  gradebooks();
  await review();
  interview();
}

void main();
