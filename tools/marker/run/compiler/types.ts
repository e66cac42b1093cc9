// Checks a submission's types, with the starter's settings.

import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import { ownFile } from "../../../home";
import { PROVIDED, providedPath } from "../../provided";
import { OPTIONS, type Parsed, PARSING, placedMessage, programOf } from "./compile";
import type { TypeFault } from "./protocol";

const folderOf = (file: string): string => posix.dirname(file.replaceAll("\\", "/"));
const LIBRARY = folderOf(ts.getDefaultLibFilePath(OPTIONS));
const NODE = folderOf(require.resolve("@types/node/package.json"));
/** The provided files' declarations, which the build writes. */
const BUILT = posix.join(folderOf(__filename), "..");
const DECLARED = ["SLBoard", "boardData", "internal/jumps", "internal/traps"];

/** The Node declaration files that most programs need. Reading all of Node's takes three times as long. */
const CORE =
  "globals globals.typedarray buffer buffer.buffer console process timers module events stream net tty";
const PROMPT_SYNC = `${folderOf(require.resolve("@types/prompt-sync/package.json"))}/index.d.ts`;
const STARTER_PACKAGES = new Set<string>(JSON.parse(ownFile("dist/marker/packages.json")));
const CANNOT_FIND_MODULE = 2307;

const declarations = new Map<string, ts.SourceFile | undefined>();

export function typeErrorsOf(all: Parsed[]): TypeFault[][] {
  // Skip submissions with a syntax error, since their type errors may only be caused by it.
  const batch = all.filter(({ modules }) => !Object.values(modules).some((one) => one.syntaxError));
  // A submission that declares globals must be checked alone, or the other students' files would see them.
  const declaresNothingGlobal = ({ trees }: Parsed): boolean =>
    [...trees.values()].every(
      (tree) =>
        ts.isExternalModule(tree) && !/\bdeclare\b|<reference|\bas namespace\b/.test(tree.text),
    );
  const groups = [
    batch.filter(declaresNothingGlobal),
    ...batch.filter((one) => !declaresNothingGlobal(one)).map((one) => [one]),
  ];
  const errors = new Map<Parsed, TypeFault[]>();
  for (const group of groups) {
    const imported = group.flatMap(({ trees }) => [...trees.values()].flatMap(builtinsIn));
    const quickly = checker(group, [...CORE.split(" "), ...new Set(imported)], true);
    // The error may be caused by a missing Node declaration, so check again with all of them.
    const suspects = group.filter((one) => quickly(one).length > 0);
    const fully = checker(suspects, ["index"], false);
    for (const one of suspects) errors.set(one, fully(one));
  }
  return all.map((one) => errors.get(one) ?? []);
}

function builtinsIn({ statements }: ts.SourceFile): string[] {
  return statements
    .filter(ts.isImportDeclaration)
    .map(({ moduleSpecifier }) => (moduleSpecifier as ts.StringLiteral).text ?? "")
    .filter((name) => isBuiltin(name))
    .map((name) => name.replace("node:", ""));
}

/** Returns a function that lists one submission's type errors. The compiler starts only when that is first called. */
function checker(
  group: Parsed[],
  nodeFiles: string[],
  noResolve: boolean,
): (one: Parsed) => TypeFault[] {
  const targets = new Map<string, string | undefined>();
  for (const { modules, trees } of group) {
    for (const [path, { fileName }] of trees) {
      for (const [name, target] of Object.entries(modules[path]!.imports)) {
        const provided = PROVIDED.find((file) => providedPath(file) === target);
        const declared = provided && `${BUILT}/${provided.replace(/ts$/, "d.ts")}`;
        targets.set(`${fileName} ${name}`, trees.get(target)?.fileName ?? declared);
      }
    }
  }
  const resolve = (from: string, name: string): string | undefined => {
    if (name === "prompt-sync") return PROMPT_SYNC;
    return from.startsWith(BUILT)
      ? `${posix.join(posix.dirname(from), name)}.d.ts`
      : targets.get(`${from} ${name}`);
  };
  const given = [
    ...nodeFiles.map((name) => `${NODE}/${name}`),
    ...DECLARED.map((name) => `${BUILT}/${name}`),
  ];
  const roots = (): ts.SourceFile[] => [
    read(PROMPT_SYNC)!,
    ...given.flatMap((name) => read(`${name}.d.ts`) ?? []),
    ...group.flatMap(({ trees }) => [...trees.values()]),
  ];
  const options = { ...OPTIONS, noEmit: true, noResolve };
  let program: ts.Program;
  return (one) => {
    program ??= programOf(roots(), options, { read, resolve });
    return [...one.trees]
      .filter(([path]) => isCheckedByStarter(path, one))
      .flatMap(([path, tree]) =>
        program
          .getSemanticDiagnostics(tree)
          .filter((error) => !isFoundInStarter(error, path, one))
          .map((error) => ({ file: path, ...placedMessage(error) })),
      );
  };
}

/** ts-node checks a file only when it runs it, and an import that is not used runs nothing. */
function isCheckedByStarter(path: string, { modules, work }: Parsed): boolean {
  const isRequired = Object.values(modules).some(({ code, imports }) =>
    Object.keys(imports).some(
      (name) =>
        imports[name] === path && [`"${name}")`, `'${name}')`].some((call) => code.includes(call)),
    ),
  );
  return !modules[path]!.provided && (isRequired || Object.values(work.roles).includes(path));
}

/** Tells whether an error is only that the marker has no types for a .json or .d.ts file, or for one of the starter's packages. */
function isFoundInStarter(
  { code, file, start, length }: ts.Diagnostic,
  path: string,
  { modules, work }: Parsed,
): boolean {
  if (code !== CANNOT_FIND_MODULE) return false;
  const name = file!.text.slice(start! + 1, start! + length! - 1);
  return (
    Object.hasOwn(modules[path]!.imports, name) ||
    !!work.others?.includes(posix.join(posix.dirname(path), `${name}.d.ts`)) ||
    STARTER_PACKAGES.has(/^(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? "")
  );
}

/** Parses a declaration file, once for the whole class. A student's /// reference reaches no other. */
function read(name: string): ts.SourceFile | undefined {
  if (!declarations.has(name)) {
    const isOurs =
      name.endsWith(".d.ts") &&
      [LIBRARY, NODE, BUILT, folderOf(PROMPT_SYNC)].some((folder) => name.startsWith(`${folder}/`));
    if (!isOurs || !existsSync(name)) return undefined;
    declarations.set(name, ts.createSourceFile(name, readFileSync(name, "utf8"), PARSING));
  }
  return declarations.get(name);
}
