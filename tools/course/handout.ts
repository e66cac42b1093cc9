// The students' starter. It holds the provided files and tests, and none of the model answer.

import { formatEvent } from "../formats/lines";
import { parseGame } from "../formats/read";
import { drawSvg } from "../formats/svg";
import { play } from "../game/race";
import { ownFile } from "../home";
import { ROLES } from "../grader/run/child/protocol";
import { providedFiles } from "../grader/provided";
import { RUBRIC } from "../grader/rubric/rubric";

const COPIED = [
  ...providedFiles(),
  "boardConfig.txt",
  ...["Die", "Player", "SLBoard"].map((name) => `tests/${name}.test.ts`),
];
const PACKAGES = [
  "@types/jest",
  "@types/node",
  "jest",
  "prompt-sync",
  "ts-jest",
  "ts-node",
  "typescript",
];
/** A short game, with a snake and a ladder in it on the sample board. */
const SAMPLE_SEED = 2;

export function template(name: string): string {
  return ownFile(`tools/course/templates/${name}`);
}

/** Returns the handout's files, by path. */
export function handoutFiles(): Map<string, string> {
  const game = parseGame(ownFile("boardConfig.txt"));
  const sample = [...play(game, { seed: SAMPLE_SEED })].flatMap((event) =>
    formatEvent(game, event),
  );
  const assignment = template("README.md")
    .replace("{{sample}}", sample.join("\n"))
    .replace("{{rubric}}", rubricText());
  return new Map([
    ["README.md", assignment],
    ["board.svg", drawSvg(game.board)],
    ...ROLES.map((role): [string, string] => [`${role}.ts`, template(`${role}.ts.txt`)]),
    ...COPIED.map((path): [string, string] => [path, ownFile(path)]),
    ...settings(),
  ]);
}

function rubricText(): string {
  return RUBRIC.map(({ id, max, decidedBy, checks }) => {
    const heading = `**\`${id}\`: ${max} mark${max > 1 ? "s" : ""}, decided by ${decidedBy === "person" ? "a person" : "the machine"}**`;
    return [heading, "", ...Object.values(checks).map(({ says }) => `- ${says}`)].join("\n");
  }).join("\n\n");
}

function settings(): [string, string][] {
  const { dependencies, devDependencies, overrides, allowScripts } = JSON.parse(
    ownFile("package.json"),
  );
  const versions = { ...dependencies, ...devDependencies };
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const manifest = {
    name: "snakes-and-ladders-assignment",
    private: true,
    scripts: { start: "ts-node SLGame.ts", test: "jest", typecheck: "tsc --noEmit" },
    devDependencies: Object.fromEntries(PACKAGES.map((name) => [name, versions[name]])),
    overrides,
    allowScripts,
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
  return [
    ["package.json", json(manifest)],
    [
      "tsconfig.json",
      json({
        compilerOptions,
        include: ["*.ts"],
        "ts-node": { transpileOnly: true, experimentalResolver: true },
      }),
    ],
    ["jest.config.js", 'module.exports = { preset: "ts-jest" };\n'],
    [".gitignore", "node_modules/\n"],
  ];
}
