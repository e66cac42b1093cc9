// snakes init

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../../internal/errors";
import { DEFAULTS, readCourse } from "../course/settings";
import { saveAllNew } from "../files/save";
import { ownFile } from "../home";
import { shellWord } from "../shell";
import { template } from "../starter/template";

/** The files and folders that --from copies. None holds anything about students. */
const ASSIGNMENT = ["assignment.json", "boardConfig.txt", "intro.md", "tests", "handout"];

export function run(folder: string, { from }: { from?: string }): number {
  saveAllNew(folder, new Map(from === undefined ? usualFiles() : filesOf(from)));
  const next = `Edit ${join(folder, "assignment.json")}, then run: snakes handout starter.zip --course ${shellWord(folder)}`;
  console.log(printable(`Made the course. ${next}`));
  return 0;
}

function usualFiles(): [string, string | Buffer][] {
  return [
    ["assignment.json", `${JSON.stringify(DEFAULTS, null, 2)}\n`],
    ["boardConfig.txt", ownFile("boardConfig.txt")],
    ["tests/example.test.ts.txt", template("example.test.ts.txt")],
  ];
}

function filesOf(course: string): [string, Buffer][] {
  readCourse(course);
  const read = (name: string): [string, Buffer][] => {
    const path = join(course, name);
    if (!existsSync(path)) return [];
    if (statSync(path).isFile()) return [[name, readFileSync(path)]];
    return readdirSync(path).flatMap((inner) => read(join(name, inner)));
  };
  return ASSIGNMENT.flatMap(read);
}
