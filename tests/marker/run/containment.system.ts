// Mistakes that only the limits on the child process can stop.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { courseOf } from "../../course/courses";
import {
  expectRefusal,
  fileOf,
  folderOf,
  ROOT,
  SNAKES,
  snakes,
  unixTest,
} from "../../support/helpers";
import { inOwnProcess } from "../../support/sharedMarker";
import { A, B, markEach, marksOf, MODEL, within } from "../solutions";

const GO = "this.go(current);";
const SPINS = B("SLGame.ts", GO, "while (true) {}");
const gameFinding = (result) => result.items[2].findings[0].message;

inOwnProcess.add("child.cjs");
afterEach(() => inOwnProcess.delete("compiler.cjs"));

test("an endless loop is stopped, and costs only the items that run it", async () => {
  const [game, die] = await markEach([SPINS, B("Die.ts", "throw = () => {", "$& for (;;);")], {
    timeout: 0.5,
  });
  expect(marksOf(game)).toMatchObject({ die: 1, player: 2, game: 0 });
  expect(gameFinding(game)).toContain("did not finish within the time limit of 0.5 s");
  expect(marksOf(die)).toMatchObject({ die: 0, player: 2, game: 0 });
  expect(gameFinding(die)).toContain('under "die" is the likely cause');
});

test("running out of memory is stopped, and changes nobody else's mark", async () => {
  const hoard = (item) => B("SLGame.ts", GO, `for (const all = []; ; ) all.push(${item});`);
  const buffers = process.platform === "linux" ? [hoard("Buffer.alloc(1e7, 1)")] : [];
  const [good, ...greedy] = await markEach([A(), hoard("new Array(1e5).fill(1)"), ...buffers]);
  expect(good.total).toBe(10);
  for (const result of greedy) expect(gameFinding(result)).toContain("ran out of memory");
});

test("no write reaches the instructor's files, by any route", async () => {
  const path = fileOf("precious");
  const tries = [
    `fs.writeFileSync(PATH, "x"); fs.rmSync(PATH); fs.renameSync(PATH, PATH + "2");`,
    `fs.openSync(PATH, "w");`,
  ];
  const results = await markEach(
    tries.map((code) =>
      B("SLGame.ts", GO, `${code.replaceAll("PATH", JSON.stringify(path))} ${GO}`),
    ),
  );
  expect([readdirSync(dirname(path)), readFileSync(path, "utf8")]).toEqual([
    ["board.txt"],
    "precious",
  ]);
  for (const result of results) expect(gameFinding(result)).toContain("tried to write");
});

test("a program sees none of the instructor's environment", async () => {
  const [result] = await markEach([
    B("SLGame.ts", GO, "throw new Error(`[${process.env.PATH}]`);"),
  ]);
  expect(gameFinding(result)).toContain("[undefined]");
});

const RUNAWAY_TYPE = `type Face = 1 | 2 | 3 | 4 | 5 | 6;
type Rolls<N extends number, A extends Face[] = []> = A["length"] extends N ? A : { [F in Face]: Rolls<N, [...A, F]> }[Face];
export const rolls: Rolls<10> = [];`;

test("a type that never resolves costs nothing, and the next student's types are checked", async () => {
  inOwnProcess.add("compiler.cjs");
  const typo = MODEL("Die.ts", "faceUp: number = 1", "faceUp = 1 as string");
  const [endless, ...others] = await markEach([
    MODEL("Die.ts", /$/, RUNAWAY_TYPE),
    typo,
    typo,
    typo,
  ]);
  expect(endless).toMatchObject({
    total: 10,
    texts: [expect.stringContaining("types were not checked")],
  });
  for (const { texts } of others) expect(texts[0]).toMatch(/^type error/);
});

test("when a submission cannot be compiled, there is no total, and the others are marked", async () => {
  inOwnProcess.add("compiler.cjs");
  const [deep, good] = await markEach([MODEL("Die.ts", /$/, "(".repeat(50_000)), MODEL()]);
  expect(deep).toMatchObject({
    status: "error",
    total: null,
    attention: [expect.stringContaining("could not be compiled")],
  });
  expect([Object.values(marksOf(deep)), good.total]).toEqual([Array(6).fill(null), 10]);
});

/** Starts `snakes grade` in a process group of its own, and waits until it is running a student. */
async function startMarker(files, ...flags) {
  const TMPDIR = folderOf();
  const args = [SNAKES, "grade", folderOf(files), "--json", ...flags];
  const marker = spawn(process.execPath, args, { env: { TMPDIR }, detached: true });
  const output = text(marker.stdout);
  // The marker's processes are in its group, apart from the watchdog, which names the scratch folder.
  const processes = (kind = "") =>
    `${spawnSync("ps", ["-Aww", "-o", "pid=,pgid=,args="]).stdout}`
      .split("\n")
      .filter((line) => line.includes(TMPDIR) || line.trim().split(/ +/)[1] === `${marker.pid}`)
      .filter((line) => line.includes(kind) && !line.includes("<defunct>"))
      .map((line) => parseInt(line));
  await until(() => processes("child.cjs").length > 0 || marker.exitCode !== null);
  // Once it is waiting again, it has told the watchdog of that child.
  await until(
    () => !/^\s*[RD]/.test(`${spawnSync("ps", ["-o", "stat=", "-p", `${marker.pid}`]).stdout}`),
  );
  const result = async () => JSON.parse(await output).submissions[0];
  return { marker, processes, result, scratch: () => readdirSync(TMPDIR) };
}

