// The students' starter. It holds none of the model answer, and none of the instructor's tests.

import { drawSvg } from "../engine/formats/svg";
import { ownFile } from "../home";
import { type Course, gameOf } from "../marker/assignment";
import { COMPILER_OPTIONS, providedFiles } from "../marker/provided";
import { STEPS } from "../marker/report/steps";
import { ROLES } from "../marker/run/child/protocol";
import { bundledMarkerFiles, MARKER_PROGRAM } from "./bundledMarker";
import { instructorFiles } from "./instructorFiles";
import { markingPageOf } from "./marking";
import { withNames } from "./model";
import { readmeOf } from "./readme";
import { template } from "./template";

type File = [path: string, text: string];

/** An ordinary jest test, for students to follow in writing their own. */
const EXAMPLE_TEST = "tests/SLBoard.test.ts";
/** Hidden, so that it is out of a student's way and is ignored if they hand it in. */
const MARKER_FOLDER = ".marker";

/** Returns the handout's files, by path. */
export function handoutFiles(course: Course): Map<string, string | Buffer> {
  const faces = `${course.rules.faces}`;
  const skeleton = (name: string): string => template(`${name}.txt`, { faces });
  const files = new Map([
    ["README.md", readmeOf(course)],
    ["MARKING.md", markingPageOf(course)],
    ["board.svg", drawSvg(gameOf(course).board)],
    ["boardConfig.txt", course.boardText],
    ...ROLES.map((role): File => [`${role}.ts`, withNames(skeleton(`${role}.ts`), course)]),
    ...providedFiles().map((path): File => [path, ownFile(path)]),
    [EXAMPLE_TEST, ownFile(EXAMPLE_TEST)],
    ["internal/imports.js", template("imports.js.txt")],
    ["internal/reporter.js", template("reporter.js.txt")],
    ...settings(course),
    ...stepTests(course),
  ]);
  const added = course.folder ? instructorFiles(course.folder, [...files.keys()]) : [];
  return new Map<string, string | Buffer>([...files, ...added]);
}

/**
 * The step tests run the marker's own checks, so they cannot disagree with it. Without a self-check,
 * only Die and Player are tested.
 */
function stepTests(course: Course): File[] {
  const steps = course.selfCheck ? STEPS : STEPS.slice(0, 2);
  const onlyClasses = {
    marks: { ...course.marks, game: 0, methods: 0, turn: 0, docs: 0 },
    items: [],
  };
  const assignment = { ...course, ...(!course.selfCheck && onlyClasses), tests: undefined };
  const marker = [...bundledMarkerFiles(assignment)].map(([path, text]): File => [
    `${MARKER_FOLDER}/${path}`,
    text,
  ]);
  const files = JSON.stringify(marker.map(([path]) => path));
  return [
    ...marker,
    [
      "internal/mark.js",
      template("mark.js.txt", { program: `${MARKER_FOLDER}/${MARKER_PROGRAM}`, files }),
    ],
    ...steps.map(({ name }, i): File => [
      `tests/${name}.test.js`,
      template("step.test.js.txt", { number: `${i + 1}`, index: `${i}` }),
    ]),
  ];
}

function settings({ selfCheck }: Course): File[] {
  const { dependencies, devDependencies, overrides, allowScripts } = JSON.parse(
    ownFile("package.json"),
  );
  const versions = { ...dependencies, ...devDependencies };
  const packages: string[] = JSON.parse(template("packages.json"));
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const manifest = {
    name: "snakes-and-ladders-assignment",
    private: true,
    scripts: {
      start: "ts-node SLGame.ts",
      test: "jest --runInBand",
      mark: selfCheck ? "node internal/mark.js" : undefined,
      typecheck: "tsc --noEmit",
    },
    devDependencies: Object.fromEntries(packages.map((name) => [name, versions[name]])),
    overrides,
    // Leave out the entries for packages that the starter does not have.
    allowScripts: { ...allowScripts, "@swc/core": undefined, esbuild: undefined, koffi: undefined },
  };
  const compilerOptions = {
    ...COMPILER_OPTIONS,
    rootDir: ".",
    types: ["node", "jest"],
    noEmit: true,
    skipLibCheck: true,
  };
  const jest = {
    preset: "ts-jest",
    globalSetup: "./internal/mark.js",
    reporters: ["./internal/reporter.js"],
    verbose: true,
    moduleFileExtensions: ["ts", "js", "json"],
    moduleNameMapper: { "^(\\./\\w+)\\.js$": "$1" },
  };
  const check = 'require("./internal/mark.js"); // Says if the marker is missing.\n';
  return [
    ["package.json", json(manifest)],
    // ts-node's own experimentalResolver would do, but it prints a warning on Node 22 and later.
    [
      "tsconfig.json",
      json({
        compilerOptions,
        include: ["*.ts", "tests"],
        "ts-node": { preferTsExts: true, require: ["./internal/imports.js"] },
      }),
    ],
    ["jest.config.js", `${check}module.exports = ${json(jest).trim()};\n`],
    [".gitignore", "node_modules/\n"],
  ];
}
