// A Gradescope autograder. Its setup.sh installs the same versions of the packages that this copy uses.

import { zipOf } from "../files/zip";
import { HOME, requireFrom } from "../home";
import type { Assignment } from "../marker/assignment";
import { bundledMarkerFiles, MARKER_PROGRAM } from "./bundledMarker";
import { template } from "./template";

export function autograderZip(assignment: Assignment): Promise<Buffer> {
  const pinned = (name: string, from = HOME): string[] => [
    name,
    requireFrom(from)(`${name}/package.json`).version,
  ];
  const packages = ["typescript", "@types/node", "@types/prompt-sync"].map((name) => pinned(name));
  if (assignment.tests) packages.push(pinned("jest", assignment.tests.jestFrom));
  const files = new Map([
    ["setup.sh", template("setup.sh")],
    ["run_autograder", template("run_autograder", { program: MARKER_PROGRAM })],
    ["snakes/package.json", JSON.stringify({ dependencies: Object.fromEntries(packages) })],
  ]);
  for (const [path, text] of bundledMarkerFiles(assignment)) files.set(`snakes/${path}`, text);
  return zipOf(files, { compress: true, mode: 0o100755 });
}
