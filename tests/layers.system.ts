// The lint rule that keeps imports pointing one way.

import { spawnSync } from "node:child_process";
import { ROOT } from "./support/helpers";

const IMPORTS = [
  ["SLBoard.ts", "./internal/jumps", true],
  ["SLBoard.ts", "./tools/engine/turn", false],
  ["Die.ts", "pure-rand", false],
  ["internal/jumps.ts", "../SLBoard", false],
  ["tools/engine/turn.ts", "../judge/lines", false],
  ["tools/judge/transcript.ts", "../marker/mark", false],
  ["tools/judge/transcript.ts", "../index", false],
  ["tools/marker/mark.ts", "../lms", false],
  ["tools/marker/run/runner.ts", "../../course/marks", false],
  ["tools/marker/run/child/main.ts", "../runner", false],
  ["tools/starter/handout.ts", "../course/settings", false],
  ["tools/course/marks.ts", "../review/html", false],
  ["tools/review/html.ts", "../cli/io", false],
  ["tools/course/marks.ts", "../marker/mark", true],
];

test("each layer may import only from those below it", () => {
  // ESLint loads its settings in a way that jest does not support, so it runs in its own process.
  const script = `const eslint = new (require("eslint").ESLint)();
    Promise.all(${JSON.stringify(IMPORTS)}.map(async ([filePath, path]) => {
      const [{ messages }] = await eslint.lintText('import "' + path + '";', { filePath });
      return [filePath, path, messages.length === 0];
    })).then((all) => console.log(JSON.stringify(all)));`;
  const { stdout } = spawnSync(process.execPath, ["-e", script], { cwd: ROOT, encoding: "utf8" });
  expect(JSON.parse(stdout)).toEqual(IMPORTS);
});
