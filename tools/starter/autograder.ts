// A Gradescope autograder. It carries the marker's packages, so it marks as this copy does.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { HOME, requireFrom } from "../home";
import type { Assignment } from "../marker/assignment";
import { bundledMarkerFiles, MARKER_PROGRAM } from "./bundledMarker";
import { template } from "./template";

const MODULES = "snakes/node_modules";

export function autograderZip(assignment: Assignment): Promise<Buffer> {
  const zip = new ZipFile();
  const add = (path: string, name: string): void => {
    if (!statSync(path).isDirectory()) return zip.addFile(path, name);
    for (const item of readdirSync(path))
      if (item !== "node_modules") add(join(path, item), `${name}/${item}`);
  };
  for (const name of ["setup.sh", "run_autograder"]) {
    zip.addBuffer(Buffer.from(template(name, { program: MARKER_PROGRAM })), name, {
      mode: 0o100755,
    });
  }
  for (const [path, text] of bundledMarkerFiles(assignment))
    zip.addBuffer(Buffer.from(text), `snakes/${path}`);
  const packages = new Map<string, string>();
  place(["typescript", "@types/node", "@types/prompt-sync"], HOME, [MODULES], packages);
  if (assignment.tests) place(["jest"], assignment.tests.jestFrom, [MODULES], packages);
  for (const [name, folder] of packages) add(folder, name);
  zip.end();
  return buffer(zip.outputStream);
}

/**
 * Finds a place in the zip for some packages and all that they need: at the top, or under the
 * package that needs it if another version is in the way. `scopes` are where Node would look.
 */
function place(names: string[], from: string, scopes: string[], placed: Map<string, string>): void {
  const added = names.flatMap((name) => {
    const candidates = requireFrom(from).resolve.paths(name) ?? [];
    const found = candidates.map((modules) => join(modules, name)).find((path) => existsSync(path));
    if (!found) return []; // It is optional, and for another kind of machine.
    const folder = realpathSync(found);
    const nearest = scopes.map((scope) => placed.get(`${scope}/${name}`)).find(Boolean);
    if (nearest === folder) return [];
    const outer = nearest ? scopes : [MODULES];
    placed.set(`${outer[0]}/${name}`, folder);
    return { folder, inner: [`${outer[0]}/${name}/node_modules`, ...outer] };
  });
  for (const { folder, inner } of added) {
    const { dependencies, optionalDependencies } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    place(Object.keys({ ...dependencies, ...optionalDependencies }), folder, inner, placed);
  }
}
