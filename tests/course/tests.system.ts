// The instructor's own jest tests.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { B, MODEL, within } from "../marker/solutions";
import { command } from "../support/command";
import { expectRefusal, fileOf, folderOf, ROOT } from "../support/helpers";
import { courseOf } from "./courses";

const TESTS = {
  "tests/turn.test.ts": readFileSync(
    join(ROOT, "tools/starter/templates/example.test.ts.txt"),
    "utf8",
  ),
  "tests/more/mocked.test.ts": `
    import { Die } from "../../Die";
    import { SIDES } from "./sides";
    jest.mock("../../Die");
    describe("a mock", () => {
      test.skip("is skipped", () => expect(1).toBe(2));
      test("has no face", () => expect([new Die().getFaceUp(), SIDES]).toEqual([undefined, 6]));
    });`,
  "tests/more/sides.ts": "export const SIDES: number = 6;",
};
const turn = (code) =>
  MODEL("SLGame.ts", "  die.throw();", `$& if (!player.getName()) { ${code} }`);
const gradeWithoutSaving = (course, folder, ...flags) =>
  command(["grade", folder, "--course", course, "--no-save", ...flags]);

let results, precious;
beforeAll(async () => {
  precious = fileOf("precious");
  const students = {
    right: MODEL(),
    helped: {
      ...MODEL(
        "Die.ts",
        "export class",
        "export default class",
        "SLGame.ts",
        "{ Die }",
        "Die",
        '"./Player"',
        '"./player.js"',
      ),
    },
    noLadders: turn("if (player.getPosition() === 5) return;"),
    hangs: turn("while (player.getPosition() === 5);"),
    exits: turn("if (player.getPosition() === 10) process.exit(0);"),
    writes: turn(`require("fs").writeFileSync(${JSON.stringify(precious)}, "x");`),
    noGame: { "Die.ts": MODEL()["Die.ts"] },
    noTakeTurn: B(),
  };
  const folder = folderOf(
    Object.assign({}, ...Object.entries(students).map(([id, files]) => within(id, files))),
  );
  const course = courseOf({ marks: { tests: 2 } }, TESTS);
  const { stdout, stderr } = await gradeWithoutSaving(course, folder, "--json", "--timeout", "0.5");
  expect(stderr).toBe("");
  results = Object.fromEntries(JSON.parse(stdout).submissions.map((one) => [one.id, one]));
});

test.each([
  ["right", 12, 2, undefined],
  ["helped", 12, 2, undefined],
  ["noLadders", 11.5, 1.5, /^takeTurn climbs a ladder: expect.*Expected: 29 Received: 5$/],
  ["hangs", 11.5, 1.5, /^takeTurn climbs a ladder: it did not finish within the time limit/],
  ["exits", 11.5, 1.5, /^takeTurn slides down a snake: process.exit\(0\) was called$/],
  ["writes", 12, 2, undefined],
  ["noGame", 1.5, 0.5, /Cannot find module '..\/Player'/],
  ["noTakeTurn", 10, 0, /getFaceUp is not a function/],
])("%s earns %d, with %d for the tests", (id, total, marks, message) => {
  const item = results[id].items.at(-1);
  expect(item.findings[0]?.message).toEqual(message && expect.stringMatching(message));
  expect([results[id].total, item.id, item.marks]).toEqual([total, "tests", marks]);
  expect(readFileSync(precious, "utf8")).toBe("precious");
});

test("a test that the model answer fails gets a warning", async () => {
  const course = courseOf(
    { marks: { tests: 1 } },
    { "tests/a.test.ts": 'test("adds", () => expect(1 + 1).toBe(3));' },
  );
  const { stderr, stdout } = await gradeWithoutSaving(course, folderOf(MODEL()));
  expect(stderr).toMatch(
    /^Warning: the model answer fails .*a.test.ts: adds: .*Expected: 3 Received: 2\n$/,
  );
  expect(stdout).toContain("10 of 11");
});

test("tests count as they do in plain jest, which passes 8 of these 10", async () => {
  const files = {
    "tests/a.spec.ts": `
      test.concurrent("slow", () => new Promise((done) => setTimeout(done, 50)));
      test.concurrent("wrong", async () => expect(1).toBe(2));
      test.concurrent("quick", async () => {});`,
    "tests/b.test.js": `
      jest.retryTimes(2);
      let tries = 0;
      test("flaky", () => expect(++tries).toBe(3));
      test("hopeless", () => expect(require("../Die").Die).toBe(1));
      test("last", () => {});`,
    "tests/__tests__/c.ts": `
      afterAll(() => { throw new Error("untidy"); });
      test("one", () => {});
      test.failing("two", () => expect(1).toBe(2));`,
    "tests/d.test.ts": `
      describe.only("chosen", () => { test("x", () => {}); test("y", () => {}); });
      test("not chosen", () => expect(1).toBe(2));`,
  };
  const course = courseOf({ marks: { tests: 10 } }, files);
  const { stderr, stdout } = await gradeWithoutSaving(course, folderOf(B()));
  expect(stdout).toMatch(
    /tests +8\/10\n.*wrong.*\n.*hopeless.*\n.*c.ts: After its tests.*untidy\n/,
  );
  expect(stderr).toMatch(/d.test.ts has a test marked "only"[^]*c.ts fails after its tests/);
});

