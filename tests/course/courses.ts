// Course folders for the tests.

import { spawnSync } from "node:child_process";
import { fixture, folderOf } from "../helpers";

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
export const WIDE_BOARD = "10\n30 10 37 25 74 22 87 53 98 67\n5 15 8 34 20 62 42 78 55 83\n";

export const jestIn = (cwd, args = [], env = {}) =>
  spawnSync(process.execPath, [require.resolve("jest/bin/jest"), "--no-color", ...args], {
    cwd,
    env: { ...process.env, FORCE_COLOR: "0", ...env },
    encoding: "utf8",
  });
