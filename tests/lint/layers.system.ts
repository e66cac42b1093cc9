// The lint rule that keeps imports pointing one way.

import { spawnSync } from "node:child_process";
import { ROOT } from "../support/helpers";

const IMPORTS = [
  ["SLBoard.ts", "./internal/jumps", true],
  ["SLBoard.ts", "./tools/game/turn", false],
  ["Die.ts", "pure-rand", false],
  ["internal/jumps.ts", "../SLBoard", false],
  ["tools/game/turn.ts", "../formats/lines", false],
  ["tools/formats/lines.ts", "../referee/transcript", false],
  ["tools/referee/transcript.ts", "../analysis/chain", false],
  ["tools/referee/transcript.ts", "../index", false],
  ["tools/lms/canvas.ts", "../grader/mark", false],
  ["tools/grader/run/runner.ts", "../../course/handout", false],
  ["tools/grader/run/child/main.ts", "../runner", false],
  ["tools/course/handout.ts", "../cli/io", false],
  ["tools/course/handout.ts", "../grader/mark", true],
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
