// snakes init

import { join } from "node:path";
import { printable } from "../../internal/errors";
import { DEFAULTS } from "../course/settings";
import { saveAllNew } from "../files/save";
import { ownFile } from "../home";
import { shellWord } from "../shell";
import { template } from "../starter/template";

export function run(folder: string): number {
  const files = {
    "assignment.json": `${JSON.stringify(DEFAULTS, null, 2)}\n`,
    "boardConfig.txt": ownFile("boardConfig.txt"),
    "tests/example.test.ts.txt": template("example.test.ts.txt"),
  };
  saveAllNew(folder, new Map(Object.entries(files)));
  const next = `Edit ${join(folder, "assignment.json")}, then run: snakes handout starter.zip --course ${shellWord(folder)}`;
  console.log(printable(`Made the course. ${next}`));
  return 0;
}
