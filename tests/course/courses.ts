// Course folders for the tests.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { readClassList } from "../../tools/course/record/classList";
import { openCourse } from "../../tools/course/record/results";
import { readStudent } from "../../tools/course/record/students";
import { B, mapFiles, MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { fixture, folderOf } from "../support/helpers";

export function courseOf(settings = {}, files = {}) {
  const json = typeof settings === "string" ? settings : JSON.stringify({ format: 1, ...settings });
  return folderOf({
    "assignment.json": json,
    "boardConfig.txt": fixture("classroom.txt"),
    ...files,
  });
}

/** A course that shares no name, total or board with the usual one. */
export const OTHER = {
  title: "Lab 4",
  due: "1 March",
  players: ["Mary Lou", "O'Neil"],
  marks: { die: 2, player: 4, game: 5, methods: 3, turn: 6, docs: 0 },
  partialCredit: true,
  ownMove: true,
};
export const STYLE = { id: "style", max: 2, says: "Follows STYLE.md" };
export const WIDE_BOARD = "10\n30 10 37 25 74 22 87 53 98 67\n5 15 8 34 20 62 42 78 55 83\n";

export const jestIn = (cwd, args = [], env = {}) =>
  spawnSync(process.execPath, [require.resolve("jest/bin/jest"), "--no-color", ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: "0", ...env },
    encoding: "utf8",
  });

/** Starts the review in this process, and returns its address and what stops it. */
export async function review(course, ...flags) {
  const createServer = jest.spyOn(http, "createServer");
  const { stdout } = await command(["review", course, ...flags]);
  const server = createServer.mock.results.at(-1).value;
  const stop = () => {
    server.close().closeAllConnections();
    return once(server, "close");
  };
  return { address: /http\S+/.exec(stdout)[0], stop };
}

export function studentIn(course, who) {
  return readStudent(openCourse(course), readClassList(course).index.student(who));
}

export const decisionsOf = (course, who) => studentIn(course, who).decisions;

/** Work that earns 8, as its game has no snakes. */
export const NO_SNAKES = B("SLGame.ts", /if \(this.board.isSnake.*/, "");

/** One who has those files under other names, two with full marks, and one whose work cannot be opened. */
export const CLASS = {
  ...within(
    "ann/src",
    mapFiles(NO_SNAKES, (name, text) => [name.toLowerCase(), text]),
  ),
  ...within("bob", MODEL()),
  ...within("cy", MODEL()),
  "di/work.rar": "",
};