test("jest's usual means all work on the student's code", async () => {
  const IMPORTS =
    ["Die", "Player", "SLBoard", "boardData"]
      .map((name) => `import { ${name} } from "../${name}";`)
      .join("") + 'import * as game from "../SLGame";';
  const files = {
    "tests/board.txt": "4\n9 2\n3 8\n",
    "tests/spies.test.ts": `${IMPORTS}
      afterEach(() => { jest.restoreAllMocks(); jest.useRealTimers(); });
      test("Math.random", () => {
        const random = jest.spyOn(Math, "random").mockReturnValue(0.99);
        const die = new Die();
        die.throw();
        expect([die.getFaceUp(), random.mock.calls.length]).toEqual([6, 1]);
      });
      test("the console, a prototype and a module's function", () => {
        const log = jest.spyOn(console, "log").mockImplementation(() => {});
        jest.spyOn(Die.prototype, "getFaceUp").mockReturnValue(2);
        const moved = jest.spyOn(Player.prototype, "setPosition");
        const turn = jest.spyOn(game, "takeTurn");
        const player = new Player();
        game.takeTurn(player, new Die(), new SLBoard(4));
        expect(log.mock.calls).toEqual([[" (): 3"]]);
        expect(moved).toHaveBeenCalledWith(3);
        expect(moved.mock.contexts[0]).toBe(player);
        expect(turn).toHaveBeenCalledTimes(1);
      });
      test("a subclass and a plain object", () => {
        class Loaded extends Die { #face = 3; getFaceUp() { return this.#face; } }
        const player = new Player();
        game.takeTurn(player, new Loaded(), new SLBoard(6));
        game.takeTurn(player, { throw() {}, getFaceUp: () => 5 } as any, new SLBoard(6));
        expect([player.getPosition(), new Loaded() instanceof Die]).toEqual([9, true]);
      });
      test("values and errors are of the usual classes", () => {
        const board = new SLBoard(4, [[9, 2]], []);
        expect(board.getSnakes()).toStrictEqual([[9, 2]]);
        expect(board.getSnakes()).toBeInstanceOf(Array);
        expect(new Player()).toStrictEqual(new Player());
        expect(new Player()).toMatchObject({ position: 1 });
        expect(require("util").format(new Player())).toMatch(/^Player {[^]*position: 1/);
        expect(() => new SLBoard(4, [[2, 9]])).toThrow(Error);
        expect(() => new Die(0)).toThrow(/faces/);
      });
      test("a data file that the test names, and the course's board", () => {
        expect(boardData(require("path").join(__dirname, "board.txt")).getLength()).toBe(16);
        expect(game.boardData("tests/board.txt")).toBeInstanceOf(SLBoard);
        const log = jest.spyOn(console, "log").mockImplementation(() => {});
        game.main();
        expect(log.mock.lastCall[0]).toMatch(/^WINNER/);
      });
      test("a provided function, another of Math's, a frozen object and the code's text", () => {
        jest.spyOn(require("../boardData"), "boardData");
        const floor = jest.spyOn(Math, "floor");
        new Die().throw();
        expect([floor.mock.calls.length, Object.freeze(new Player()).getPosition()]).toEqual([1, 1]);
        expect(require("fs").readFileSync("Die.ts", "utf8")).toContain("Math.floor");
      });
      test("a fresh copy of a module", () => {
        jest.isolateModules(() => expect(require("../Die").Die).not.toBe(Die));
      });`,
    "tests/factory.test.ts": `${IMPORTS}
      jest.mock("../Die", () => ({ Die: jest.fn(() => ({ throw() {}, getFaceUp: () => 35 })) }));
      test("a mock reaches the game's own import", () => {
        game.main();
        expect(Die).toHaveBeenCalledTimes(1);
      });`,
    "tests/auto.test.ts": `${IMPORTS}
      jest.mock("../Player");
      test("an automatic mock", () => {
        const player = new Player();
        jest.mocked(player.getPosition).mockReturnValue(3);
        game.takeTurn(player, new Die(6, () => 0), new SLBoard(4));
        expect(player.setPosition).toHaveBeenCalledWith(4);
      });`,
  };
  const course = courseOf({ marks: { tests: 8 } }, files);
  const { stderr, stdout } = await gradeWithoutSaving(course, folderOf(MODEL()));
  expect([stderr, stdout]).toEqual(["", expect.stringContaining("18 of 18")]);
});

test("marks with no tests, and a test that does not compile, are refused", async () => {
  const grade = (files) =>
    command(["grade", folderOf(MODEL()), "--course", courseOf({ marks: { tests: 1 } }, files)]);
  expectRefusal(await grade({}), "it holds no *.test.ts");
  expectRefusal(await grade({ "tests/a.test.ts": "\ntest(;" }), "a.test.ts: line 2: ");
});

