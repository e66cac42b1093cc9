// Shows speed as ratios within one run. Usage: npm run bench [-- SECTION...]

import { availableParallelism } from "node:os";
import { exporting } from "./export";
import { analyse, classroom, judge, play, worstBoards } from "./games";
import { course, grade, largeClass, tests } from "./marking";
import { review } from "./review";

type Sections = Record<string, () => unknown>;

const USUAL: Sections = {
  classroom,
  play,
  analyse,
  grade,
  tests,
  "large-class": largeClass,
  course,
  review,
  export: exporting,
  judge,
};
const ALL: Sections = { ...USUAL, "worst-boards": worstBoards };

async function main(chosen: string[]): Promise<void> {
  if (!chosen.every((name) => Object.hasOwn(ALL, name))) {
    console.error(`The sections are ${Object.keys(ALL).join(", ")}.`);
    process.exit(2);
  }
  console.log(`Node ${process.version}, ${availableParallelism()} cores`);
  for (const name of chosen) await ALL[name]!();
}

void main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL));
