// The instructor's own jest tests: reads and compiles them, and tries them on the model answer.

import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type TypeScript from "typescript";
import { naming, printable, quote } from "../../internal/errors";
import { HOME, requireFrom } from "../home";
import { count } from "../lists";
import type { Course } from "../marker/assignment";
import { markAll } from "../marker/mark";
import { attentionIn } from "../marker/result";
import { type TestResult, TOO_BIG, TOO_SLOW } from "../marker/run/tester";
import { readLines } from "../starter/instructorFiles";
import { modelAnswer } from "../starter/model";

const IS_CODE = /\.[cm]?[jt]sx?$/;
const IS_DATA = /\.(json|txt|csv|snap)$/;
const HAS_FOCUS = /^\s*((test|it|describe)(\.\w+)?\.only|fit|fdescribe)\b/m;

/**
 * Adds its tests to a course that gives marks for them, or throws if one cannot work under the marker.
 * Warnings go to stderr, and so does the model answer's score if `reportsTrial` is set.
 */
export async function withTests(
  course: Course,
  { timeout, reportsTrial }: { timeout?: number; reportsTrial?: boolean } = {},
): Promise<Course> {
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

  let tested: readonly TestResult[] = [];
  const onTested = (results: readonly TestResult[]): void => {
    tested = results;
  };
  const [model] = await markAll(
    [modelAnswer(course)],
    { ...course, tests: untried },
    { timeout, onTested },
  );
  if (model!.status === "error")
    throw new Error(`${folder}: the tests could not be run: ${attentionIn(model!).join("; ")}`);
  for (const test of tested) {
    const why = whyNobodyCanPass(test);
    const which = test.name === test.file ? "it" : `the test ${quote(test.name)}`;
    if (why)
      throw new Error(`${join(folder, test.file)}: nobody was marked, because ${which} ${why}`);
  }

  const names: Record<string, string[]> = Object.fromEntries(testFiles.map((path) => [path, []]));
  for (const { file, name, failure, afterwards } of tested) {
    if (name !== file) names[file]!.push(name);
    if (failure) warn(`the model answer fails ${join(folder, file)}: ${name}: ${failure}`);
    if (afterwards)
      warn(`${join(folder, file)} fails after its tests, which costs no mark: ${afterwards}`);
  }
  if (reportsTrial) {
    const passed = tested.filter(({ failure }) => !failure).length;
    console.error(
      `Note: the model answer passes ${passed} of the course's ${count(tested.length, "test")}.`,
    );
  }
  return { ...course, tests: { files, jestFrom, names } };
}

/** Says what a test needs that plain jest would give it and the marker does not, and what to do. */
function whyNobodyCanPass({ failure = "", startsProgram }: TestResult): string | undefined {
  if (startsProgram)
    return 'starts another program, which the marker does not allow; to play a game inside a test, import main from "../SLGame", call jest.spyOn(console, "log"), and then main(), as docs/assignment.md shows';
  if (failure.includes("Access to this API has been restricted"))
    return "uses a file outside the student's folder, or a thread, which the marker does not allow; keep its data in the tests folder, or write to os.tmpdir()";
  if (failure.includes("snapshot was not written"))
    return "has no snapshot to compare with; use toEqual, or run it once with jest on the model answer and copy the __snapshots__ folder here";
  if (failure === TOO_SLOW || failure === TOO_BIG)
    return "reaches the limit on time or memory even with the model answer; make it do less";
  return undefined;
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
