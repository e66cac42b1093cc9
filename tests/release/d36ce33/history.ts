// The downloads and commands that made course/ in a checkout of d36ce33. The students are made up,
// and their work is the model answer of that release, with model-written slips.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const answer = (name) => readFileSync(join(__dirname, "answer", name), "utf8");
export const RIGHT = Object.fromEntries(
  ["Die.ts", "Player.ts", "SLGame.ts"].map((name) => [name, answer(name)]),
);
const edited = (name, from, to) => ({ ...RIGHT, [name]: RIGHT[name].replace(from, to) });
/** Earns 8: `turn` is lost. */
export const NO_JUMPS = edited(
  "SLGame.ts",
  /player\.setPosition\(board\.move.*/,
  "player.setPosition(board.getLanding(player.getPosition(), die.getFaceUp()));",
);
/** Earns 3: `game` is lost, which closes the gate. */
export const NO_GAME = edited("SLGame.ts", /if \(require.main.*/, "");

const named = (files, nameOf) =>
  Object.fromEntries(Object.entries(files).map(([name, text], i) => [nameOf(name, i), text]));
export const canvas = (who, first, files) =>
  named(files, (name, i) => `${who}_${first + i}_${name}`);
export const inFolder = (folder, files) => named(files, (name) => `${folder}/${name}`);

export const DOWNLOADS = {
  first: {
    ...canvas("okaforada_101", 1010, NO_JUMPS),
    ...canvas("brandtbo_102", 1020, RIGHT),
    ...canvas("leeal_103", 1030, RIGHT),
    ...canvas("ruizdee_105", 1050, NO_JUMPS),
    "velcy_106_1060_work.rar": "not a zip",
    ...canvas("wufay_108", 1080, NO_GAME),
    ...canvas("roygil_109", 1090, NO_GAME),
    ...canvas("satohana_110", 1100, NO_GAME),
    "diazivo_111_link.html": "",
  },
  second: {
    ...canvas("leeal_104", 2040, NO_GAME),
    ...canvas("ruizdee_105", 2050, RIGHT),
    ...canvas("ngeli_LATE_107", 2070, RIGHT),
    ...canvas("wufay_108", 2080, { "SLGame-1.ts": RIGHT["SLGame.ts"] }),
  },
  mail: { ...inFolder("satohana", NO_JUMPS), ...inFolder("Pia Novak", RIGHT) },
  moodle: inFolder("Kai Berg_501_assignsubmission_file", NO_GAME),
  moodleAgain: inFolder("Kai Berg_501_assignsubmission_file", RIGHT),
  brightspace: {
    ...inFolder("11-900 - Mo Haas - Sep 24, 2024 926 PM", NO_GAME),
    ...inFolder("11-900 - Mo Haas - Sep 25, 2024 810 AM", NO_JUMPS),
  },
  blackboard: {
    ...named(RIGHT, (name) => `Lab 3_ng_attempt_2024-09-24-21-26-05_${name}`),
    ...named(NO_JUMPS, (name) => `Lab 3_b_ng_attempt_2024-09-24-21-30-00_${name}`),
  },
};

const BY_HAND = ["die=1", "player=2", "game=2", "methods=1", "turn=1", "docs=0"];

/** Each is the arguments of `snakes`, run in a folder that holds the downloads and the course a3. */
export const COMMANDS = [
  ["grade", "first", "--course", "a3"],
  ["settle", "a3", "okaforada", "turn=1", "--comment", "Close."],
  ["settle", "a3", "101", "turn=1,5", "--comment", "Mind the snakes.\nAnd the ladders."],
  ["settle", "a3", "leeal"],
  ["settle", "a3", "ruizdee", "docs=0.5", "--comment", "No jumps."],
  ["settle", "a3", "roygil", "game=1"],
  ["settle", "a3", "diazivo", ...BY_HAND],
  ...["second", "mail", "moodle", "moodleAgain", "brightspace", "blackboard"].map((download) => [
    "grade",
    download,
    "--course",
    "a3",
  ]),
  ["settle", "a3", "ngeli", "--adjust", "-2"],
  ["settle", "a3", "Pia Novak", "die=0"],
  ...["wufay", "satohana", "Kai Berg", "Mo Haas", "ng"].map((who) => ["settle", "a3", who]),
];

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
