// The students' starter. It holds none of the model answer, and none of the instructor's tests.

import { drawSvg } from "../formats/svg";
import { providedFiles } from "../grader/provided";
import { ROLES } from "../grader/run/child/protocol";
import { classroomGame } from "../grader/run/scripts";
import { ownFile } from "../home";
import { KIT_PROGRAM, kitFiles } from "./kit";
import { withNames } from "./model";
import { readmeOf } from "./readme";
import type { Course } from "./settings";
import { template } from "./template";

type File = [path: string, text: string];

const CLASS_TESTS = ["Die", "Player", "SLBoard"].map((name) => `tests/${name}.test.ts`);
const PACKAGES = ["@types/jest", "@types/node", "jest", "ts-jest", "ts-node", "typescript"];
/** Hidden, so that it is out of a student's way and is passed over if they hand it in. */
const KIT = ".marker";

/** Returns the handout's files, by path. */
export function handoutFiles(course: Course): Map<string, string> {
  return new Map([
    ["README.md", readmeOf(course)],
    ["board.svg", drawSvg(classroomGame(course.board, course.players).board)],
    ["boardConfig.txt", course.boardText],
    ...ROLES.map((role): File => [`${role}.ts`, withNames(template(`${role}.ts.txt`), course)]),
    ...providedFiles().map((path): File => [path, ownFile(path)]),
    ...CLASS_TESTS.map((path): File => [path, withNames(ownFile(path), course)]),
    ...settings(course),
    ...(course.selfCheck ? selfCheck(course) : []),
  ]);
}

function selfCheck(course: Course): File[] {
  const kit = kitFiles({ ...course, tests: undefined });
  return [
    ...[...kit].map(([path, text]): File => [`${KIT}/${path}`, text]),
    [`${KIT}/order.js`, template("order.js.txt")],
    [`${KIT}/limit.js`, template("limit.js.txt")],
    [
      "tests/rubric.test.js",
      template("rubric.test.js.txt", { program: `../${KIT}/${KIT_PROGRAM}` }),
    ],
  ];
}

function settings({ selfCheck }: Course): File[] {
  const { dependencies, devDependencies, overrides, allowScripts } = JSON.parse(
    ownFile("package.json"),
  );
  const versions = { ...dependencies, ...devDependencies };
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const manifest = {
    name: "snakes-and-ladders-assignment",
    private: true,
    scripts: {
      start: "ts-node SLGame.ts",
      test: "jest --runInBand",
      mark: selfCheck ? `node ${KIT}/${KIT_PROGRAM}` : undefined,
      typecheck: "tsc --noEmit",
    },
    devDependencies: Object.fromEntries(PACKAGES.map((name) => [name, versions[name]])),
    overrides,
    // The others are for packages that the starter does not have.
    allowScripts: { ...allowScripts, "@swc/core": undefined, esbuild: undefined },
  };
  const compilerOptions = {
    target: "es2023",
    lib: ["es2023"],
    module: "commonjs",
    rootDir: ".",
    types: ["node", "jest"],
    strict: true,
    isolatedModules: true,
    skipLibCheck: true,
  };
  const jest = {
    preset: "ts-jest",
    ...(selfCheck && { testSequencer: `./${KIT}/order.js`, testEnvironment: `./${KIT}/limit.js` }),
    moduleNameMapper: { "^(\\./\\w+)\\.js$": "$1" },
  };
  return [
    ["package.json", json(manifest)],
    // The resolver lets an import end in .js, as the marker does.
    [
      "tsconfig.json",
      json({
        compilerOptions,
        include: ["*.ts", "tests"],
        "ts-node": { experimentalResolver: true },
      }),
    ],
    ["jest.config.js", `module.exports = ${json(jest).trim()};\n`],
    [".gitignore", "node_modules/\n"],
  ];
}
