// The README's commands and its example, run as a reader would, in a copy of the project.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { courseOf, NO_SNAKES, OTHER, WIDE_BOARD } from "./course/courses";
import { MODEL, within } from "./marker/solutions";
import { command } from "./support/command";
import { expectRefusal, folderOf, ROOT } from "./support/helpers";

const README = readFileSync(join(ROOT, "README.md"), "utf8");
const project = join(folderOf(within("ada", MODEL("Die.ts", "Math.floor", ""))), "project");
for (const name of readdirSync(ROOT).filter(
  (one) => !/^(\.|node_modules|tests|coverage)/.test(one),
))
  cpSync(join(ROOT, name), join(project, name), { recursive: true });
symlinkSync(join(ROOT, "node_modules"), join(project, "node_modules"), "junction");
writeFileSync(join(project, "myTest.ts"), /```ts\n([^]*?)```/.exec(README)[1]);

function run(line, env = {}) {
  const { stdout, stderr, status } = spawnSync(line, {
    cwd: project,
    env: { ...process.env, FORCE_COLOR: "0", npm_config_loglevel: "silent", ...env },
    shell: true,
    encoding: "utf8",
  });
  return { stdout, stderr, status };
}

/** What the README shows, with any lines for "...", and with whatever chance decides left open. */
function patternOf(shown) {
  const text = shown
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replaceAll("\\.\\.\\.\n", "[^]*")
    .replace(/\\\([a-z]\\\)/g, "\\([a-z]\\)")
    .replace(/WINNER \w+ [a-z]/, "WINNER (Aaron|Quinn) [a-z]")
    .replace(/Threw \d/, "Threw [1-6]");
  return new RegExp(`^${text}$`);
}

const USES = [...README.matchAll(/```sh\n(.*)\n```\n\n```text\n([^]*?)```/g)];

test("it shows three uses", () => {
  expect(USES).toHaveLength(3);
});

test.each(USES.map(([, line, shown]) => [line, shown]))(
  "%s prints what is shown",
  (line, shown) => {
    expect(run(`${line} 2>&1`).stdout).toMatch(patternOf(shown));
  },
);

test("its snakes commands work", async () => {
  const cwd = folderOf({
    "candidate.py": readFileSync(join(ROOT, "tests/fixtures/candidates/game.py")),
  });
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  let printed = "";
  for (const [, line] of README.matchAll(/`npx snakes (.*?)`/g)) {
    const args = line.replace("candidate.py", "$& basic").split(" ");
    const { stdout, status } = await command(args, { cwd });
    expect([line, status]).toEqual([line, 0]);
    printed += stdout;
  }
  expect(printed).toMatch(/Made the course[^]*Right: no rule is broken[^]*39\.2251[^]*generate/);
});

test("a test beside its class runs, with or without coverage", () => {
  cpSync(join(ROOT, "tests/support"), join(project, "tests/support"), { recursive: true });
  const own =
    'import { Die } from "./Die"; test("mine", () => expect(new Die().getFaceUp()).toBe(1));';
  writeFileSync(join(project, "myDie.test.ts"), own);
  expect(run("npx jest myDie --coverage")).toMatchObject({
    stdout: expect.stringMatching(/Die.ts +\| +\d+/),
    stderr: expect.stringMatching(/Tests: +1 passed, 1 total/),
    status: 0,
  });
});

describe("npm run grade", () => {
  test("with no folder, says whose work it marks and how to name another's", () => {
    expect(run("npm run grade")).toMatchObject({
      stderr: expect.stringMatching(
        /^Marking the model answer\. .*npm run grade FOLDER\n[^]*\nTotal for the model answer: 10 of 10\n$/,
      ),
      status: 0,
    });
  });

  test("takes SUBMISSION, and fails if a check does", () => {
    expect(run("npm run grade", { SUBMISSION: folderOf(NO_SNAKES) })).toMatchObject({
      stderr: expect.stringMatching(/snake's head[^]*: 9 of 10\n$/),
      status: 1,
    });
  });

  test("takes a course, whose model answer has its names and its own move", () => {
    const COURSE = courseOf(OTHER, { "boardConfig.txt": WIDE_BOARD });
    expect(run("npm run grade", { COURSE }).stderr).toMatch(/: 20 of 20\n$/);
    expect(run(`npm run grade ../ada "${COURSE}"`).stderr).toMatch(/ada: \d+ of 20\n$/);
  });

  test.each([
    ["../nowhere", "there is no such file or folder"],
    ["docs", "docs: it holds no Die.ts, Player.ts or SLGame.ts"],
    ["..", "there are differing copies"],
  ])("refuses %s in one line", (folder, message) => {
    expectRefusal(run(`npm run grade ${folder}`), message);
  });
});
