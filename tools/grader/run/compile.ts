// Compiles submissions in memory. The library files are parsed once for the whole class.

import { SourceMap } from "node:module";
import { dirname, posix } from "node:path";
import ts from "typescript";
import { ownFile } from "../../home";
import type { Frame, Module } from "./child/protocol";
import { providedPath, resolveImport } from "./imports";
import { providedFiles } from "../provided";
import type { Sources } from "../collect/sources";

export interface Compiled {
  readonly modules: Record<string, Module>;
  /** The syntax trees of the student's files that the three files use. */
  readonly trees: ReadonlyMap<string, ts.SourceFile>;
  readonly typeErrors: readonly string[];
  /** Returns the place in the student's source of a place in the compiled code. */
  readonly locate: (frame: Frame) => { file: string; line: number; position: number };
}

const ROOT = "/submission/";
const TYPES = dirname(dirname(require.resolve("@types/node/package.json")));
const STUBS = `${ROOT}.provided/stubs.d.ts`;

/** The handout's settings. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.CommonJS,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
  typeRoots: [TYPES],
  strict: true,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  sourceMap: true,
};

/** Compiles one of the project's own files. */
export function transpile(path: string): string {
  const { target, module } = OPTIONS;
  const compilerOptions = { target, module, removeComments: true };
  return ts.transpileModule(ownFile(path), { compilerOptions }).outputText;
}

export class Compiler {
  private readonly host = ts.createCompilerHost(OPTIONS);
  private readonly resolutions = ts.createModuleResolutionCache("/", (name) => name, OPTIONS);
  private readonly library = new Map<string, ts.SourceFile | undefined>();
  private readonly provided: Record<string, Module> = {};

  constructor() {
    this.host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
    const add = (name: string, text: string): void =>
      void this.library.set(name, ts.createSourceFile(name, text, OPTIONS.target!));
    add(STUBS, 'declare module "prompt-sync";');
    for (const name of providedFiles()) {
      add(ROOT + providedPath(name), ownFile(name));
      const imports = Object.fromEntries(
        ts
          .preProcessFile(ownFile(name))
          .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
          .map(({ fileName }) => [
            fileName,
            providedPath(posix.join(posix.dirname(name), `${fileName}.ts`)),
          ]),
      );
      this.provided[providedPath(name)] = { code: transpile(name), imports, provided: true };
    }
  }

  compile(sources: Sources): Compiled {
    const modules = { ...this.provided };
    const trees = new Map<string, ts.SourceFile>();
    const visit = (path: string): void => {
      if (Object.hasOwn(modules, path)) return;
      const text = sources.files.get(path)!;
      const module: Module = (modules[path] = { code: `module.exports = ${text}`, imports: {} });
      if (path.endsWith(".json")) return;
      trees.set(path, ts.createSourceFile(compilerName(path), text, OPTIONS.target!, true));
      for (const { fileName: name } of ts.preProcessFile(text, true, true).importedFiles) {
        const target = resolveImport(sources, path, name);
        if (target !== undefined) visit((module.imports[name] = target));
      }
    };
    Object.values(sources.roles).forEach(visit);

    const program = this.program(modules, trees);
    const maps = new Map<string, string>();
    const typeErrors: string[] = [];
    for (const [path, tree] of trees) {
      const module = modules[path]!;
      const [syntaxError] = program.getSyntacticDiagnostics(tree).map(describe);
      module.syntaxError = syntaxError;
      if (syntaxError) continue;
      for (const { line, message } of program.getSemanticDiagnostics(tree).map(describe)) {
        typeErrors.push(`${path} line ${line}: ${message}`);
      }
      program.emit(tree, (name, text) =>
        name.endsWith(".map") ? maps.set(path, text) : (module.code = text),
      );
    }
    return { modules, trees, typeErrors, locate: locator(trees, maps) };
  }

  private program(modules: Record<string, Module>, trees: Map<string, ts.SourceFile>): ts.Program {
    const paths = new Map([...Object.keys(modules)].map((path) => [compilerName(path), path]));
    const host: ts.CompilerHost = {
      ...this.host,
      getSourceFile: (name, version) => {
        if (!this.library.has(name) && name.startsWith(ROOT)) return trees.get(paths.get(name)!);
        if (!this.library.has(name)) this.library.set(name, this.host.getSourceFile(name, version));
        return this.library.get(name);
      },
      getModuleResolutionCache: () => this.resolutions,
      resolveModuleNameLiterals: (literals, from) =>
        literals.map(({ text }) => {
          if (!paths.has(from))
            return ts.resolveModuleName(text, from, OPTIONS, this.host, this.resolutions);
          const { imports } = modules[paths.get(from)!]!;
          if (!Object.hasOwn(imports, text) || text.endsWith(".json"))
            return { resolvedModule: undefined };
          return {
            resolvedModule: { resolvedFileName: compilerName(imports[text]!), extension: ".ts" },
          };
        }),
    };
    return ts.createProgram([STUBS, ...[...trees.keys()].map(compilerName)], OPTIONS, host);
  }
}

/** The compiler takes only names that end in .ts, in lower case. */
function compilerName(path: string): string {
  return ROOT + (path.endsWith(".ts") ? path : `${path}.ts`);
}

function describe({ file, start = 0, messageText }: ts.Diagnostic): {
  line: number;
  message: string;
} {
  const message = ts.flattenDiagnosticMessageText(messageText, "\n").split("\n")[0]!;
  return {
    line: file!.getLineAndCharacterOfPosition(start).line + 1,
    message: message.replaceAll(ROOT, ""),
  };
}

function locator(trees: Map<string, ts.SourceFile>, maps: Map<string, string>): Compiled["locate"] {
  const parsed = new Map<string, SourceMap>();
  return ({ file, line, column }) => {
    if (!maps.has(file)) return { file, line, position: 0 };
    if (!parsed.has(file)) parsed.set(file, new SourceMap(JSON.parse(maps.get(file)!)));
    const { originalLine = 0, originalColumn = 0 } = {
      ...parsed.get(file)!.findEntry(line - 1, column - 1),
    };
    const position = trees.get(file)!.getLineStarts()[originalLine]! + originalColumn;
    return { file, line: originalLine + 1, position };
  };
}
