// Mistakes that only the limits on the child process can stop.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileOf, folderOf, SNAKES, unixTest } from "../../helpers";
import { A, B, markEach, marksOf, within } from "../solutions";

const GO = "this.go(current);";
const SPINS = B("SLGame.ts", GO, "while (true) {}");
const gameFinding = (result) => result.items[2].findings[0].message;

test("an endless loop is stopped, and costs only the items that run it", async () => {
  const [game, die] = await markEach([SPINS, B("Die.ts", "throw = () => {", "$& for (;;);")], {
    timeout: 3,
  });
  expect(marksOf(game)).toMatchObject({ die: 1, player: 2, game: 0 });
  expect(gameFinding(game)).toContain("did not finish within the time limit of 3 s");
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

unixTest("Ctrl-C leaves no child process and no scratch folder", async () => {
  const TMPDIR = folderOf();
  const folder = folderOf({ ...within("ann", SPINS), ...within("bob", SPINS) });
  const marker = spawn(process.execPath, [SNAKES, "grade", folder, "--timeout", "100"], {
    env: { TMPDIR },
    stdio: "ignore",
  });
  const children = () =>
    `${spawnSync("ps", ["-Aww", "-o", "args"]).stdout}`
      .split("\n")
      .filter((line) => line.includes(TMPDIR));
  while (children().length < 2 && marker.exitCode === null) await setTimeout(50);
  marker.kill("SIGINT");
  expect(await once(marker, "exit")).toEqual([130, null]);
  expect([children(), readdirSync(TMPDIR)]).toEqual([[], []]);
});
