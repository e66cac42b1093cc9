// A copy of the marker that is set to one assignment, for the starter and the autograder.
// It holds none of the model answer. Beside it, it needs typescript, @types/node and
// @types/prompt-sync.

import { ownFile, ownFiles } from "../home";
import { type Assignment, markingRules } from "../marker/assignment";
import { providedFiles } from "../marker/provided";

/** The program to run, from the copy's own folder. */
export const MARKER_PROGRAM = "dist/tools/bundledMarker.js";

export function bundledMarkerFiles(given: Assignment): Map<string, string> {
  const { tests } = given;
  const provided = providedFiles().flatMap((name) => [name, `dist/${name.replace(/ts$/, "d.ts")}`]);
  const programs = ownFiles("dist/marker").filter((path) => tests || !path.endsWith("jest.cjs"));
  const assignment = { ...markingRules(given), tests: tests && { ...tests, jestFrom: "." } };
  return new Map([
    ...[MARKER_PROGRAM, ...programs, ...provided].map((path) => [path, ownFile(path)] as const),
    ["assignment.json", `${JSON.stringify(assignment)}\n`],
  ]);
}
