// The product on Node's Windows build. One file, since Wine takes a while to set up.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { A, B, MODEL, within } from "../marker/solutions";
import { expectFairWhileBusy } from "../support/busy";
import { fixture, folderOf, snakes as snakesOnLinux, zipOf } from "../support/helpers";
import { HOME, NODE, node, onZ, snakes, start, stopWine } from "./wine";

const TS_NODE = join(HOME, "node_modules/ts-node/dist/bin.js");
const WON = /\nWINNER (Aaron|Quinn) [a-z]\n$/;
const read = (...path) => readFileSync(join(...path), "utf8");
jest.setTimeout(600_000);

describe("on Windows", () => {
  afterAll(stopWine);

  test("the game is played, and a seed gives the same game as on Linux", async () => {
    // swc's addon needs a part of Windows that Wine 8 lacks, so TypeScript's own compiler stands in.
    const settings = JSON.stringify({
      extends: "./tsconfig.json",
      "ts-node": { swc: false, transpileOnly: true },
    });
    writeFileSync(join(HOME, "no-swc.json"), settings);
    const game = await node([TS_NODE, "--project", "no-swc.json", "SLGame.ts"]);
    expect(game).toMatchObject({ stdout: expect.stringMatching(WON), status: 0 });
    expect(game.stderr).not.toContain("Warning");
    const args = ["play", "examples/extended.txt", "--seed", "7"];
    expect(await snakes(args)).toEqual(snakesOnLinux(args));
  });

  test("the starter plays and marks itself, with backslashes and Windows' line ends", async () => {
    const starter = join(HOME, "My Starter (1)");
    expect((await snakes(["handout", starter])).status).toBe(0);
    const mark = () => node(["internal/mark.js"], starter);
    expect((await mark()).stdout).toMatch(/\nNext: Die.ts:6: Write Die.throw\(\)/);
    const files = MODEL(
      "SLGame.ts",
      "findConfig(__dirname)",
      JSON.stringify(".\\boardConfig.txt"),
      '"./Die"',
      '"./Die.js"',
    );
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(starter, name), text.replaceAll("\n", "\r\n"));
    expect(await mark()).toEqual({
      stdout: expect.stringContaining("Total: 10 of 10"),
      stderr: "",
      status: 0,
    });
    const game = await node([TS_NODE, "SLGame.ts"], starter);
    expect(game).toMatchObject({ stdout: expect.stringMatching(WON), status: 0 });
    expect(game.stderr).not.toContain("Warning");
  });

  test("a course goes from init to export, whatever the students and their files are called", async () => {
    const cwd = folderOf({
      "class.zip": await zipOf({
        ...within("Aux", MODEL()),
        ...within("Al Lee Jr./hw: 3", { ...A(), "con.txt": "notes", "why?.txt": "notes" }),
        ...within(
          "Bo",
          B(
            "SLGame.ts",
            /if \(this.board.isSnake.*/,
            "",
            '.split("\\n")',
            '.split(require("os").EOL)',
          ),
        ),
      }),
    });
    for (const line of [
      "init a3",
      "grade class.zip --course a3 --feedback reports",
      "settle a3 Aux turn=1",
      "export a3 --out upload --accept-suggestions",
    ])
      expect([line, (await snakes(line.split(" "), cwd)).status]).toEqual([line, 0]);
    expect(read(cwd, "upload/marks.csv").match(/^(Al|Aux|Bo).*/gm)).toEqual([
      "Al Lee Jr.,,to do,,1,2,2,2,2,1,0,10,",
      "Aux,,settled,,1,2,2,2,1,1,0,9,",
      "Bo,,to do,,1,2,2,2,1,1,0,9,",
    ]);
    const names = (folder) => readdirSync(join(cwd, folder)).filter((name) => name[0] !== ".");
    expect(names("a3/students")).toEqual(["Al Lee Jr", "Bo", "_Aux"]);
    for (const folder of ["reports", "upload/feedback"])
      expect(names(folder)).toEqual(["Al Lee Jr..txt", "Bo.txt", "_Aux.txt"]);
    // Linux finds the same course up to date.
    expect(snakesOnLinux(["grade", "--course", "a3"], { cwd }).stderr).toContain("0 marked now");
  });

  test("a file that another program has open is waited for, and else named and left whole", async () => {
    const cwd = folderOf({ ...within("ann", MODEL()), "results.json": '{"score": 1}' });
    const hold = async (until) => {
      const code = `const fs = require("fs"); fs.openSync("results.json", "r"); console.log("open"); setInterval(() => ${until} && setTimeout(process.exit, 1000), 20);`;
      const holder = start(["-e", code], cwd);
      while (!holder.read("stdout")) await setTimeout(50);
      return holder;
    };
    const grade = () => snakes(["grade", "ann", "--gradescope", "results.json"], cwd);

    const stubborn = await hold("false");
    expect(await grade()).toMatchObject({
      stderr: expect.stringMatching(/^results.json: .*another program has it open.*\n$/),
      stdout: expect.stringContaining("10 of 10"),
      status: 2,
    });
    await stubborn.kill();
    expect([readdirSync(cwd), read(cwd, "results.json")]).toEqual([
      ["ann", "results.json"],
      '{"score": 1}',
    ]);

    const brief = await hold('fs.readdirSync(".").some((name) => name.endsWith(".tmp"))');
    expect(await grade()).toMatchObject({ stderr: "", status: 0 });
    await brief.ended;
    expect(JSON.parse(read(cwd, "results.json")).score).toBe(5);
  });

  test("a .cmd program is judged, gets its arguments as they are, and leaves no child", async () => {
    const odd = ["a b", "x&echo>made.txt", 'say "hi"', "^|<>", 'a"&echo>made.txt&"'];
    const cwd = folderOf({
      "game.js": fixture("candidates/game.js"),
      "play.cmd": `@"${onZ(NODE)}" "%~dp0first.js" %*\r\n`,
      "first.js": `const fs = require("fs");
        fs.writeFileSync("args.json", JSON.stringify(process.argv.slice(3)));
        const child = require("child_process").spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { detached: true, stdio: "ignore" });
        child.unref();
        fs.appendFileSync("pids.txt", child.pid + "\\n");
        require("./game.js");`,
    });
    const { stdout, stderr } = await snakes(
      ["judge", "--timeout", "60", "--", "play", "{board}", ...odd],
      cwd,
    );
    expect([stdout.split("\n").at(-2), stderr]).toEqual([expect.stringMatching(/^Right/), ""]);
    expect(JSON.parse(read(cwd, "args.json"))).toEqual(odd);
    expect(readdirSync(cwd)).not.toContain("made.txt");
    const pids = read(cwd, "pids.txt").trim().split("\n");
    const isAlive = `(pid) => { try { return process.kill(pid, 0); } catch { return false; } }`;
    const alive = await node([
      "-p",
      `[${pids}].filter((pid) => pid !== process.pid).filter(${isAlive}).length`,
    ]);
    expect([pids.length > 5, alive.stdout]).toEqual([true, "0\n"]);
  });

  test("files whose names differ only in case have their types checked", async () => {
    const game = MODEL("SLGame.ts", /$/, 'import "./Util"; import "./util";');
    const twins = { "Util.ts": "export {};", "util.ts": 'export const k: number = "s";' };
    const cwd = folderOf({ "ann.zip": await zipOf({ ...game, ...twins }) });
    expect((await snakes(["grade", "ann.zip"], cwd)).stdout).toMatch(/util.ts:1: A type error/);
  });

  test("a file that cannot even be read is named", async () => {
    const cwd = folderOf({ ...within("ann", MODEL()), "marks.csv": "id,lms_id,status" });
    const code =
      'require("fs").openSync("marks.csv", 0x10000000); console.log("open"); setInterval(() => {}, 99);';
    const holder = start(["-e", code], cwd);
    while (!holder.read("stdout")) await setTimeout(50);
    const { stderr } = await snakes(["grade", "ann", "--csv", "marks.csv"], cwd);
    await holder.kill();
    expect(stderr).toMatch(/^marks.csv: .*another program has it open.*\n$/);
  });

  test("a .cmd program is still found from the scratch folder of --board-file", async () => {
    const cwd = folderOf({ "run.cmd": "@echo no such file in.txt\r\n" });
    for (const name of ["run", "run.cmd", "./run"])
      expect((await snakes(["judge", "--board-file", "in.txt", name], cwd)).stdout).toContain(
        '"no such file in.txt"',
      );
  });

  test("a program that does not exist is one line", async () => {
    expect(await snakes(["judge", "no-such-program"])).toEqual({
      stdout: "",
      stderr: "no-such-program: it cannot be run (ENOENT)\n",
      status: 2,
    });
  });

  test("a busy machine costs no mark, and an endless loop is still caught", () =>
    expectFairWhileBusy(snakes));
});

describe("on Linux", () => {
  test("a busy machine costs no mark, and an endless loop is still caught", () =>
    expectFairWhileBusy(snakesOnLinux));
});
