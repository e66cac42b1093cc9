// Turns a submission into JavaScript a file at a time, as ts-node does in the starter.

import { posix } from "node:path";
import ts from "typescript";
import { COMPILER_OPTIONS } from "../../provided";
import type { Module } from "../child/protocol";
import { braceError } from "./braces";
import { isExact, resolveImport } from "./imports";
import { outlineOf } from "./outline";
import type { Compiled, Files } from "./protocol";

export interface Parsed {
  readonly modules: Record<string, Module>;
  readonly trees: ReadonlyMap<string, ts.SourceFile>;
  readonly looseImports: string[];
  readonly work: Omit<Files, "files">;
}

/** The starter's settings. The marker itself finds the files that are imported. */
export const OPTIONS: ts.CompilerOptions = {
  ...ts.convertCompilerOptionsFromJson(COMPILER_OPTIONS, ".").options,
  types: [],
  noResolve: true,
  noUncheckedSideEffectImports: false, // Such an import fails when it is run, as under ts-node.
};

export const PARSING: ts.CreateSourceFileOptions = {
  languageVersion: OPTIONS.target!,
  jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
};

/** Parses the three files and all that they import. `index` is the place in the batch. */
export function parse({ files: list, ...work }: Files, index: number): Parsed {
  const files = new Map(list);
  const modules: Record<string, Module> = {};
  const trees = new Map<string, ts.SourceFile>();
  const looseImports: string[] = [];
  const visit = (path: string, text: string | undefined, provided?: boolean): void => {
    if (Object.hasOwn(modules, path) || text === undefined) return;
    const module: Module = { code: `module.exports = ${text}`, imports: {}, provided };
    modules[path] = module;
    if (path.endsWith(".json")) return;
    // The compiler takes only names that end in .ts, in lower case.
    const fileName = `/submission-${index}/${path.endsWith(".ts") ? path : `${path}.ts`}`;
    trees.set(path, ts.createSourceFile(fileName, text, PARSING, true));
    for (const { fileName: name } of ts.preProcessFile(text, true, true).importedFiles) {
      const target = resolveImport(files, work, path, name);
      if (!target) continue;
      module.imports[name] = target.path;
      if (!provided && !isExact(files, path, name, target.path))
        looseImports.push(
          `${path} imports "${name}", which was taken to mean ${posix.basename(target.path)}`,
        );
      visit(target.path, target.text, target.provided);
    }
  };
  for (const path of Object.values(work.roles)) visit(path, files.get(path));
  return { modules, trees, looseImports, work };
}

export function compile(batch: Parsed[]): Compiled[] {
  const options = {
    ...OPTIONS,
    lib: undefined,
    noLib: true,
    noCheck: true,
    sourceMap: true,
    removeComments: true,
  };
  const program = programOf(
    batch.flatMap(({ trees }) => [...trees.values()]),
    options,
  );
  return batch.map(({ modules, trees, looseImports }) => {
    const compiled: Compiled = { modules, looseImports, outlines: {}, sourceMaps: {} };
    for (const [path, tree] of trees) {
      const module = modules[path]!;
      if (!module.provided) compiled.outlines[path] = outlineOf(tree);
      const [error] = program.getSyntacticDiagnostics(tree).map(placedMessage);
      module.syntaxError = error && (braceError(tree.text, error.line) ?? error);
      if (error) continue;
      program.emit(tree, (name, text) => {
        if (name.endsWith(".map")) compiled.sourceMaps[path] = text;
        else module.code = text;
      });
    }
    return compiled;
  });
}

/** Makes a program that sees nothing on disk but what `more` gives it. */
export function programOf(
  trees: readonly ts.SourceFile[],
  options: ts.CompilerOptions,
  more?: {
    read: (name: string) => ts.SourceFile | undefined;
    resolve: (from: string, name: string) => string | undefined;
  },
): ts.Program {
  const byName = new Map(trees.map((tree) => [tree.fileName, tree]));
  return ts.createProgram([...byName.keys()], options, {
    ...HOST,
    getSourceFile: (name) => byName.get(name) ?? more?.read(name),
    resolveModuleNameLiterals: (literals, from) =>
      literals.map(({ text }) => {
        const resolvedFileName = more?.resolve(from, text);
        const extension = resolvedFileName?.endsWith(".d.ts") ? ".d.ts" : ".ts";
        const resolvedUsingTsExtension = text.endsWith(".ts");
        return {
          resolvedModule: resolvedFileName
            ? { resolvedFileName, extension, resolvedUsingTsExtension }
            : undefined,
        };
      }),
  });
}

const HOST: ts.CompilerHost = {
  ...ts.createCompilerHost(OPTIONS),
  // A submission may have both Util.ts and util.ts, whatever system marks it.
  useCaseSensitiveFileNames: () => true,
  getCanonicalFileName: (name) => name,
  fileExists: () => false,
  directoryExists: () => false,
};

export function placedMessage({ file, start = 0, messageText }: ts.Diagnostic): {
  line: number;
  message: string;
} {
  const message = ts.flattenDiagnosticMessageText(messageText, "\n").split("\n")[0]!;
  return {
    line: file!.getLineAndCharacterOfPosition(start).line + 1,
    message: message.replace(/\/submission-\d+\//g, "").slice(0, 500),
  };
}
