// The instructor's own jest tests: reads and compiles them, and tries them on the model answer.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type TypeScript from "typescript";
import { naming, printable } from "../../internal/errors";
import { HOME, requireFrom } from "../home";
import type { Course } from "../marker/assignment";
import { markAll } from "../marker/mark";
import { attentionIn } from "../marker/result";
import { readLines } from "../starter/instructorFiles";
import { modelAnswer } from "../starter/model";

const IS_CODE = /\.[cm]?[jt]sx?$/;
const IS_DATA = /\.(json|txt|csv|snap)$/;
const HAS_FOCUS = /^\s*((test|it|describe)(\.\w+)?\.only|fit|fdescribe)\b/m;

/** Adds its tests to a course that gives marks for them. Warnings go to stderr. */
export async function withTests(course: Course): Promise<Course> {
  if (!course.folder) return course;
  const folder = join(course.folder, "tests");
  const texts = testTexts(course);
  const testFiles = Object.keys(texts).filter(isTest);
  if (course.marks.tests === 0) {
    if (testFiles.length > 0)
      warn(`the tests in ${folder} are not run, because "tests" under "marks" is 0`);
    return course;
  }
  if (testFiles.length === 0)
    throw new Error(
      `${folder}: it holds no *.test.ts, but "tests" has marks; add one, or set them to 0`,
    );

  for (const path of testFiles.filter((path) => HAS_FOCUS.test(texts[path]!)))
    warn(`${join(folder, path)} has a test marked "only", so its other tests do not count`);

  const jestFrom = findJest(course.folder);
  const ts: typeof TypeScript = requireFrom(HOME)("typescript");
  const files = Object.fromEntries(
    Object.entries(texts).map(([path, text]) => [
      path,
      IS_CODE.test(path) ? naming(join(folder, path), () => compile(ts, text)) : text,
    ]),
  );
  const untried = {
    files,
    jestFrom,
    names: Object.fromEntries(testFiles.map((path) => [path, []])),
  };

  const names: Record<string, string[]> = Object.fromEntries(testFiles.map((path) => [path, []]));
  const [model] = await markAll(
    [modelAnswer(course)],
    { ...course, tests: untried },
    {
      onTested(tested) {
        for (const { file, name, failure, afterwards } of tested) {
          if (name !== file) names[file]!.push(name);
          if (failure) warn(`the model answer fails ${join(folder, file)}: ${name}: ${failure}`);
          if (afterwards)
            warn(`${join(folder, file)} fails after its tests, which costs no mark: ${afterwards}`);
        }
      },
    },
  );
  if (model!.status === "error")
    throw new Error(`${folder}: the tests could not be run: ${attentionIn(model!).join("; ")}`);
  return { ...course, tests: { files, jestFrom, names } };
}

/** Reads the files in a course's tests folder, by their path in it. */
export function testTexts(course: Course): Record<string, string> {
  const folder = join(course.folder!, "tests");
  const paths = (
    existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : []
  )
    .map((path) => path.replaceAll("\\", "/"))
    .filter(
      (path) =>
        (IS_CODE.test(path) || IS_DATA.test(path)) &&
        !/(^|\/)(\.|node_modules\/)/.test(path) &&
        statSync(join(folder, path)).isFile(),
    );
  return Object.fromEntries(
    paths
      .sort()
      .map((path) => [path, naming(join(folder, path), () => readLines(join(folder, path)))]),
  );
}

/** Goes by jest's own default for the names of test files. */
export function isTest(path: string): boolean {
  return IS_CODE.test(path) && /(^|\/)__tests__\/|(^|[./])(spec|test)\.\w+$/.test(path);
}

function warn(message: string): void {
  console.error(printable(`Warning: ${message}`));
}

function findJest(courseFolder: string): string {
  const found = [resolve(courseFolder), HOME].find((folder) => {
    const places = requireFrom(folder).resolve.paths("jest")!;
    return places.some((modules) => existsSync(join(modules, "jest/package.json")));
  });
  if (found) return found;
  throw new Error(
    `the course's tests need jest; run: npm install --prefix ${JSON.stringify(courseFolder)} jest`,
  );
}

/** Compiles a test as ts-jest does, which puts each jest.mock above the imports. */
function compile(ts: typeof TypeScript, text: string): string {
  const rank = (statement: TypeScript.Statement): number => {
    if (
      ts.isImportDeclaration(statement) &&
      statement.moduleSpecifier.getText().includes("@jest/globals")
    )
      return 0;
    return /^jest\s*\.(mock|unmock|enableAutomock|disableAutomock)\(/.test(statement.getText())
      ? 1
      : 2;
  };
  const hoist = () => (tree: TypeScript.SourceFile) =>
    ts.factory.updateSourceFile(
      tree,
      [...tree.statements].sort((a, b) => rank(a) - rank(b)),
    );
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.CommonJS };
  const { outputText, diagnostics: [error] = [] } = ts.transpileModule(text, {
    compilerOptions,
    reportDiagnostics: true,
    transformers: { before: [hoist] },
  });
  if (!error) return outputText;
  const line = error.file!.getLineAndCharacterOfPosition(error.start!).line + 1;
  throw new Error(`line ${line}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);
}