test("tests that are worth no marks are not run, and there is a warning", async () => {
  const course = courseOf({}, { "tests/a.test.ts": "test(;" });
  const { stdout, stderr } = await gradeWithoutSaving(course, folderOf(MODEL()));
  expect(stderr).toMatch(
    /^Warning: the tests in .* are not run, because "tests" under "marks" is 0\n$/,
  );
  expect(stdout).toContain("10 of 10");
});

describe("a test sees what it would in plain jest", () => {
  const DOCUMENTED = /```ts\n([^]*?)```/.exec(
    readFileSync(join(ROOT, "docs/assignment.md"), "utf8"),
  )[1];
  const FILES = {
    "tests/game.test.ts": DOCUMENTED,
    "tests/style.test.ts": String.raw`
      import { readdirSync, readFileSync } from "fs";
      const own = readdirSync(__dirname + "/..").filter((name) => /^(SLGame|util)\.ts$/.test(name));
      const text = own.map((name) => readFileSync(__dirname + "/../" + name, "utf8")).join();
      test("no any", () => expect(text).not.toMatch(/: any\b/));
      test("no var", () => expect(text).not.toMatch(/\bvar\b/));`,
    "tests/fs.test.ts": String.raw`
      import fs from "fs";
      import { boardData } from "../boardData";
      jest.mock("fs");
      test("a mock of fs", () => {
        jest.mocked(fs.readFileSync).mockReturnValue("3");
        expect(boardData("boardConfig.txt").getLength()).toBe(9);
      });`,
    "tests/factory.test.ts": String.raw`
      import { boardData } from "../boardData";
      jest.mock("fs", () => ({ ...jest.requireActual("fs"), readFileSync: () => "4" }));
      test("a plain function for fs", () => expect(boardData("boardConfig.txt").getLength()).toBe(16));`,
    "tests/spy.test.ts": String.raw`
      import fs from "fs";
      import { main } from "../SLGame";
      test("a spy that calls the real fs", () => {
        const read = jest.spyOn(fs, "readFileSync");
        expect(main("/marking/work/boardConfig.txt")).toBe(0);
        expect(read.mock.calls.join()).toContain("boardConfig.txt");
        const error = jest.spyOn(console, "error");
        main("tests/spy.test.ts");
        expect(error.mock.lastCall[0]).toContain("may not open spy.test.ts");
      });`,
    "tests/write.test.ts": String.raw`
      import fs from "fs";
      import { main } from "../SLGame";
      test("a board that the test writes", () => {
        const [old, log] = [fs.readFileSync("boardConfig.txt"), jest.spyOn(console, "log")];
        fs.writeFileSync("boardConfig.txt", "2");
        main();
        fs.writeFileSync("boardConfig.txt", old);
        expect(log.mock.calls.join()).toContain("4\t3");
      });`,
  };

  test("the student's own text, the test's own board, and the game that the docs show", async () => {
    const students = {
      ...within("any", MODEL("SLGame.ts", "die: Die, board", "die: any, board")),
      ...within("clean", MODEL()),
      ...within("nameless", MODEL("SLGame.ts", "WINNER ${winner.getName()}", "WINNER")),
      ...within("var", MODEL("SLGame.ts", /$/, 'import "./util";')),
      "var/util.ts": "export var one = 1;",
    };
    const course = courseOf({ marks: { tests: 5 } }, FILES);
    const { stdout, stderr } = await gradeWithoutSaving(course, folderOf(students), "--json");
    const failed = JSON.parse(stdout).submissions.map(({ items }) =>
      items.at(-1).findings.map(({ message }) => message.split(":")[0]),
    );
    expect([stderr, failed]).toEqual([
      "",
      [["no any"], [], ["a whole game ends with its winner"], ["no var"]],
    ]);
  });

  test("before any work has come, grade tries the tests", async () => {
    const files = { ...FILES, "tests/a.test.ts": 'test("adds", () => expect(1).toBe(3));' };
    expect(
      await command(["grade", "--course", courseOf({ marks: { tests: 5 } }, files)]),
    ).toMatchObject({
      stderr: expect.stringMatching(
        /^Warning: .* adds: .*\nNote: the model answer passes 7 of the course's 8 tests/,
      ),
      status: 0,
    });
  });
});

test.each([
  [
    'require("child_process").execSync("npx ts-node SLGame.ts")',
    "starts another program, which the marker does not allow; to play a game inside a test, import main",
  ],
  ['try { require("node:child_process").spawnSync("node"); } catch {}', "starts another program"],
  [`require("fs").readFileSync(${JSON.stringify(__filename)})`, "uses a file outside"],
  ["expect(1).toMatchSnapshot()", "has no snapshot to compare with; use toEqual"],
])("nobody is marked while a test calls %s", async (code, why) => {
  const tests = `test("fine", () => {}); test("plays", () => { ${code} });`;
  const course = courseOf({ marks: { tests: 1 } }, { "tests/a.test.ts": tests });
  const run = await command(["grade", folderOf(within("ann", MODEL())), "--course", course]);
  expectRefusal(run, `a.test.ts: nobody was marked, because the test "plays" ${why}`);
  expect((await command(["export", course, "--out", folderOf()])).stderr).toContain("out of date");
});