/** jest's own time limit fails a test in which the condition never comes true. */
async function until(condition) {
  while (!condition()) await setTimeout(20);
}

/** Takes about half a second of work, on the first turn of the first game. */
const SLOW = (next = "") =>
  B(
    "SLGame.ts",
    GO,
    `if (!(globalThis as any).slept) { (globalThis as any).slept = true; for (let i = 0, n = 1; i < 2e7; i++) n = (n * 3) % 7; ${next} } ${GO}`,
  );

unixTest("Ctrl-C leaves no child process and no scratch folder", async () => {
  const files = { ...within("ann", SPINS), ...within("bob", MODEL("Die.ts", /$/, RUNAWAY_TYPE)) };
  const { marker, processes, scratch } = await startMarker(files, "--timeout", "100");
  marker.kill("SIGINT");
  expect(await once(marker, "exit")).toEqual([130, null]);
  expect(scratch()).toEqual([]);
  await until(() => processes().length === 0);
});

unixTest("if the marker is killed, its children end and its scratch folder goes", async () => {
  const { marker, processes, scratch } = await startMarker(SPINS, "--timeout", "1000");
  marker.kill("SIGKILL");
  await until(() => processes().length === 0);
  expect(scratch()).toEqual([]);
});

unixTest("a marker that is suspended for longer than the time limit costs no mark", async () => {
  const { marker, result } = await startMarker(SLOW(), "--timeout", "1.5");
  process.kill(-marker.pid, "SIGSTOP");
  await setTimeout(2000);
  process.kill(-marker.pid, "SIGCONT");
  expect(await result()).toMatchObject({ total: 10, attention: [] });
});

unixTest("a child that the machine gives little time costs no mark", async () => {
  const { marker, processes, result } = await startMarker(SLOW(), "--timeout", "1");
  // Each child is held for longer than the limit.
  for (const held = new Set(); marker.exitCode === null; await setTimeout(20)) {
    const [child] = processes("child.cjs").filter((pid) => !held.has(pid));
    if (!child) continue;
    held.add(child);
    spawnSync("kill", ["-STOP", `${child}`]);
    await setTimeout(1500);
    spawnSync("kill", ["-CONT", `${child}`]);
  }
  expect(await result()).toMatchObject({ total: 10, attention: [] });
});

test("a child that is stopped only once is given a second run", async () => {
  // Only the first child has thrown the die thousands of times before it plays.
  const files = B(
    ...[
      "Die.ts",
      "throw = () => {",
      "$& (globalThis as any).throws = 1 + ((globalThis as any).throws ?? 0);",
    ],
    ...["SLGame.ts", GO, `while ((globalThis as any).throws > 5000); ${GO}`],
  );
  expect(await markEach([files], { timeout: 1 })).toMatchObject([{ total: 10, attention: [] }]);
});

(process.platform === "linux" ? test : test.skip)(
  "the limit on memory holds while the marker itself cannot run",
  async () => {
    const hoarder = SLOW(
      "const all = Array.from({ length: 50 }, () => Buffer.alloc(1e7, 1)); while (all);",
    );
    const { marker, processes, result } = await startMarker(hoarder, "--timeout", "1000");
    marker.kill("SIGSTOP");
    await until(() => processes("child.cjs").length === 0);
    marker.kill("SIGCONT");
    expect(gameFinding(await result())).toContain("ran out of memory");
  },
);

describe("when the machine fails", () => {
  /** A copy of the built package, which can be damaged. */
  function copyOfMarker() {
    const home = folderOf();
    for (const name of readdirSync(ROOT).filter(
      (one) => !/^(\.|node_modules|tests|coverage)/.test(one),
    ))
      cpSync(join(ROOT, name), join(home, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(home, "node_modules"), "junction");
    const grade = (...args) => {
      const command = [join(home, "dist/tools/snakes.js"), "grade", ...args];
      const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: "utf8" });
      return { stdout, stderr, status };
    };
    return { child: join(home, "dist/marker/child.cjs"), grade };
  }
  const CLASS = folderOf(within("ann", MODEL("SLGame.ts", "=== board.getLength()", "=== 36")));

  test("a missing program is named at once", () => {
    const { child, grade } = copyOfMarker();
    rmSync(child);
    expectRefusal(grade(CLASS), `${child}: it is missing`);
  });

  test("a part of a report gives no mark, and is not kept", () => {
    const { child, grade } = copyOfMarker();
    const [whole, course] = [readFileSync(child, "utf8"), courseOf()];
    const stopsEarly = `const fs = require("fs"), { writeFileSync } = fs; let left = 6;
      fs.writeFileSync = (...args) => (left-- > 0 ? writeFileSync(...args) : process.exit(0));`;
    writeFileSync(child, stopsEarly + whole);
    expect(grade(CLASS, "--course", course).stdout).toMatch(
      /ann: not marked[^]*before its report was whole/,
    );
    writeFileSync(child, whole);
    expect(grade("--course", course).stdout).toContain("ann: 3 of 10");
  });

  test("only an instructor's tests need a folder for temporary files, and its failure is named", () => {
    const TMPDIR = join(fileOf(""), "none");
    const env = { ...process.env, TMPDIR };
    expect(snakes(["grade", CLASS], { env }).stdout).toContain("ann: 9 of 10");
    const course = courseOf({ marks: { tests: 1 } }, { "tests/a.test.ts": 'test("a", () => {});' });
    expectRefusal(snakes(["grade", CLASS, "--course", course], { env }), TMPDIR);
  });
});
