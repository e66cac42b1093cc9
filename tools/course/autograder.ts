// A Gradescope autograder. It carries the marker's packages, so it marks as this copy does.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { HOME } from "../home";
import { template } from "./handout";
import { PROVIDED } from "../grader/provided";

const OWN_FILES = ["package.json", "dist", ...PROVIDED];

export function autograderZip(): Promise<Buffer> {
  const zip = new ZipFile();
  const add = (path: string, name: string): void => {
    if (!statSync(path).isDirectory()) return zip.addBuffer(readFileSync(path), name);
    for (const item of readdirSync(path))
      if (item !== "node_modules") add(join(path, item), `${name}/${item}`);
  };
  for (const name of ["setup.sh", "run_autograder"])
    zip.addBuffer(Buffer.from(template(name)), name, { mode: 0o100755 });
  for (const path of OWN_FILES) add(join(HOME, path), `snakes/${path}`);
  for (const [name, folder] of dependenciesOf(HOME)) add(folder, `snakes/node_modules/${name}`);
  zip.end();
  return buffer(zip.outputStream);
}

/** Finds the folder of each package that a package needs at run time, directly or not. */
function dependenciesOf(folder: string, found = new Map<string, string>()): Map<string, string> {
  const manifest = join(folder, "package.json");
  for (const name of Object.keys(JSON.parse(readFileSync(manifest, "utf8")).dependencies ?? {})) {
    if (found.has(name)) continue;
    const places = createRequire(manifest)
      .resolve.paths(name)!
      .map((modules) => join(modules, name));
    const place = places.find((path) => existsSync(path));
    if (!place) throw new Error(`the package ${name} is not installed; run npm install`);
    dependenciesOf(place, found.set(name, place));
  }
  return found;
}
