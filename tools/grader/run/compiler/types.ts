// Checks a submission's types. The errors are reported, and cost nothing.

import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import { PROVIDED, providedPath } from "../../provided";
import { compilerName, describe, OPTIONS, type Parsed, PARSING, programOf, ROOT } from "./compile";

const folderOf = (file: string): string => posix.dirname(file.replaceAll("\\", "/"));
const LIBRARY = folderOf(ts.getDefaultLibFilePath(OPTIONS));
const NODE = folderOf(require.resolve("@types/node/package.json"));
/** The provided files' declarations, which the build writes. */
const BUILT = posix.join(folderOf(__filename), "..");
const DECLARED = ["SLBoard", "boardData", "internal/jumps", "internal/traps"];

/** What of Node's declarations most programs need. Reading them all takes three times as long. */
const CORE =
  "globals globals.typedarray buffer buffer.buffer console process timers module events stream net tty";
/** Errors that only repeat a finding: an import of a file that is missing or is not a module. */
const ECHOES = [2306, 2307];

const STUBS = ts.createSourceFile(
  `${ROOT}.provided/stubs.d.ts`,
  'declare module "prompt-sync";',
  PARSING,
);
const declarations = new Map<string, ts.SourceFile | undefined>();

export function typeErrorsOf(parsed: Parsed): string[] {
  const imported = [...parsed.trees.values()]
    .flatMap(({ text }) => ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName))
    .filter((name) => isBuiltin(name))
    .map((name) => name.replace("node:", ""));
  // An error may be only for want of a declaration, so it is confirmed with all of them.
  const suspected = check(parsed, [...CORE.split(" "), ...imported], true);
  return suspected.length === 0 ? [] : check(parsed, ["index"], false);
}

function check({ modules, trees }: Parsed, nodeFiles: string[], noResolve: boolean): string[] {
  const paths = new Map([...trees.keys()].map((path) => [compilerName(path), path]));
  const resolve = (from: string, name: string): string | undefined => {
    if (!name.startsWith(".")) return undefined;
    if (!paths.has(from)) return `${posix.join(posix.dirname(from), name)}.d.ts`;
    const target = modules[paths.get(from)!]!.imports[name] ?? "";
    if (trees.has(target)) return compilerName(target);
    const provided = PROVIDED.find((file) => providedPath(file) === target);
    return provided && `${BUILT}/${provided.replace(/ts$/, "d.ts")}`;
  };
  const given = [
    ...nodeFiles.map((name) => `${NODE}/${name}`),
    ...DECLARED.map((name) => `${BUILT}/${name}`),
  ];
  const roots = [STUBS, ...given.flatMap((name) => read(`${name}.d.ts`) ?? []), ...trees.values()];
  const options = { ...OPTIONS, lib: ["lib.es2023.d.ts"], noEmit: true, noResolve };
  const program = programOf(roots, options, { read, resolve });
  return [...trees]
    .filter(([path]) => !modules[path]!.provided && !modules[path]!.syntaxError)
    .flatMap(([path, tree]) =>
      program
        .getSemanticDiagnostics(tree)
        .filter(({ code }) => !ECHOES.includes(code))
        .map(describe)
        .map(({ line, message }) => `${path} line ${line}: ${message}`),
    );
}

/** Parses a declaration file, once for the whole class. A student's /// reference reaches no other. */
function read(name: string): ts.SourceFile | undefined {
  if (!declarations.has(name)) {
    const isOurs =
      name.endsWith(".d.ts") &&
      [LIBRARY, NODE, BUILT].some((folder) => name.startsWith(`${folder}/`));
    if (!isOurs || !existsSync(name)) return undefined;
    declarations.set(name, ts.createSourceFile(name, readFileSync(name, "utf8"), PARSING));
  }
  return declarations.get(name);
}
