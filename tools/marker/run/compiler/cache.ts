// Loads the TypeScript compiler with V8's bytecode from an earlier run, which saves a third of the
// time for one submission. Node's own compile cache needs Node 22.

import { existsSync, readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { save } from "../../../files/save";

const source = require.resolve("typescript");
const load = createRequire(source);
const name = `${load("../package.json").version}-${process.version}-${process.arch}`;
const path = join(dirname(source), "../../.cache/snakes-and-ladders", name);

const cachedData = existsSync(path) ? readFileSync(path) : undefined;
const script = new Script(Module.wrap(`${readFileSync(source)}`), { filename: source, cachedData });
const compiler = Object.assign(new Module(source), { loaded: true });
script.runInThisContext()(compiler.exports, load, compiler, source, dirname(source));
require.cache[source] = compiler;

let isSaved = cachedData !== undefined && !script.cachedDataRejected;

/** Saves the bytecode, once the compiler has done enough work for it to be worth having. */
export function saveCodeCache(): void {
  if (isSaved) return;
  isSaved = true;
  try {
    save(path, script.createCachedData());
  } catch {
    // The packages may be read-only. Marking is then only slower.
  }
}
