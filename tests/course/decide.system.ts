// Saved work and decisions, by command.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { standingOf } from "../../tools/course/marks";
import { readDecisions } from "../../tools/course/record/decisions";
import { MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { folderOf, SNAKES, snakes, unixTest } from "../support/helpers";
import { CLASS, courseOf, decisionsOf, studentIn } from "./courses";

const read = (...path) => readFileSync(join(...path), "utf8");
const standing = (course, name) => standingOf(studentIn(course, name));

let marked, course;
beforeAll(() => command(["grade", folderOf(CLASS), "--course", (marked = courseOf())]));
beforeEach(() => cpSync(marked, (course = folderOf()), { recursive: true }));
const settle = (...args) => command(["settle", course, ...args]);

test("only work that met the time limit is marked again unchanged", async () => {
  const hangs = folderOf(within("ed", MODEL("SLGame.ts", "  die.throw();", "for (;;);")));
  const grade = async () =>
    (await command(["grade", hangs, "--course", course, "--timeout", "0.3"])).stderr;
  expect([await grade(), await grade()]).toEqual(
    Array(2).fill(expect.stringContaining("1 marked now, and 4 unchanged")),
  );
});

test("people who decide at once lose nothing, and leave no draft", async () => {
  const items = ["die", "player", "game", "methods", "turn", "docs"];
  await Promise.all(
    items.map((id) =>
      once(spawn(process.execPath, [SNAKES, "settle", course, "ann", `${id}=0.25`]), "exit"),
    ),
  );
  expect([decisionsOf(course, "ann").length, standing(course, "ann").total]).toEqual([6, 1.5]);
  expect(readdirSync(join(course, "students/ann"))).toEqual([
    "decisions",
    "result.json",
    "uploads",
    "work",
  ]);
});

unixTest(
  "a process that is killed at any of its writes leaves every file whole, and no decision lost",
  async () => {
    await settle("ann", "turn=1");
    // Writes half of what its nth write was given, or stops just before its nth rename, and dies.
    const killer = (n) =>
      join(
        folderOf({
          "kill.js": `const fs = require("fs"); let left = ${n};
    for (const name of ["writeFileSync", "renameSync"]) {
      const real = fs[name];
      fs[name] = (path, data, ...rest) => {
        if (!String(path).includes("students") || left-- > 0) return real(path, data, ...rest);
        if (name === "writeFileSync") real(path, data.slice(0, data.length >> 1));
        process.kill(process.pid, "SIGKILL");
      };
    }`,
        }),
        "kill.js",
      );
    const again = ["grade", folderOf(within("ann", MODEL())), "--course", course];
    const runs = [
      ...[0, 1].map((n) => [n, ["settle", course, "ann", "turn=2"]]),
      ...[2, 3].map((n) => [n, again]),
      ...[2, 3, 5, 7].map((n) => [n, ["grade", "--course", course]]),
    ];
    for (const [n, args] of runs) {
      expect(snakes(args, { node: ["-r", killer(n)] }).status).toBe(null);
      expect(readDecisions(course, "ann")).toMatchObject([{ marks: { turn: 1 } }]);
      // A lock that is left behind is taken over once it is old.
      for (const name of readdirSync(join(course, "students")))
        utimesSync(join(course, "students", name), 0, 0);
    }
    await command(["grade", "--course", course]);
    expect(standing(course, "ann")).toMatchObject({ state: "changed", total: 9 });
    expect(read(course, "students/ann/work/SLGame.ts")).toBe(MODEL()["SLGame.ts"]);
  },
);
